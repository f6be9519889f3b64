"""A competition's course so far, which follows from its steps. People are known by their ids."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any, Literal, NamedTuple

from mjcalc.competition.terms import Terms

Kind = Literal[
    "enter", "withdraw", "seat", "substitute", "start", "game", "time", "penalty", "cut", "end",
    "strike-off", "take-back",
]  # fmt: skip
Carry = Literal["all", "half", "none"]


class Step(NamedTuple):
    id: int
    kind: Kind
    person: int
    game: int
    body: Mapping[str, Any]
    at: datetime
    day: date


@dataclass(frozen=True)
class Entrant:
    number: int
    team: str = ""
    filler: bool = False
    ahead: bool = False
    """Whether they are only on the list, and have not checked in."""
    withdrawn: bool = False


class Substitute(NamedTuple):
    by: int
    points: int
    """The fixed result, in tenths, that the absentee gets for the game."""


@dataclass
class Round:
    number: int
    tables: dict[str, list[int]]
    """Each table's players from East, by the table's name."""
    out: list[int]
    substitutes: dict[int, Substitute] = field(default_factory=dict)
    started_at: datetime | None = None
    games: dict[str, int] = field(default_factory=dict)
    more_minutes: dict[str, int] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        tables = [{"table": name, "players": own} for name, own in self.tables.items()]
        return {"round": self.number, "tables": tables, "out": self.out}

    def ends_at(self, minutes: int | None, table: str = "") -> datetime | None:
        """Returns when time is up: at one table, or without `table` at those with no more time."""
        more = sum(self.more_minutes.get(name, 0) for name in {"", table})
        if not (self.started_at and minutes):
            return None
        end = self.started_at + timedelta(minutes=minutes + more, seconds=59)
        return end.replace(second=0, microsecond=0)  # so that every clock in the room agrees


@dataclass
class Stage:
    entrants: dict[int, Entrant] = field(default_factory=dict)
    games: list[int] = field(default_factory=list)
    penalties: list[Step] = field(default_factory=list)
    cut: Step | None = None
    """The cut that began this stage."""

    @property
    def to_seat(self) -> list[int]:
        return [p for p, own in self.entrants.items() if not (own.withdrawn or own.ahead)]


@dataclass
class Course:
    id: int
    uid: str
    terms: Terms
    stages: list[Stage] = field(default_factory=lambda: [Stage()])
    started: list[Round] = field(default_factory=list)
    planned: list[Round] = field(default_factory=list)
    substitutes: dict[int, Substitute] = field(default_factory=dict)
    """Who plays the next round for whom."""
    end: Step | None = None
    day: date | None = None

    @property
    def stage(self) -> Stage:
        return self.stages[-1]

    @property
    def title(self) -> str:
        """The name, with the day of a tournament's first round once that has started."""
        return f"{self.terms.name} {self.day:%Y/%m/%d}" if self.day else self.terms.name

    @property
    def everyone(self) -> dict[int, Entrant]:
        """Everyone who has ever entered, as they last stood."""
        return {person: own for stage in self.stages for person, own in stage.entrants.items()}

    @property
    def may_be_taken_back(self) -> list[Step]:
        """The end, or else the penalties and a cut that no game or penalty has followed."""
        cut = None if self.stage.games or self.stage.penalties else self.stage.cut
        penalties = [step for stage in self.stages for step in stage.penalties]
        return [self.end] if self.end else [*penalties, *filter(None, [cut])]

    def has_taken_part(self, person: int) -> bool:
        """Whether a seating, a substitution, a penalty or a cut names or counts this person."""
        rounds = (*self.started, *self.planned)
        return (
            len(self.stages) > 1
            or person in self.substitutes
            or any(step.person == person for step in self.stage.penalties)
            or any(person in table for own in rounds for table in (*own.tables.values(), own.out))
        )

    def follow(self, steps: Iterable[Step], current: Callable[[int], int]) -> None:
        """Takes the steps that still stand. `current` gives the id of a person since merged."""
        listed = list(steps)
        taken_back = {step.body["step"] for step in listed if step.kind == "take-back"}
        for step in listed:
            if step.id not in taken_back:
                self._take(step._replace(person=current(step.person)), current)

    def _take(self, step: Step, current: Callable[[int], int]) -> None:
        body, entrants = step.body, self.stage.entrants
        match step.kind:
            case "enter":
                known = entrants.get(step.person) or self.everyone.get(step.person)
                last = max((own.number for own in self.everyone.values()), default=0)
                number = known.number if known else last + 1
                entrants[step.person] = Entrant(number, **body)
            case "withdraw":
                entrants[step.person] = replace(
                    entrants.get(step.person, Entrant(0)), withdrawn=True
                )
            case "strike-off":
                entrants.pop(step.person, None)
            case "seat":
                self.planned = [
                    Round(
                        number,
                        {name: [*map(current, players)] for name, players in own["tables"]},
                        [*map(current, own["out"])],
                    )
                    for number, own in enumerate(body["rounds"], len(self.started) + 1)
                ]
            case "substitute":
                self.substitutes.pop(step.person, None)
                if body:
                    self.substitutes[step.person] = Substitute(current(body["by"]), body["points"])
            case "start":
                begun = replace(self.planned.pop(0), started_at=step.at)
                begun.substitutes, self.substitutes = self.substitutes, {}
                self.started.append(begun)
                self.day = self.day or step.day
            case "game":
                self.stage.games.append(step.game)
                if "table" in body:
                    self.started[-1].games[body["table"]] = step.game
            case "time":
                more = self.started[-1].more_minutes
                more[body["table"]] = more.get(body["table"], 0) + body["minutes"]
            case "penalty":
                self.stage.penalties.append(step)
            case "cut":
                people = {*map(current, body.get("people", ()))}
                going_on = {
                    person: own
                    for person, own in entrants.items()
                    if (person in people or own.team in body.get("teams", ())) and not own.filler
                }
                self.stages.append(Stage(going_on, cut=step))
                self.planned, self.substitutes = [], {}
            case "end":
                self.end = step

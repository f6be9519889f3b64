"""A competition's standings, which are derived from its games and never stored."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from mjcalc.competition.course import Course, Entrant, Stage, Step
from mjcalc.competition.sums import Played, Sums, shared_ranks, summed
from mjcalc.competition.terms import Terms

_Who = TypeVar("_Who", bound=Hashable)
Results = Mapping[int, Mapping[int, Played]]
"""What each person did in each settled game: by game, and then by person."""


@dataclass(frozen=True)
class Row(Generic[_Who]):
    who: _Who
    games: Sequence[Played]
    sums: Sums
    carried: int = 0
    penalty: int = 0
    team: str = ""
    withdrawn: bool = False
    rank: int | None = None


class Standings(NamedTuple):
    stage: int
    players: list[Row[int]]
    teams: list[Row[str]]


def _row(
    terms: Terms,
    who: _Who,
    games: Sequence[Played],
    carried: int,
    penalty: int,
    own: Entrant | None,
) -> Row[_Who]:
    sums = summed(games, carried - penalty, terms.run)
    return Row(who, games, sums, carried, penalty, *((own.team, own.withdrawn) if own else ()))


def _ranked(
    terms: Terms, rows: Iterable[Row[_Who]], before: Sequence[Row[_Who]]
) -> list[Row[_Who]]:
    """Orders rows and ranks them. Those who get no rank come last, in the same order."""
    earlier = {row.who: row.rank for row in before}

    def tie_break(row: Row[_Who], tie: str) -> int | Fraction:
        if tie == "earlier":
            return -(earlier.get(row.who) or len(before) + 1)
        return row.sums.firsts if tie == "tops" else row.sums.merit_by("place") or -5

    def merit(row: Row[_Who]) -> tuple[Any, ...]:
        value = row.sums.merit_by(terms.measure)
        counts = value is not None and not row.withdrawn and row.sums.games >= terms.min_games
        return counts, value is not None, value or 0, *(tie_break(row, t) for t in terms.ties)

    ordered = sorted(((merit(row), row) for row in rows), key=lambda each: each[0], reverse=True)
    ranks = shared_ranks([own if own[0] else None for own, _row in ordered])
    return [replace(row, rank=rank) for (_merit, row), rank in zip(ordered, ranks, strict=True)]


def _carried(cut: Step | None, before: Sequence[Row[_Who]]) -> Counter[_Who]:
    """Returns what each brings from the stage before. A half is rounded toward plus infinity."""
    carried: Counter[_Who] = Counter()
    for row in before if cut else ():
        assert cut
        points, bonus = row.sums.points, dict(enumerate(cut.body["bonus"], 1))
        share = {"all": points, "half": -(-points // 2), "none": 0}[cut.body["carry"]]
        carried[row.who] = share + bonus.get(row.rank or 0, 0)
    return carried


def _penalties(steps: Iterable[Step]) -> Counter[int]:
    taken: Counter[int] = Counter()
    for step in steps:
        taken[step.person] += step.body["points"]
    return taken


def credited(course: Course, results: Results) -> Results:
    """Returns the results with their rounds, and a substitute's as last place for the absentee."""
    own = dict(results)
    for begun in course.started:
        for table, game in begun.games.items():
            if game not in results:
                continue
            played, seats = dict(results[game]), len(begun.tables[table])
            for absentee in set(begun.tables[table]) & set(begun.substitutes):
                by, points = begun.substitutes[absentee]
                played.pop(by, None)
                played[absentee] = Played(seats, seats, points)
            own[game] = {p: each._replace(round=begun.number) for p, each in played.items()}
    return own


def _of_stage(terms: Terms, stage: Stage, results: Results, before: Standings) -> Standings:
    listed = {p: own for p, own in stage.entrants.items() if not (own.filler or own.ahead)}
    games: dict[int, list[Played]] = defaultdict(list)
    team_games: dict[str, list[Played]] = {own.team: [] for own in listed.values() if own.team}
    for game in stage.games:
        for person, played in results.get(game, {}).items():
            games[person].append(played)
            if person in listed and listed[person].team:
                team_games[listed[person].team].append(played)
    taken, team_taken = _penalties(stage.penalties), Counter[str]()
    for person, own in listed.items():
        team_taken[own.team] += taken[person]
    carried = _carried(None if before.teams else stage.cut, before.players)
    team_carried = _carried(stage.cut, before.teams)
    players = (_row(terms, p, games[p], carried[p], taken[p], own) for p, own in listed.items())
    teams = (
        _row(terms, team, own, team_carried[team], team_taken[team], None)
        for team, own in team_games.items()
    )
    return Standings(
        before.stage + 1,
        _ranked(terms, players, before.players),
        _ranked(terms, teams, before.teams),
    )


def by_stage(course: Course, results: Results) -> list[Standings]:
    """Returns a tournament's or a league's standings in each of its stages."""
    stages, counted = [Standings(0, [], [])], credited(course, results)
    for stage in course.stages:
        stages.append(_of_stage(course.terms, stage, counted, stages[-1]))
    return stages[1:]


def of_race(
    course: Course, stage: int, games: Mapping[int, Sequence[Played]], penalties: Iterable[Step]
) -> Standings:
    """Returns a race's standings, from each person's games in the order played."""
    terms, taken, entrants = course.terms, _penalties(penalties), course.stage.entrants
    rows = (_row(terms, p, own, 0, taken[p], entrants.get(p)) for p, own in games.items())
    return Standings(stage, _ranked(terms, rows, []), [])

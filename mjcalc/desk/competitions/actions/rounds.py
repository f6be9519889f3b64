"""Seating a tournament's rounds, and starting them."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from pydantic import Field, StrictInt

from mjcalc.competition import seating
from mjcalc.competition.course import Course, Round
from mjcalc.competition.seating import MAX_ROUNDS, MAX_SEATED, By
from mjcalc.desk.competitions.actions.organising import (
    InCompetition,
    ResultPoints,
    free_tables,
    tenths,
)
from mjcalc.desk.competitions.courses import (
    check_entered,
    check_none_running,
    field_of,
    find_course,
    open_course,
    usable_tables,
)
from mjcalc.desk.core.action import Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.tables import begin_game, take_chair
from mjcalc.desk.floor.actions.visits import send_home_forgotten
from mjcalc.desk.floor.clashes import taking
from mjcalc.game.record import Label
from mjcalc.i18n import _
from mjcalc.ledger.floor.seating import Table
from mjcalc.ledger.people import people
from mjcalc.ledger.play import competitions
from mjcalc.refusal import Refusal

_People = Annotated[tuple[Who, ...], Field(max_length=MAX_SEATED)]


class Seated(Answer):
    rounds: list[dict[str, Any]]

    def with_names(self, name_of: Callable[[int], str]) -> dict[str, Any]:
        def named(own: dict[str, Any]) -> dict[str, Any]:
            tables = [t | {"players": [*map(name_of, t["players"])]} for t in own["tables"]]
            return own | {"tables": tables, "out": [*map(name_of, own["out"])]}

        return {"rounds": list(map(named, self.rounds))}


class _Planning(InCompetition):
    answer: ClassVar[type[Answer]] = Seated

    def plan(self, context: ActionContext, course: Course, rounds: Sequence[Round]) -> Seated:
        stored = [{"tables": [*each.tables.items()], "out": each.out} for each in rounds]
        self.step(context, course, "seat", {"rounds": stored})
        return Seated(rounds=[each.as_json() for each in rounds])


class SeatRound(_Planning):
    """[Seats](competitions.md#seating) the next round, or with "fresh" several, in place of those
    not started. `order` gives seats that were worked out beforehand: for each round, everyone
    table by table from East, and then those who sit out.
    """

    do = "seat-round"
    unlogged = ("order",)

    by: By
    rounds: Annotated[StrictInt, Field(ge=1, le=MAX_ROUNDS)] = 1
    order: Annotated[tuple[_People, ...], Field(max_length=MAX_ROUNDS)] = ()

    def book(self, context: ActionContext) -> Seated:
        ledger, course = context.ledger, open_course(context.ledger, self.competition)
        count, seats = (
            len(self.order) or self.rounds,
            context.rule_set(course.terms.profile).game.players,
        )
        if self.by != "fresh":
            check_none_running(ledger, course)
            if count > 1:
                raise Refusal("Only one round can be seated by the standings.").at_field("rounds")
        if len(course.started) + count > MAX_ROUNDS:
            raise Refusal("A competition has at most {limit} rounds.", limit=MAX_ROUNDS)
        tables = usable_tables(ledger, course, context.shop.tables)
        field = field_of(ledger, course, seats, tables)
        if (needed := len(field.players) // seats) > len(tables):
            words = {"needed": needed, "free": len(tables)}
            raise Refusal("It needs {needed} tables, but only {free} are free.", **words)
        found = self._given(context, field) or seating.seat(field, self.by, count)
        rounds = [
            Round(number, dict(zip(tables, own.tables, strict=False)), own.out)
            for number, own in enumerate(found, len(course.started) + 1)
        ]
        return self.plan(context, course, rounds)

    def _given(self, context: ActionContext, field: seating.Field) -> list[seating.Round]:
        ids = {who: context.person(who).id for who in {who for own in self.order for who in own}}
        orders = [[ids[who] for who in own] for own in self.order]
        if any(sorted(own) != sorted(field.players) or len(own) < field.seats for own in orders):
            raise Refusal("These seats are not for those who are playing now. Seat them again.")
        return [seating.Round.of(own, field.seats) for own in orders]


def _next_round(course: Course) -> Round:
    if not course.planned:
        raise Refusal("The next round has not been seated.")
    return course.planned[0]


class SwapSeats(_Planning):
    """Swaps two people in a round that has not started, by default the next. One may be out."""

    do = "swap-seats"

    person: Who
    other: Who
    round: StrictInt | None = None

    def book(self, context: ActionContext) -> Seated:
        course = open_course(context.ledger, self.competition)
        number = _next_round(course).number if self.round is None else self.round
        own = next((each for each in course.planned if each.number == number), None)
        one, other = context.person(self.person).id, context.person(self.other).id
        lists = [*own.tables.values(), own.out] if own else []
        if len({one, other} & {person for listed in lists for person in listed}) != 2:
            raise Refusal("Name two people of a round that has not started.")
        for listed in lists:
            listed[:] = [{one: other, other: one}.get(person, person) for person in listed]
        return self.plan(context, course, course.planned)


class Substitute(InCompetition):
    """Has someone play the next round for an absent `person`, who gets last place and the fixed
    `points` for it. A null `by` calls that off.
    """

    do = "substitute"

    person: Who
    by: Who | None
    points: ResultPoints = Decimal(-30)

    def book(self, context: ActionContext) -> Answer:
        course, absent = open_course(context.ledger, self.competition), context.person(self.person)
        check_entered(context.ledger, course, absent.id)
        by = context.known_or_new(self.by).id if self.by else None
        body = {"by": by, "points": tenths(self.points)} if by else None
        self.step(context, course, "substitute", body, absent.id)
        return Answer()


class Begun(Answer):
    round: int
    games: dict[str, str]


class StartRound(InCompetition):
    """Starts every table of the next round, and its clock. No game fee is taken in advance."""

    do = "start-round"
    answer: ClassVar[type[Answer]] = Begun

    def book(self, context: ActionContext) -> Begun:
        ledger, course = context.ledger, open_course(context.ledger, self.competition)
        check_none_running(ledger, course)
        next_round, games = _next_round(course), {}
        seated = [person for players in next_round.tables.values() for person in players]
        for person in (*seated, *next_round.out):
            if person not in course.stage.to_seat:
                name = people.name_of(ledger, person)
                raise Refusal("{name} has withdrawn. Seat the round again.", name=name)
        for person in set(course.stage.to_seat) - {*seated, *next_round.out}:
            words = _("{name} came after the round was seated, and will sit out.")
            context.doubt([words.format(name=people.name_of(ledger, person))])
        send_home_forgotten(context)
        free_tables(context, course)
        usable = usable_tables(ledger, course, context.shop.tables)
        playing = {person: course.substitutes.get(person, (person,))[0] for person in seated}
        visit_of = {
            person: context.arrive(Who.of(people.get_person(ledger, by)))
            for person, by in playing.items()
        }
        everyone = [visit_of[person] for person in seated]
        self.step(context, course, "start")
        course = find_course(ledger, self.competition)
        for name, players in next_round.tables.items():
            if name not in usable:
                raise Refusal("{table} is in use.", table=name)
            chairs = [visit_of[person] for person in players]
            with taking(context, name, chairs):
                for visit in chairs:
                    take_chair(context, visit, everyone, name)
                table = Table(rule_set=course.terms.profile, chairs=tuple(chairs))
                games[name] = begin_game(context, name, table, None, None, course, True).game
        return Begun(round=next_round.number, games=games)


class MoreTime(InCompetition):
    """Gives the running round more `minutes`, or fewer: at one `table`, or else at all."""

    do = "more-time"

    minutes: Annotated[StrictInt, Field(ge=-600, le=600)]
    table: Label | None = None

    def book(self, context: ActionContext) -> Answer:
        course = open_course(context.ledger, self.competition)
        running = competitions.running_games(context.ledger, course)
        games = course.started[-1].games if course.started and course.terms.minutes else {}
        if not any(game in running and self.table in (None, name) for name, game in games.items()):
            raise Refusal("No clock is running there.")
        self.step(context, course, "time", {"table": self.table or "", "minutes": self.minutes})
        return Answer()

"""Setting a competition up, its entries and penalties, its cuts and its end."""

from decimal import Decimal
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, StrictBool, StrictInt

from mjcalc.competition.course import Carry, Course, Kind
from mjcalc.competition.standings import Row
from mjcalc.competition.sums import Measure
from mjcalc.competition.terms import MAX_ENTRANTS, Terms, Tie
from mjcalc.desk.checkout.actions.sales import take_at_once
from mjcalc.desk.competitions.courses import (
    check_none_running,
    find_course,
    may_be_struck_off,
    open_course,
    standings_of,
)
from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Day, Number, Reason
from mjcalc.desk.core.who import Who
from mjcalc.game.record import Key
from mjcalc.i18n import _
from mjcalc.ledger.floor import seating
from mjcalc.ledger.people import people
from mjcalc.ledger.play import competitions
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import MANAGER
from mjcalc.till.entries import Line
from mjcalc.validation import Invalid, Name

MAX_RESULT = 10_000
_FIXED_ONCE_PLAYED = ("profile", "game_fees")


def _checked_points(points: object) -> Decimal:
    exact = Decimal(str(points)) if type(points) in (int, float, Decimal) else Decimal("NaN")
    if not exact.is_finite() or abs(exact) > MAX_RESULT or exact * 10 % 1:
        raise Invalid("Result points are a number to a tenth, up to {limit:,}.", limit=MAX_RESULT)
    return exact


ResultPoints = Annotated[Decimal, BeforeValidator(_checked_points)]


def tenths(points: Decimal) -> int:
    return int(points * 10)


class Numbered(Answer):
    entry: int
    """The id by which `take-back-step` names what was booked."""


class InCompetition(Action):
    competition: Key

    def step(
        self,
        context: ActionContext,
        course: Course,
        kind: Kind,
        body: dict[str, Any] | None = None,
        person: int | None = None,
    ) -> int:
        context.changed.everything = True
        return competitions.book_step(context.ledger, context.stamp(), course, kind, body, person)


class SetUp(InCompetition):
    """Sets up a [competition](competitions.md), or for a known id changes the keys that are
    given. With `from` it is a race.
    """

    do = "competition"
    guard = MANAGER

    name: Name | None = None
    profile: Key | None = None
    entry_fee: StrictInt | None = None
    game_fees: StrictBool | None = None
    minutes: StrictInt | None = None
    measure: Measure | None = None
    run: StrictInt | None = None
    min_games: StrictInt | None = None
    ties: tuple[Tie, ...] | None = None
    first: Day | None = Field(default=None, alias="from")
    last: Day | None = Field(default=None, alias="to")
    monthly: StrictBool | None = None
    league: StrictBool | None = None
    hidden: StrictBool | None = None

    def book(self, context: ActionContext) -> Answer:
        known = competitions.load_course(context.ledger, self.competition)
        given = {key: getattr(self, key) for key in self.model_fields_set & {*Terms.model_fields}}
        terms = Terms.parse((dict(known.terms) if known else {}) | given)
        if not known or terms.profile != known.terms.profile:
            context.rule_set(terms.profile)
        if known and (known.everyone or known.stage.penalties):
            is_seated = known.planned or any(stage.games for stage in known.stages)
            changed = (getattr(terms, k) != getattr(known.terms, k) for k in _FIXED_ONCE_PLAYED)
            if terms.is_race != known.terms.is_race or (is_seated and any(changed)):
                raise Refusal("{name} has begun, so its kind and its rules stay.", name=terms.name)
        if "entry_fee" in given:
            context.doubt(doubts.of_amount(_("Entry fee"), terms.entry_fee, doubts.USUAL_ITEM))
        competitions.book_terms(context.ledger, context.stamp(), self.competition, terms)
        context.changed.everything = True
        return Answer()


class Enter(InCompetition):
    """Enters a person and checks them in, which puts the entry fee on their account, once. With a
    tender as `paid`, it is paid at once. With `ahead`, they are only put on the list. A `filler`
    plays, but pays nothing and is never listed.
    """

    do = "enter"

    person: Who
    team: Name | None = None
    filler: StrictBool = False
    ahead: StrictBool = False
    paid: Name | None = None

    def book(self, context: ActionContext) -> Answer:
        course = open_course(context.ledger, self.competition)
        person = context.known_or_new(self.person)
        known = course.everyone.get(person.id)
        if not known and len(course.everyone) >= MAX_ENTRANTS:
            raise Refusal("A competition takes at most {limit} people.", limit=MAX_ENTRANTS)
        if known and not (known.filler or self.filler or person.id in course.stage.entrants):
            raise Refusal("{name} did not make the cut.", name=person.shown)
        team = (known.team if known else "") if self.team is None else self.team
        is_ahead = self.ahead and (not known or known.ahead)
        if not known:
            context.object_to_people([person.id])
        has_paid = competitions.has_checked_in(context.ledger, course, person.id)
        if course.terms.entry_fee and not (self.filler or is_ahead or has_paid):
            self._charge(context, course.terms, person)
        body = {"team": team, "filler": self.filler, "ahead": is_ahead}
        self.step(context, course, "enter", {k: own for k, own in body.items() if own}, person.id)
        return Answer()

    def _charge(self, context: ActionContext, terms: Terms, person: people.Person) -> None:
        visit, (rate, reduced) = context.arrive(Who.of(person)), context.shop.tax_on(False)
        label = f"{_('Entry fee')} {terms.name}"
        context.post([Line("item", terms.entry_fee, visit, None, rate, label, 1, reduced=reduced)])
        if self.paid is not None:
            take_at_once(context, person.id, self.paid, terms.entry_fee)


class Withdraw(InCompetition):
    """Seats a person no more, and takes their rank. Their entry fee stays. `enter` undoes it."""

    do = "withdraw"

    person: Who

    def book(self, context: ActionContext) -> Answer:
        course, person = open_course(context.ledger, self.competition), context.person(self.person)
        if person.id not in course.stage.entrants:
            title = course.terms.name
            raise Refusal("{name} is not playing in {title}.", name=person.shown, title=title)
        self.step(context, course, "withdraw", person=person.id)
        return Answer()


class StrikeOff(InCompetition):
    """Takes someone who was entered by mistake off the list, unless they have had a seat, a game
    or a penalty. Any entry fee stays.
    """

    do = "strike-off"

    person: Who

    def book(self, context: ActionContext) -> Answer:
        course, person = open_course(context.ledger, self.competition), context.person(self.person)
        if not may_be_struck_off(context.ledger, course, person.id):
            raise Refusal(
                "{name} is not on the list, or has taken part and can only withdraw.",
                name=person.shown,
            )
        self.step(context, course, "strike-off", person=person.id)
        return Answer()


class Penalise(InCompetition):
    """Takes result `points` off a person's total, and off no table."""

    do = "penalise"
    guard = MANAGER
    answer: ClassVar[type[Answer]] = Numbered

    person: Who
    points: ResultPoints
    reason: Reason

    def book(self, context: ActionContext) -> Numbered:
        course = open_course(context.ledger, self.competition, race_too=True)
        person = context.person(self.person)
        if self.points <= 0:
            raise Refusal("A penalty is above 0. It comes off by itself.").at_field("points")
        entrant = course.stage.entrants.get(person.id)
        if not course.terms.is_race and (not entrant or entrant.filler or entrant.ahead):
            title = course.terms.name
            raise Refusal("{name} is not playing in {title}.", name=person.shown, title=title)
        body = {"points": tenths(self.points), "reason": self.reason}
        return Numbered(entry=self.step(context, course, "penalty", body, person.id))


class Cut(InCompetition):
    """Begins a new stage for the best `keep` people, or teams. They `carry` their points, and get
    the `bonus` of their rank. In a tie for the last places, `going_on` names the people who go on,
    or one member of each such team.
    """

    do = "cut"
    guard = MANAGER
    answer: ClassVar[type[Answer]] = Numbered

    keep: Number
    carry: Carry
    bonus: Annotated[tuple[ResultPoints, ...], Field(max_length=MAX_ENTRANTS)] = ()
    going_on: Annotated[tuple[Who, ...], Field(max_length=MAX_ENTRANTS)] = ()

    def book(self, context: ActionContext) -> Numbered:
        course = open_course(context.ledger, self.competition)
        check_none_running(context.ledger, course)
        standings = standings_of(context.ledger, course, context.business_day)
        named = {context.person(who).id for who in self.going_on}
        body: dict[str, Any] = {"carry": self.carry, "bonus": list(map(tenths, self.bonus))}
        if standings.teams:
            teams = {row.team for row in standings.players if row.who in named}
            body["teams"] = self._kept(context, standings.teams, teams)
        else:
            body["people"] = self._kept(context, standings.players, named)
        return Numbered(entry=self.step(context, course, "cut", body))

    def _kept(self, context: ActionContext, rows: list[Row[Any]], named: set[Any]) -> list[Any]:
        ranked = [row for row in rows if row.rank]
        if len(ranked) < self.keep:
            raise Refusal("Only {count} have a rank.", count=len(ranked)).at_field("keep")
        tied = [row.who for row in ranked if row.rank == ranked[self.keep - 1].rank]
        kept = [row.who for row in ranked[: self.keep] if row.who not in tied]
        chosen = tied if len(kept + tied) == self.keep else [who for who in tied if who in named]
        if len(kept + chosen) != self.keep:
            names = (w if isinstance(w, str) else people.name_of(context.ledger, w) for w in tied)
            raise CutThroughTie(
                "{names} are tied. Name the {count} who go on.",
                names=_(", ").join(names),
                count=self.keep - len(kept),
            )
        return kept + chosen


class CutThroughTie(Refusal):
    """The cut falls within a tie, so the manager has to say who goes on."""


class EndCompetition(InCompetition):
    """Ends a competition, and frees its tables. A monthly race then counts no later month."""

    do = "end-competition"
    guard = MANAGER
    answer: ClassVar[type[Answer]] = Numbered

    def book(self, context: ActionContext) -> Numbered:
        course = open_course(context.ledger, self.competition, race_too=True)
        check_none_running(context.ledger, course)
        free_tables(context, course)
        return Numbered(entry=self.step(context, course, "end"))


def free_tables(context: ActionContext, course: Course) -> None:
    """Frees each table that still has one of the competition's games, which have all ended."""
    ours = {game for stage in course.stages for game in stage.games}
    for name, table in seating.load_tables(context.ledger).items():
        if table.game in ours:
            context.save_table(name, seating.Table(rule_set=table.rule_set))


class TakeBackStep(InCompetition):
    """Takes back a penalty, the end, or a cut that nothing has followed, by its `entry`."""

    do = "take-back-step"
    guard = MANAGER

    entry: Number

    def book(self, context: ActionContext) -> Answer:
        course = find_course(context.ledger, self.competition)
        if self.entry not in {step.id for step in course.may_be_taken_back}:
            raise Refusal("Only a penalty, the end, or a cut that no game followed can go back.")
        self.step(context, course, "take-back", {"step": self.entry})
        if course.stage.cut and course.stage.cut.id == self.entry:
            self.step(context, course, "seat", {"rounds": []})
        return Answer()

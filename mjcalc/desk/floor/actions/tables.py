"""Actions on whole tables: starting, playing on, moving and breaking up."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated, ClassVar
from uuid import uuid4

from pydantic import Field, StrictBool

from mjcalc.competition.course import Course
from mjcalc.desk.competitions.courses import check_entered, open_course
from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer, ByPerson
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Chair
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.visits import send_home_forgotten, stand_up, stop_waiting
from mjcalc.desk.floor.clashes import taking
from mjcalc.desk.games.actions.entering import OnGame, Stepped
from mjcalc.desk.games.actions.settling import Ended, void
from mjcalc.desk.games.collecting import Paid, collect, stated_ways
from mjcalc.desk.games.perks import Perks
from mjcalc.game.record import Key, Label
from mjcalc.i18n import N_
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.seating import Table
from mjcalc.ledger.money import tickets
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import competitions, games
from mjcalc.ledger.play.games import StoredGame
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.shop.safeguards import Guard
from mjcalc.shop.tenders import CASH
from mjcalc.till import fees
from mjcalc.till.fees import Seat

_JUST_BEGUN = timedelta(minutes=10)


class Started(Answer):
    game: str
    collected: ByPerson


class AtTable(Action):
    table: Label


def running_game(context: ActionContext, table: Table) -> StoredGame | None:
    """Returns the table's game if it has never ended. A reopened game does not hold a table up."""
    stored = games.load_game(context.ledger, table.game) if table.game else None
    return stored if stored and not stored.outcomes else None


def playing_at(context: ActionContext, name: str) -> tuple[Table, StoredGame]:
    table = context.table(name)
    if (stored := running_game(context, table)) is None:
        raise Refusal("{table} has no game running.", table=name)
    return table, context.current(stored)


def is_under_way(context: ActionContext, stored: StoredGame) -> bool:
    """Whether a game is past its first minutes, has had any event entered, or was left to later."""
    is_late = abs(context.now - stored.started.at) > _JUST_BEGUN
    return is_late or not stored.is_blank or stored.left_at is not None


def _between_games(context: ActionContext, name: str) -> Table:
    table = context.table(name)
    if table.rental or running_game(context, table):
        raise Refusal("{table} is in use.", table=name)
    return table


def put_game_away(context: ActionContext, name: str, later: bool) -> Table:
    """Clears a table's game and passes the first deal on if it was played. Returns the table.

    With `later`, the game is still running, and its scores are to be entered afterwards.
    """
    if later:
        table, stored = playing_at(context, name)
        games.log_step(context.ledger, stored.id, "left", context.stamp())
        context.stepped(stored)
        played = True
    elif (table := _between_games(context, name)).game:
        played = games.load_game(context.ledger, table.game).status in ("settled", "open")
    else:
        return table
    dealer = (table.first_dealer + played) % len(table.chairs)
    return context.save_table(name, table.changed(game=None, first_dealer=dealer))


def take_chair(context: ActionContext, visit: int, chairs: Sequence[int | None], name: str) -> None:
    """Takes a visit off the waiting list and any other table, refusing if that one is in play."""
    shown = visits.get_visit(context.ledger, visit).person.shown
    if chairs.count(visit) > 1:
        raise Refusal("{name} appears twice.", name=shown)
    if (other := seating.tables_by_visit(context.ledger).get(visit, name)) != name:
        if (table := context.table(other)).rental or running_game(context, table):
            raise Refusal("{name} is seated at {table}.", name=shown, table=other)
        stand_up(context, visit)
    stop_waiting(context, visit)


def seat_for(
    context: ActionContext, chair: int, visit: int, profile: Profile, began: datetime
) -> Seat:
    person = visits.get_visit(context.ledger, visit).person
    by_staff = person.role == "staff"
    prices = context.shop.fees_at(profile, began)
    return fees.priced_seat(chair, visit, by_staff, person.price_class, prices, context.shop)


def with_perk(
    context: ActionContext, seat: Seat, profile: Profile, at: datetime, game: int | None = None
) -> Seat:
    """Returns the seat with the pass or offer that clears its fee, if it is taken at this time."""
    if not seat.fee_to_pay:
        return seat
    person = visits.get_visit(context.ledger, seat.payer).person
    return replace(seat, perk=Perks(context.ledger, at).of(person, seat.payer, profile.id, game))


def _in_competition(context: ActionContext, course: Course, seat: Seat) -> Seat:
    """Returns a seat as it is priced in a competition, where only entrants pay, and only if set."""
    entrant = course.stage.entrants.get(visits.get_visit(context.ledger, seat.visit).person.id)
    pays = course.terms.game_fees and entrant and not entrant.filler
    return seat if pays else replace(seat, fee=0, top_fee=0)


def _league(context: ActionContext, uid: str | None, table: Table) -> Course | None:
    """Returns the competition that a game is started for, if this table may play in it."""
    if uid is None:
        return None
    course = open_course(context.ledger, uid)
    if table.rule_set != course.terms.profile:
        raise Refusal("{name} is played by other rules.", name=course.terms.name)
    for visit in visits.get_visits(context.ledger, filter(None, table.chairs)).values():
        check_entered(context.ledger, course, visit.person.id)
    return course


def begin_game(
    context: ActionContext,
    name: str,
    table: Table,
    uid: str | None,
    paid: Paid,
    course: Course | None,
    in_round: bool = False,
) -> Started:
    ledger, profile = context.ledger, context.rule_set(table.rule_set)
    chairs = [visit for visit in table.chairs if visit]
    if len(chairs) != profile.game.players or table.first_dealer >= len(chairs):
        raise Refusal("These rules are for {players} players.", players=profile.game.players)
    if uid and games.find_game(ledger, uid):
        raise Refusal("The ledger already has a different game with the id {id}.", id=uid)
    in_turn = [(table.first_dealer + seat) % len(chairs) for seat in profile.seats]
    seats = [seat_for(context, chair, chairs[chair], profile, context.now) for chair in in_turn]
    ways = stated_ways(context, seats, paid) or {}
    if course:
        seats = [_in_competition(context, course, seat) for seat in seats]
    elif table.session is None:
        context.doubt(
            doubts.of_no_fee(profile, context.rule_sets.values(), context.shop, context.now)
        )
    seats = [with_perk(context, seat, profile, context.now) for seat in seats]
    session = table.session or str(uuid4())
    stored = games.start_game(
        ledger,
        context.stamp(),
        profile,
        seats,
        uid=uid or str(uuid4()),
        table=name,
        session=session,
        tax_rate=context.shop.tax_rate,
    )
    if course:
        body = {"table": name} if in_round else {}
        competitions.book_step(ledger, context.stamp(), course, "game", body, game=stored.id)
    context.save_table(name, table.starting(stored.id, session))
    in_advance = [
        fees.in_advance(
            seat,
            tickets.books_of_visit(ledger, seat.payer),
            stored.id,
            name,
            ways.get(seat.payer, CASH),
        )
        for seat in seats
        if context.shop.collect == "before" and not in_round
    ]
    return Started(game=stored.uid, collected=collect(context, list(filter(None, in_advance))))


class Start(AtTable):
    """Starts a game. `players` are by chair, and `game` may be an id of the sender's own. Someone
    who sits at another table between games moves here. `paid` says [how each seat
    pays](till.md#accounts), from the first dealer on. With `competition`, it is a league's game.
    """

    do = "start"
    from_phone = True
    answer: ClassVar[type[Answer]] = Started

    game: Key | None = None
    profile: Key
    players: Annotated[tuple[Who, ...], Field(max_length=4)]
    first_dealer: Chair = 0
    paid: Paid = None
    competition: Key | None = None

    def book(self, context: ActionContext) -> Started:
        send_home_forgotten(context)
        table = _between_games(context, self.table)
        chairs = [context.arrive(who) for who in self.players]
        with taking(context, self.table, chairs):
            for visit in chairs:
                take_chair(context, visit, chairs, self.table)
            # A clerk who changes one player has been asked about the others already.
            context.object_to({*chairs} - {*table.chairs} if context.by_hand else chairs, chairs)
            seated = table.seated(
                chairs,
                rule_set=self.profile,
                first_dealer=self.first_dealer,
                session=table.session if set(chairs) & set(table.chairs) else None,
            )
            league = _league(context, self.competition, seated)
            return begin_game(context, self.table, seated, self.game, self.paid, league)


class PlayOn(AtTable):
    """Starts the same players' next game, with the first dealer one chair on. With `later`, the
    running game's scores are still to come. `paid` and `competition` are as for `start`.
    """

    do = "play-on"
    from_phone = True
    answer: ClassVar[type[Answer]] = Started

    game: Key | None = None
    later: StrictBool = False
    paid: Paid = None
    competition: Key | None = None

    def book(self, context: ActionContext) -> Started:
        table = put_game_away(context, self.table, self.later)
        if not table.chairs or not all(table.chairs):
            raise Refusal("A chair is empty. Change players first.")
        with taking(context, self.table):
            league = _league(context, self.competition, table)
            return begin_game(context, self.table, table, self.game, self.paid, league)


class ChangePlayers(AtTable):
    """Puts the table's last game away, so that its chairs can change hands. `later` is as for
    `play-on`.
    """

    do = "change-players"

    later: StrictBool = False

    def book(self, context: ActionContext) -> Answer:
        put_game_away(context, self.table, self.later)
        return Answer()


class Cancel(OnGame):
    """Takes back the start of a game that has no entries."""

    do = "cancel"
    guard = Guard("cancel", N_("Taking back any start"))
    if_late = Guard("late-cancel", N_("Taking back a game that was under way"), by_default=True)
    listed_as = N_("Start taken back")
    from_phone = True
    answer: ClassVar[type[Answer]] = Ended

    def book(self, context: ActionContext) -> Ended:
        stored = self.open_game(context)
        if stored.events or stored.outcomes:
            raise Refusal("This game has entries. Settle it, abandon it or void it first.")
        if is_under_way(context, stored):
            context.require(self.if_late)
        ended = void(context, stored, self)
        if name := seating.table_of(context.ledger, stored.id):
            put_game_away(context, name, later=False)
        return ended


class FirstDealer(AtTable):
    """Changes which chair deals first, until the game's first entry."""

    do = "first-dealer"
    answer: ClassVar[type[Answer]] = Stepped

    chair: Chair

    def book(self, context: ActionContext) -> Stepped:
        table, stored = playing_at(context, self.table)
        players = len(stored.seats)
        if self.chair >= players:
            raise Refusal("These rules are for {players} players.", players=players)
        if not stored.is_blank:
            raise Refusal("The first dealer can be changed only until the first entry.")
        for number in range(players):
            seat = stored.seats[stored.by_chair[(self.chair + number) % players]]
            games.fill_seat(context.ledger, stored.id, number, seat, context.stamp())
        context.save_table(self.table, table.changed(first_dealer=self.chair))
        return Stepped(step=context.stepped(stored))


class BreakUp(AtTable):
    """Frees a table. Those who sat there are still in the shop."""

    do = "break-up"

    def book(self, context: ActionContext) -> Answer:
        context.save_table(self.table, Table(rule_set=_between_games(context, self.table).rule_set))
        return Answer()


class MoveTable(AtTable):
    """Moves a table's players, with their game or private use, to a free table."""

    do = "move-table"

    to: Label

    def book(self, context: ActionContext) -> Answer:
        table = context.table(self.table)
        if not context.table(self.to).is_free:
            raise Refusal("{table} is in use.", table=self.to)
        if stored := running_game(context, table):
            games.log_step(context.ledger, stored.id, "moved", context.stamp(), self.to)
            context.stepped(context.current(stored))
        context.save_table(self.table, Table(rule_set=table.rule_set))
        with taking(context, self.to, private=bool(table.rental)):
            context.save_table(self.to, table)
        return Answer()

"""Whole tables: starting, playing on, moving and breaking up."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, ClassVar
from uuid import uuid4

from pydantic import Field, StrictBool

from mjcalc.desk.core.action import Action, Answer, ByPerson, Chair
from mjcalc.desk.core.context import Work
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.visits import send_home_forgotten, stand_up, stop_waiting
from mjcalc.desk.floor.clashes import taking
from mjcalc.desk.games.actions.entering import OnGame, Stepped
from mjcalc.desk.games.actions.settling import Ended, collect, void
from mjcalc.game.record import Key, Label
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.seating import Table
from mjcalc.ledger.money import tickets
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games
from mjcalc.ledger.play.games import StoredGame
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.till import fees
from mjcalc.till.fees import Seat

_JUST_BEGUN = timedelta(minutes=10)


class Started(Answer):
    game: str
    collected: ByPerson


class AtTable(Action):
    table: Label


def running_game(work: Work, table: Table) -> StoredGame | None:
    """A reopened game does not hold its table up."""
    stored = games.load_game(work.ledger, table.game) if table.game else None
    return stored if stored and not stored.outcomes else None


def playing_at(work: Work, name: str) -> tuple[Table, StoredGame]:
    table = work.table(name)
    if (stored := running_game(work, table)) is None:
        raise Refusal("{table} has no game running.", table=name)
    return table, work.current(stored)


def is_under_way(work: Work, stored: StoredGame) -> bool:
    """A hand that was entered and undone counts too, and so does a table that has gone on."""
    is_late = abs(work.now - stored.started.at) > _JUST_BEGUN
    return is_late or not stored.is_blank or stored.left_at is not None


def _between_games(work: Work, name: str) -> Table:
    table = work.table(name)
    if table.rental or running_game(work, table):
        raise Refusal("{table} is in use.", table=name)
    return table


def put_game_away(work: Work, name: str, later: bool) -> Table:
    """With `later`, a running game's scores are still to come."""
    if later:
        table, stored = playing_at(work, name)
        games.log_step(work.ledger, stored.id, "left", work.stamp())
        work.stepped(stored)
        played = True
    elif (table := _between_games(work, name)).game:
        played = games.load_game(work.ledger, table.game).status in ("settled", "open")
    else:
        return table
    dealer = (table.first_dealer + played) % len(table.chairs)
    return work.save_table(name, table.changed(game=None, first_dealer=dealer))


def take_chair(work: Work, visit: int, chairs: Sequence[int | None], name: str) -> None:
    """Someone who sits at another table between games moves here."""
    shown = visits.get_visit(work.ledger, visit).person.shown
    if chairs.count(visit) > 1:
        raise Refusal("{name} appears twice.", name=shown)
    if (other := seating.tables_by_visit(work.ledger).get(visit, name)) != name:
        if (table := work.table(other)).rental or running_game(work, table):
            raise Refusal("{name} is seated at {table}.", name=shown, table=other)
        stand_up(work, visit)
    stop_waiting(work, visit)


def seat_for(work: Work, chair: int, visit: int, profile: Profile, began: datetime) -> Seat:
    person = visits.get_visit(work.ledger, visit).person
    by_staff = person.role == "staff"
    prices = work.shop.fees_at(profile, began)
    return fees.priced_seat(chair, visit, by_staff, person.price_class, prices, work.shop)


def _begin(work: Work, name: str, table: Table, uid: str | None) -> Started:
    ledger, profile = work.ledger, work.rule_set(table.rule_set)
    chairs = [visit for visit in table.chairs if visit]
    if len(chairs) != profile.game.players or table.first_dealer >= len(chairs):
        raise Refusal("These rules are for {players} players.", players=profile.game.players)
    if uid and games.find_game(ledger, uid):
        raise Refusal("The ledger already has a different game with the id {id}.", id=uid)
    in_turn = [(table.first_dealer + seat) % len(chairs) for seat in profile.seats]
    seats = [seat_for(work, chair, chairs[chair], profile, work.now) for chair in in_turn]
    session = table.session or str(uuid4())
    stored = games.start_game(
        ledger,
        work.stamp(),
        profile,
        seats,
        uid=uid or str(uuid4()),
        table=name,
        session=session,
        tax_rate=work.shop.tax_rate,
    )
    work.save_table(name, table.starting(stored.id, session))
    in_advance = [
        fees.in_advance(seat, tickets.books_of_visit(ledger, seat.payer), stored.id, name)
        for seat in seats
        if work.shop.collect == "before"
    ]
    return Started(game=stored.uid, collected=collect(work, list(filter(None, in_advance))))


class Start(AtTable):
    do = "start"
    answer: ClassVar[type[Answer]] = Started

    game: Key | None = None
    profile: Key
    players: Annotated[tuple[Who, ...], Field(max_length=4)]
    first_dealer: Chair = 0

    def book(self, work: Work) -> Started:
        send_home_forgotten(work)
        table = _between_games(work, self.table)
        chairs = [work.arrive(who) for who in self.players]
        with taking(work, self.table, chairs):
            for visit in chairs:
                take_chair(work, visit, chairs, self.table)
            # A clerk who changes one player has been asked about the others already.
            work.object_to({*chairs} - {*table.chairs} if work.by_hand else chairs, chairs)
            seated = table.seated(
                chairs,
                rule_set=self.profile,
                first_dealer=self.first_dealer,
                session=table.session if set(chairs) & set(table.chairs) else None,
            )
            return _begin(work, self.table, seated, self.game)


class PlayOn(AtTable):
    """The same players again, with the first dealer one chair on."""

    do = "play-on"
    answer: ClassVar[type[Answer]] = Started

    game: Key | None = None
    later: StrictBool = False

    def book(self, work: Work) -> Started:
        table = put_game_away(work, self.table, self.later)
        if not table.chairs or not all(table.chairs):
            raise Refusal("A chair is empty. Change players first.")
        with taking(work, self.table):
            return _begin(work, self.table, table, self.game)


class ChangePlayers(AtTable):
    do = "change-players"

    later: StrictBool = False

    def book(self, work: Work) -> Answer:
        put_game_away(work, self.table, self.later)
        return Answer()


class Cancel(OnGame):
    """Takes back a start, before anything has been entered."""

    do = "cancel"
    answer: ClassVar[type[Answer]] = Ended

    def book(self, work: Work) -> Ended:
        stored = self.open_game(work)
        if stored.events or stored.outcomes:
            raise Refusal("This game has entries. Settle it, abandon it or void it first.")
        work.guard("cancel")
        if is_under_way(work, stored):
            work.guard("late-cancel")
        ended = void(work, stored, self)
        if name := seating.table_of(work.ledger, stored.id):
            put_game_away(work, name, later=False)
        return ended


class FirstDealer(AtTable):
    do = "first-dealer"
    answer: ClassVar[type[Answer]] = Stepped

    chair: Chair

    def book(self, work: Work) -> Stepped:
        table, stored = playing_at(work, self.table)
        players = len(stored.seats)
        if self.chair >= players:
            raise Refusal("These rules are for {players} players.", players=players)
        if not stored.is_blank:
            raise Refusal("The first dealer can be changed only until the first entry.")
        for number in range(players):
            seat = stored.seats[stored.by_chair[(self.chair + number) % players]]
            games.fill_seat(work.ledger, stored.id, number, seat, work.stamp())
        work.save_table(self.table, table.changed(first_dealer=self.chair))
        return Stepped(step=work.stepped(stored))


class BreakUp(AtTable):
    """Frees the table. Those who sat there are still in the shop."""

    do = "break-up"

    def book(self, work: Work) -> Answer:
        work.save_table(self.table, Table(rule_set=_between_games(work, self.table).rule_set))
        return Answer()


class MoveTable(AtTable):
    do = "move-table"

    to: Label

    def book(self, work: Work) -> Answer:
        table = work.table(self.table)
        if not work.table(self.to).is_free:
            raise Refusal("{table} is in use.", table=self.to)
        if stored := running_game(work, table):
            games.log_step(work.ledger, stored.id, "moved", work.stamp(), self.to)
            work.stepped(work.current(stored))
        work.save_table(self.table, Table(rule_set=table.rule_set))
        with taking(work, self.to, private=bool(table.rental)):
            work.save_table(self.to, table)
        return Answer()

"""The tables: seating players, playing on, moving and breaking up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import uuid4

from mjcalc.desk.games import Games
from mjcalc.desk.shift import Shift
from mjcalc.desk.visitors import Choice, Visitors
from mjcalc.ledger.money import accounts, journal
from mjcalc.ledger.money.journal import Line
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import floor, games
from mjcalc.ledger.play.floor import Table
from mjcalc.ledger.play.games import Seat, StoredGame
from mjcalc.ledger.play.rule_sets import load_rule_sets
from mjcalc.ledger.shop import CASH
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile


@dataclass(frozen=True)
class TableStatus:
    name: str
    table: Table
    game: StoredGame | None
    profile: Profile | None
    players: tuple[Visit | None, ...]
    minutes: int

    @property
    def seats_to_come(self) -> int:
        """Chairs that are empty, held by staff, or whose player has called last game."""
        if self.table.is_free:
            return 0
        return sum(
            visit is None or visit.id in self.table.last_calls or visit.person.role == "staff"
            for visit in self.players
        )

    @property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.status == "open"


def minutes_between(start: datetime, end: datetime) -> int:
    return max(0, (end - start) // timedelta(minutes=1))


class Tables:
    def __init__(self, shift: Shift, visitors: Visitors, games: Games) -> None:
        self._shift = shift
        self._ledger = shift.ledger
        self._visitors = visitors
        self._games = games

    def get(self, name: str) -> Table:
        if name not in self._shift.shop.tables:
            raise Refusal("There is no table {name}.", name=name)
        return floor.load_tables(self._ledger).get(name) or Table()

    def playing(self, game: int) -> str | None:
        """The table that this game is at, if any."""
        return next(
            (name for name, table in floor.load_tables(self._ledger).items() if table.game == game),
            None,
        )

    def statuses(self) -> list[TableStatus]:
        tables, rule_sets = floor.load_tables(self._ledger), load_rule_sets(self._ledger)
        statuses = []
        for name in self._shift.shop.tables:
            table = tables.get(name) or Table()
            game = self._games.load(table.game) if table.game else None
            since = game.started.at if game else table.rental and table.rental.since
            players = tuple(self._visitors.get(visit) if visit else None for visit in table.chairs)
            profile = game.profile if game else rule_sets.get(table.rule_set)
            statuses.append(
                TableStatus(
                    name,
                    table,
                    game,
                    profile,
                    players,
                    minutes_between(since, self._shift.now()) if since else 0,
                )
            )
        return statuses

    def start(
        self, name: str, rule_set: str, players: Sequence[Choice], first_dealer: int = 0
    ) -> int:
        """Seat these players, by chair, and begin a game."""
        with self._ledger.transaction():
            self._visitors.end_forgotten_visits()
            table = self._between_games(name)
            chairs = [self._visitors.arrive(choice) for choice in players]
            for visit in chairs:
                self._check_free(visit, chairs, name)
                self._visitors.stop_waiting(visit)
            session = table.session if set(chairs) & set(table.chairs) else None
            return self._begin(
                name,
                table.changed(
                    rule_set=rule_set,
                    chairs=chairs,
                    first_dealer=first_dealer,
                    session=session,
                    last_calls=[],
                ),
            )

    def play_on(self, name: str) -> int:
        """The same players again, with the first dealer one chair on."""
        with self._ledger.transaction():
            table = self.pause(name)
            if not table.chairs or not all(table.chairs):
                raise Refusal("A chair is empty. Change players first.")
            return self._begin(name, table.changed(last_calls=[]))

    def pause(self, name: str) -> Table:
        """Put the ended game away, so that players can change."""
        with self._ledger.transaction():
            table = self._between_games(name)
            if table.game:
                played = self._games.load(table.game).status == "settled"
                table = self._save(name, _after_game(table, played))
            return table

    def leave_for_later(self, name: str) -> None:
        """Free the table for its next game while this one's scores are still to come."""
        with self._ledger.transaction():
            table, stored = self._playing(name)
            games.log_step(self._ledger, stored.id, "left", self._shift.stamp())
            self._save(name, _after_game(table, played=True))

    def play_on_unsettled(self, name: str) -> int:
        with self._ledger.transaction():
            self.leave_for_later(name)
            return self.play_on(name)

    def cancel_start(self, name: str) -> None:
        with self._ledger.transaction():
            self._games.cancel_unplayed(self._playing(name)[1].id)
            self.pause(name)

    def break_up(self, name: str) -> list[int]:
        """Free the table. Returns the visits that sat there, which are still in the shop."""
        with self._ledger.transaction():
            table = self._between_games(name)
            self._save(name, Table(rule_set=table.rule_set))
            return [visit for visit in table.chairs if visit]

    def move(self, name: str, target: str) -> None:
        with self._ledger.transaction():
            table = self.get(name)
            if not self.get(target).is_free:
                raise Refusal("{table} is in use.", table=target)
            if table.game and self._games.load(table.game).status == "open":
                games.log_step(self._ledger, table.game, "moved", self._shift.stamp(), target)
            self._save(target, table)
            self._save(name, Table(rule_set=table.rule_set))

    def toggle_last_call(self, name: str, visit: int) -> None:
        table = self.get(name)
        self._save(name, table.changed(last_calls=sorted(set(table.last_calls) ^ {visit})))

    def take_over(self, name: str, chair: int, choice: Choice, newcomer_pays: bool) -> None:
        """The result goes to whoever finishes the game; the seat is charged once."""
        with self._ledger.transaction():
            table, stored = self._playing(name)
            visit, number = self._visitors.arrive(choice), stored.by_chair[chair]
            self._check_free(visit, [*table.chairs, visit], name)
            held, stamp = stored.seats[number], self._shift.stamp()
            if any(seat.payer == visit for seat in stored.seats if seat is not held):
                raise Refusal("{name} appears twice.", name=self._visitors.get(visit).person.shown)
            seat = (
                self._seat(chair, visit, stored.profile)
                if newcomer_pays
                else replace(held, visit=visit)
            )
            games.fill_seat(self._ledger, stored.id, number, seat, stamp)
            if seat.payer != held.payer:
                for entry in journal.of_game(self._ledger, stored.id):
                    if entry.stands and entry.line.visit == held.payer:
                        journal.reverse(self._ledger, entry, stamp, "")
                self._collect_in_advance(stored.id, name, seat)
            self._visitors.stop_waiting(visit)
            chairs = [visit if old == held.visit else old for old in table.chairs]
            self._save(
                name,
                table.changed(
                    chairs=chairs, last_calls=[v for v in table.last_calls if v in chairs]
                ),
            )

    def _save(self, name: str, table: Table) -> Table:
        floor.save_table(self._ledger, name, table)
        return table

    def _playing(self, name: str) -> tuple[Table, StoredGame]:
        table = self.get(name)
        if table.game is None:
            raise Refusal("{table} has no game running.", table=name)
        return table, self._games.load_open(table.game)

    def _between_games(self, name: str) -> Table:
        table = self.get(name)
        if table.rental or (table.game and self._games.load(table.game).status == "open"):
            raise Refusal("{table} is in use.", table=name)
        return table

    def _check_free(self, visit: int, chairs: Sequence[int | None], name: str) -> None:
        person = self._visitors.get(visit).person.shown
        if chairs.count(visit) > 1:
            raise Refusal("{name} appears twice.", name=person)
        if (other := self._visitors.tables_by_visit().get(visit, name)) != name:
            raise Refusal("{name} is seated at {table}.", name=person, table=other)

    def _seat(self, chair: int, visit: int, profile: Profile) -> Seat:
        person = self._visitors.get(visit).person
        less = {price.name: price.less for price in self._shift.shop.price_classes}
        price_class = person.price_class if person.price_class in less else ""
        fee = max(0, (profile.fees.game_fee or 0) - less.get(price_class, 0))
        return Seat(
            chair, visit, visit, person.role == "staff", fee, profile.fees.top_fee or 0, price_class
        )

    def _begin(self, name: str, table: Table) -> int:
        profile = load_rule_sets(self._ledger).get(table.rule_set)
        if profile is None:
            raise Refusal("Choose a rule set.")
        chairs = [visit for visit in table.chairs if visit]
        if len(chairs) != profile.game.players:
            raise Refusal("These rules are for {players} players.", players=profile.game.players)
        in_turn = [(table.first_dealer + seat) % len(chairs) for seat in profile.seats]
        seats = [self._seat(chair, chairs[chair], profile) for chair in in_turn]
        uid = str(uuid4())
        session = table.session or uid
        game = games.start_game(
            self._ledger,
            self._shift.stamp(),
            profile,
            seats,
            uid=uid,
            table=name,
            session=session,
            tax_rate=self._shift.shop.tax_rate,
        )
        for seat in seats:
            self._collect_in_advance(game, name, seat)
        self._save(name, table.changed(game=game, session=session))
        return game

    def _collect_in_advance(self, game: int, name: str, seat: Seat) -> None:
        if self._shift.shop.collect != "before" or seat.by_staff or not seat.fee:
            return
        if accounts.tickets_held(self._ledger, self._visitors.get(seat.payer).person.id) <= 0:
            journal.post(
                self._ledger,
                Line("tender", seat.fee, seat.payer, game, label=CASH, table_name=name),
                self._shift.stamp(),
            )


def _after_game(table: Table, played: bool) -> Table:
    return table.changed(game=None, first_dealer=(table.first_dealer + played) % len(table.chairs))

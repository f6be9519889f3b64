"""The tables, and who sits at them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mjcalc.desk.views.shift import View
from mjcalc.desk.who import Who
from mjcalc.i18n import _
from mjcalc.ledger.money import tickets
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import floor, games
from mjcalc.ledger.play.floor import Table
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.rule_sets import load_rule_sets
from mjcalc.rules.profile import Profile
from mjcalc.till import fees
from mjcalc.till.days import minutes_between

PACK_WARNING_MINUTES = 15


@dataclass(frozen=True)
class TableStatus:
    name: str
    table: Table
    game: StoredGame | None
    profile: Profile | None
    players: tuple[Visit | None, ...]
    minutes: int
    pack_ending: int | None
    """The minutes left, once a private table's pack is about to end."""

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


class Tables(View):
    def get(self, name: str) -> Table:
        return floor.load_tables(self._ledger).get(name) or Table()

    def playing(self, game: int) -> str | None:
        """The table that this game is at, if any."""
        return floor.table_of(self._ledger, game)

    def statuses(self, only: Collection[str] | None = None) -> list[TableStatus]:
        ledger, now = self._ledger, self._shift.now()
        held, rule_sets = floor.load_tables(ledger), load_rule_sets(ledger)
        tables = {
            name: held.get(name) or Table()
            for name in self._shift.shop.tables
            if only is None or name in only
        }
        stored = games.load_games(ledger, (table.game for table in tables.values() if table.game))
        seated = visits.get_visits(
            ledger, (visit for table in tables.values() for visit in table.chairs if visit)
        )
        statuses = []
        for name, table in tables.items():
            game = stored[table.game] if table.game else None
            since = game.started.at if game else table.rental and table.rental.since
            left = table.rental.pack_left(now) if table.rental else None
            statuses.append(
                TableStatus(
                    name,
                    table,
                    game,
                    game.profile if game else rule_sets.get(table.rule_set),
                    tuple(seated[visit] if visit else None for visit in table.chairs),
                    minutes_between(since, now) if since else 0,
                    left if left is not None and left <= PACK_WARNING_MINUTES else None,
                )
            )
        return statuses

    def packs_ending(self) -> dict[str, int]:
        rented = [name for name, table in floor.load_tables(self._ledger).items() if table.rental]
        return {
            each.name: each.pack_ending
            for each in self.statuses(rented)
            if each.pack_ending is not None
        }

    def to_collect(self, rule_set: str, players: Sequence[Who]) -> list[tuple[str, int]]:
        """By name, the cash that a start would take. A ticket's holder is listed with 0."""
        ledger, shop, found = self._ledger, self._shift.shop, []
        profile = load_rule_sets(ledger).get(rule_set)
        if profile is None or shop.collect != "before":
            return []
        prices = shop.fees_at(profile, self._shift.now())
        for who in players:
            known = who.find(ledger)
            person = known or Details(name=who.name)
            seat = fees.priced_seat(0, 0, person.role == "staff", person.price_class, prices, shop)
            if taken := fees.in_advance(
                seat, tickets.books(ledger, known.id) if known else (), 0, ""
            ):
                found.append((known.shown if known else who.name or _("Guest"), taken.yen))
        return found

    def to_collect_again(self, name: str) -> list[tuple[str, int]]:
        """The same, if this table's players play on."""
        if self._shift.shop.collect != "before":
            return []
        table = self.get(name)
        seated = visits.get_visits(self._ledger, filter(None, table.chairs))
        players = [Who.of(seated[visit].person) for visit in table.chairs if visit]
        return self.to_collect(table.rule_set, players)

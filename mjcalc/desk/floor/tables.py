"""The status of each table: its game, its players and its vacant chairs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from mjcalc.desk.checkout.ways import way_name
from mjcalc.desk.core.state import View
from mjcalc.desk.core.who import Who
from mjcalc.desk.games.perks import Perks
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.reservations import load_reservations
from mjcalc.ledger.floor.seating import Stage, Table
from mjcalc.ledger.money import tickets
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Details, Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import competitions, games
from mjcalc.ledger.play.competitions import Belonging
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.shop.terms import terms_at
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import minutes_between
from mjcalc.shop.tenders import Way
from mjcalc.till import fees

PACK_WARNING_MINUTES = 15
GAME_MINUTES = 60
"""The longest that a game is expected to take."""


@dataclass(frozen=True)
class TableStatus:
    name: str
    table: Table
    game: StoredGame | None
    profile: Profile | None
    players: tuple[Visit | None, ...]
    now: datetime
    stand_ins: Mapping[int, Person]
    """The staff who are standing in, by the visit that each plays for."""
    renter: Person | None
    belonging: Belonging | None = None
    """The competition that the table's game is of."""

    @property
    def minutes(self) -> int:
        """How long its game, or its rental, has lasted."""
        since = self.game.started.at if self.game else self.table.rental and self.table.rental.since
        return minutes_between(since, self.now) if since else 0

    @property
    def pack_ending(self) -> int | None:
        """The minutes left, once a private table's pack is about to end."""
        left = self.table.rental.pack_left(self.now) if self.table.rental else None
        return left if left is not None and left <= PACK_WARNING_MINUTES else None

    @property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.status == "open"

    @property
    def is_between_games(self) -> bool:
        """Whether the chairs can change hands. A reopened game does not hold its table up."""
        return not self.table.rental and (self.game is None or bool(self.game.outcomes))

    @property
    def tournament(self) -> str | None:
        """The id of the tournament whose round the table is, or was last, playing."""
        return self.belonging.competition if self.belonging and self.belonging.in_round else None

    @property
    def vacant(self) -> list[int]:
        return self.table.vacant

    @property
    def staff_chairs(self) -> list[int]:
        return [n for n, visit in enumerate(self.players) if visit and visit.person.role == "staff"]

    @property
    def seats_to_come(self) -> int:
        return len({*self.vacant, *self.staff_chairs})

    @property
    def stage(self) -> Stage | None:
        if self.game is None or self.is_between_games:
            return None
        if not self.game.has_hands:
            return self.table.stage
        state = self.game.game.state
        if state.finished or state.deals >= self.game.profile.game.last_deal:
            return "last"
        return "south" if state.round else None


def table_statuses(
    ledger: Ledger, now: datetime, only: Collection[str] | None = None
) -> list[TableStatus]:
    held, terms = seating.load_tables(ledger), terms_at(ledger, now)
    tables = {
        name: held.get(name) or Table()
        for name in terms.shop.tables
        if only is None or name in only
    }
    stored = games.load_games(ledger, (table.game for table in tables.values() if table.game))
    seated = visits.get_visits(
        ledger, (visit for table in tables.values() for visit in table.chairs if visit)
    )
    belongings, statuses = competitions.of_games(ledger, stored), []
    for name, table in tables.items():
        game = stored[table.game] if table.game else None
        standing_in = game.standing_in if game and game.stand_ins else {}
        statuses.append(
            TableStatus(
                name,
                table,
                game,
                game.profile if game else terms.rule_sets.get(table.rule_set),
                tuple(seated[visit] if visit else None for visit in table.chairs),
                now,
                {visit: people.get_person(ledger, staff) for visit, staff in standing_in.items()},
                visits.get_visit(ledger, table.rental.visit).person if table.rental else None,
                belongings.get(table.game or 0),
            )
        )
    return statuses


def usual_rule_set(ledger: Ledger, offered: Mapping[str, Profile]) -> str:
    """Returns the rule set for a free table: the most played lately, among those with a fee."""
    likely = [id_ for id_ in (*games.rule_sets_lately(ledger, 200), *offered) if id_ in offered]
    return next((id_ for id_ in likely if offered[id_].fees.game_fee), likely[0] if likely else "")


class Advance(NamedTuple):
    """What the start of a game takes from one person."""

    name: str
    yen: int
    cleared_by: str
    """The name of the pass, offer or ticket that takes the place of money, if any does."""

    def words(self, way: Way) -> str:
        return f"{self.name} {self.cleared_by or f'{way_name(way)} {Money(self.yen)}'}"


class Tables(View):
    def usual_rule_set(self) -> str:
        return usual_rule_set(self._ledger, self._state.terms.rule_sets)

    def all(self) -> Mapping[str, Table]:
        return seating.load_tables(self._ledger)

    def next_dealer(self, table: Table) -> int:
        """Returns the chair that would deal first if the table played on."""
        status = games.load_game(self._ledger, table.game).status if table.game else None
        return (table.first_dealer + (status in ("settled", "open"))) % max(len(table.chairs), 1)

    def next_seats(self, name: str) -> list[int]:
        """Returns the table's visits in the order of their seats, if they were to play on."""
        table = self.get(name)
        first = self.next_dealer(table)
        return [visit for visit in (*table.chairs[first:], *table.chairs[:first]) if visit]

    def get(self, name: str) -> Table:
        return seating.load_table(self._ledger, name)

    def playing(self, game: int) -> str | None:
        """Returns the name of the table that this game is at, if any."""
        return seating.table_of(self._ledger, game)

    def statuses(self, only: Collection[str] | None = None) -> list[TableStatus]:
        return table_statuses(self._ledger, self._state.now(), only)

    def is_reserved_soon(self, name: str) -> bool:
        now = self._state.now()
        reservations = load_reservations(self._ledger, now)
        return any(each.table == name and each.overlaps(now, GAME_MINUTES) for each in reservations)

    def packs_ending(self) -> dict[str, int]:
        rented = [name for name, table in seating.load_tables(self._ledger).items() if table.rental]
        return {
            each.name: each.pack_ending
            for each in self.statuses(rented)
            if each.pack_ending is not None
        }

    def to_collect(self, rule_set: str, who: Who, unstamped: int = 0) -> Advance | None:
        """Returns what a start would collect from this person, or None if it has no fee to take.

        `unstamped` is a running game of theirs that is about to be made free.
        """
        ledger, shop, now = self._ledger, self._state.shop, self._state.now()
        profile = self._state.terms.rule_sets.get(rule_set)
        if profile is None or shop.collect != "before":
            return None
        known = who.find(ledger)
        person, name = known or Details(name=who.name), known.shown if known else who.name
        prices = shop.fees_at(profile, now)
        seat = fees.priced_seat(0, 0, person.role == "staff", person.price_class, prices, shop)
        taken = fees.in_advance(seat, tickets.books(ledger, known.id) if known else (), 0, "")
        if taken is None:
            return None
        visit = visits.current_visit(ledger, known.id) if known else None
        if perk := Perks(ledger, now).of(person, visit, rule_set, unstamped=unstamped):
            return Advance(name or _("Guest"), 0, perk.name)
        return Advance(name or _("Guest"), taken.yen, "" if taken.yen else _("Ticket"))

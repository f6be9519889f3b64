"""The status of each table: its game, its players and its vacant chairs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from mjcalc.desk.core.state import View
from mjcalc.desk.core.who import Who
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
    minutes: int
    pack_ending: int | None
    """The minutes left, once a private table's pack is about to end."""
    stand_ins: Mapping[int, Person]
    """The staff who are standing in, by the visit that each plays for."""
    renter: Person | None
    belonging: Belonging | None = None
    """The competition that the table's game is of."""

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
        since = game.started.at if game else table.rental and table.rental.since
        left = table.rental.pack_left(now) if table.rental else None
        standing_in = game.standing_in if game and game.stand_ins else {}
        statuses.append(
            TableStatus(
                name,
                table,
                game,
                game.profile if game else terms.rule_sets.get(table.rule_set),
                tuple(seated[visit] if visit else None for visit in table.chairs),
                minutes_between(since, now) if since else 0,
                left if left is not None and left <= PACK_WARNING_MINUTES else None,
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

    def to_collect(self, rule_set: str, players: Sequence[Who]) -> list[tuple[str, int]]:
        """Returns each name and the cash that a start would collect; 0 for a ticket's holder."""
        ledger, shop, found = self._ledger, self._state.shop, []
        profile = self._state.terms.rule_sets.get(rule_set)
        if profile is None or shop.collect != "before":
            return []
        prices = shop.fees_at(profile, self._state.now())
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
        """Returns what `to_collect` would if this table's players played on."""
        if self._state.shop.collect != "before":
            return []
        table = self.get(name)
        seated = visits.get_visits(self._ledger, filter(None, table.chairs))
        players = [Who.of(seated[visit].person) for visit in table.chairs if visit]
        return self.to_collect(table.rule_set, players)

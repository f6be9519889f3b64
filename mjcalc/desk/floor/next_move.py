"""Table management (卓回し): who may go where, and the move that keeps the most tables full."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain, permutations

from mjcalc.desk.core.state import DeskState
from mjcalc.desk.floor.lobby import Lobbies, Lobby, Promised
from mjcalc.desk.floor.table_words import table_flag
from mjcalc.desk.floor.tables import GAME_MINUTES, TableStatus
from mjcalc.documents.figures import clock_time
from mjcalc.i18n import _
from mjcalc.ledger.floor.reservations import Reservation
from mjcalc.ledger.people.people import Person
from mjcalc.rules.profile import Profile

_SOONEST_FIRST = ("last", "south", None)
_PLANNED_MINUTES = 12 * 60


@dataclass(frozen=True)
class Move:
    words: str
    table: str = ""
    rule_set: str = ""
    seating: tuple[tuple[int, Person], ...] = ()
    """Each chair and who would take it; empty if there is nothing to do yet."""


def _names(persons: Sequence[Person]) -> str:
    return _(", ").join(person.shown for person in persons)


@dataclass(frozen=True)
class Floor:
    statuses: Sequence[TableStatus]
    lobby: Lobby
    rule_sets: Mapping[str, Profile]
    now: datetime

    @classmethod
    def around(cls, statuses: Sequence[TableStatus], state: DeskState) -> "Floor":
        """Returns the floor with these tables, and the shop's present lobby and rule sets."""
        return cls(statuses, Lobbies(state).beside(statuses), state.terms.rule_sets, state.now())

    @cached_property
    def _seats(self) -> dict[int, tuple[TableStatus, int]]:
        return {
            visit.person.id: (status, chair)
            for status in self.statuses
            for chair, visit in enumerate(status.players)
            if visit
        }

    def seat_of(self, person: Person) -> tuple[TableStatus, int] | None:
        return self._seats.get(person.id)

    def wanted_by(self, person: Person) -> tuple[str, ...]:
        return next((e.rule_sets for e in self.lobby.waiting if e.person.id == person.id), ())

    def expected(self) -> list[Promised]:
        """Returns the reservations that are near enough to plan the floor around."""
        return [
            e for e in self.lobby.promised if e.reservation.overlaps(self.now, _PLANNED_MINUTES)
        ]

    def coming_to(self, table: str) -> Reservation | None:
        return next((e.reservation for e in self.expected() if e.reservation.table == table), None)

    def reserved_words(self, table: str) -> str:
        coming = self.coming_to(table)
        return _("Reserved {time}").format(time=clock_time(coming.since)) if coming else ""

    def flag_of(self, status: TableStatus) -> str:
        return f"{table_flag(status)} {self.reserved_words(status.name)}".strip()

    def may_relieve(self, person: Person, status: TableStatus) -> bool:
        """Whether the person could sit in on this table's running game."""
        return bool(status.game) and not status.is_between_games and not self.seat_of(person)

    def may_take(self, person: Person, status: TableStatus, chair: int) -> bool:
        """Whether the person may take a chair. A staying customer's can be had only by a swap."""
        own = self.seat_of(person)
        if not status.is_between_games:
            is_customer = person.role == "customer"
            return is_customer and chair in status.staff_chairs and self.may_relieve(person, status)
        if own:
            return own[0].is_between_games and (own[0].name, own[1]) != (status.name, chair)
        return status.table.is_free or chair in (*status.vacant, *status.staff_chairs)

    def chairs_for(self, person: Person, status: TableStatus) -> list[int]:
        """Returns the chairs that the person may take, if the rules and the company suit them."""
        wanted = self.wanted_by(person)
        is_unwanted = wanted and not status.table.is_free and status.table.rule_set not in wanted
        if is_unwanted or status.tournament:
            return []
        return [
            chair
            for chair in range(4)
            if self.may_take(person, status, chair)
            and self._fits(person, self._staying(status, [chair]))
        ]

    def next_move(self) -> Move | None:
        moves = (self._fill(), self._open(), self._relieve(), self._short(), self._prepare())
        return next(chain(*moves), None)

    def _takers(self, rule_set: str, seated: Sequence[Person], wanted: int) -> list[Person]:
        """Picks up to `wanted` people who wait, reservations first, none barred or kept apart."""
        lobby, found = self.lobby, list(seated)
        promised = {
            each.person.id
            for each in lobby.promised
            if each.reservation.rule_set and each.reservation.overlaps(self.now, GAME_MINUTES)
        }
        for queued in sorted(lobby.waiting, key=lambda each: each.person.id not in promised):
            if len(found) - len(seated) == wanted:
                break
            own, _chair = self.seat_of(queued.person) or (None, 0)
            can_come = own is None or (own.is_between_games and own.table.rule_set != rule_set)
            if can_come and rule_set in queued.rule_sets and self._fits(queued.person, found):
                found.append(queued.person)
        return found[len(seated) :]

    def _fits(self, person: Person, others: Sequence[Person]) -> bool:
        cautions = self.lobby.cautions
        apart = (frozenset((person.id, other.id)) in cautions.apart for other in others)
        return person.id not in cautions.barred and not any(apart)

    def _is_promised(self, table: str) -> bool:
        reservations = (each.reservation for each in self.lobby.promised)
        return any(e.table == table and e.overlaps(self.now, GAME_MINUTES) for e in reservations)

    def _staying(self, status: TableStatus, going: Sequence[int]) -> list[Person]:
        return [v.person for chair, v in enumerate(status.players) if v and chair not in going]

    def _for_chairs(self, status: TableStatus, chairs: Sequence[int]) -> list[Person]:
        return self._takers(status.table.rule_set, self._staying(status, chairs), len(chairs))

    def _resting(self) -> list[TableStatus]:
        """Returns the unreserved tables between games, those nearest to full first."""
        found = (
            s for s in self.statuses if s.is_between_games and any(s.players) and not s.tournament
        )
        return sorted(
            (s for s in found if not self._is_promised(s.name)), key=lambda s: len(s.vacant)
        )

    def _fill(self) -> Iterator[Move]:
        for status in self._resting():
            chairs = [*dict.fromkeys((*status.vacant, *status.staff_chairs))]
            if takers := self._for_chairs(status, chairs):
                words = _("Seat {names} at {table}.")
                yield Move(
                    words.format(names=_names(takers), table=status.name),
                    status.name,
                    status.table.rule_set,
                    tuple(zip(chairs, takers, strict=False)),
                )

    def _open(self, short: int = 0) -> Iterator[Move]:
        free = [s.name for s in self.statuses if s.table.is_free and not self._is_promised(s.name)]
        wanted = dict.fromkeys(id_ for queued in self.lobby.waiting for id_ in queued.rule_sets)
        for profile in (self.rule_sets[id_] for id_ in wanted if free and id_ in self.rule_sets):
            needed = profile.game.players - short
            if len(takers := self._takers(profile.id, [], needed)) == needed:
                words = (
                    _("With one of the staff, {names} can start {rules} at {table}.")
                    if short
                    else _("{names} can start {rules} at {table}.")
                )
                yield Move(
                    words.format(names=_names(takers), rules=profile.title, table=free[0]),
                    free[0],
                    profile.id,
                    tuple(enumerate(takers)),
                )

    def _relieve(self) -> Iterator[Move]:
        """Yields takeovers of staff seats, but not late in a game, when a customer would wait."""
        for status in self.statuses:
            chairs = status.staff_chairs[:1]
            if chairs and not (status.is_between_games or status.stage or status.belonging):
                for taker in self._for_chairs(status, chairs):
                    words = _("{name} can take over the staff seat at {table}.")
                    yield Move(
                        words.format(name=taker.shown, table=status.name),
                        status.name,
                        status.table.rule_set,
                        ((chairs[0], taker),),
                    )

    def _short(self) -> Iterator[Move]:
        """Yields moves for short tables that nobody waiting can fill: join two, or use staff."""
        short = [status for status in self._resting() if status.vacant]
        for fuller, other in permutations(short, 2):
            movers, stay = self._staying(other, other.vacant), self._staying(fuller, fuller.vacant)
            if (
                fuller.table.rule_set == other.table.rule_set
                and 0 < len(movers) <= len(fuller.vacant)
                and stay
                and all(self._fits(mover, stay) for mover in movers)
            ):
                words = _("Join the tables: {names} from {other} to {table}.")
                yield Move(
                    words.format(names=_names(movers), other=other.name, table=fuller.name),
                    fuller.name,
                    fuller.table.rule_set,
                    tuple(zip(fuller.vacant, movers, strict=False)),
                )
        for status in short:
            count = len(status.vacant)
            words = _("{table} is {count} short.").format(table=status.name, count=count)
            staff = _(" Staff could fill in.") if count <= len(self.lobby.staff) else ""
            yield Move(words + self._why_nobody(status) + staff)
        if self.lobby.staff:
            yield from self._open(short=1)

    def _prepare(self) -> Iterator[Move]:
        ending = [s for s in self.statuses if s.vacant and not s.is_between_games]
        for status in sorted(ending, key=lambda s: (_SOONEST_FIRST.index(s.stage), -s.minutes)):
            takers = self._for_chairs(status, status.vacant)
            words = _("{table} will be {count} short.")
            who = _(" Next: {names}.").format(names=_names(takers))
            yield Move(
                words.format(table=status.name, count=len(status.vacant))
                + (who if takers else self._why_nobody(status))
            )

    def _why_nobody(self, status: TableStatus) -> str:
        """Says why nobody can fill a table, naming no one, as customers can see the screen."""
        if any(status.table.rule_set in queued.rule_sets for queued in self.lobby.waiting):
            return _(" None of those waiting can be seated there.")
        return _(" Nobody waits for its rules.") if self.lobby.waiting else _(" Nobody waits.")

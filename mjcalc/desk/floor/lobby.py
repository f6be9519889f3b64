"""Who could sit down next: those who wait, others in the shop, staff, and reservations."""

from collections.abc import Sequence
from dataclasses import dataclass

from mjcalc.desk.core.state import View
from mjcalc.desk.customers.admission import Admission
from mjcalc.desk.floor.marks import Known, known_of
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.reservations import Reservation, load_reservations
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.cautions import Cautions, load_cautions
from mjcalc.ledger.people.people import Person, by_reading
from mjcalc.shop.calendar import minutes_between


@dataclass(frozen=True)
class Queued:
    person: Person
    rule_sets: tuple[str, ...]
    minutes: int


@dataclass(frozen=True)
class Promised:
    person: Person
    reservation: Reservation


@dataclass(frozen=True)
class Lobby:
    waiting: list[Queued]
    """The people who wait, longest first."""
    idle: list[Person]
    """Customers in the shop with no chair, who do not wait for one."""
    staff: list[Person]
    """The members of staff who are at no table and do not wait for one."""
    promised: list[Promised]
    marked: set[int]
    """The ids of the people listed here, or seated between games, who have an admission note."""
    cautions: Cautions


class Lobbies(View):
    def promised(self) -> list[Promised]:
        return [
            Promised(people.get_person(self._ledger, each.person), each)
            for each in load_reservations(self._ledger, self._state.now())
        ]

    def known_at(self, statuses: Sequence[TableStatus]) -> dict[int, Known]:
        """Returns the form, tickets and passes of each player at these tables, by visit."""
        seated = [visit for status in statuses for visit in status.players if visit]
        return known_of(self._ledger, seated, self._state.now())

    def beside(self, statuses: Sequence[TableStatus]) -> Lobby:
        ledger, now = self._ledger, self._state.now()
        present = visits.present_ids(ledger)
        read = {visit.id: visit for status in statuses for visit in status.players if visit}
        read |= visits.get_visits(ledger, (visit for visit in present if visit not in read))
        here = {visit: read[visit].person for visit in present}
        queue: dict[int, Queued] = {}
        for entry in sorted(seating.load_waiting(ledger), key=lambda entry: entry.since):
            earlier = queue[entry.visit].rule_sets if entry.visit in queue else ()
            minutes = minutes_between(entry.since, now)
            queue[entry.visit] = Queued(here[entry.visit], (*earlier, entry.rule_set), minutes)
        seated = seating.tables_by_visit(ledger)
        busy = {here[visit].id for visit in (*seated, *queue) if visit in here}
        busy |= {staff.id for status in statuses for staff in status.stand_ins.values()}
        idle = by_reading(p for p in here.values() if p.role == "customer" and p.id not in busy)
        promised = self.promised()
        everyone = (
            *idle,
            *(each.person for each in queue.values()),
            *(each.person for each in promised),
            *(v.person for s in statuses if s.is_between_games for v in s.players if v),
        )
        return Lobby(
            [*queue.values()],
            idle,
            [person for person in people.staff_members(ledger) if person.id not in busy],
            promised,
            Admission(self._state).marked(everyone),
            load_cautions(ledger),
        )

"""Who is in the shop, and who waits."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from mjcalc.desk.core.state import View
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.ways import load_ways
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import games
from mjcalc.shop.calendar import business_day
from mjcalc.shop.tenders import CASH, Way

# Someone idle for this long, since an earlier business day, went home without saying so.
GONE_AFTER = timedelta(hours=6)
_RECENT = 20


def forgotten_visits(ledger: Ledger, now: datetime, day_starts: int) -> list[Visit]:
    def is_long_ago(then: datetime) -> bool:
        earlier_day = business_day(then, day_starts) < business_day(now, day_starts)
        return earlier_day and now - then > GONE_AFTER

    early = [visit for visit in visits.present(ledger) if is_long_ago(visit.arrived.at)]
    busy = {*games.open_game_numbers(ledger), *seating.renters(ledger)} if early else ()
    return [
        visit
        for visit in early
        if visit.id not in busy and is_long_ago(visits.last_activity(ledger, visit))
    ]


class Visitors(View):
    def get(self, visit: int) -> Visit:
        return visits.get_visit(self._ledger, visit)

    def current(self, person: int) -> int | None:
        return visits.current_visit(self._ledger, person)

    def present(self) -> list[Visit]:
        return visits.present(self._ledger)

    def tables_by_visit(self) -> dict[int, str]:
        return seating.tables_by_visit(self._ledger)

    def likely(self) -> list[Person]:
        """Returns likely players: those waiting, others unseated, recent visitors, then staff."""
        here = {visit.id: visit.person for visit in self.present()}
        seated, queue = self.tables_by_visit(), sorted(self.waiting(), key=lambda e: e.since)
        found = [here[entry.visit] for entry in queue]
        found += people.by_reading(person for id_, person in here.items() if id_ not in seated)
        present = {person.id for person in here.values()}
        gone = [p for p in people.recent(self._ledger, _RECENT + len(here)) if p.id not in present]
        found += people.by_reading(gone[:_RECENT])
        found += [p for p in people.staff_members(self._ledger) if p.id not in present]
        return [*{person.id: person for person in found}.values()]

    def departed(self, limit: int) -> list[tuple[Visit, datetime]]:
        return visits.departures(self._ledger, limit)

    def waiting(self) -> list[seating.Waiting]:
        return seating.load_waiting(self._ledger)

    def way_of(self, visit: int | None) -> Way:
        return self.ways_of([visit or 0])[visit or 0]

    def ways_of(self, visitors: Iterable[int]) -> dict[int, Way]:
        """Returns how each visit last paid at a table, or else how the shop usually collects."""
        shop, last = self._state.shop, load_ways(self._ledger)
        usual = None if shop.collect == "checkout" else CASH
        ways = {visit: last.get(visit, usual) for visit in visitors}
        return {v: way if way in (None, CASH, *shop.tenders) else usual for v, way in ways.items()}

    def any_forgotten(self) -> bool:
        return bool(forgotten_visits(self._ledger, self._state.now(), self._state.shop.day_starts))

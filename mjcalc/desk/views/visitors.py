"""Who is in the shop, and who waits."""

from datetime import datetime, timedelta

from mjcalc.desk.views.shift import View
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import floor, games
from mjcalc.till.days import business_day

# Someone idle for this long, since an earlier business day, went home without saying so.
GONE_AFTER = timedelta(hours=6)


def forgotten_visits(ledger: Ledger, now: datetime, day_starts: int) -> list[Visit]:
    def is_long_ago(then: datetime) -> bool:
        earlier_day = business_day(then, day_starts) < business_day(now, day_starts)
        return earlier_day and now - then > GONE_AFTER

    early = [visit for visit in visits.present(ledger) if is_long_ago(visit.arrived.at)]
    busy = {*games.open_game_numbers(ledger), *floor.renters(ledger)} if early else ()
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
        return floor.tables_by_visit(self._ledger)

    def suggestions(self, text: str, limit: int) -> list[Person]:
        """Matches for the text. Without any: who waits, who else is here, staff, and regulars."""
        if text.strip():
            return people.search(self._ledger, text, limit)
        at_tables = visits.get_visits(self._ledger, self.tables_by_visit())
        seated = {visit.person.id for visit in at_tables.values()}
        waiting = [self.get(entry.visit) for entry in floor.load_waiting(self._ledger)]
        found = [visit.person for visit in (*waiting, *self.present())]
        found += people.staff_members(self._ledger)[: limit // 4]
        found += people.recent(self._ledger, limit + len(seated))
        return list({person.id: person for person in found if person.id not in seated}.values())[
            :limit
        ]

    def waiting(self) -> list[floor.Waiting]:
        return floor.load_waiting(self._ledger)

    def any_forgotten(self) -> bool:
        return bool(forgotten_visits(self._ledger, self._shift.now(), self._shift.shop.day_starts))

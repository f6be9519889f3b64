"""Queries on the list of customers and staff."""

from mjcalc.desk.core.state import View
from mjcalc.desk.core.who import Who, guests_shown_as
from mjcalc.desk.customers import kana
from mjcalc.documents.files.customer_file import CustomerFile
from mjcalc.ledger.figures.players import PlayerRecord, player_records
from mjcalc.ledger.money import tickets
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.customer_import import Planned, plan_import
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.people.visits import Visit


class Customers(View):
    def get(self, person: int) -> Person:
        return people.get_person(self._ledger, person)

    def identified(self, uid: str) -> Person:
        return self.get(people.identified(self._ledger, uid) or 0)

    def find(self, who: Who) -> Person | None:
        return who.find(self._ledger)

    def meant_by(self, text: str) -> list[Person]:
        """Returns the people whose whole name, member number or reading is this text."""
        ledger = self._ledger
        return (
            people.named(ledger, text)
            or people.numbered(ledger, text)
            or people.reading_is(ledger, text)
            or guests_shown_as(ledger, text)
        )

    def under(self, initials: str, limit: int) -> list[Person]:
        """Returns the people listed under a row of kana or a single kana, by reading."""
        found = (people.read_as(self._ledger, *span, limit) for span in kana.spans(initials))
        return [person for each in found for person in each][:limit]

    def search(self, text: str, limit: int) -> list[Person]:
        return people.search(self._ledger, text, limit)

    def everyone(self) -> list[Person]:
        return people.customers(self._ledger)

    def staff(self) -> list[Person]:
        return people.staff_members(self._ledger)

    def visits(self, person: int, limit: int) -> list[Visit]:
        return visits.visits_of(self._ledger, person, limit)

    def tickets(self, person: int) -> int:
        return tickets.held(self._ledger, person)

    def records(self, person: int) -> dict[int, PlayerRecord]:
        return player_records(self._ledger, person)

    def preview_import(self, file: CustomerFile) -> list[Planned]:
        return plan_import(self._ledger, file.rows)

"""The list of customers and staff."""

from typing import TYPE_CHECKING

from mjcalc.desk.shift import Shift
from mjcalc.ledger.figures.players import PlayerRecord, player_records
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.customer_import import Planned, import_customers, plan_import
from mjcalc.ledger.people.people import Details, Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.refusal import Refusal
from mjcalc.validation import MAX_NOTE

if TYPE_CHECKING:
    from mjcalc.documents.files.customer_file import CustomerFile


class Customers:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._ledger = shift.ledger

    def get(self, person: int) -> Person:
        return people.get_person(self._ledger, person)

    def search(self, text: str, limit: int) -> list[Person]:
        return people.search(self._ledger, text, limit)

    def everyone(self) -> list[Person]:
        return people.customers(self._ledger)

    def staff(self) -> list[Person]:
        return people.staff_members(self._ledger)

    def visits(self, person: int, limit: int) -> list[Visit]:
        return visits.visits_of(self._ledger, person, limit)

    def tickets(self, person: int) -> int:
        return accounts.tickets_held(self._ledger, person)

    def records(self, person: int) -> dict[int, PlayerRecord]:
        return player_records(self._ledger, person)

    def preview_import(self, file: "CustomerFile") -> list[Planned]:
        return plan_import(self._ledger, file.rows)

    def import_file(self, file: "CustomerFile") -> list[Planned]:
        return import_customers(self._ledger, file.rows)

    def save(self, person: int | None, details: Details) -> int:
        """With None, add a new person. Names may repeat; numbers may not."""
        before = self.get(person) if person else Details()
        if not details.name and not (person and not before.name):
            raise Refusal("Please give a name.")
        if (details.role, details.price_class) != (before.role, before.price_class):
            self._shift.require_manager()  # either changes what they are charged
        with self._ledger.transaction():
            for other in people.numbered(self._ledger, details.number):
                if other.id != person and details.number != before.number:
                    raise Refusal(
                        "{name} already has the number {number}.",
                        name=other.shown,
                        number=other.number,
                    )
            if person is None:
                return people.add_person(self._ledger, details)
            people.update_person(self._ledger, person, details)
            return person

    def merge(self, duplicate: int, kept: int) -> None:
        """The one kept gains the other's visits, and any detail that it lacked."""
        gone, stays = self.get(duplicate), self.get(kept)
        if gone.id == stays.id:
            raise Refusal("Choose another person to merge with.")
        if all(visits.current_visit(self._ledger, person.id) for person in (gone, stays)):
            raise Refusal("Both are in the shop. Merge them once one has left.")
        self._shift.require_manager()
        filled = {key: value or getattr(gone, key) for key, value in stays.details}
        filled["note"] = "\n".join(dict.fromkeys([stays.note, gone.note]))[:MAX_NOTE]
        with self._ledger.transaction():
            people.merge(self._ledger, gone.id, stays.id)
            people.update_person(self._ledger, stays.id, Details.parse(filled))

    def anonymise(self, person: int) -> None:
        known = self.get(person)
        if visits.current_visit(self._ledger, known.id):
            raise Refusal("{name} is still in the shop.", name=known.shown)
        self._shift.require_manager()
        with self._ledger.transaction():
            people.anonymise(self._ledger, known)
        self._ledger.value("PRAGMA wal_checkpoint(TRUNCATE)")  # the log still held the name

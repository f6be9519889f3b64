"""Queries on the list of customers and staff."""

from collections.abc import Sequence

from mjcalc.desk.core.state import View
from mjcalc.desk.core.who import Who, guests_shown_as
from mjcalc.desk.customers import kana
from mjcalc.desk.floor.marks import pass_words
from mjcalc.desk.games.perks import Perks
from mjcalc.documents.model import Document
from mjcalc.documents.reports.player_sheets import customer_document
from mjcalc.i18n import _
from mjcalc.ledger.figures.players import PlayerRecord, player_records
from mjcalc.ledger.money import tickets
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.cautions import load_cautions
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play.past_imports import PastImport, past_imports


class Customers(View):
    def get(self, person: int) -> Person:
        return people.get_person(self._ledger, person)

    def identified(self, uid: str) -> Person:
        return self.get(people.identified(self._ledger, uid) or 0)

    def find(self, who: Who) -> Person | None:
        return who.find(self._ledger)

    def meant_by(self, text: str) -> list[Person]:
        """Returns those whose whole name, member number, nickname or reading is this text."""
        ledger = self._ledger
        return (
            people.named(ledger, text)
            or people.numbered(ledger, text)
            or people.nicknamed(ledger, text)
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

    def entitlements(self, person: Person) -> list[str]:
        """Returns a line for a person's tickets, each of their passes, and each free game ahead."""
        perks, left = Perks(self._ledger, self._state.now()), self.tickets(person.id)
        return [
            *[_("Prepaid tickets left: {count}").format(count=left)] * bool(left),
            *map(pass_words, perks.passes.get(person.id, ())),
            *perks.prospects(person, visits.current_visit(self._ledger, person.id)),
        ]

    def records(self, person: int) -> dict[int, PlayerRecord]:
        return player_records(self._ledger, person)

    def past_imports(self) -> list[PastImport]:
        return past_imports(self._ledger)

    def listing(self, customers: Sequence[Person], with_details: bool) -> Document:
        """Returns a list of customers. `with_details` adds what only the manager may take out."""
        ledger = self._ledger
        details = (load_cautions(ledger).barred, tickets.holders(ledger)) if with_details else None
        return customer_document(self._state.shop.name, customers, details)

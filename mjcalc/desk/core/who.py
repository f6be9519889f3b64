"""How an action names a person."""

from typing import Any, Self

from pydantic import (
    SerializationInfo,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from mjcalc.game.record import Key
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Person
from mjcalc.refusal import Refusal
from mjcalc.validation import Model, Name


class Who(Model):
    """A name or a member number; or an id, which tells namesakes apart; or blank for a guest."""

    name: Name = ""
    id: Key | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"name": data}

    @model_serializer(mode="wrap")
    def _as_id(self, usual: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        """The log passes a function that gives the person's id, since it may hold no name."""
        return info.context(self) if info.context else usual(self)

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(id=person.uid)

    def find(self, ledger: Ledger) -> Person | None:
        """None for someone new."""
        if self.id:
            if person := people.identified(ledger, self.id):
                return people.get_person(ledger, person)
            raise Refusal("This person is not in the ledger.")
        if not self.name:
            return None
        matches = (
            people.named(ledger, self.name)
            or people.numbered(ledger, self.name)
            or guests_shown_as(ledger, self.name)
        )
        return people.only_one(matches, self.name)


def guests_shown_as(ledger: Ledger, name: str) -> list[Person]:
    """Those who are here come before those who left with an open account."""
    here = (visit.person for visit in visits.present(ledger))
    gone = (people.get_person(ledger, person) for person in accounts.persons_listed(ledger))
    return [p for p in here if p.shown == name] or [p for p in gone if p.shown == name]

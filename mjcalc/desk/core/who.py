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
    """A person's name or member number, or an id that tells namesakes apart. Blank is a guest."""

    name: Name = ""
    id: Key | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"name": data}

    @model_serializer(mode="wrap")
    def _as_id(self, usual: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        """Serialises as the person's id for the log, which passes a look-up as the context."""
        return info.context(self) if info.context else usual(self)

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(id=person.uid)

    def find(self, ledger: Ledger) -> Person | None:
        """Returns the person meant, or None for someone new."""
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
    """Returns the people shown under this name: those present, or else those with an open tab."""
    here = (visit.person for visit in visits.present(ledger))
    gone = (people.get_person(ledger, person) for person in accounts.persons_listed(ledger))
    return [p for p in here if p.shown == name] or [p for p in gone if p.shown == name]

"""People's names as a phone shows them, with namesakes told apart."""

from collections import defaultdict
from collections.abc import Iterable

from mjcalc.desk.desk import Desk
from mjcalc.desk.records import Person, StoredGame


class Names:
    """A name gains its member number, or a number of its own, if a visitor or `others` share it."""

    def __init__(self, desk: Desk, others: Iterable[Person] = ()) -> None:
        self._desk = desk
        self.present = {visit.id: visit.person for visit in desk.visitors.present()}
        self._bearers: dict[str, set[int]] = defaultdict(set)
        for person in (*self.present.values(), *others):
            self._bearers[person.shown].add(person.id)

    def is_shared(self, person: Person) -> bool:
        return bool(self._bearers[person.shown] - {person.id})

    def of(self, person: Person) -> str:
        tag = f"({person.number})" if person.number else f"#{person.id}"
        return f"{person.shown} {tag}" if self.is_shared(person) else person.shown

    def person_of(self, visit: int) -> Person:
        return self.present.get(visit) or self._desk.visitors.get(visit).person

    def of_visit(self, visit: int) -> str:
        return self.of(self.person_of(visit))

    def of_seats(self, stored: StoredGame) -> list[str]:
        return [self.of_visit(seat.visit) for seat in stored.seats]

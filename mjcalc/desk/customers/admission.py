"""Admission: what the desk should know about someone before they sit down."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from mjcalc.desk.core.state import View
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.cautions import knows_the_rules, load_cautions
from mjcalc.ledger.people.people import Person


def under_age(ledger: Ledger, persons: Collection[int], now: datetime) -> list[str]:
    words = _("{name} is under 18 by their date of birth, {born}.")
    return [
        words.format(name=own.shown, born=own.born.replace("-", "/"))
        for own in (people.get_person(ledger, person) for person in sorted(persons))
        if own.is_minor_at(now)
    ]


def objections(
    ledger: Ledger, newcomers: Collection[int], others: Collection[int], now: datetime
) -> list[str]:
    """Returns the reasons against seating `newcomers` with `others`: age, bans and pairs apart."""
    cautions, found = load_cautions(ledger), under_age(ledger, newcomers, now)
    for person in sorted(cautions.barred.intersection(newcomers)):
        found.append(_("{name} is barred.").format(name=people.name_of(ledger, person)))
    for pair in sorted(map(sorted, cautions.apart)):
        if {*newcomers, *others}.issuperset(pair) and any(each in newcomers for each in pair):
            one, other = (people.name_of(ledger, each) for each in pair)
            found.append(_("{one} and {other} are kept apart.").format(one=one, other=other))
    return found


@dataclass(frozen=True)
class AdmissionNotes:
    objections: list[str]
    age_unchecked: bool
    rules_unexplained: bool
    old_due: int
    """The yen due from earlier visits; negative if the house owes them."""

    def __bool__(self) -> bool:
        return any(vars(self).values())


class Admission(View):
    def about(self, person: Person, others: Collection[int] = ()) -> AdmissionNotes:
        ledger = self._ledger
        checks = self._state.shop.door_checks and person.role == "customer"
        return AdmissionNotes(
            objections(ledger, [person.id], others, self._state.now()),
            checks and not person.id_checked,
            checks and not knows_the_rules(self._ledger, person.id),
            self._old_due(person.id),
        )

    def _old_due(self, person: int) -> int:
        now = visits.current_visit(self._ledger, person)
        tabs = accounts.account(self._ledger, person).tabs
        return sum(tab.due for tab in tabs if tab.visit != now)

    def marked(self, persons: Iterable[Person]) -> set[int]:
        """Returns the ids of those with a ban, an old due or a check to come, or under age."""
        cautions, checks = load_cautions(self._ledger), self._state.shop.door_checks
        left_open, now = accounts.persons_with_old_tabs(self._ledger), self._state.now()
        return {
            person.id
            for person in persons
            if person.id in cautions.barred
            or person.is_minor_at(now)
            or (person.id in left_open and self._old_due(person.id))
            or (
                checks
                and person.role == "customer"
                and not (person.id_checked and knows_the_rules(self._ledger, person.id))
            )
        }

    def is_barred(self, person: int) -> bool:
        return person in load_cautions(self._ledger).barred

    def named_on_board(self) -> frozenset[int]:
        return load_cautions(self._ledger).on_board

    def not_with(self, person: int) -> list[Person]:
        others = sorted(load_cautions(self._ledger).not_with(person))
        return [people.get_person(self._ledger, other) for other in others]

"""Matching a list of customers against those already known, so that none is added twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Details, number_key, search_key
from mjcalc.refusal import Refusal

_FILLED = ("reading", "number", "note")


@dataclass(frozen=True)
class Planned:
    line: int
    details: Details
    action: Literal["add", "complete", "known"]
    person: int | None = None


@dataclass
class _Known:
    """A known customer under one name: their own, or that of a duplicate merged into them."""

    person: int | None
    details: Details
    numbers: frozenset[str] = frozenset()
    """The keys of all the member numbers that lead to this customer."""
    claimed: bool = False
    """Whether a row of the list has been matched to this customer."""


def _has_number(row: Details, known: _Known) -> bool:
    return number_key(row.number) in known.numbers


def _may_be(row: Details, known: _Known) -> bool:
    """Whether a row could be this customer: no stated detail differs, and no row claims them."""
    held = known.details
    readings = {search_key(reading) for reading in (row.reading, held.reading) if reading}
    return not known.claimed and not (row.number and known.numbers) and len(readings) < 2


def _reads_alike(row: Details, known: _Known) -> bool:
    held = known.details
    is_alike = (search_key(held.reading), held.number) == (search_key(row.reading), row.number)
    return is_alike and _may_be(row, known)


def _is_copy(row: Details, known: _Known) -> bool:
    return _reads_alike(row, known) and row.note == known.details.note


def _matched(rows: Sequence[Details], by_name: dict[str, list[_Known]]) -> dict[int, _Known]:
    """Matches row indexes to known customers, surest first, so that no namesake takes another's."""
    matched: dict[int, _Known] = {}
    namesakes = [by_name[search_key(row.name)] for row in rows]
    for fits in (_has_number, _is_copy, _reads_alike, _may_be):
        for index, row in enumerate(rows):
            found = (known for known in namesakes[index] if fits(row, known))
            if index not in matched and (known := next(found, None)):
                matched[index], known.claimed = known, True
    return matched


class _Register:
    """All named people, by name and by member number, as the list's rows would leave them."""

    def __init__(self, ledger: Ledger) -> None:
        rows = ledger.rows("SELECT * FROM person WHERE name_key > ''")
        records = [(row["merged_into"] or row["id"], people.person_from(row)) for row in rows]
        self.details = {held.id: held.details for person, held in records if held.id == person}
        self.by_name: dict[str, list[_Known]] = defaultdict(list)
        self._holders = {search_key(held.number): held.name for held in self.details.values()}
        self._merged_cards: dict[str, str] = {}
        numbers: dict[int, set[str]] = defaultdict(set)
        for person, held in records:
            if held.number:
                numbers[person].add(number_key(held.number))
                if held.id != person:
                    self._merged_cards[number_key(held.number)] = people.name_of(ledger, person)
        for person, held in records:
            known = _Known(person, held.details, frozenset(numbers[person]))
            self.by_name[search_key(held.name)].append(known)

    def give_number(self, row: Details) -> None:
        holder = self._holders.get(search_key(row.number))
        if holder := holder or self._merged_cards.get(number_key(row.number)):
            raise Refusal("{name} already has the number {number}.", name=holder, number=row.number)
        self._holders[search_key(row.number)] = row.name


def plan_import(ledger: Ledger, rows: Sequence[tuple[int, Details]]) -> list[Planned]:
    register, plan = _Register(ledger), []
    matched = _matched([details for _line, details in rows], register.by_name)
    numbered: dict[tuple[str, str], _Known] = {}
    for index, (line, details) in enumerate(rows):
        identity = search_key(details.name), number_key(details.number)
        known = numbered.get(identity) or matched.get(index)
        if details.number and identity not in numbered:
            numbered[identity] = known or _Known(None, details)
            try:
                if not (known and _has_number(details, known)):
                    register.give_number(details)
            except Refusal as refusal:
                raise refusal.within(_("line {number}").format(number=line)) from None
        if known is None or known.person is None:
            plan.append(Planned(line, details, "known" if known else "add"))
            continue
        held = register.details[known.person]
        filled = register.details[known.person] = held.changed(
            **{key: getattr(held, key) or getattr(details, key) for key in _FILLED}
        )
        plan.append(Planned(line, filled, "known" if filled == held else "complete", known.person))
    return plan


def import_customers(ledger: Ledger, rows: Sequence[tuple[int, Details]]) -> list[Planned]:
    plan = plan_import(ledger, rows)
    for planned in plan:
        if planned.action == "add":
            people.add_person(ledger, planned.details)
        elif planned.action == "complete" and planned.person:
            people.update_person(ledger, planned.person, planned.details)
    return plan

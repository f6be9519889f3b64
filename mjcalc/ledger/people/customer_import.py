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
    person: int | None
    details: Details
    claimed: bool = False
    """A row of the list is this person."""


def _has_number(row: Details, known: _Known) -> bool:
    return bool(row.number) and number_key(known.details.number) == number_key(row.number)


def _may_be(row: Details, known: _Known) -> bool:
    """Nothing that both state differs, and no other row is this person."""
    held = known.details
    readings = {search_key(reading) for reading in (row.reading, held.reading) if reading}
    return not known.claimed and not (row.number and held.number) and len(readings) < 2


def _reads_alike(row: Details, known: _Known) -> bool:
    held = known.details
    is_alike = (search_key(held.reading), held.number) == (search_key(row.reading), row.number)
    return is_alike and _may_be(row, known)


def _is_copy(row: Details, known: _Known) -> bool:
    return _reads_alike(row, known) and row.note == known.details.note


def _matched(rows: Sequence[Details], by_name: dict[str, list[_Known]]) -> dict[int, _Known]:
    """By row. The surest matches go first, so that a namesake never takes another's place."""
    matched: dict[int, _Known] = {}
    namesakes = [by_name[search_key(row.name)] for row in rows]
    for fits in (_has_number, _is_copy, _reads_alike, _may_be):
        for index, row in enumerate(rows):
            found = (known for known in namesakes[index] if fits(row, known))
            if index not in matched and (known := next(found, None)):
                matched[index], known.claimed = known, True
    return matched


def plan_import(ledger: Ledger, rows: Sequence[tuple[int, Details]]) -> list[Planned]:
    by_name: dict[str, list[_Known]] = defaultdict(list)
    by_number: dict[str, str] = {}
    for row in ledger.stream("SELECT * FROM person WHERE name_key > ''"):
        held = people.person_from(row)
        by_name[row["name_key"]].append(
            _Known(None if row["merged_into"] else held.id, held.details)
        )
        by_number[search_key(held.number)] = held.name
    plan, matched = [], _matched([details for _line, details in rows], by_name)
    added: dict[tuple[str, str], _Known] = {}
    for index, (line, details) in enumerate(rows):
        identity = search_key(details.name), number_key(details.number)
        known = added.get(identity) or matched.get(index)
        if details.number:
            added[identity] = known or _Known(None, details)
        if (
            details.number
            and not (known and known.details.number)
            and (holder := by_number.get(search_key(details.number)))
        ):
            raise Refusal(
                "{name} already has the number {number}.", name=holder, number=details.number
            ).within(_("line {number}").format(number=line))
        by_number[search_key(details.number)] = details.name
        if known is None:
            plan.append(Planned(line, details, "add"))
            continue
        filled = known.details.changed(
            **{key: getattr(known.details, key) or getattr(details, key) for key in _FILLED}
        )
        completes = known.person is not None and filled != known.details
        plan.append(Planned(line, filled, "complete" if completes else "known", known.person))
        known.details = filled
    return plan


def import_customers(ledger: Ledger, rows: Sequence[tuple[int, Details]]) -> list[Planned]:
    plan = plan_import(ledger, rows)
    for planned in plan:
        if planned.action == "add":
            people.add_person(ledger, planned.details)
        elif planned.action == "complete" and planned.person:
            people.update_person(ledger, planned.person, planned.details)
    return plan

"""Matching a list of customers against those already known, so that none is added twice."""

from collections import defaultdict
from collections.abc import Iterable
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
    """An earlier row of the list is this person."""


def _same_person(row: Details, namesakes: list[_Known]) -> _Known | None:
    """The same number decides. Otherwise nothing that both state may differ."""
    if row.number:
        for known in namesakes:
            if known.details.number and number_key(known.details.number) == number_key(row.number):
                return known
    for known in namesakes:
        held = known.details
        if (
            not row.number
            and not held.number
            and search_key(held.reading) == search_key(row.reading)
        ):
            return known
    for known in namesakes:
        held = known.details
        readings = {search_key(reading) for reading in (row.reading, held.reading) if reading}
        if not known.claimed and not (row.number and held.number) and len(readings) < 2:
            return known
    return None


def plan_import(ledger: Ledger, rows: Iterable[tuple[int, Details]]) -> list[Planned]:
    by_name: dict[str, list[_Known]] = defaultdict(list)
    by_number: dict[str, str] = {}
    for row in ledger.stream("SELECT * FROM person WHERE name_key > ''"):
        held = people.person_from(row)
        by_name[row["name_key"]].append(
            _Known(None if row["merged_into"] else held.id, held.details)
        )
        by_number[search_key(held.number)] = held.name
    plan = []
    for line, details in rows:
        namesakes = by_name[search_key(details.name)]
        known = _same_person(details, namesakes)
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
            namesakes.append(_Known(None, details, claimed=True))
            plan.append(Planned(line, details, "add"))
            continue
        filled = known.details.changed(
            **{key: getattr(known.details, key) or getattr(details, key) for key in _FILLED}
        )
        completes = known.person is not None and filled != known.details
        plan.append(Planned(line, filled, "complete" if completes else "known", known.person))
        known.details, known.claimed = filled, True
    return plan


def import_customers(ledger: Ledger, rows: Iterable[tuple[int, Details]]) -> list[Planned]:
    plan = plan_import(ledger, rows)
    for planned in plan:
        if planned.action == "add":
            people.add_person(ledger, planned.details)
        elif planned.action == "complete" and planned.person:
            people.update_person(ledger, planned.person, planned.details)
    return plan

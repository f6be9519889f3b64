"""Visits: a person's stay in the shop, from arriving to leaving."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from mjcalc.ledger.file.store import Ledger, stamp_of
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Person
from mjcalc.shop.calendar import Stamp

# The visits of the person ?1, and of everyone merged into them.
OF_PERSON = """SELECT id FROM visit WHERE person IN (
    SELECT ?1 UNION ALL SELECT id FROM person WHERE merged_into = ?1)"""

Brought = Literal["member", "results"]
"""What a file brought in on a visit that never took place: a membership, or past results."""
WAS_A_MEMBER = """EXISTS (SELECT 1 FROM person AS alias CROSS JOIN visit AS listed
    ON listed.person = alias.id WHERE (alias.id = {0} OR alias.merged_into = {0})
    AND listed.brought = 'member')"""
"""Whether the person whose id fills the braces came in with the shop's earlier list of members."""


@dataclass(frozen=True)
class Visit:
    id: int
    person: Person
    arrived: Stamp
    present: bool
    brought: Brought | None = None


def arrive(ledger: Ledger, person: int, stamp: Stamp) -> int:
    return ledger.book("visit", stamp, person=person)


def depart(ledger: Ledger, visit: int, stamp: Stamp) -> None:
    ledger.book("departure", stamp, visit=visit)


def book_ended(ledger: Ledger, person: int, stamp: Stamp, brought: Brought | None) -> int:
    visit = ledger.book("visit", stamp, person=person, brought=brought)
    depart(ledger, visit, stamp)
    return visit


def _visits(ledger: Ledger, condition: str, *values: object) -> list[Visit]:
    rows = ledger.rows(
        f"""SELECT person.*, visit, at, day, staff, brought, visit.id IN open_visit AS present
        FROM visit CROSS JOIN visitor ON visitor.visit = visit.id
        CROSS JOIN person ON person.id = visitor.person WHERE {condition}""",
        *values,
    )
    return [
        Visit(
            row["visit"],
            people.person_from(row),
            stamp_of(row),
            bool(row["present"]),
            row["brought"],
        )
        for row in rows
    ]


def get_visit(ledger: Ledger, visit: int) -> Visit:
    return _visits(ledger, "visit.id = ?", visit)[0]


def get_visits(ledger: Ledger, visits: Iterable[int]) -> dict[int, Visit]:
    found = _visits(ledger, "visit.id IN (SELECT value FROM json_each(?))", json.dumps([*visits]))
    return {visit.id: visit for visit in found}


def names(ledger: Ledger, visits: Iterable[int]) -> dict[int, str]:
    rows = ledger.rows(
        """SELECT visit, person, name FROM json_each(?) CROSS JOIN visitor ON visit = value
        CROSS JOIN person ON person.id = person""",
        json.dumps([*visits]),
    )
    return {visit: name or people.name_of(ledger, person) for visit, person, name in rows}


def present(ledger: Ledger) -> list[Visit]:
    return _visits(ledger, "visit.id IN open_visit ORDER BY visit.id")


def present_ids(ledger: Ledger) -> list[int]:
    return ledger.column("SELECT visit FROM open_visit ORDER BY visit")


def departures(ledger: Ledger, limit: int) -> list[tuple[Visit, datetime]]:
    """Returns the visits that ended last, each with its time of leaving, latest first."""
    left = dict(
        ledger.tuples(
            """SELECT visit, departure.at FROM departure CROSS JOIN visit ON visit.id = visit
            WHERE brought IS NULL ORDER BY departure.id DESC LIMIT ?""",
            limit,
        )
    )
    found = get_visits(ledger, left)
    return [(found[visit], datetime.fromisoformat(at)) for visit, at in left.items()]


def all_of(ledger: Ledger, person: int) -> list[int]:
    return ledger.column(f"{OF_PERSON} ORDER BY id", person)


def current_visit(ledger: Ledger, person: int) -> int | None:
    visit: int | None = ledger.value(
        "SELECT visit FROM open_visit CROSS JOIN visitor USING (visit) WHERE person = ?", person
    )
    return visit


def visits_of(ledger: Ledger, person: int, limit: int) -> list[Visit]:
    has_money = "EXISTS (SELECT 1 FROM journal WHERE journal.visit = visit.id)"
    latest = f"{OF_PERSON} AND (brought IS NULL OR {has_money}) ORDER BY day DESC, id DESC LIMIT ?2"
    return _visits(ledger, f"visit.id IN ({latest}) ORDER BY day DESC, visit DESC", person, limit)


def next_guest_number(ledger: Ledger, day: date) -> int:
    highest = ledger.value(
        "SELECT max(guest) FROM visit JOIN person ON person.id = person WHERE day = ?", day
    )
    return int(highest or 0) + 1


def last_activity(ledger: Ledger, visit: Visit) -> datetime:
    latest = ledger.value(
        """SELECT max(at) FROM (
            SELECT at FROM journal WHERE visit = ?1 UNION ALL
            SELECT at FROM standing JOIN outcome ON outcome.id = outcome WHERE visit = ?1)""",
        visit.id,
    )
    return datetime.fromisoformat(latest) if latest else visit.arrived.at


def visit_on(ledger: Ledger, person: int, day: date) -> int | None:
    """Returns the person's last visit that counts for this business day."""
    visit: int | None = ledger.value(
        f"""SELECT max(visit) FROM attendance WHERE day = ?2
        AND visit IN ({OF_PERSON} AND brought IS NULL)""",
        person,
        day,
    )
    return visit

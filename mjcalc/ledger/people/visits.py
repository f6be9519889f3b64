"""A person's stay, from arriving to leaving."""

import json
from dataclasses import dataclass
from datetime import date, datetime

from mjcalc.ledger.file.store import Ledger, Stamp
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Person


@dataclass(frozen=True)
class Visit:
    id: int
    person: Person
    arrived: Stamp
    present: bool


def arrive(ledger: Ledger, person: int, stamp: Stamp) -> int:
    return ledger.book("visit", stamp, person=person)


def depart(ledger: Ledger, visit: int, stamp: Stamp) -> None:
    ledger.book("departure", stamp, visit=visit)


def get_visit(ledger: Ledger, visit: int) -> Visit:
    (row,) = ledger.rows(
        """SELECT person.*, at, day, staff, visit.id IN open_visit AS present
        FROM visit JOIN visitor ON visitor.visit = visit.id
        JOIN person ON person.id = visitor.person WHERE visit.id = ?""",
        visit,
    )
    return Visit(visit, people.person_from(row), Stamp.of(row), bool(row["present"]))


def present(ledger: Ledger) -> list[Visit]:
    return [get_visit(ledger, visit) for visit in ledger.column("SELECT visit FROM open_visit")]


def current_visit(ledger: Ledger, person: int) -> int | None:
    visit: int | None = ledger.value(
        "SELECT visit FROM open_visit CROSS JOIN visitor USING (visit) WHERE person = ?", person
    )
    return visit


def visits_of(ledger: Ledger, person: int, limit: int) -> list[Visit]:
    ids = ledger.column(
        """SELECT id FROM visit WHERE person IN (SELECT value FROM json_each(?))
        ORDER BY day DESC, id DESC LIMIT ?""",
        json.dumps(people.aliases(ledger, person)),
        limit,
    )
    return [get_visit(ledger, visit) for visit in ids]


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

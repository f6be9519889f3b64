"""Receipts. Each is stored as it was issued, so that a reprint says the same."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from mjcalc.ledger.file.store import Ledger, Row, compact, stamp_of
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people.visits import OF_PERSON
from mjcalc.till.days import Stamp
from mjcalc.till.receipts import Body, next_receipts
from mjcalc.till.shop import Shop


@dataclass(frozen=True)
class Receipt:
    number: int
    visit: int
    stamp: Stamp
    body: Body
    others: tuple[int, ...] = ()


def _receipt(row: Row) -> Receipt:
    body, others = Body.parse(json.loads(row["body"])), json.loads(row["others"] or "[]")
    return Receipt(row["number"], row["visit"], stamp_of(row), body, tuple(others))


def receipts(ledger: Ledger, condition: str, *values: object) -> list[Receipt]:
    return [
        _receipt(row) for row in ledger.stream(f"SELECT * FROM receipt WHERE {condition}", *values)
    ]


def since(ledger: Ledger, person: int, visit: int) -> list[Receipt]:
    """A receipt is filed under its payer's latest visit, and names the others that it covers."""
    return receipts(
        ledger,
        f"""id IN (SELECT id FROM receipt WHERE visit IN ({OF_PERSON}) AND visit >= ?2
            UNION SELECT receipt.id FROM receipt INDEXED BY receipt_joint, json_each(others)
            WHERE others NOT NULL AND receipt.id > ?2 AND value IN ({OF_PERSON}) AND value >= ?2
        ) ORDER BY id""",
        person,
        visit,
    )


def covered(ledger: Ledger, person: int, visit: int) -> set[int]:
    """The entries that receipts cover, of this visit and later ones."""
    return {entry for receipt in since(ledger, person, visit) for entry in receipt.body.entries}


def next_bodies(ledger: Ledger, person: int, visits: Sequence[int], shop: Shop) -> list[Body]:
    entries = [entry for tab in accounts.tabs(ledger, visits) for entry in tab.entries]
    return next_receipts(entries, covered(ledger, person, min(visits)), shop)


def issue(ledger: Ledger, visit: int, body: Body, stamp: Stamp, others: Sequence[int] = ()) -> int:
    number: int = ledger.value("SELECT coalesce(max(number), 0) + 1 FROM receipt")
    ledger.book(
        "receipt",
        stamp,
        number=number,
        visit=visit,
        yen=body.total,
        body=compact(body.as_json()),
        others=compact(others) if others else None,
    )
    return number


def in_hand(issued: Sequence[Receipt]) -> list[Receipt]:
    """Without those that were handed back for a formal one."""
    replaced = {each.body.formal.replaces for each in issued if each.body.formal}
    return [each for each in issued if each.number not in replaced]


def numbered(ledger: Ledger, number: int) -> Receipt:
    return receipts(ledger, "number = ?", number)[0]

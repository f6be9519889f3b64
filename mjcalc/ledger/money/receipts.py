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


def _receipt(row: Row) -> Receipt:
    return Receipt(row["number"], row["visit"], stamp_of(row), Body.parse(json.loads(row["body"])))


def receipts(ledger: Ledger, condition: str, *values: object) -> list[Receipt]:
    return [
        _receipt(row) for row in ledger.stream(f"SELECT * FROM receipt WHERE {condition}", *values)
    ]


def since(ledger: Ledger, person: int, visit: int) -> list[Receipt]:
    """A receipt is filed under the latest visit that it covers."""
    return receipts(ledger, f"visit IN ({OF_PERSON}) AND visit >= ?2 ORDER BY id", person, visit)


def next_bodies(ledger: Ledger, person: int, visits: Sequence[int], shop: Shop) -> list[Body]:
    earlier = since(ledger, person, min(visits))
    covered = {entry for receipt in earlier for entry in receipt.body.entries}
    entries = [entry for tab in accounts.tabs(ledger, visits) for entry in tab.entries]
    return next_receipts(entries, covered, shop)


def issue(ledger: Ledger, visit: int, body: Body, stamp: Stamp) -> int:
    number: int = ledger.value("SELECT coalesce(max(number), 0) + 1 FROM receipt")
    ledger.book(
        "receipt", stamp, number=number, visit=visit, yen=body.total, body=compact(body.as_json())
    )
    return number


def numbered(ledger: Ledger, number: int) -> Receipt:
    return receipts(ledger, "number = ?", number)[0]

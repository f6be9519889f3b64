"""Receipts. Each is stored as it was issued, so that a reprint says the same."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import date

from mjcalc.ledger.file.store import Ledger, Row, Stamp
from mjcalc.ledger.money import accounts
from mjcalc.ledger.money.journal import SALES, Entry, tax_within
from mjcalc.ledger.play.games import compact
from mjcalc.ledger.shop import CASH, IMPORTED, JAPAN, Shop
from mjcalc.validation import Model

REVENUE_STAMP_FROM = 50_000


class Sold(Model):
    kind: str
    label: str
    quantity: int
    yen: int
    tax_rate: int
    reduced: bool


class Body(Model):
    shop: str
    address: str
    registration: str
    days: tuple[date, ...]
    sold: tuple[Sold, ...]
    tenders: dict[str, int]
    change: int
    entries: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(line.yen for line in self.sold)

    @property
    def by_rate(self) -> dict[int, int]:
        rates = sorted({line.tax_rate for line in self.sold}, reverse=True)
        return {
            rate: sum(line.yen for line in self.sold if line.tax_rate == rate) for rate in rates
        }

    @property
    def needs_revenue_stamp(self) -> bool:
        """Only the part paid in cash counts, less its share of the tax."""
        before_tax = sum(yen - tax_within(yen, rate) for rate, yen in self.by_rate.items())
        return (
            self.total > 0
            and self.tenders.get(CASH, 0) * before_tax >= REVENUE_STAMP_FROM * self.total
        )


@dataclass(frozen=True)
class Receipt:
    number: int
    visit: int
    stamp: Stamp
    body: Body


def _receipt(row: Row) -> Receipt:
    return Receipt(row["number"], row["visit"], Stamp.of(row), Body.parse(json.loads(row["body"])))


def receipts(ledger: Ledger, condition: str, *values: object) -> list[Receipt]:
    return [
        _receipt(row) for row in ledger.stream(f"SELECT * FROM receipt WHERE {condition}", *values)
    ]


def of_visit(ledger: Ledger, visit: int) -> list[Receipt]:
    return receipts(ledger, "visit = ? ORDER BY id", visit)


def next_body(ledger: Ledger, visit: int, shop: Shop, change: int = 0) -> Body:
    """What no receipt has covered yet. Entries that cancel each other drop out."""
    covered = {entry for receipt in of_visit(ledger, visit) for entry in receipt.body.entries}
    entries = [
        entry for entry in accounts.account_entries(ledger, visit) if entry.id not in covered
    ]
    elsewhere = {
        entry.line.game
        for entry in entries
        if (entry.line.kind, entry.line.label) == ("tender", IMPORTED)
    }
    entries = [entry for entry in entries if entry.line.game not in elsewhere]
    tenders: Counter[str] = Counter()
    for entry in entries:
        if entry.line.kind == "tender":
            tenders[entry.line.label] += entry.line.yen
    sales = [entry for entry in entries if entry.line.kind in SALES]
    return Body(
        shop=shop.name,
        address=shop.address,
        registration=shop.registration,
        days=tuple(sorted({entry.stamp.at.astimezone(JAPAN).date() for entry in sales})),
        sold=_sold(sales, shop),
        tenders={name: yen for name, yen in tenders.items() if yen},
        change=change,
        entries=tuple(entry.id for entry in entries),
    )


def _sold(sales: list[Entry], shop: Shop) -> tuple[Sold, ...]:
    quantities: Counter[tuple[str, str, int, int]] = Counter()
    for line in (entry.line for entry in sales):
        quantities[line.kind, line.label, line.yen // line.quantity, line.tax_rate or 0] += (
            line.quantity
        )
    return tuple(
        Sold(
            kind=kind,
            label=label,
            quantity=quantity,
            yen=price * quantity,
            tax_rate=rate,
            reduced=rate == shop.reduced_tax_rate != shop.tax_rate,
        )
        for (kind, label, price, rate), quantity in quantities.items()
        if quantity
    )


def issue(ledger: Ledger, visit: int, body: Body, stamp: Stamp) -> Receipt:
    number = ledger.value("SELECT coalesce(max(number), 0) + 1 FROM receipt")
    ledger.book(
        "receipt", stamp, number=number, visit=visit, yen=body.total, body=compact(body.as_json())
    )
    return Receipt(number, visit, stamp, body)

"""Every yen. Results and chips are kept elsewhere, and never come here."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from mjcalc.ledger.file.store import Ledger, Row, Stamp
from mjcalc.ledger.shop import IMPORTED

Kind = Literal[
    "fee",
    "top_fee",
    "table_time",
    "item",
    "discount",
    "ticket",
    "tender",
    "staff_fee",
    "staff_top_fee",
    "float",
    "cash_move",
]
SALES: tuple[Kind, ...] = ("fee", "top_fee", "table_time", "item", "discount", "ticket")


@dataclass(frozen=True)
class Line:
    """Discounts, tickets, refunds and cash paid out are negative."""

    kind: Kind
    yen: int
    visit: int | None = None
    game: int | None = None
    tax_rate: int | None = None
    label: str = ""
    quantity: int = 1
    tickets: int = 0
    table_name: str = ""
    reverses: int | None = None
    reason: str = ""


@dataclass(frozen=True)
class Entry:
    id: int
    line: Line
    stamp: Stamp
    reversed: bool

    @property
    def stands(self) -> bool:
        return not self.reversed and self.line.reverses is None


def post(ledger: Ledger, line: Line, stamp: Stamp) -> int:
    return ledger.book("journal", stamp, **vars(line))


def reverse(ledger: Ledger, entry: Entry, stamp: Stamp, reason: str) -> int:
    line = entry.line
    opposite = replace(
        line,
        yen=-line.yen,
        quantity=-line.quantity,
        tickets=-line.tickets,
        reverses=entry.id,
        reason=reason,
    )
    return post(ledger, opposite, stamp)


def _entry(row: Row) -> Entry:
    line = Line(**{name: row[name] for name in Line.__dataclass_fields__})
    return Entry(row["id"], line, Stamp.of(row), bool(row["reversed"]))


def entries(ledger: Ledger, condition: str, *values: object, limit: int = -1) -> list[Entry]:
    rows = ledger.stream(
        f"""SELECT *,
            EXISTS (SELECT 1 FROM journal AS later WHERE later.reverses = journal.id) AS reversed
        FROM journal WHERE {condition} ORDER BY id LIMIT {limit}""",
        *values,
    )
    return [_entry(row) for row in rows]


def of_game(ledger: Ledger, game: int) -> list[Entry]:
    return entries(ledger, "game = ?", game)


def of_visit(ledger: Ledger, visit: int) -> list[Entry]:
    return entries(ledger, "visit = ?", visit)


def owed(lines: list[Line]) -> int:
    sold = sum(line.yen for line in lines if line.kind in SALES)
    return sold - sum(line.yen for line in lines if line.kind == "tender")


def get_entry(ledger: Ledger, entry: int) -> Entry:
    return entries(ledger, "id = ?", entry)[0]


def tax_within(yen: int, rate: int) -> int:
    """The tax in a price that includes it, with the fraction dropped. A refund mirrors its sale."""
    tax = abs(yen) * rate // (100 + rate)
    return tax if yen >= 0 else -tax


def last_taken_at(ledger: Ledger) -> datetime | None:
    """Of the latest entry, unless that was imported with a time of its own."""
    row = ledger.one("SELECT * FROM journal ORDER BY id DESC LIMIT 1")
    return Stamp.of(row).at if row and row["label"] != IMPORTED else None

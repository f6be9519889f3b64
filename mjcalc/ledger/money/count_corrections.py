"""Correcting a cash count, and taking a close back. The original count stays on record."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger, compact, stamp_of
from mjcalc.ledger.money import cash, days
from mjcalc.ledger.money.cash import CashCount
from mjcalc.ledger.upgrades.format_1_drawer import is_final
from mjcalc.shop.calendar import Stamp

# The tables whose rows belong to a business day. A new row in one makes the last close final.
BUSINESS = ("visit", "game", "outcome", "journal", "receipt", "cash_count", "redating")


class Recount(NamedTuple):
    stamp: Stamp
    was: int
    counted: int
    reason: str


def book_recount(
    ledger: Ledger, stamp: Stamp, count: int, counted: int, pieces: Mapping[int, int], reason: str
) -> None:
    typed = compact({yen: number for yen, number in pieces.items() if number})
    ledger.book("recount", stamp, cash_count=count, counted=counted, pieces=typed, reason=reason)


def recounts(ledger: Ledger, count: int) -> list[Recount]:
    """Returns the corrections of one count, oldest first."""
    found, was = [], ledger.value("SELECT counted FROM cash_count WHERE id = ?", count)
    for row in ledger.rows("SELECT * FROM recount WHERE cash_count = ? ORDER BY id", count):
        found.append(Recount(stamp_of(row), was, row["counted"], row["reason"]))
        was = row["counted"]
    return found


def close_to_take_back(ledger: Ledger) -> CashCount | None:
    """Returns the latest close, unless it is final or business has been booked since."""
    close = ledger.value(
        "SELECT id FROM drawer_count WHERE kind = 'close' ORDER BY id DESC LIMIT 1"
    )
    if close is None or is_final(ledger, close):
        return None
    since = " UNION ALL ".join(f"SELECT 1 FROM {table} WHERE id > ?1" for table in BUSINESS)
    return None if ledger.value(f"{since} LIMIT 1", close) else cash.get_count(ledger, close)


def take_close_back(ledger: Ledger, stamp: Stamp, close: CashCount, reason: str) -> None:
    ledger.book("reopening", stamp, close=close.id, reason=reason)
    for offset in range(close.period.days):
        if days.had_business(ledger, day := close.period.first + timedelta(days=offset)):
            days.note_business(ledger, day)

"""Which clerk is on duty, and whether today's clerk and float have been stated."""

from datetime import date
from typing import Literal

from mjcalc.ledger.file.store import Ledger
from mjcalc.shop.calendar import Stamp


def on_duty(ledger: Ledger) -> int | None:
    clerk: int | None = ledger.value("SELECT person FROM duty ORDER BY id DESC LIMIT 1")
    return clerk


def put_on_duty(ledger: Ledger, stamp: Stamp, clerk: int | None) -> None:
    ledger.book("duty", stamp, person=clerk)


def note_confirmed(ledger: Ledger, what: Literal["clerk", "float"], day: date) -> None:
    ledger.write("INSERT OR REPLACE INTO day_opened VALUES (?, ?)", what, day.isoformat())


def confirmed_on(ledger: Ledger, day: date) -> set[str]:
    """Returns which of "clerk" and "float" have been stated on this business day."""
    return set(ledger.column("SELECT what FROM day_opened WHERE day = ?", day))

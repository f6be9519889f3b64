"""Which business days are closed, and so where an entry is booked."""

from datetime import date, timedelta

from mjcalc.ledger.file.store import Ledger, Row


def closing(ledger: Ledger, day: date) -> Row | None:
    """The close that covers this day. One close can take in the forgotten days before it."""
    row = ledger.one(
        "SELECT * FROM cash_count WHERE kind = 'close' AND day >= ? ORDER BY day LIMIT 1", day
    )
    return row if row and row["since"] <= day.isoformat() else None


def open_day(ledger: Ledger, today: date) -> date:
    while close := closing(ledger, today):
        today = date.fromisoformat(close["day"]) + timedelta(days=1)
    return today


def booking_day(ledger: Ledger, wanted: date, today: date) -> date:
    """A closed day's figures never change, so its corrections go to the open day."""
    return open_day(ledger, today) if closing(ledger, wanted) else wanted

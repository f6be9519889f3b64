"""Which business days are closed, and therefore on which day an entry is booked."""

from datetime import date, datetime

from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.shop.calendar import ONE_DAY, business_day, day_to_close
from mjcalc.till.kinds import SALES

STANDING_CLOSE = """kind = 'close' AND id NOT IN (SELECT close FROM reopening)
    AND id NOT IN (SELECT close FROM redating WHERE close NOT NULL)"""


def closing(ledger: Ledger, day: date) -> Row | None:
    """Returns the close that covers this day. A close by whole days can cover several."""
    row = ledger.one(
        f"SELECT * FROM cash_count WHERE {STANDING_CLOSE} AND day >= ? ORDER BY day LIMIT 1", day
    )
    return row if row and row["since"] <= day.isoformat() else None


def open_day(ledger: Ledger, today: date) -> date:
    while close := closing(ledger, today):
        today = date.fromisoformat(close["day"]) + ONE_DAY
    return today


def booking_day(ledger: Ledger, wanted: date, today: date) -> date:
    """Returns `wanted`, or the open day if that is closed: a closed day's money never changes."""
    return open_day(ledger, today) if closing(ledger, wanted) else wanted


def note_business(ledger: Ledger, day: date) -> None:
    ledger.write("INSERT OR IGNORE INTO open_day VALUES (?)", day.isoformat())


def unclosed(ledger: Ledger) -> list[date]:
    """Returns the days that had business at the desk and no close, oldest first."""
    return list(map(date.fromisoformat, ledger.column("SELECT day FROM open_day ORDER BY day")))


def had_business(ledger: Ledger, day: date) -> bool:
    """Whether the desk booked money or a game's end on this day."""
    return bool(
        ledger.value(
            """SELECT 1 FROM (
                SELECT game FROM journal WHERE day = ?1 AND kind NOT IN ('float', 'drawer_opened')
                UNION ALL SELECT game FROM outcome WHERE day = ?1) AS booked
            WHERE (SELECT source FROM game WHERE id = booked.game) IS NULL LIMIT 1""",
            day,
        )
    )


def has_sold(ledger: Ledger, day: date) -> bool:
    """Whether anything was sold, or a game ended, on this day."""
    return bool(
        ledger.value(
            f"""SELECT 1 FROM journal WHERE day = ?1 AND kind IN {SALES} AND yen > 0 AND reason = ''
            UNION ALL SELECT 1 FROM result WHERE day = ?1 LIMIT 1""",
            day,
        )
    )


def to_close(ledger: Ledger, now: datetime, day_starts: int) -> date:
    """Returns the day that a close applies to when it names none."""
    today, still_open = business_day(now, day_starts), unclosed(ledger)
    has_begun = today in still_open or closing(ledger, today) is not None
    return day_to_close(now, day_starts, still_open, has_begun)


def has_closed(ledger: Ledger) -> bool:
    return bool(ledger.value("SELECT 1 FROM cash_count WHERE kind = 'close' LIMIT 1"))


def was_booked_late(ledger: Ledger, day: date, today: date) -> bool:
    """Whether a day's first entry was booked after a later day's, as under a slow clock."""
    first = ledger.value("SELECT action FROM journal WHERE day = ? ORDER BY id LIMIT 1", day)
    return bool(
        first
        and ledger.value(
            """SELECT 1 FROM (SELECT day FROM action WHERE id < ?3 ORDER BY id DESC LIMIT 500)
            WHERE day > ?1 AND day <= ?2
            UNION ALL SELECT 1 FROM journal WHERE day > ?1 AND day <= ?2 AND id < ?3 LIMIT 1""",
            day,
            today,
            first,
        )
    )


def later_than(ledger: Ledger, day: date) -> list[date]:
    """Returns the days after this one that have business or a close."""
    found = ledger.column(
        f"""SELECT day FROM open_day WHERE day > ?1
        UNION SELECT day FROM cash_count WHERE {STANDING_CLOSE} AND day > ?1 ORDER BY 1""",
        day,
    )
    return list(map(date.fromisoformat, found))

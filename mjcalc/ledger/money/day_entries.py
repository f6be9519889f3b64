"""The entries that a day report lists one by one."""

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import money_log
from mjcalc.shop.calendar import Period
from mjcalc.till.entries import Entry
from mjcalc.till.kinds import SEAT_FEES

_GOES_BACK = "kind = 'tender' AND yen < 0 AND action AND reverses IS NULL AND moves IS NULL"
_CHANGES_ACCOUNT = "(SELECT kind FROM action WHERE id = journal.action) = 'correct-player'"


def _entries(ledger: Ledger, period: Period, condition: str) -> list[Entry]:
    within = f"day BETWEEN ? AND ? AND ({condition})"
    return money_log.entries(ledger, within, period.first, period.last)


def corrections(ledger: Ledger, period: Period) -> list[Entry]:
    """Returns the period's entries that take back, move or replace an earlier one."""
    return _entries(
        ledger,
        period,
        f"""reverses NOT NULL OR moves NOT NULL OR {_GOES_BACK} AND {_CHANGES_ACCOUNT}
        OR reason != '' AND (kind IN {SEAT_FEES} OR kind = 'tender' AND yen > 0 AND action)""",
    )


def refunds(ledger: Ledger, period: Period) -> list[Entry]:
    return _entries(ledger, period, f"{_GOES_BACK} AND NOT {_CHANGES_ACCOUNT}")

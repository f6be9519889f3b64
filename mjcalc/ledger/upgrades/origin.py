"""Where a ledger's older formats end, and the facts about them that current code needs.

The migration to format 3 books one `origin` row, so every row before it is of format 1 or 2.
"""

import json
from dataclasses import dataclass
from datetime import date

from mjcalc.ledger.file.store import Ledger, kept_until_booked


@dataclass(frozen=True)
class Origin:
    format_3_from: int
    ledger_id: str
    drawer_since: date | None
    """The first day whose cash was still in the drawer when format 1 was upgraded."""
    guests_with_tickets: list[int]
    """The visits of unnamed guests who took tickets home under format 1."""


@kept_until_booked("origin")
def origin_of(ledger: Ledger) -> Origin:
    (row,) = ledger.rows("SELECT * FROM origin")
    since = date.fromisoformat(row["drawer_since"]) if row["drawer_since"] else None
    return Origin(row["id"], row["ledger_id"], since, json.loads(row["guests_with_tickets"]))


def format_2_from(ledger: Ledger) -> int:
    """Returns the id of the first row after format 1. Format 2 began the log of actions."""
    return int(ledger.value("SELECT min(id) FROM action") or ledger.chain_tip()[0] + 1)

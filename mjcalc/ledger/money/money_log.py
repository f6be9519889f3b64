"""Booking entries, and reading them back. Their SQL table is named `journal`."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from mjcalc.ledger.file.store import Ledger, stamp_from
from mjcalc.ledger.upgrades.missing_columns import IS_REDUCED
from mjcalc.shop.calendar import Stamp
from mjcalc.shop.tenders import CASH
from mjcalc.till.entries import Entry, Line

_COLUMNS = ", ".join(
    IS_REDUCED if name == "reduced" else name for name in Line.__dataclass_fields__
)
_HELD_UNTIL = f"""iif(kind = 'tender' AND label = '{CASH}' AND game AND action, (
    SELECT min(id) FROM (
        SELECT id FROM outcome WHERE game = journal.game
        UNION ALL SELECT next.id FROM seat AS own JOIN seat AS next USING (game, chair)
        WHERE own.game = journal.game AND own.payer = journal.visit AND next.payer != own.payer
        AND next.id > max(own.id, journal.id))), 0)"""


def post(ledger: Ledger, lines: Iterable[Line], stamp: Stamp) -> list[int]:
    """Books lines and returns their ids. It also keeps the list of open accounts up to date."""
    ids = []
    owed: dict[int | None, int] = defaultdict(int)
    for line in lines:
        columns = vars(line) | {"reduced": line.reduced or None}
        ids.append(ledger.book("journal", stamp, action=stamp.action, **columns))
        owed[line.visit] += 0 if line.moves else line.owed
    for visit, yen in owed.items():
        if yen:
            ledger.write(
                """INSERT INTO open_account VALUES (?, ?)
                ON CONFLICT (visit) DO UPDATE SET balance = balance + excluded.balance""",
                visit,
                yen,
            )
            ledger.write("DELETE FROM open_account WHERE visit = ? AND balance = 0", visit)
    return ids


def entries(ledger: Ledger, condition: str, *values: object, limit: int = -1) -> list[Entry]:
    rows = ledger.tuples(
        f"""SELECT id, at, day, staff, action,
            EXISTS (SELECT 1 FROM journal AS later WHERE later.reverses = journal.id),
            {_HELD_UNTIL}, {_COLUMNS}
        FROM journal WHERE {condition} ORDER BY id LIMIT {limit}""",
        *values,
    )
    return [
        Entry(row[0], Line(*row[7:]), stamp_from(*row[1:5]), bool(row[5]), row[6]) for row in rows
    ]


def of_game(ledger: Ledger, game: int) -> list[Entry]:
    return entries(ledger, "game = ? AND moves IS NULL", game)


def of_visits(ledger: Ledger, visits: Iterable[int]) -> dict[int, list[Entry]]:
    """Returns each visit's entries, oldest first."""
    found: dict[int, list[Entry]] = {visit: [] for visit in sorted(visits)}
    for entry in entries(
        ledger, "visit IN (SELECT value FROM json_each(?)) AND moves IS NULL", json.dumps([*found])
    ):
        found[entry.line.visit or 0].append(entry)
    return found


def find_entry(ledger: Ledger, entry: int) -> Entry | None:
    return next(iter(entries(ledger, "id = ?", entry)), None)


def first_of_day(ledger: Ledger, day: date) -> int | None:
    """Returns the id of a day's first entry or game outcome, whichever came first."""
    first: int | None = ledger.value(
        """SELECT min(id) FROM (SELECT min(id) AS id FROM journal WHERE day = ?1
        UNION ALL SELECT min(id) FROM outcome WHERE day = ?1)""",
        day,
    )
    return first

"""Searching for games and receipts."""

import json
from dataclasses import dataclass

from mjcalc.ledger.figures import tally
from mjcalc.ledger.figures.tally import GameLine
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import receipts
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.ledger.people import people
from mjcalc.shop.calendar import Period
from mjcalc.till.kinds import SEAT_FEES

_MOST_PEOPLE = 1000
_THEIR_VISITS = "SELECT id FROM visit WHERE person IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Search:
    """The criteria of a search. One with a `number` ignores the period."""

    period: Period
    player: str = ""
    table: str = ""
    number: int | None = None
    yen: int | None = None


def _where(ledger: Ledger, search: Search, tests: dict[str, str]) -> tuple[str, list[object]]:
    given: dict[str, object] = {
        "table": search.table or None,
        "number": search.number,
        "yen": search.yen,
    }
    if search.player.strip():
        found = people.search(ledger, search.player, _MOST_PEOPLE)
        given["player"] = json.dumps(
            [alias for person in found for alias in people.aliases(ledger, person.id)]
        )
    conditions = [tests[name] for name, value in given.items() if value is not None]
    values = [value for value in given.values() if value is not None]
    if search.number is None:
        conditions.append("day BETWEEN ? AND ?")
        values += [search.period.first, search.period.last]
    return " AND ".join(conditions), values


def find_games(ledger: Ledger, search: Search, limit: int) -> list[GameLine]:
    """Returns the matching games. `yen` matches what one player or the whole table was charged."""
    charges = f"""SELECT sum(yen) FROM journal WHERE journal.game = outcome.game
        AND kind IN {SEAT_FEES} AND reverses IS NULL AND NOT EXISTS (
            SELECT 1 FROM journal AS later WHERE later.reverses = journal.id)"""
    condition, values = _where(
        ledger,
        search,
        {
            "table": "table_name = ?",
            "number": "game = (SELECT id FROM game WHERE number = ?)",
            "yen": f"? IN ({charges} UNION ALL {charges} GROUP BY visit)",
            "player": f"game IN (SELECT game FROM standing WHERE visit IN ({_THEIR_VISITS}))",
        },
    )
    return tally.game_lines(
        ledger, f"SELECT game FROM outcome WHERE {condition}", *values, limit=limit
    )


def find_receipts(ledger: Ledger, search: Search, limit: int) -> list[Receipt]:
    condition, values = _where(
        ledger,
        search,
        {
            "table": "? IN (SELECT table_name FROM journal WHERE visit = receipt.visit)",
            "number": "number = ?",
            "yen": "yen = ?",
            "player": f"visit IN ({_THEIR_VISITS})",
        },
    )
    return receipts.receipts(ledger, f"{condition} ORDER BY number DESC LIMIT ?", *values, limit)

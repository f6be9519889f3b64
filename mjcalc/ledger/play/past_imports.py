"""The imports of past results that a ledger holds, and taking one back as a whole."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger, stamp_of
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.play import games, outcomes
from mjcalc.ledger.play.known_results import ID_PREFIX
from mjcalc.shop.calendar import Period, Stamp

_GAMES = f"""SELECT game.id, result.day, (SELECT max(id) FROM action WHERE id < game.id) AS action
    FROM game CROSS JOIN result ON result.game = game.id
    WHERE uid GLOB '{ID_PREFIX}*' AND game.id NOT IN (SELECT game FROM withdrawn)"""
_AT_A_TIME = 500


class PastImport(NamedTuple):
    number: int
    """The id of the action that booked it."""
    at: datetime
    games: int
    period: Period


def past_imports(ledger: Ledger) -> list[PastImport]:
    """Returns the imports that have not been taken back, latest first."""
    rows = ledger.tuples(
        f"""SELECT action, at, games, first, last FROM (
            SELECT action, count(*) AS games, min(day) AS first, max(day) AS last
            FROM ({_GAMES}) GROUP BY action
        ) JOIN action ON action.id = action ORDER BY action DESC"""
    )
    return [
        PastImport(
            number, datetime.fromisoformat(at), count, Period(*map(date.fromisoformat, days))
        )
        for number, at, count, *days in rows
    ]


def withdraw(ledger: Ledger, number: int, stamp: Stamp, reason: str) -> None:
    """Voids an import's games, each on its own day, and drops the customers that only it made."""
    ids = ledger.column(f"SELECT id FROM ({_GAMES}) WHERE action = ? ORDER BY id", number)
    for start in range(0, len(ids), _AT_A_TIME):
        for stored in games.load_games(ledger, ids[start : start + _AT_A_TIME]).values():
            if stored.status != "voided":
                day = stamp_of(stored.outcomes[0]).day
                outcomes.book_reversal(ledger, stored, "voided", replace(stamp, day=day), reason)
                if any(seat.fee or seat.top_fee for seat in stored.seats):  # only from `import`
                    gap = outcomes.gap_to(ledger, stored, [], reason)
                    outcomes.book_gap(ledger, stored, gap, stamp)
            ledger.book("withdrawn", None, game=stored.id)
    logged = ledger.value(
        "SELECT body FROM arguments WHERE id > ?1 AND action = ?1 LIMIT 1", number
    )
    for person in _untouched(ledger, json.loads(logged or "{}").get("added", ())):
        if (held := people.get_person(ledger, person).details) == Details(name=held.name):
            people.update_person(ledger, person, Details())


def _untouched(ledger: Ledger, persons: Sequence[int]) -> list[int]:
    """Returns those of these people of whom the ledger has nothing but withdrawn games."""
    return ledger.column(
        """SELECT person.id FROM json_each(?) CROSS JOIN person ON person.id = value
        WHERE merged_into IS NULL AND person.id NOT IN (
            SELECT merged_into FROM person WHERE merged_into NOT NULL
            UNION SELECT person FROM caution UNION SELECT other FROM caution WHERE other NOT NULL
            UNION SELECT person FROM reservation
            UNION SELECT person FROM competition_step WHERE person NOT NULL)
        AND NOT EXISTS (SELECT 1 FROM visit WHERE visit.person = person.id AND (
            brought IS NOT 'results' OR EXISTS (SELECT 1 FROM standing WHERE visit = visit.id
                AND game NOT IN (SELECT game FROM withdrawn))))""",
        json.dumps(persons),
    )

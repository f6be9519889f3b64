"""Passes as they were sold: who holds one, until when, and whether a game has used it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger, compact, instant_text
from mjcalc.shop.calendar import Stamp

_STANDS = "NOT EXISTS (SELECT 1 FROM journal AS later WHERE later.reverses = {})"
OPEN_SEATS = """SELECT game, payer, fee, by_staff, perk, pass_entry, stamps, max(seat.id)
    FROM open_game CROSS JOIN seat USING (game) GROUP BY game, seat"""
"""The seats of the open games, each as last filled."""


class HeldPass(NamedTuple):
    entry: int
    name: str
    until: datetime
    profiles: Sequence[str]

    def covers(self, rule_set: str) -> bool:
        return not self.profiles or rule_set in self.profiles


def book_pass(
    ledger: Ledger, stamp: Stamp, entry: int, until: datetime, profiles: Sequence[str]
) -> None:
    ledger.book("pass", stamp, entry=entry, until=instant_text(until), profiles=compact(profiles))


def held_at(ledger: Ledger, instant: datetime) -> dict[int, list[HeldPass]]:
    """Returns the passes that hold at this time, by person, each person's oldest first."""
    held = defaultdict(list)
    for person, entry, name, until, profiles in ledger.tuples(
        f"""SELECT person, entry, label, until, profiles FROM pass INDEXED BY pass_until
        CROSS JOIN journal ON journal.id = entry CROSS JOIN visitor USING (visit)
        WHERE until > ?1 AND pass.at <= ?1 AND {_STANDS.format("entry")} ORDER BY entry""",
        instant_text(instant),
    ):
        held[person].append(
            HeldPass(entry, name, datetime.fromisoformat(until), json.loads(profiles))
        )
    return dict(held)


def stands(ledger: Ledger, entry: int) -> bool:
    return bool(ledger.value(f"SELECT {_STANDS.format('?')}", entry))


def is_used(ledger: Ledger, entry: int) -> bool:
    """Whether the sale in this entry is a pass that covers a game, ended or running."""
    return bool(
        ledger.value(
            f"""SELECT 1 FROM journal WHERE source = ?1 AND kind = 'pass' AND moves IS NULL
            AND reverses IS NULL AND {_STANDS.format("journal.id")}
            UNION ALL SELECT 1 FROM ({OPEN_SEATS}) WHERE pass_entry = ?1
            AND game NOT IN (SELECT game FROM result)""",
            entry,
        )
    )

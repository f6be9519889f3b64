"""The log of actions, and the answers that are kept for requests that may be sent again."""

from collections.abc import Mapping
from dataclasses import replace

from mjcalc.ledger.file.store import Ledger, Row, compact, stamp_of
from mjcalc.shop.calendar import Stamp

IMPORT = "import"
IMPORTS = (IMPORT, "import-customers")
"""They book nothing on the clock's day, so they neither heed it nor vouch for it."""


def log_action(ledger: Ledger, kind: str, stamp: Stamp, approved: bool, confirmed: bool) -> Stamp:
    """The stamp that it returns ties journal entries to this action."""
    action = ledger.book("action", stamp, kind=kind, approved=approved, confirmed=confirmed)
    return replace(stamp, action=action)


def log_arguments(ledger: Ledger, stamp: Stamp, arguments: Mapping[str, object]) -> None:
    """Books an action's arguments. They come last, as the action may have added their people."""
    if arguments:
        ledger.book("arguments", None, action=stamp.action, body=compact(arguments))


def last_stamp(ledger: Ledger) -> Stamp | None:
    """Of the latest thing done at the desk. Imported games have times of their own."""
    row = ledger.one(
        f"SELECT * FROM action WHERE kind NOT IN {IMPORTS} ORDER BY id DESC LIMIT 1"
    ) or ledger.one(
        """SELECT * FROM journal WHERE game IS NULL
        OR (SELECT game.source FROM game WHERE game.id = game) IS NULL ORDER BY id DESC LIMIT 1"""
    )
    return stamp_of(row) if row else None


def answered(ledger: Ledger, request: str) -> Row | None:
    return ledger.one("SELECT digest, answer FROM request WHERE id = ?", request)


def keep_answer(ledger: Ledger, request: str, digest: str, answer: str) -> None:
    ledger.insert("request", {"id": request, "digest": digest, "answer": answer})

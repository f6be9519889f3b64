"""The log of actions, and the answers that are kept for requests that may be sent again."""

from collections.abc import Mapping
from dataclasses import replace

from mjcalc.ledger.file.store import Ledger, Row, compact, stamp_of
from mjcalc.shop.calendar import Stamp

IMPORT = "import"
RESTORE = "restore"
WRONG_PIN = "wrong-pin"
COUNT_TRY = "count-try"
OFF_THE_CLOCK = (
    *(IMPORT, "import-customers", "take-back-import", "export-customers", "read-news"),
    *(RESTORE, WRONG_PIN),
)
"""The kinds that do no business on the clock's day, so that clock checks ignore them."""


def log_action(ledger: Ledger, kind: str, stamp: Stamp, approved: bool, confirmed: bool) -> Stamp:
    """Logs an action, and returns a stamp that ties entries to it."""
    action = ledger.book("action", stamp, kind=kind, approved=approved, confirmed=confirmed)
    return replace(stamp, action=action)


def log_arguments(ledger: Ledger, stamp: Stamp, arguments: Mapping[str, object]) -> None:
    """Books an action's arguments. They come last, as the action may have added their people."""
    if arguments:
        ledger.book("arguments", None, action=stamp.action, body=compact(arguments))


def last_stamp(ledger: Ledger) -> Stamp | None:
    """Returns the stamp of the last thing done at the desk. Imports have their own times."""
    row = ledger.one(
        f"SELECT * FROM action WHERE kind NOT IN {OFF_THE_CLOCK} ORDER BY id DESC LIMIT 1"
    ) or ledger.one(
        """SELECT * FROM journal WHERE game IS NULL
        OR (SELECT game.source FROM game WHERE game.id = game) IS NULL ORDER BY id DESC LIMIT 1"""
    )
    return stamp_of(row) if row else None


def answered(ledger: Ledger, request: str) -> Row | None:
    return ledger.one("SELECT digest, answer FROM request WHERE id = ?", request)


def keep_answer(ledger: Ledger, request: str, digest: str, answer: str) -> None:
    ledger.insert("request", {"id": request, "digest": digest, "answer": answer})

"""Verifying a ledger: all of it, or only what was booked after the last close found sound."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mjcalc.ledger.file.checks import drawer, file, games, lists, promises, receipts
from mjcalc.ledger.file.checks.finding import Finding, Progress
from mjcalc.ledger.file.opening import backup_folder
from mjcalc.ledger.file.store import Ledger

Mark = tuple[int, bytes]
"""A place in the chain: a row's id and its seal."""
BEGINNING: Mark = (0, b"")


def work_to_verify(ledger: Ledger, after: Mark = BEGINNING) -> int:
    """Returns the total number of steps that `verify` will report as progress."""
    rows = ledger.chain_tip()[0] // file.ROWS_A_STEP - after[0] // file.ROWS_A_STEP
    return rows - (-len(games.to_check(ledger, after[0])) // games.GAMES_A_STEP)


def verify(ledger: Ledger, progress: Progress = int, after: Mark = BEGINNING) -> Iterator[Finding]:
    with ledger.snapshot():
        if after == BEGINNING and (damage := list(file.check_pages(ledger))):
            yield from damage
            return
        yield from file.check_schema(ledger)
        if not file.can_be_read(ledger):
            return
        if after == BEGINNING:
            yield from file.check_references(ledger)
        yield from file.check_chain(ledger, after, progress)
        yield from games.check_games(ledger, after[0], progress)
        for check in (
            promises.check_entries,
            promises.check_accounts,
            receipts.check_receipts,
            drawer.check_cash_counts,
            drawer.check_reopenings,
            drawer.check_cash_book,
            lists.check_lists,
        ):
            yield from check(ledger, after[0])


def _mark_file(ledger: Ledger) -> Path:
    return backup_folder(ledger.path) / "verified.json"


def last_close(ledger: Ledger) -> Mark:
    row = ledger.one(
        "SELECT id, seal FROM cash_count WHERE kind = 'close' ORDER BY id DESC LIMIT 1"
    )
    return (row[0], row[1]) if row else BEGINNING


def last_verified(ledger: Ledger) -> Mark:
    """Returns the last close found sound, as noted beside the ledger, if its seal is unchanged."""
    with suppress(OSError, ValueError, TypeError, OverflowError):
        close, seal = json.loads(_mark_file(ledger).read_bytes())
        mark = int(close), bytes.fromhex(seal)
        if ledger.value("SELECT 1 FROM cash_count WHERE id = ? AND seal = ?", *mark):
            return mark
    return BEGINNING


def note_verified(ledger: Ledger, mark: Mark) -> None:
    with suppress(OSError):  # the next check merely starts further back
        _mark_file(ledger).parent.mkdir(exist_ok=True)
        _mark_file(ledger).write_text(json.dumps([mark[0], mark[1].hex()]))

"""Checks of the drawer's counts, their corrections and the cash book against the entries."""

import json
from collections.abc import Iterator

from mjcalc.i18n import _
from mjcalc.ledger.figures import cash_book
from mjcalc.ledger.file.checks.finding import UNREADABLE, Finding
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import cash
from mjcalc.ledger.money.count_corrections import BUSINESS
from mjcalc.refusal import StorageRefusal
from mjcalc.till.drawer import counted_yen


def check_cash_counts(ledger: Ledger, after: int) -> Iterator[Finding]:
    """Checks that each count expected what the drawer held, and that its notes and coins add up."""
    for id_, day, counted, pieces in ledger.rows(
        """SELECT id, day, counted, pieces FROM cash_count WHERE id > ?1
        UNION ALL SELECT cash_count, day, counted, pieces FROM recount WHERE id > ?1""",
        after,
    ):
        try:
            count = cash.get_count(ledger, id_)
            typed = {int(yen): number for yen, number in json.loads(pieces).items()}
            agrees = cash.drawer_at(ledger, count).total == count.expected and (
                not typed or counted_yen(typed) == counted
            )
        except StorageRefusal:
            raise
        except UNREADABLE:
            agrees = False
        if not agrees:
            yield Finding(_("The cash count of {day} does not match the books.").format(day=day))


def check_reopenings(ledger: Ledger, after: int) -> Iterator[Finding]:
    """Checks that no business was booked between a close and its taking back."""
    between = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table} WHERE id > own.close AND id < own.id)" for table in BUSINESS
    )
    for day in ledger.column(
        f"SELECT day FROM reopening AS own WHERE id > ? AND ({between})", after
    ):
        yield Finding(_("A close was taken back on {day} after more was booked.").format(day=day))


def check_cash_book(ledger: Ledger, _after: int) -> Iterator[Finding]:
    """Checks that the cash book ends with what the drawer should hold."""
    try:
        agrees = cash_book.balance(ledger) == cash.drawer(ledger).total
    except StorageRefusal:
        raise
    except UNREADABLE:
        agrees = False
    if not agrees:
        yield Finding(_("The cash book does not end with what the drawer should hold."))

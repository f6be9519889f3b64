"""Each receipt against the entries that it covers."""

from collections.abc import Iterator

from mjcalc.i18n import _
from mjcalc.ledger.file.checks.finding import UNREADABLE, Finding
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import receipts
from mjcalc.till.kinds import CASH, kinds_where

_ON_RECEIPT = kinds_where(lambda nature: nature.on_receipt)


def check_receipts(ledger: Ledger, after: int) -> Iterator[Finding]:
    rows = ledger.rows(
        f"""SELECT id, number, yen, iif(json_valid(body), (
            SELECT sum(journal.yen) FROM json_each(body, '$.entries')
            JOIN journal ON journal.id = value WHERE kind IN {_ON_RECEIPT}
        ), NULL) FROM receipt WHERE id > ? ORDER BY number""",
        after,
    )
    last = ledger.value("SELECT coalesce(max(number), 0) FROM receipt WHERE id <= ?", after)
    first_action = ledger.first_action()
    for id_, number, yen, sold in rows:
        if number != last + 1:
            yield Finding(_("Receipt No. {number} is missing.").format(number=last + 1))
        if not (_is_sound(ledger, number, yen, sold) if id_ > first_action else yen == sold):
            yield Finding(
                _("Receipt No. {number} does not match its entries.").format(number=number)
            )
        last = number


def _is_sound(ledger: Ledger, number: int, yen: int, sold: int) -> bool:
    """It adds up, every rate has the sign of the whole, and only cash gets change."""
    try:
        body = receipts.numbered(ledger, number).body
        if body.formal and body.formal.replaces:
            return body.total == yen == receipts.numbered(ledger, body.formal.replaces).body.total
    except UNREADABLE:
        return False
    first = number - body.portion.part + 1 if body.portion else number
    last = first + body.portion.parts - 1 if body.portion else number
    whole = ledger.value("SELECT sum(yen) FROM receipt WHERE number BETWEEN ? AND ?", first, last)
    return (
        (body.total, whole) == (yen, sold)
        and all(each <= 0 if body.is_refund else each >= 0 for each in body.by_rate.values())
        and (not body.change or CASH in body.tenders)
    )

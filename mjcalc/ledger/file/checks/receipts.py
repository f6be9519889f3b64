"""Checks of each receipt against its entries, and against the money that the shop held."""

import json
from collections import Counter
from collections.abc import Iterator

from mjcalc.i18n import _
from mjcalc.ledger.file.checks.finding import UNREADABLE, Finding
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import receipts
from mjcalc.ledger.money.receipts import ON_RECEIPT
from mjcalc.ledger.upgrades.recorded_since import recorded_since
from mjcalc.shop.tenders import CASH
from mjcalc.till.receipts import Body

# A payment's tender and yen, and how much of it was reversed, refunded or moved before row ?2.
_PAYMENT = """SELECT label, yen, (
        SELECT coalesce(sum(yen), 0) FROM journal WHERE (reverses = ?1 OR source = ?1)
        AND +id < ?2 AND yen < 0 AND moves IS NULL)
    FROM journal WHERE id = ?1 AND id < ?2 AND kind = 'tender' AND moves IS NULL"""
# Whether other entries had reduced any of the sales among the entries ?1, before row ?2.
_TAKEN_BACK = f"""WITH sold AS (
        SELECT journal.id, visit, coalesce(charge, reverses, journal.id) AS root
        FROM json_each(?1) CROSS JOIN journal ON journal.id = value WHERE kind IN {ON_RECEIPT})
    SELECT 1 FROM journal INDEXED BY journal_visit WHERE visit IN (SELECT visit FROM sold)
    AND id > (SELECT max(id) FROM sold) AND id < ?2 AND moves IS NULL AND kind IN {ON_RECEIPT}
    AND coalesce(charge, reverses) IN (SELECT root FROM sold)
    GROUP BY coalesce(charge, reverses) HAVING sum(yen) < 0"""


def check_receipts(ledger: Ledger, after: int) -> Iterator[Finding]:
    rows = ledger.rows(
        f"""SELECT id, number, yen, iif(json_valid(body), (
            SELECT sum(journal.yen) FROM json_each(body, '$.entries')
            JOIN journal ON journal.id = value WHERE kind IN {ON_RECEIPT}
        ), NULL) FROM receipt WHERE id > ? ORDER BY number""",
        after,
    )
    last = ledger.value("SELECT coalesce(max(number), 0) FROM receipt WHERE id <= ?", after)
    since = recorded_since(ledger)
    named, after_restores = _Named(ledger), ledger.column("SELECT next_receipt FROM restoration")
    for id_, number, yen, sold in rows:
        if number != last + 1 and number not in after_restores:
            yield Finding(_("Receipt No. {number} is missing.").format(number=last + 1))
        last = number
        try:
            body = receipts.numbered(ledger, number).body if id_ > since.receipt_bodies else None
            is_sound = _is_sound(ledger, number, body, yen, sold) if body else yen == sold
        except UNREADABLE:
            body, is_sound = None, False
        if not is_sound:
            yield Finding(
                _("Receipt No. {number} does not match its entries.").format(number=number)
            )
        elif body and id_ > since.receipt_payments and not named.was_held(id_, number, body):
            words = _("Receipt No. {number} names money that the shop did not hold.")
            yield Finding(words.format(number=number))


def _is_sound(ledger: Ledger, number: int, body: Body, yen: int, sold: int) -> bool:
    """Whether a receipt adds up, each rate has the sign of the total, and only cash got change."""
    if body.formal and body.formal.replaces:
        old = receipts.numbered(ledger, body.formal.replaces).body
        return body.total == yen and (yen == old.total or yen == sold < old.total)
    first = number - body.portion.part + 1 if body.portion else number
    last = first + body.portion.parts - 1 if body.portion else number
    whole = ledger.value("SELECT sum(yen) FROM receipt WHERE number BETWEEN ? AND ?", first, last)
    return (
        (body.total, whole) == (yen, sold)
        and all(each <= 0 if body.is_refund else each >= 0 for each in body.by_rate.values())
        and (not body.change or CASH in body.tenders)
    )


class _Named:
    """The yen of each payment that the receipts checked so far name, to catch any named twice."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._yen: Counter[int] = Counter()
        self._by_receipt: dict[int | None, dict[int, int]] = {}

    def was_held(self, row: int, number: int, body: Body) -> bool:
        """Whether the shop held each payment that the receipt names, when it was issued."""
        replaces = body.formal.replaces if body.formal else None
        self._yen.subtract(self._by_receipt.pop(replaces, {}))
        self._by_receipt[number] = own = dict(body.payments or ())
        self._yen.update(own)
        tenders: Counter[str] = Counter()
        for payment, yen in own.items():
            label, whole, gone = self._ledger.one(_PAYMENT, payment, row) or ("", 0, 0)
            tenders[label] += yen
            named = self._yen[payment]
            if not (
                whole <= named <= yen < 0 if body.is_refund else 0 < yen <= named <= whole + gone
            ):
                return False
        return (
            tenders == body.tenders
            and abs(tenders.total()) <= abs(body.total - body.prepaid)
            and not (replaces and self._ledger.value(_TAKEN_BACK, json.dumps(body.entries), row))
        )

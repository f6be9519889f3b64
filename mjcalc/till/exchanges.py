"""Exchanging an earlier receipt for a formal one (領収書)."""

from collections import defaultdict
from collections.abc import Sequence

from mjcalc.refusal import Refusal
from mjcalc.shop.settings import Shop
from mjcalc.till.entries import Entry, owed
from mjcalc.till.receipts import Body, body_of, root_of
from mjcalc.till.takings import Takings, amounts_of


class PartlyTakenBack(Refusal):
    """The receipt can be exchanged only for what remains of it."""


def exchanged(old: Body, takings: Takings, shop: Shop, remainder: bool, is_owed: bool) -> Body:
    """Returns a receipt with its tenders as they now stand, or refuses if it no longer holds.

    `takings` must leave `old` out of the receipts in hand. With `remainder`, what has since been
    taken back comes off. `is_owed` says whether anyone whose charges are on it has a debt.
    """
    sales = [
        entry
        for entry in filter(None, map(takings.entries.get, old.entries))
        if entry.line.nature.on_receipt
    ]
    taken_back = _taken_back(sales, takings)
    sales += taken_back
    left = body_of(sales, {}, takings.entries, shop)
    roots = dict.fromkeys(map(root_of, sales))
    charges = [takings.charges[root] for root in roots if root in takings.charges]
    # A discount on pooled charges shows only in what they now come to.
    stands = sum(charge.net for charge in charges) >= owed(sales)
    if taken_back and old.portion:
        raise Refusal("This shared bill has since been reduced, so no share's amount is known.")
    if not stands or (taken_back and not _is_a_sale(left)):
        raise Refusal("What this receipt is for has since been taken back or reduced.")
    if taken_back and not remainder:
        raise PartlyTakenBack(
            "Part of this receipt has since been taken back. Only ¥{yen:,} of it remains.",
            yen=left.total,
        )
    body = old.changed(sold=left.sold) if taken_back else old
    in_money = body.total - body.prepaid
    paying = amounts_of(part for charge in charges for part in charge.paid)
    named = takings.claim([*takings.named_by(old).items(), *paying], in_money)
    if named.total() < in_money and is_owed:
        raise Refusal("Some of this receipt is unpaid. Take the payment first.")
    now = body_of(sales, named, takings.entries, shop)
    return body.changed(
        tenders=now.tenders,
        change=now.change,
        payments=now.payments,
        entries=sorted({*old.entries, *now.entries}),
    )


def _taken_back(sales: Sequence[Entry], takings: Takings) -> list[Entry]:
    """Returns the later entries of those sales whose amount has since gone down."""
    last, roots = max((entry.id for entry in sales), default=0), set(map(root_of, sales))
    later: dict[int, list[Entry]] = defaultdict(list)
    for entry in takings.entries.values():
        if entry.id > last and entry.line.nature.on_receipt and root_of(entry) in roots:
            later[root_of(entry)].append(entry)
    lower = (group for group in later.values() if sum(entry.line.yen for entry in group) < 0)
    return [entry for group in lower for entry in group]


def _is_a_sale(body: Body) -> bool:
    return body.total > 0 and min(body.amounts.values()) >= 0

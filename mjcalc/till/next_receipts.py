"""The next receipt and refund slip for a person, covering whatever has no receipt yet."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from mjcalc.shop.settings import Shop
from mjcalc.shop.tenders import IMPORTED
from mjcalc.till.allocation import Charge, Part
from mjcalc.till.entries import Entry, owed
from mjcalc.till.receipts import Body, body_of, in_portions, root_of, sold_lines
from mjcalc.till.takings import Takings, amounts_of


def next_receipts(takings: Takings, own: Collection[int], shop: Shop) -> list[Body]:
    """Returns any refund slip and then any receipts for the person whose visits are `own`."""
    imported = {
        entry.line.game
        for entry in takings.entries.values()
        if entry.line.nature.tendered and entry.line.label == IMPORTED and entry.line.game
    }
    groups = {
        root: group
        for root, group in takings.uncovered.items()
        if group[0].line.game not in imported and _is_theirs(takings, group[0], own)
    }
    refunded, sold = _sides(groups, takings.covered)
    if not sold_lines(sold):
        refunded, sold = refunded + sold, []
    slip = body_of(refunded, _refunds(takings, refunded), takings.entries, shop)
    return [body for body in (slip, *_sale(takings, sold, own, shop)) if body.sold]


def other_payers(takings: Takings, own: Collection[int]) -> list[int]:
    """Returns the visits of others who paid for this person and have no receipt for it yet."""
    charges = (charge for charge in takings.charges.values() if charge.entry.line.visit in own)
    payers = (_payer(takings, c, part) for c in charges for part in takings.uncovered_parts(c))
    return sorted({payer for payer in payers if payer not in own})


def _payer(takings: Takings, charge: Charge, part: Part) -> int:
    """Returns the visit of whoever is entitled to the receipt for this part of a charge."""
    # Pooled charges share their discounts, so they stay together on their own account.
    is_open = not charge.entry.is_pooled and takings.unnamed(part.payment)
    payer = takings.entries[part.payment].line.payer if is_open else None
    return payer or charge.entry.line.visit or 0


def _is_theirs(takings: Takings, entry: Entry, own: Collection[int]) -> bool:
    """Whether an entry goes on this person's receipt. A paid charge goes on its payer's."""
    is_own_account = entry.line.visit in own
    charge = takings.charges.get(root_of(entry))
    if charge is None or not (parts := takings.uncovered_parts(charge)):
        return is_own_account
    if charge.unpaid:
        return is_own_account
    return any(_payer(takings, charge, part) in own for part in parts)


def _sides(
    groups: Mapping[int, list[Entry]], covered: Collection[int]
) -> tuple[list[Entry], list[Entry]]:
    """Splits charges into those refunded and those sold, so that no rate of a sale is negative."""
    sums = {root: sum(entry.line.yen for entry in group) for root, group in groups.items()}
    by_rate: Counter[int | None] = Counter()
    refunded, sold = [], []
    for root in sorted(groups, key=lambda root: sums[root] < 0):
        rate = groups[root][0].line.tax_rate
        if sums[root] < 0 and (root in covered or by_rate[rate] + sums[root] < 0):
            refunded += groups[root]
        else:
            by_rate[rate] += sums[root]
            sold += groups[root]
    return refunded, sold


def _sale(takings: Takings, sold: list[Entry], own: Collection[int], shop: Shop) -> list[Body]:
    """Returns the person's receipt, and a second for any part of its charges that others paid."""
    theirs, others = list[Part](), list[Part]()
    by_others: Counter[int | None] = Counter()
    for charge in filter(None, map(takings.charges.get, dict.fromkeys(map(root_of, sold)))):
        for part in takings.uncovered_parts(charge):
            if _payer(takings, charge, part) in own:
                theirs.append(part)
            else:
                others.append(part)
                by_others[charge.entry.line.tax_rate] += part.yen
    named = takings.claim(amounts_of(theirs), owed(sold) - by_others.total())
    body = body_of(sold, named, takings.entries, shop)
    if not others:
        return [body]
    rest = body_of(
        sold, takings.claim(amounts_of(others), by_others.total()), takings.entries, shop
    )
    return in_portions([(body, body.amounts - by_others), (rest, by_others)])


def _refunds(takings: Takings, refunded: Sequence[Entry]) -> dict[int, int]:
    """Returns the refunds made for these entries, as negative yen by the refund's id."""
    first = min((entry.id for entry in refunded), default=0)
    roots = {root_of(entry) for entry in refunded}
    freed = {
        p for tab in takings.tabs for root in roots for p in tab.allocation.freed.get(root, ())
    }
    # Money that a correction itself takes off an account was handed to nobody.
    corrections = {entry.action for entry in refunded} - {None}
    own, alike = list[Entry](), list[Entry]()
    for entry in takings.entries.values():
        line = entry.line
        is_refund = line.nature.tendered and line.yen < 0 and line.reverses is None
        is_new = entry.id > first and entry.id not in takings.covered
        if is_refund and is_new and entry.action not in corrections and line.label != IMPORTED:
            sources = set(_sources(entry, takings.entries))
            if sources & freed:
                own.append(entry)
            elif not sources or any(takings.named[source] for source in sources):
                alike.append(entry)
    named, left = {}, -owed(refunded)
    for entry in own + alike:
        if (share := min(left, -entry.line.yen)) > 0:
            named[entry.id] = -share
            left -= share
    return named


def _sources(refund: Entry, entries: Mapping[int, Entry]) -> Iterator[int]:
    """Yields the id of the payment that a refund returns, and of each move of it between visits."""
    source = refund.line.source
    while source:
        yield source
        source = entries[source].line.source if source in entries else None

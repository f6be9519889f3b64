"""A bill that several pay in shares (割り勘), or that one pays for several; and its receipts."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from mjcalc.refusal import Refusal
from mjcalc.till.entries import Entry
from mjcalc.till.receipts import Body, Portion, body_of, root_of, with_corrections
from mjcalc.till.shop import Shop
from mjcalc.till.tabs import Tab

MOST_SHARES = 12
ByRate = Mapping[int | None, int]


def share_amounts(due: int, asked: Sequence[int | None]) -> list[int]:
    """Those without an amount share the rest evenly, and the first of them take the odd yen."""
    rest, blanks = due - sum(filter(None, asked)), asked.count(None)
    if rest < blanks or (rest and not blanks):
        raise Refusal(
            "The shares must come to ¥{due:,}, and each to ¥1 or more. ¥{yen:,} is typed.",
            due=due,
            yen=due - rest,
        )
    even = iter([rest // blanks + (number < rest % blanks) for number in range(blanks)])
    return [next(even) if yen is None else yen for yen in asked]


def apportion(by_rate: ByRate, amounts: Sequence[int]) -> list[ByRate]:
    """Each amount at each rate, in proportion. Every amount and every rate adds up to the yen."""
    left, shares = dict(by_rate), list[ByRate]()
    for yen in amounts:
        total, share = sum(left.values()), {}
        for rate, pool in left.items():
            share[rate] = yen * pool // total if pool else 0
            yen, total = yen - share[rate], total - pool
        left = {rate: pool - share[rate] for rate, pool in left.items()}
        shares.append(share)
    return shares


@dataclass(frozen=True)
class Bill:
    """What is unpaid, with whatever was paid by a payment that also paid a part of that."""

    sales: list[Entry]
    paid_before: list[Entry]
    unpaid: Counter[int | None]

    def receipts(self, shares: Sequence[list[Entry]], shop: Shop) -> list[Body]:
        """One for each share's payments, and one more for any part that was paid before."""
        by_id = {entry.id: entry for entry in self.sales}
        rest = body_of(self.sales, [], by_id, shop).amounts
        rest.subtract(self.unpaid)
        if min(rest.values()) < 0:
            raise Refusal("Part of this is on a receipt already. Take it without receipts.")
        amounts = [sum(entry.line.yen for entry in share) for share in shares]
        parts = [*zip(apportion(self.unpaid, amounts), shares, strict=True)]
        parts += [(rest, self.paid_before)] * any(rest.values())
        return [
            body_of(self.sales, tenders, by_id, shop).changed(
                portion=_portion(number, len(parts), by_rate)
            )
            for number, (by_rate, tenders) in enumerate(parts, 1)
        ]


def _portion(part: int, parts: int, by_rate: ByRate) -> Portion | None:
    amounts = tuple((rate, yen) for rate, yen in by_rate.items() if yen)
    return Portion(part=part, parts=parts, by_rate=amounts) if parts > 1 else None


def bill_of(tabs: Sequence[Tab], covered: Collection[int]) -> Bill:
    unpaid: Counter[int | None] = Counter()
    charges, payments = set(), set[int]()
    for charge in reversed([charge for tab in tabs for charge in tab.charges]):
        paid_by = {part.payment for part in charge.paid}
        if charge.unpaid or paid_by & payments:
            unpaid[charge.entry.line.tax_rate] += charge.unpaid
            charges |= {charge.entry.id, *charge.reductions}
            payments |= paid_by
    if unpaid.total() != sum(tab.due for tab in tabs):
        raise Refusal("Settle the reopened game first.")
    entries = [entry for tab in tabs for entry in tab.entries]
    on_receipts = with_corrections(entries, covered)
    new = [entry for entry in entries if entry.id not in on_receipts]
    return Bill(
        [entry for entry in new if entry.line.nature.on_receipt and root_of(entry) in charges],
        [entry for entry in new if entry.line.nature.tendered and entry.id in payments],
        unpaid,
    )

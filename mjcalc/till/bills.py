"""Bills that several people pay in shares (割り勘) or one pays for several, and their receipts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mjcalc.refusal import Refusal
from mjcalc.shop.settings import Shop
from mjcalc.till.allocation import Part
from mjcalc.till.entries import Entry
from mjcalc.till.receipts import Body, ByRate, body_of, in_portions
from mjcalc.till.tabs import Tab
from mjcalc.till.takings import Takings, amounts_of

MOST_SHARES = 12


def share_amounts(due: int, asked: Sequence[int | None]) -> list[int]:
    """Returns each share's yen. Blank shares split the rest evenly, odd yen to the first."""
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
    """Splits each amount among the tax rates in proportion, keeping every total exact."""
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
    """The unpaid charges of some tabs, with any paid charges that share a payment with them."""

    takings: Takings
    sales: list[Entry]
    paid_before: list[Part]
    unpaid: Counter[int | None]
    is_receipted: bool
    """Whether an unpaid charge is already on a receipt, as after its payment was taken back."""

    def receipts(self, shares: Sequence[list[Entry]], shop: Shop) -> list[Body]:
        """Returns a receipt for each share, and one more for any part that was paid earlier."""
        entries = self.takings.entries | {entry.id: entry for share in shares for entry in share}
        rest = body_of(self.sales, {}, entries, shop).amounts
        rest.subtract(self.unpaid)
        if self.is_receipted or min(rest.values()) < 0:
            raise Refusal("Part of this is on a receipt already. Take it without receipts.")
        named = [{entry.id: entry.line.yen for entry in share} for share in shares]
        by_rate = apportion(self.unpaid, [sum(share.values()) for share in named])
        if rest.total():
            named.append(self.takings.claim(amounts_of(self.paid_before), rest.total()))
            by_rate.append(rest)
        bodies = (body_of(self.sales, payments, entries, shop) for payments in named)
        return in_portions([*zip(bodies, by_rate, strict=True)])


def bill_of(tabs: Sequence[Tab], issued: Sequence[Body]) -> Bill:
    """Returns the bill for all that these tabs owe, given the receipts `issued` for them."""
    takings = Takings(tabs, issued)
    unpaid: Counter[int | None] = Counter()
    charges, payments = [], set[int]()
    for charge in reversed(takings.charges.values()):
        paid_by = {part.payment for part in takings.uncovered_parts(charge)}
        if charge.unpaid or paid_by & payments:
            unpaid[charge.entry.line.tax_rate] += charge.unpaid
            charges.append(charge)
            payments |= paid_by
    if unpaid.total() != sum(tab.due for tab in tabs):
        raise Refusal("Settle the reopened game first.")
    roots = {root for charge in charges for root in (charge.entry.id, *charge.reductions)}
    return Bill(
        takings,
        [entry for root, group in takings.uncovered.items() if root in roots for entry in group],
        [part for charge in reversed(charges) for part in takings.uncovered_parts(charge)],
        unpaid,
        any(charge.unpaid > takings.uncovered_yen(charge) for charge in charges),
    )


def likely_notes(bill: int) -> list[int]:
    """Returns the round sums above a bill that a customer is likely to hand over."""
    return sorted({(bill // note + 1) * note for note in (1000, 5000, 10000) if bill % note})

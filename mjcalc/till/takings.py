"""The money that new receipts may name: what the shop holds of each payment and has not named.

A receipt "names" the yen of each payment that it acknowledges. No yen may be named twice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from mjcalc.till.allocation import Charge, Part, take
from mjcalc.till.entries import Entry, owed
from mjcalc.till.receipts import Body, root_of
from mjcalc.till.tabs import Tab

Amounts = Iterable[tuple[int, int]]
"""Pairs of an entry's id and some of its yen."""


class Takings:
    """Some visits' entries, set against the receipts that customers hold for them."""

    def __init__(self, tabs: Sequence[Tab], issued: Sequence[Body]) -> None:
        self.tabs = tabs
        self.entries = {entry.id: entry for tab in tabs for entry in tab.entries}
        self.charges = {charge.entry.id: charge for tab in tabs for charge in tab.charges}
        self.covered = {entry for body in issued for entry in body.entries}
        self._corrected_to = {
            out.line.reverses: instead.id
            for tab in tabs
            for out, instead in pairwise(tab.entries)
            if _corrects_tender(out, instead)
        }
        self.named: Counter[int] = Counter()
        """The yen of each payment that receipts already name."""
        for body in issued:
            self.named.update(self.named_by(body))
        self._held = {payment: yen for tab in tabs for payment, yen in tab.held.items()}
        self.uncovered: dict[int, list[Entry]] = defaultdict(list)
        """The sales and reductions that are on no receipt, by the charge that they belong to."""
        for entry in self.entries.values():
            if entry.line.nature.on_receipt and entry.id not in self.covered:
                self.uncovered[root_of(entry)].append(entry)

    def named_by(self, body: Body) -> dict[int, int]:
        """Returns the yen that a receipt names by payment, following corrections of the tender."""
        named: Amounts | None = body.payments
        if named is None:  # before format 3, a receipt named each of its payments in full
            listed = (self.entries[id_] for id_ in body.entries if id_ in self.entries)
            named = [(entry.id, entry.line.yen) for entry in listed if entry.line.nature.tendered]
        return {self._as_corrected(payment): yen for payment, yen in named if yen > 0}

    def _as_corrected(self, payment: int) -> int:
        while payment in self._corrected_to:
            payment = self._corrected_to[payment]
        return payment

    def unnamed(self, payment: int) -> int:
        """Returns the yen of a payment that a new receipt may name; 0 for a moved credit."""
        if not self.entries[payment].line.nature.tendered:
            return 0
        return max(0, self._held.get(payment, 0) - self.named[payment])

    def claim(self, offered: Amounts, most: int) -> Counter[int]:
        """Marks up to `most` yen of these payments as named, in order, and returns those yen."""
        claimed: Counter[int] = Counter()
        for payment, yen in offered:
            if (share := min(yen, most, self.unnamed(payment))) > 0:
                claimed[payment] += share
                self.named[payment] += share
                most -= share
        return claimed

    def uncovered_yen(self, charge: Charge) -> int:
        """Returns the yen of a charge that are on no receipt; negative if reduced since one."""
        return min(charge.net, owed(self.uncovered.get(charge.entry.id, ())))

    def uncovered_parts(self, charge: Charge) -> list[Part]:
        """Returns the payments for the part of a charge that is on no receipt: its latest ones."""
        return take(charge.paid[::-1], self.uncovered_yen(charge) - charge.unpaid)[::-1]


def amounts_of(parts: Iterable[Part]) -> Amounts:
    return ((part.payment, part.yen) for part in parts)


def _corrects_tender(out: Entry, instead: Entry) -> bool:
    return (
        out.was_booked_with(instead)
        and out.line.nature.tendered
        and out.line.reverses is not None
        and instead.line.nature.tendered
        and instead.line.yen > 0
    )

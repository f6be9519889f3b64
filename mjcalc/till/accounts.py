"""What a person owes over all their visits, and the lines that pay, refund or write it off."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from mjcalc.refusal import Refusal
from mjcalc.shop.tenders import CASH
from mjcalc.till.allocation import Part, take
from mjcalc.till.entries import Entry, Line
from mjcalc.till.kinds import Kind
from mjcalc.till.reductions import reduction
from mjcalc.till.tabs import Tab


class _Netted(NamedTuple):
    lines: list[Line]
    debts: dict[int, int]
    credit: dict[int, list[Part]]


def _back(kind: Kind, visit: int, part: Part, reason: str = "") -> Line:
    return Line(
        kind, -part.yen, visit, part.game, label=part.tender, source=part.payment, reason=reason
    )


@dataclass(frozen=True)
class Account:
    tabs: Sequence[Tab]
    """The person's tabs, oldest first. Those with nothing due may be left out."""

    @property
    def due(self) -> int:
        """The yen that the person owes; negative when the house owes them."""
        return sum(tab.due for tab in self.tabs)

    @cached_property
    def _netted(self) -> _Netted:
        debts = {tab.visit: tab.due for tab in self.tabs if tab.due > 0}
        credit = {tab.visit: list(tab.credit) for tab in self.tabs if tab.due < 0}
        lines = []
        for visit, parts in credit.items():
            for owing in debts:
                for part in take(parts, debts[owing]):
                    debts[owing] -= part.yen
                    out = _back("carried", visit, part)
                    lines += [out, replace(out, yen=part.yen, visit=owing, game=None)]
        return _Netted(lines, debts, credit)

    def offset(self) -> list[Line]:
        """Returns the lines that move visits' credit to other visits' debts, keeping its tender."""
        return self._netted.lines

    def payment(self, tender: str, given: int | None) -> list[Line]:
        """Returns the lines that pay what is due, or part of it. The last line holds any change."""
        if self.due <= 0:
            raise Refusal("Nothing is due.")
        left = self.due if given is None else given
        if left > self.due and tender != CASH:
            raise Refusal("Only cash can get change.")
        paid = []
        for visit, debt in self._netted.debts.items():
            if share := min(left, debt):
                paid.append(Line("tender", share, visit, label=tender))
                left -= share
        return [*self.offset(), *paid[:-1], replace(paid[-1], change=left or None)]

    @property
    def refunds(self) -> dict[str, int]:
        """The yen that the house owes, for each tender by which it would be refunded."""
        by_tender: Counter[str] = Counter()
        for line in self._cleared("tender", ""):
            by_tender[line.label] -= line.yen
        return dict(by_tender)

    def refund(self, reason: str) -> list[Line]:
        if self.due >= 0:
            raise Refusal("There is nothing to refund.")
        return [*self.offset(), *self._cleared("tender", reason)]

    def write_off(self, reason: str) -> list[Line]:
        """Returns the lines that write off a debt or a credit. `offset` must be booked first."""
        if not self.due:
            raise Refusal("Nothing is due.")
        unpaid = [charge for tab in self.tabs for charge in tab.charges if charge.unpaid]
        if self.due > 0 and sum(charge.unpaid for charge in unpaid) != self.due:
            raise Refusal("Settle the reopened game first.")
        debts = [reduction("write_off", charge, charge.unpaid, reason) for charge in unpaid]
        return debts + self._cleared("forfeit", reason)

    def _cleared(self, kind: Kind, reason: str) -> list[Line]:
        by_payment: Counter[tuple[int, Part]] = Counter()
        for visit, parts in self._netted.credit.items():
            for part in parts:
                by_payment[visit, replace(part, yen=0)] += part.yen
        return [
            _back(kind, visit, replace(part, yen=yen), reason)
            for (visit, part), yen in by_payment.items()
        ]


def to_settle(change: int, due: int) -> int:
    """Returns the yen to collect after corrections moved a due by `change`; negative to refund."""
    if change > 0 and due > 0:
        return min(change, due)
    return due if change < 0 and due < 0 else 0


def corrected_payment(tab: Tab, entry: Entry, tender: str | None, reason: str) -> list[Line]:
    """Returns the lines that change a payment's tender, or with None take the payment back."""
    line = entry.line
    if not line.nature.tendered or line.yen <= 0 or not entry.stands:
        raise Refusal("This is not a payment that stands.")
    if tab.held_of(entry.id) != line.yen:
        raise Refusal("Some of this payment has been refunded, or counted on another visit.")
    if tender == line.label:
        raise Refusal("That is how it was booked.")
    instead = [] if tender is None else [replace(line, label=tender, change=None, reason=reason)]
    return [entry.reversal(reason), *instead]

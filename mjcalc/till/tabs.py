"""A tab: the entries of one visit, which make up its part of a person's account."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from mjcalc.till.allocation import Allocation, Charge, Part
from mjcalc.till.entries import Entry, owed


@dataclass(frozen=True)
class Tab:
    visit: int
    entries: Sequence[Entry]
    link: Callable[[Sequence[Entry]], Sequence[Entry]] = list
    """A function that ties each reduction to a charge, where the stored one names none."""

    @cached_property
    def due(self) -> int:
        """The yen owed for this visit; negative when the house owes them."""
        return owed(self.entries)

    @cached_property
    def allocation(self) -> Allocation:
        return Allocation(self.link(self.entries))

    @property
    def charges(self) -> list[Charge]:
        """The charges that have not been taken back, oldest first."""
        return [charge for charge in self.allocation.charges.values() if not charge.entry.reversed]

    @property
    def credit(self) -> list[Part]:
        return self.allocation.credit

    def entry(self, entry: int) -> Entry:
        return next(each for each in self.entries if each.id == entry)

    @cached_property
    def held(self) -> Counter[int]:
        """The yen of each payment that were neither refunded nor moved to another visit."""
        found: Counter[int] = Counter()
        paid = (part for charge in self.allocation.charges.values() for part in charge.paid)
        for part in (*self.credit, *paid):
            found[part.payment] += part.yen
        return found

    def held_of(self, payment: int) -> int:
        return self.held[payment]

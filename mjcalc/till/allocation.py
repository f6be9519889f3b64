"""Allocation: which reductions and payments belong to which charges of one visit.

The allocation is never stored. It is worked out by going through the visit's entries in order. A
reduction names its charge. A payment that names a game pays that game's charges, and the rest of it
waits as an advance. Any other payment pays the oldest unpaid charges.

Money becomes credit when its charge is reduced or taken back, or when no charge takes it. Credit
pays other unpaid charges, and what is then left is owed to the customer.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count

from mjcalc.till.entries import Entry


@dataclass(frozen=True)
class Part:
    """A part of one payment: some or all of its yen."""

    payment: int
    tender: str
    game: int | None
    yen: int


@dataclass
class Charge:
    entry: Entry
    reductions: dict[int, int] = field(default_factory=dict)
    """The yen taken off the charge, by the id of each reducing entry."""
    paid: list[Part] = field(default_factory=list)

    @property
    def net(self) -> int:
        return self.entry.line.yen - sum(self.reductions.values())

    @property
    def unpaid(self) -> int:
        return self.net - sum(part.yen for part in self.paid)


def take(parts: list[Part], yen: int, wanted: Callable[[Part], bool] = bool) -> list[Part]:
    """Removes up to `yen` from the wanted parts, in order, and returns the parts removed."""
    taken, left = [], []
    for part in parts:
        share = min(part.yen, max(0, yen)) if wanted(part) else 0
        yen -= share
        if share:
            taken.append(replace(part, yen=share))
        if share < part.yen:
            left.append(replace(part, yen=part.yen - share))
    parts[:] = left
    return taken


class Allocation:
    """One visit's charges, each with its reductions and the payments that cover it.

    `credit` is the money that belongs to no charge. `stray` lists the entries that do not fit those
    before them, which `verify` reports.
    """

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.charges: dict[int, Charge] = {}
        self.credit: list[Part] = []
        self.stray: list[int] = []
        self.freed: dict[int, set[int]] = defaultdict(set)
        """The payments that each charge released when it was reduced or taken back."""
        self._owing: list[tuple[int, int]] = []
        """A heap of the charges that may be unpaid, as (place in the order, id)."""
        self._place: dict[int, int] = defaultdict(count().__next__)
        self._by_game: dict[int | None, list[int]] = defaultdict(list)
        self._advances: list[Part] = []
        self._frees: dict[int, int] = {}
        """For each advance that no charge will take, the row after which it becomes credit."""
        self._last_charge = {
            entry.line.game: entry.id
            for entry in entries
            if entry.line.nature.role == "charge" and entry.line.yen > 0
        }
        book = {"charge": self._charge, "reduction": self._reduce, "payment": self._pay}
        for entry in entries:
            self._free_advances(entry.id)
            if (role := entry.line.nature.role) and not book[role](entry):
                self.stray.append(entry.id)
        self.credit += self._advances
        self._spend_credit()

    def _may_be_unpaid(self, charge: Charge) -> None:
        heappush(self._owing, (self._place[charge.entry.id], charge.entry.id))

    def _spend_credit(self) -> None:
        """Spends the credit on the oldest unpaid charges. The heap avoids scanning paid ones."""
        while self.credit and self._owing:
            if charge := self.charges.get(self._owing[0][1]):
                charge.paid += take(self.credit, charge.unpaid)
            if not charge or charge.unpaid <= 0:
                heappop(self._owing)

    def _free(self, charge: Charge, parts: list[Part]) -> None:
        self.credit += parts
        self.freed[charge.entry.id].update(part.payment for part in parts)

    def _free_advances(self, now: int) -> None:
        for payment in [payment for payment, row in self._frees.items() if row < now]:
            del self._frees[payment]
            self.credit += [part for part in self._advances if part.payment == payment]
            self._advances = [part for part in self._advances if part.payment != payment]

    def _charge(self, entry: Entry) -> bool:
        line = entry.line
        if line.reverses is None:
            self.charges[entry.id] = charge = Charge(entry)
            charge.paid = take(self._advances, line.yen, lambda part: part.game == line.game)
            self._by_game[line.game].append(entry.id)
            self._may_be_unpaid(charge)
            return line.yen >= 0
        if (gone := self.charges.pop(line.reverses, None)) is None:
            return False
        self._free(gone, gone.paid)
        return not any(gone.reductions.values())

    def _reduce(self, entry: Entry) -> bool:
        line = entry.line
        if line.charge is None:  # takes back a discount that outlived its pooled charges
            return line.yen > 0 and self._withdraw(entry)
        if (charge := self.charges.get(line.charge)) is None:
            return False
        reduction = entry.id if line.yen < 0 else line.reverses or line.source or 0
        charge.reductions[reduction] = charge.reductions.get(reduction, 0) - line.yen
        last_first = charge.paid[::-1]
        self._free(charge, take(last_first, -charge.unpaid))
        charge.paid = last_first[::-1]
        self._may_be_unpaid(charge)
        return charge.net >= 0 and charge.reductions[reduction] >= 0

    def _pay(self, entry: Entry) -> bool:
        line = entry.line
        if line.yen < 0:
            return self._withdraw(entry)
        parts = [Part(entry.id, line.label, line.game, line.yen)]
        if line.game is None:
            self.credit += parts
            self._spend_credit()
            return True
        for charge in filter(None, map(self.charges.get, self._by_game[line.game])):
            charge.paid += take(parts, charge.unpaid)
        self._advances += parts
        if entry.held_until is not None and self._last_charge.get(line.game, 0) < entry.id:
            self._frees[entry.id] = entry.held_until
        return True

    def _withdraw(self, entry: Entry) -> bool:
        line = entry.line
        payment, left = line.reverses or line.source, abs(line.yen)

        def wanted(part: Part) -> bool:
            if payment:
                return part.payment == payment
            return (part.tender, part.game) == (line.label, line.game)

        for parts in (self.credit, self._advances):
            left -= sum(part.yen for part in take(parts, left, wanted))
        for charge in reversed(self.charges.values()):
            if not left:
                break
            if any(map(wanted, charge.paid)):
                left -= sum(part.yen for part in take(charge.paid, left, wanted))
                self._may_be_unpaid(charge)
        return left == 0

"""Which reduction and which payment belongs to which charge, from one visit's entries in order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from mjcalc.till.entries import Entry


@dataclass(frozen=True)
class Part:
    """So much of one payment."""

    payment: int
    tender: str
    game: int | None
    yen: int


@dataclass
class Charge:
    entry: Entry
    reductions: dict[int, int] = field(default_factory=dict)
    """The yen that each reducing entry takes off."""
    paid: list[Part] = field(default_factory=list)

    @property
    def net(self) -> int:
        return self.entry.line.yen - sum(self.reductions.values())

    @property
    def unpaid(self) -> int:
        return self.net - sum(part.yen for part in self.paid)


def take(parts: list[Part], yen: int, wanted: Callable[[Part], bool] = bool) -> list[Part]:
    """Removes up to `yen` from the wanted parts, first ones first, and returns what it took."""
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
    """`credit` is what was paid and belongs to no charge. `stray` lists entries that fit none."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.charges: dict[int, Charge] = {}
        self.credit: list[Part] = []
        self.stray: list[int] = []
        self._advances: list[Part] = []
        self._frees: dict[int, int] = {}
        """By advance that no charge will take, the row from which it is a credit."""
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
        self._count(self.credit, self.charges.values())

    @staticmethod
    def _count(
        parts: list[Part], charges: Iterable[Charge], wanted: Callable[[Part], bool] = bool
    ) -> None:
        for charge in charges:
            charge.paid += take(parts, charge.unpaid, wanted)

    def _free_advances(self, now: int) -> None:
        for payment in [payment for payment, row in self._frees.items() if row < now]:
            del self._frees[payment]
            self.credit += [part for part in self._advances if part.payment == payment]
            self._advances = [part for part in self._advances if part.payment != payment]

    def _charge(self, entry: Entry) -> bool:
        line = entry.line
        if line.reverses is None:
            self.charges[entry.id] = charge = Charge(entry)
            self._count(self._advances, [charge], lambda part: part.game == line.game)
            return line.yen >= 0
        gone = self.charges.pop(line.reverses, None)
        self.credit += gone.paid if gone else []
        return gone is not None and not any(gone.reductions.values())

    def _reduce(self, entry: Entry) -> bool:
        line = entry.line
        if line.charge is None:  # takes back a discount that format 1 left without its charge
            return line.yen > 0 and self._withdraw(entry)
        if (charge := self.charges.get(line.charge)) is None:
            return False
        reduction = entry.id if line.yen < 0 else line.reverses or line.source or 0
        charge.reductions[reduction] = charge.reductions.get(reduction, 0) - line.yen
        last_first = charge.paid[::-1]
        self.credit += take(last_first, -charge.unpaid)
        charge.paid = last_first[::-1]
        return charge.net >= 0 and charge.reductions[reduction] >= 0

    def _pay(self, entry: Entry) -> bool:
        line = entry.line
        if line.yen < 0:
            return self._withdraw(entry)
        parts = [Part(entry.id, line.label, line.game, line.yen)]
        if line.game is None:
            self.credit += parts
            self._count(self.credit, self.charges.values())
            return True
        own = [charge for charge in self.charges.values() if charge.entry.line.game == line.game]
        self._count(parts, own)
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

        paid = (charge.paid for charge in reversed(self.charges.values()))
        for parts in (self.credit, self._advances, *paid):
            left -= sum(part.yen for part in take(parts, left, wanted))
        return left == 0

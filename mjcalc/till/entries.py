"""Rows of money: a `Line` is yet to be booked, and an `Entry` is a booked one.

Only yen and tickets are recorded here, never game results or chips.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mjcalc.shop.calendar import Stamp
from mjcalc.shop.tenders import CASH
from mjcalc.till.kinds import KINDS, Kind, Nature


@dataclass(frozen=True)
class Line:
    """An amount of money to book. Reductions, refunds and payouts are negative."""

    kind: Kind
    yen: int
    visit: int | None = None
    game: int | None = None
    tax_rate: int | None = None
    label: str = ""
    quantity: int = 1
    tickets: int = 0
    table_name: str = ""
    reverses: int | None = None
    reason: str = ""
    charge: int | None = None
    """The id of the charge that this line reduces. Taking that charge back takes this back too."""
    source: int | None = None
    """The id of the book that a ticket came from, or of the entry whose money this line returns."""
    change: int | None = None
    moves: int | None = None
    """The id of the entry that this line moves off or onto a day. A move changes no account."""
    payer: int | None = None
    """The visit of whoever paid, on a payment made for someone else's account."""
    reduced: bool = False
    """Whether `tax_rate` was the reduced rate when the line was booked."""

    @property
    def nature(self) -> Nature:
        return KINDS[self.kind]

    @property
    def is_cash(self) -> bool:
        return self.nature.drawer == "moves" or (self.nature.tendered and self.label == CASH)

    @property
    def owed(self) -> int:
        return KINDS[self.kind].owed * self.yen


@dataclass(frozen=True)
class Entry:
    id: int
    line: Line
    stamp: Stamp
    reversed: bool = False
    held_until: int | None = 0
    """The row that ended an advance payment's game or seat, or None while both last."""
    is_pooled: bool = False
    """Whether a charge's reductions are known only for its visit as a whole."""

    @property
    def action(self) -> int | None:
        """The id of the action that booked the entry, or None if none is on record."""
        return self.stamp.action

    @property
    def stands(self) -> bool:
        return not self.reversed and self.line.reverses is None

    def was_booked_with(self, other: "Entry") -> bool:
        return self.id == other.id or (self.action is not None and self.action == other.action)

    def reversal(self, reason: str) -> Line:
        line = self.line
        return replace(
            line,
            yen=-line.yen,
            quantity=-line.quantity,
            tickets=-line.tickets,
            reverses=self.id,
            reason=reason,
            change=None,
        )


def owed(entries: Iterable[Entry]) -> int:
    return sum(entry.line.owed for entry in entries)


def day_move(entry: Entry, reason: str) -> tuple[Line, Line]:
    """Returns two lines: one takes an entry off a wrong day, and one puts it on the right day."""
    moved = replace(entry.line, tickets=0, reverses=None, reason=reason, moves=entry.id)
    return replace(moved, yen=-moved.yen, quantity=-moved.quantity), moved

"""A line of the journal, before and after it is booked. Results and chips never come here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mjcalc.shop.calendar import Stamp
from mjcalc.shop.tenders import CASH
from mjcalc.till.kinds import KINDS, Kind, Nature


@dataclass(frozen=True)
class Line:
    """Reductions, refunds and cash paid out are negative."""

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
    """The charge that it reduces, and goes with."""
    source: int | None = None
    """The book that a ticket came from, or the entry that money goes back by."""
    change: int | None = None
    moves: int | None = None
    """The entry that it takes off a wrong day, or puts on the right one. It touches no account."""
    payer: int | None = None
    """On a payment that somebody made for another's account, the visit of the one who paid."""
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
    """For a fee taken in advance, the row that ended its game or seat; None while it has both."""

    @property
    def action(self) -> int | None:
        """What format 1 booked has none."""
        return self.stamp.action

    @property
    def stands(self) -> bool:
        return not self.reversed and self.line.reverses is None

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
    """The line for the wrong day, and the line for the right one."""
    moved = replace(entry.line, tickets=0, reverses=None, reason=reason, moves=entry.id)
    return replace(moved, yen=-moved.yen, quantity=-moved.quantity), moved

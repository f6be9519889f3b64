"""Books of tickets. A book is a prepayment, and each ticket is a sale when it is used."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mjcalc.till.entries import Entry, Line
from mjcalc.till.reductions import FREE, PREPAID


@dataclass(frozen=True)
class TicketBook:
    entry: int | None
    """None stands for all of format 1's tickets, which were sales when they were bought."""
    left: int
    size: int = 0
    price: int = 0
    redeemed: int = 0
    redeemed_yen: int = 0
    holder: int | None = None
    """Tells two people's tickets of format 1 apart."""

    @property
    def next_share(self) -> int:
        """Rounded down, with the odd yen on the last."""
        is_last = self.redeemed == self.size - 1
        return self.price - self.redeemed_yen if is_last else self.price // self.size


@dataclass(frozen=True)
class Ticket:
    """What clears one game fee: from a book, or with None a free game."""

    book: TicketBook | None
    held: bool = False
    """It left its book when the game started."""

    def lines(self, fee: Line, charge: int) -> list[Line]:
        cleared = replace(fee, kind="ticket", yen=-fee.yen, label=FREE, charge=charge)
        if self.book is None:
            return [cleared]
        used = replace(cleared, label=PREPAID, source=self.book.entry)
        lines = [replace(used, tickets=0 if self.held else -1)]
        if self.book.entry:
            lines.append(replace(used, kind="redeemed", yen=self.book.next_share, label=""))
        return lines


def next_book(books: Iterable[TicketBook]) -> TicketBook | None:
    """The books come oldest first."""
    return next((book for book in books if book.left > 0), None)


def is_unused(sale: Entry, books: Iterable[TicketBook]) -> bool:
    """Whether all the tickets of this sale could be handed back."""
    own = sale.id if sale.line.kind == "book" else None
    return any(book.entry == own and book.left >= sale.line.tickets for book in books)

"""Books of tickets. A book is a prepayment, and each ticket is a sale when it is used."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mjcalc.till.entries import Entry, Line
from mjcalc.till.reductions import FREE, PREPAID


@dataclass(frozen=True)
class TicketBook:
    entry: int | None
    """The id of the book's sale. None pools the tickets that are no sale when used: those of format
    1, and those brought in from before mjcalc."""
    left: int
    size: int = 0
    price: int = 0
    redeemed: int = 0
    redeemed_yen: int = 0
    holder: int | None = None
    """The person who holds the pooled tickets, so that two people's pools compare unequal."""

    @property
    def next_share(self) -> int:
        """The next ticket's share of the price, rounded down. The last ticket takes the odd yen."""
        is_last = self.redeemed == self.size - 1
        return self.price - self.redeemed_yen if is_last else self.price // self.size


@dataclass(frozen=True)
class Ticket:
    """A ticket that clears one game fee: one from `book`, or a free game if that is None."""

    book: TicketBook | None
    held: bool = False
    """Whether the ticket already left its book when the game started."""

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
    """Returns the first book with tickets left. Callers list the books oldest first."""
    return next((book for book in books if book.left > 0), None)


def is_unused(sale: Entry, books: Iterable[TicketBook]) -> bool:
    """Whether all the tickets of this sale could be handed back."""
    own = sale.id if sale.line.kind == "book" else None
    return any(book.entry == own and book.left >= sale.line.tickets for book in books)

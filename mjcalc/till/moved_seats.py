"""Moving a seat's money from a wrongly named player to the one who really played."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mjcalc.till.entries import Entry, Line
from mjcalc.till.fees import Seat
from mjcalc.till.reductions import PREPAID
from mjcalc.till.tabs import Tab
from mjcalc.till.tickets import Ticket, TicketBook, next_book


def moved_payments(tab: Tab, game: int, to_visit: int, reason: str) -> list[Line]:
    """Returns pairs of lines that move a game's unrefunded payments to another visit."""
    lines = []
    for entry in tab.entries:
        line = entry.line
        is_for_game = line.nature.tendered and line.game == game and line.yen > 0
        if is_for_game and (held := tab.held_of(entry.id)):
            out = entry.reversal(reason)
            if held < line.yen:
                out = replace(out, yen=-held, reverses=None, source=entry.id)
            lines += [out, replace(line, yen=held, visit=to_visit, reason=reason)]
    return lines


def ticket_instead(
    booked: Iterable[Entry], seat: Seat, moved: Sequence[Line], books: Iterable[TicketBook]
) -> Ticket | None:
    """Returns the real player's ticket, if they have one and no money paid the game fee."""
    by_ticket = any(
        entry.stands and (entry.line.label, entry.line.visit) == (PREPAID, seat.payer)
        for entry in booked
    )
    book = next_book(books) if by_ticket or seat.perk or not moved else None
    return Ticket(book) if book else None

"""A game's fees: what it should charge, and the gap between that and what it has charged.

A correction books only the gap. A gap holds no payment, so a correction moves no money.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from mjcalc.rules.sections.fees import FeeRules
from mjcalc.shop.settings import Shop
from mjcalc.shop.tenders import CASH, Way
from mjcalc.till.entries import Entry, Line
from mjcalc.till.kinds import SEAT_FEES, STAFF_SEATS, Kind
from mjcalc.till.perks import Perk
from mjcalc.till.reductions import FREE, take_back_charge
from mjcalc.till.tabs import Tab
from mjcalc.till.tickets import Ticket, TicketBook, next_book

BooksOf = Callable[[int], Sequence[TicketBook]]
"""A function from a visit to its person's books of tickets, oldest first."""


@dataclass(frozen=True)
class Seat:
    chair: int
    visit: int
    payer: int
    by_staff: bool
    fee: int
    top_fee: int
    price_class: str = ""
    perk: Perk | None = None
    """What clears the game fee. It is decided when the seat is taken, like the fee itself."""

    @property
    def fee_to_pay(self) -> int:
        return 0 if self.by_staff or self.perk else self.fee


def priced_seat(
    chair: int, visit: int, by_staff: bool, price_class: str, fees: FeeRules, shop: Shop
) -> Seat:
    less = {price.name: price.less for price in shop.price_classes}
    fee = max(0, (fees.game_fee or 0) - less.get(price_class, 0))
    known = price_class if price_class in less else ""
    return Seat(chair, visit, visit, by_staff, fee, fees.top_fee or 0, known)


def prices(seats: Sequence[Seat], top: int | None) -> list[tuple[Kind, int, int]]:
    """Returns each fee as (kind, yen, visit). A seat is charged once, to whoever pays for it."""
    return [
        (kind, yen, seat.payer)
        for number, seat in enumerate(seats)
        for kind, yen in zip(
            STAFF_SEATS if seat.by_staff else SEAT_FEES,
            (seat.fee, seat.top_fee if number == top else 0),
            strict=True,
        )
        if yen
    ]


def charges(
    seats: Sequence[Seat], top: int | None, game: int, tax_rate: int, table: str
) -> list[Line]:
    return [Line(*price, game, tax_rate, table_name=table) for price in prices(seats, top)]


def in_advance(
    seat: Seat, books: Iterable[TicketBook], game: int, table: str, way: Way = CASH
) -> Line | None:
    """Returns the line that collects a seat's fee at the start: a ticket, or else by `way`."""
    if not seat.fee_to_pay:
        return None
    taken = Line("tender", seat.fee, seat.payer, game, label=way or "", table_name=table)
    if book := next_book(books):
        return replace(taken, kind="ticket_held", yen=0, label="", tickets=-1, source=book.entry)
    return taken if way else None


def tickets_back(booked: Iterable[Entry], visit: int) -> list[Line]:
    """Returns the lines that give a held ticket back to someone who no longer pays for a seat."""
    return [entry.reversal("") for entry in _held(booked) if entry.line.visit == visit]


@dataclass(frozen=True)
class Gap:
    taken_back: list[Line]
    added: list[Line]
    cleared_by: dict[int | None, Perk | Ticket]
    """What clears each added game fee, by visit."""
    unpaid: dict[int, int]
    """The yen to collect at the table, by visit. It is empty unless this is the first charging."""


def gap(
    wanted: Sequence[Line],
    booked: Sequence[Entry],
    tab_of: Callable[[int], Tab],
    books_of: BooksOf,
    perks: Mapping[int | None, Perk],
    reason: str = "",
    due_again: Mapping[int | None, str] = MappingProxyType({}),
) -> Gap:
    """Returns what to take back and add so that a game's `booked` entries charge `wanted`.

    `due_again` gives, by visit, the label of a ticket that comes back if the fee does.
    """
    added, taken_back = list(wanted), []
    for entry in booked:
        line = entry.line
        if not (entry.stands and line.nature.seat):
            continue
        if same := next((each for each in added if _same(each, line)), None):
            added.remove(same)
        elif line.nature.role:
            taken_back += take_back_charge(tab_of(line.visit or 0), entry, reason)
        else:
            taken_back.append(entry.reversal(reason))
    charged = {line.visit for line in wanted if line.kind == "fee"}
    returned = {line.reverses for line in taken_back}
    taken_back += [
        entry.reversal(reason)
        for entry in _held(booked)
        if entry.line.visit not in charged and entry.id not in returned
    ]
    fees = [line for line in added if line.kind == "fee"]
    cleared_by: dict[int | None, Perk | Ticket] = {
        **_tickets([fee for fee in fees if fee.visit not in perks], booked, books_of, due_again),
        **{fee.visit: perks[fee.visit] for fee in fees if fee.visit in perks},
    }
    is_first = not any(entry.line.nature.seat for entry in booked)
    return Gap(
        taken_back,
        [replace(line, reason=reason) for line in added] if reason else added,
        cleared_by,
        _unpaid(added, booked, cleared_by) if is_first else {},
    )


def _same(one: Line, other: Line) -> bool:
    return (one.kind, one.visit, one.yen) == (other.kind, other.visit, other.yen)


def _held(booked: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in booked if entry.stands and entry.line.kind == "ticket_held"]


def _tickets(
    fees: Sequence[Line],
    booked: Sequence[Entry],
    books_of: BooksOf,
    due_again: Mapping[int | None, str],
) -> dict[int | None, Ticket]:
    """Returns the ticket that clears each visit's new game fee.

    A book pays only one seat of a game, though after a merge two seats can hold the same books.
    """
    tickets: dict[int | None, Ticket] = {}
    for line in fees:
        ticket = _ticket(line, booked, books_of, due_again.get(line.visit))
        if ticket and not _is_spent(ticket, [*tickets.values()].count(ticket)):
            tickets[line.visit] = ticket
    return tickets


def _is_spent(ticket: Ticket, seats_paid: int) -> bool:
    if book := ticket.book:
        return seats_paid >= 1 if book.entry else not ticket.held and seats_paid >= book.left
    return False


def _ticket(
    fee: Line, booked: Sequence[Entry], books_of: BooksOf, due_again: str | None
) -> Ticket | None:
    own = [entry for entry in booked if entry.line.visit == fee.visit]
    if held := _held(own):
        book = held[0].line.source
        found = (each for each in books_of(fee.visit or 0) if each.entry == book)
        return Ticket(next(found), held=True)
    if any(entry.line.kind == "fee" for entry in own):
        if due_again is None:
            return None
        if due_again == FREE:
            return Ticket(None)
    elif sum(entry.line.owed for entry in own):  # paid in advance
        return None
    oldest = next_book(books_of(fee.visit or 0))
    return Ticket(oldest) if oldest else None


def _unpaid(
    added: Sequence[Line], booked: Sequence[Entry], cleared: Container[int | None]
) -> dict[int, int]:
    due: Counter[int] = Counter()
    for line in (*added, *(entry.line for entry in booked)):
        if not (line.kind == "fee" and line.visit in cleared):
            due[line.visit or 0] += line.owed
    return dict(+due)

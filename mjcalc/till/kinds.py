"""Each kind of entry, declared once. Sums, receipts and reports all read this table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from mjcalc.i18n import N_

Kind = Literal[
    "fee",
    "top_fee",
    "table_time",
    "item",
    "discount",
    "pass",
    "offer",
    "ticket",
    "redeemed",
    "book",
    "ticket_held",
    "tickets_brought",
    "write_off",
    "tender",
    "carried",
    "forfeit",
    "staff_fee",
    "staff_top_fee",
    "float",
    "cash_move",
    "drawer_opened",
]
Role = Literal["charge", "reduction", "payment"]


@dataclass(frozen=True)
class Nature:
    label: str
    role: Role | None = None
    """What the entry does to an account, if anything."""
    sale: bool = False
    """Whether the entry is a sale, and so carries tax at its line's rate."""
    tendered: bool = False
    """Whether money changed hands, by the tender that the line's label names."""
    drawer: Literal["sets", "moves", "opens"] | None = None
    seat: Literal["customer", "staff"] | None = None
    """Whose seat at a game the entry is the price of, if it is a seat's fee."""
    listed: bool = True
    reported: bool = False
    """Whether reports show the kind's sum although it is neither a sale nor a tender."""

    @property
    def owed(self) -> int:
        """The sign (1, 0 or -1) with which the entry's yen count towards what is due."""
        return -1 if self.role == "payment" else int(self.role is not None)

    @property
    def on_receipt(self) -> bool:
        return self.sale or self.owed > 0


KINDS: dict[Kind, Nature] = {
    "fee": Nature(N_("Game fee"), "charge", sale=True, seat="customer"),
    "top_fee": Nature(N_("Top chip"), "charge", sale=True, seat="customer"),
    "table_time": Nature(N_("Table time"), "charge", sale=True),
    "item": Nature(N_("Items"), "charge", sale=True),
    "discount": Nature(N_("Discounts"), "reduction", sale=True),
    "pass": Nature(N_("Covered by passes"), "reduction", sale=True),
    "offer": Nature(N_("Free by offers"), "reduction", sale=True),
    "ticket": Nature(N_("Tickets used"), "reduction", sale=True),
    "redeemed": Nature(N_("Sales by ticket"), sale=True),
    "book": Nature(N_("Ticket books, prepaid"), "charge", reported=True),
    "ticket_held": Nature(N_("Ticket taken at the start"), listed=False),
    "tickets_brought": Nature(N_("Tickets brought in")),
    "write_off": Nature(N_("Debt written off"), "reduction", reported=True),
    "tender": Nature(N_("Payment"), "payment", tendered=True),
    "carried": Nature(N_("Credit moved between visits"), "payment"),
    "forfeit": Nature(N_("Credit written off"), "payment", reported=True),
    "staff_fee": Nature(N_("Staff seats"), seat="staff"),
    "staff_top_fee": Nature(N_("Staff top chips"), seat="staff"),
    "float": Nature(N_("Opening float"), drawer="sets"),
    "cash_move": Nature(N_("Cash in or out"), drawer="moves"),
    "drawer_opened": Nature(N_("Drawer opened by hand"), drawer="opens"),
}


def kinds_where(test: Callable[[Nature], object]) -> tuple[Kind, ...]:
    return tuple(kind for kind, nature in KINDS.items() if test(nature))


SALES = kinds_where(lambda nature: nature.sale)
REDUCTIONS = kinds_where(lambda nature: nature.role == "reduction")
PERKS: tuple[Kind, ...] = ("pass", "offer")
TENDERED = kinds_where(lambda nature: nature.tendered)
SEAT_FEES = kinds_where(lambda nature: nature.seat == "customer")
STAFF_SEATS = kinds_where(lambda nature: nature.seat == "staff")
OUTSIDE_SALES = kinds_where(lambda nature: nature.reported)

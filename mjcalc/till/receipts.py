"""The contents of a receipt or a refund slip, in the form in which they are stored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from mjcalc.shop.calendar import JAPAN
from mjcalc.shop.settings import Shop
from mjcalc.shop.tenders import CASH
from mjcalc.till.entries import Entry
from mjcalc.till.kinds import Kind
from mjcalc.till.tax import tax_within
from mjcalc.validation import Model, Name

REVENUE_STAMP_FROM = 50_000
ByRate = Mapping[int | None, int]


class Sold(Model):
    kind: Kind
    label: str
    quantity: int
    yen: int
    tax_rate: int | None
    """The tax rate, or None for a book of tickets, which is taxed as it is used."""
    reduced: bool


class Portion(Model):
    """One payer's share of a bill. The bill's receipts have consecutive numbers."""

    part: int
    parts: int
    by_rate: tuple[tuple[int | None, int], ...]
    prepaid: int = 0


class Formal(Model):
    """The details that make a receipt a formal one (領収書)."""

    addressee: Name = ""
    purpose: Name = ""
    replaces: int | None = None
    """The number of the receipt that was handed back in exchange."""


class Body(Model):
    shop: str
    address: str
    registration: str
    days: tuple[date, ...]
    """The dates of the sales. A refund slip gives those of the original sales."""
    sold: tuple[Sold, ...]
    tenders: dict[str, int]
    change: int
    entries: tuple[int, ...]
    payments: tuple[tuple[int, int], ...] | None = None
    """The entries behind `tenders`, as (id, yen on this receipt); None before ledger format 3."""
    portion: Portion | None = None
    formal: Formal | None = None

    @property
    def amounts(self) -> Counter[int | None]:
        """The receipt's yen by tax rate, with books of tickets under None."""
        found: Counter[int | None] = Counter()
        whole = ((line.tax_rate, line.yen) for line in self.sold)
        for rate, yen in self.portion.by_rate if self.portion else whole:
            found[rate] += yen
        return found

    @property
    def total(self) -> int:
        return self.amounts.total()

    @property
    def is_refund(self) -> bool:
        return self.total < 0

    @property
    def by_rate(self) -> dict[int, int]:
        taxed = ((rate, yen) for rate, yen in self.amounts.items() if rate is not None)
        return dict(sorted(taxed, reverse=True))

    @property
    def prepaid(self) -> int:
        """The yen of the total that prepaid tickets paid."""
        if self.portion:
            return self.portion.prepaid
        return sum(line.yen for line in self.sold if line.kind == "redeemed")

    @property
    def on_account(self) -> int:
        """The yen of the total that a credit paid; negative if the payment leaves a credit."""
        return self.total - self.prepaid - sum(self.tenders.values())

    @property
    def needs_revenue_stamp(self) -> bool:
        """Whether the cash received reaches the amount that needs a revenue stamp (収入印紙).

        Tax comes off first only for a shop that is known to be taxable, and only where the tax that
        is printed is that of the cash alone.
        """
        cash = self.tenders.get(CASH, 0)
        if self.registration and cash == self.total:
            cash -= sum(tax_within(yen, rate) for rate, yen in self.by_rate.items())
        return cash >= REVENUE_STAMP_FROM


def root_of(entry: Entry) -> int:
    return entry.line.charge or entry.line.reverses or entry.id


def body_of(
    sales: Sequence[Entry], named: Mapping[int, int], entries: Mapping[int, Entry], shop: Shop
) -> Body:
    """Builds a receipt for these sales. `named` gives its yen of each payment or refund."""
    by_tender: Counter[str] = Counter()
    change = 0
    for payment, yen in named.items():
        line = entries[payment].line
        by_tender[line.label] += yen
        if yen == line.yen:  # with only part of a payment, its change would misstate the cash given
            change += line.change or 0
    dated = (entries.get(root_of(entry), entry) for entry in sales)
    return Body(
        shop=shop.name,
        address=shop.address,
        registration=shop.registration,
        days=tuple(sorted({entry.stamp.at.astimezone(JAPAN).date() for entry in dated})),
        sold=sold_lines(sales),
        tenders=by_tender,
        change=change,
        entries=tuple(sorted({*(entry.id for entry in sales), *named})),
        payments=tuple(sorted(named.items())),
    )


def in_portions(parts: Sequence[tuple[Body, ByRate]]) -> list[Body]:
    """Returns a bill's receipts, each marked with its own portion if there are several."""
    if len(parts) == 1:
        return [parts[0][0]]
    marked, by_tickets = [], parts[0][0].prepaid
    for number, (body, by_rate) in enumerate(parts, 1):
        amounts = tuple((rate, yen) for rate, yen in by_rate.items() if yen)
        prepaid = max(0, min(by_tickets, sum(by_rate.values()) - sum(body.tenders.values())))
        by_tickets -= prepaid
        portion = Portion(part=number, parts=len(parts), by_rate=amounts, prepaid=prepaid)
        marked.append(body.changed(portion=portion))
    return marked


def sold_lines(sales: Sequence[Entry]) -> tuple[Sold, ...]:
    """Groups sales into a receipt's lines. Entries that cancel each other drop out."""
    quantities: Counter[tuple[Kind, str, int, int | None, bool]] = Counter()
    for line in (entry.line for entry in sales):
        price = line.yen // line.quantity
        quantities[line.kind, line.label, price, line.tax_rate, line.reduced] += line.quantity
    return tuple(
        Sold(
            kind=kind,
            label=label,
            quantity=quantity,
            yen=price * quantity,
            tax_rate=rate,
            reduced=reduced,
        )
        for (kind, label, price, rate, reduced), quantity in quantities.items()
        if quantity
    )

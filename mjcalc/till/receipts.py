"""What goes on a receipt, and what on a refund slip."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from mjcalc.till.days import JAPAN
from mjcalc.till.entries import Entry
from mjcalc.till.kinds import CASH, IMPORTED, Kind
from mjcalc.till.shop import Shop
from mjcalc.till.tax import tax_within
from mjcalc.validation import Model, Name

REVENUE_STAMP_FROM = 50_000


class Sold(Model):
    kind: Kind
    label: str
    quantity: int
    yen: int
    tax_rate: int | None
    """None for a book of tickets, which is taxed as it is used."""
    reduced: bool


class Portion(Model):
    """One payer's share of a bill. The bill's receipts have consecutive numbers."""

    part: int
    parts: int
    by_rate: tuple[tuple[int | None, int], ...]


class Formal(Model):
    """What makes it a 領収書."""

    addressee: Name = ""
    purpose: Name = ""
    replaces: int | None = None
    """The number of the receipt that is handed back for it."""


class Body(Model):
    shop: str
    address: str
    registration: str
    days: tuple[date, ...]
    """The dates of the sales, which on a refund slip are the earlier ones."""
    sold: tuple[Sold, ...]
    tenders: dict[str, int]
    change: int
    entries: tuple[int, ...]
    portion: Portion | None = None
    formal: Formal | None = None

    @property
    def amounts(self) -> Counter[int | None]:
        """By tax rate, with None for books of tickets."""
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
        """The part that tickets paid."""
        return sum(line.yen for line in self.sold if line.kind == "redeemed")

    @property
    def on_account(self) -> int:
        """The part that a credit paid; negative if it leaves one."""
        return self.total - self.prepaid - sum(self.tenders.values())

    @property
    def needs_revenue_stamp(self) -> bool:
        """Only the part paid in cash counts, less its share of the tax."""
        tax = sum(tax_within(yen, rate) for rate, yen in self.by_rate.items())
        in_cash = self.tenders.get(CASH, 0) * (self.total - tax)
        return self.total > 0 and in_cash >= REVENUE_STAMP_FROM * self.total


def next_receipts(entries: Sequence[Entry], covered: Collection[int], shop: Shop) -> list[Body]:
    """For the entries that no receipt covers yet: a refund slip, a receipt, both or neither."""
    elsewhere = {
        entry.line.game
        for entry in entries
        if entry.line.nature.tendered and entry.line.label == IMPORTED and entry.line.game
    }
    covered, by_id = with_corrections(entries, covered), {entry.id: entry for entry in entries}
    new = [e for e in entries if e.id not in covered and e.line.game not in elsewhere]
    refunded, sold = _sides(new, covered)
    tenders = [entry for entry in new if entry.line.nature.tendered]
    # Money that went back for something receipted is no part of a new sale.
    back = [e for e in tenders if e.line.yen < 0 and _payment(e, by_id) in covered]
    paid = [entry for entry in tenders if entry not in back]
    if not _lines(sold, shop):
        refunded, back, sold = refunded + sold, tenders, []
    # What went back before any of this was taken back was for an earlier slip.
    first = min((entry.id for entry in refunded), default=0)
    back = [e for e in back if e.id > first or e.line.yen > 0 or _payment(e, by_id) not in covered]
    bodies = (body_of(refunded, back, by_id, shop), body_of(sold, paid, by_id, shop))
    return [body for body in bodies if body.sold]


def with_corrections(entries: Sequence[Entry], covered: Collection[int]) -> set[int]:
    """Correcting a payment that is on a receipt pays for nothing new."""
    found, corrections = set(covered), set()
    for entry in entries:
        if entry.action and entry.line.nature.tendered:
            if entry.line.reverses in found:
                corrections.add(entry.action)
            if entry.action in corrections:
                found.add(entry.id)
    return found


def _payment(refund: Entry, by_id: dict[int, Entry]) -> int | None:
    """The payment that it hands back, even if that has moved between visits as a credit."""
    source = refund.line.source
    while source in by_id and by_id[source].line.kind == "carried":
        source = by_id[source].line.source
    return source


def root_of(entry: Entry) -> int:
    return entry.line.charge or entry.line.reverses or entry.id


def _sides(new: Sequence[Entry], covered: Collection[int]) -> tuple[list[Entry], list[Entry]]:
    """A charge and all that belongs to it go on one side. No rate of a sale falls below zero."""
    groups: dict[int, list[Entry]] = defaultdict(list)
    for entry in new:
        if entry.line.nature.on_receipt:
            groups[root_of(entry)].append(entry)
    sums = {root: sum(entry.line.yen for entry in group) for root, group in groups.items()}
    by_rate: Counter[int | None] = Counter()
    refunded, sold = [], []
    for root in sorted(groups, key=lambda root: sums[root] < 0):
        rate = groups[root][0].line.tax_rate
        if sums[root] < 0 and (root in covered or by_rate[rate] + sums[root] < 0):
            refunded += groups[root]
        else:
            by_rate[rate] += sums[root]
            sold += groups[root]
    return refunded, sold


def body_of(sales: list[Entry], tenders: list[Entry], by_id: dict[int, Entry], shop: Shop) -> Body:
    by_tender: Counter[str] = Counter()
    for entry in tenders:
        by_tender[entry.line.label] += entry.line.yen
    dated = (by_id.get(root_of(entry), entry) for entry in sales)
    change = sum(entry.line.change or 0 for entry in tenders if entry.stands)
    return Body(
        shop=shop.name,
        address=shop.address,
        registration=shop.registration,
        days=tuple(sorted({entry.stamp.at.astimezone(JAPAN).date() for entry in dated})),
        sold=_lines(sales, shop),
        tenders={name: yen for name, yen in by_tender.items() if yen},
        change=change if by_tender[CASH] > 0 else 0,
        entries=tuple(sorted(entry.id for entry in (*sales, *tenders))),
    )


def _lines(sales: Sequence[Entry], shop: Shop) -> tuple[Sold, ...]:
    """Entries that cancel each other drop out."""
    quantities: Counter[tuple[Kind, str, int, int | None]] = Counter()
    for line in (entry.line for entry in sales):
        price = line.yen // line.quantity
        quantities[line.kind, line.label, price, line.tax_rate] += line.quantity
    return tuple(
        Sold(
            kind=kind,
            label=label,
            quantity=quantity,
            yen=price * quantity,
            tax_rate=rate,
            reduced=rate == shop.reduced_tax_rate != shop.tax_rate,
        )
        for (kind, label, price, rate), quantity in quantities.items()
        if quantity
    )

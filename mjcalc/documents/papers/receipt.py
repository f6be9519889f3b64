"""A customer's receipt: a simplified qualified invoice (適格簡易請求書)."""

from collections.abc import Iterator, Sequence

from mjcalc.documents.figures import Cell, Count, Money, shown
from mjcalc.documents.model import Block, Document, Grid, StampBox, Text
from mjcalc.documents.reports.entries import line_name, tender_name
from mjcalc.i18n import _
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.till.days import JAPAN
from mjcalc.till.kinds import CASH, Kind
from mjcalc.till.receipts import Sold
from mjcalc.till.reductions import PREPAID
from mjcalc.till.tax import tax_within

_Row = tuple[Kind, str, int, int | None]


def tax_rows(by_rate: dict[int, int]) -> list[tuple[Cell, Cell]]:
    return [
        row
        for rate, yen in sorted(by_rate.items(), reverse=True)
        for row in (
            (_("At {rate}%").format(rate=rate), Money(yen)),
            ("　" + _("tax included at {rate}%").format(rate=rate), Money(tax_within(yen, rate))),
        )
    ]


def _sold_rows(sold: Sequence[Sold]) -> Iterator[tuple[Cell, Cell]]:
    """A fee that a ticket paid is one row, at the ticket's price."""
    quantities = {
        (line.kind, line.label, line.yen // line.quantity, line.tax_rate): line.quantity
        for line in sold
    }
    for_customers = {"redeemed": _("Game fee, by ticket"), "write_off": _("Adjustment to the bill")}
    has_share = any(line.kind == "redeemed" for line in sold)
    for kind, label, price, rate in quantities:
        fee: _Row = ("fee", "", -price, rate)
        if has_share and (kind, label) == ("ticket", PREPAID) and fee in quantities:
            quantities[fee] -= quantities[kind, label, price, rate]
            quantities[kind, label, price, rate] = 0
    for line, ((_kind, _label, price, _rate), quantity) in zip(
        sold, quantities.items(), strict=True
    ):
        name = for_customers.get(line.kind) or line_name(line.kind, line.label)
        if quantity:
            times = f" ×{Count(abs(quantity))}" * (abs(quantity) != 1)
            yield name + "※" * line.reduced + times, Money(price * quantity)


def receipt_document(receipt: Receipt, reprint: bool) -> Document:
    body = receipt.body
    registration = f"{_('Registration number')} {body.registration}" if body.registration else ""
    blocks: list[Block] = [
        Text(text, centred=True) for text in (body.address, registration) if text
    ]
    facts: list[tuple[Cell, Cell]] = [
        ("No.", f"{receipt.number:06}"),
        (_("Issued"), shown(receipt.stamp.at)),
    ]
    if body.is_refund or body.days != (receipt.stamp.at.astimezone(JAPAN).date(),):
        facts.append((_("Date of sale"), _(", ").join(f"{day:%Y/%m/%d}" for day in body.days)))
    others = ((_("Prepaid ticket"), body.prepaid), (_("From the account"), body.on_account))
    paid = [(name, Money(yen)) for name, yen in others if yen]
    paid += [
        (tender_name(name), Money(yen + body.change * (name == CASH)))
        for name, yen in body.tenders.items()
    ]
    if body.change:
        paid.append((_("Change"), Money(body.change)))
    blocks += [
        Grid(facts),
        Grid(list(_sold_rows(body.sold)), total=(_("Total"), Money(body.total))),
    ]
    blocks += [Grid(rows) for rows in (tax_rows(body.by_rate), paid) if rows]
    if any(line.reduced for line in body.sold):
        blocks.append(Text(_("※ marks the reduced tax rate.")))
    if any(line.kind == "book" for line in body.sold):
        blocks.append(Text(_("Tickets are a prepayment, and are taxed when they are used.")))
    if body.needs_revenue_stamp:
        blocks.append(StampBox(_("Revenue stamp")))
    title = _("Refund receipt") if body.is_refund else _("Receipt")
    document = Document(title, body.shop, blocks, f"receipt-{receipt.number:06}")
    return document.as_reprint() if reprint else document

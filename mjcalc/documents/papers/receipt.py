"""A customer's receipt: a simplified qualified invoice (適格簡易請求書)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mjcalc.documents.figures import Cell, Count, Money, shown
from mjcalc.documents.model import Block, Document, Grid, StampBox, Text
from mjcalc.documents.reports.entries import line_name, tender_name
from mjcalc.i18n import _
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.shop.calendar import JAPAN
from mjcalc.shop.tenders import CASH
from mjcalc.till.kinds import Kind
from mjcalc.till.receipts import Body, Formal, Sold
from mjcalc.till.reductions import PREPAID
from mjcalc.till.tax import tax_within

_Row = tuple[Kind, str, int, int | None]


def tax_rows(by_rate: dict[int, int]) -> list[tuple[Cell, Cell]]:
    """Two rows for each tax rate, highest first: the amount, and the tax included in it."""
    return [
        row
        for rate, yen in sorted(by_rate.items(), reverse=True)
        for row in (
            (_("At {rate}%").format(rate=rate), Money(yen)),
            ("　" + _("tax included at {rate}%").format(rate=rate), Money(tax_within(yen, rate))),
        )
    ]


def _sold_rows(sold: Sequence[Sold]) -> Iterator[tuple[Cell, Cell]]:
    """The receipt's rows of things sold. A fee paid by ticket is one row, at the ticket's price."""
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


def _facts(receipt: Receipt) -> Grid:
    body = receipt.body
    facts: list[tuple[Cell, Cell]] = [
        ("No.", f"{receipt.number:06}"),
        (_("Issued"), shown(receipt.stamp.at)),
    ]
    if body.is_refund or body.days != (receipt.stamp.at.astimezone(JAPAN).date(),):
        facts.append((_("Date of sale"), _(", ").join(f"{day:%Y/%m/%d}" for day in body.days)))
    if body.formal and body.formal.replaces:
        facts.append((_("In exchange for"), f"No. {body.formal.replaces:06}"))
    return Grid(facts)


def _paid_rows(body: Body, change: int) -> list[tuple[Cell, Cell]]:
    others = ((_("Prepaid ticket"), body.prepaid), (_("From the account"), body.on_account))
    paid: list[tuple[Cell, Cell]] = [(name, Money(yen)) for name, yen in others if yen]
    paid += [
        (tender_name(name), Money(yen + change * (name == CASH)))
        for name, yen in body.tenders.items()
    ]
    return [*paid, *([(_("Change"), Money(change))] if change else [])]


def _itemised(body: Body) -> Iterator[Block]:
    rows = list(_sold_rows(body.sold))
    if body.portion:
        whole = Money(sum(line.yen for line in body.sold))
        yield Grid(
            [*rows, (_("The whole bill"), whole)], total=(_("Your share"), Money(body.total))
        )
    else:
        yield Grid(rows, total=(_("Total"), Money(body.total)))
    yield from (Grid(e) for e in (tax_rows(body.by_rate), _paid_rows(body, body.change)) if e)
    if any(line.reduced for line in body.sold):
        yield Text(_("※ marks the reduced tax rate."))


def _formal(body: Body, formal: Formal) -> Iterator[Block]:
    """The body of a 領収書. A missing addressee or purpose is a blank to fill in by hand."""
    name, blank = formal.addressee, "＿" * 10
    has_title = name.endswith(("様", "御中", "殿"))
    yield Text(name if has_title else _("To {name}").format(name=name or blank), strong=True)
    yield Text(f"{Money(body.total)}-", centred=True, strong=True, large=True)
    yield Text(_("For {purpose}").format(purpose=formal.purpose or blank))
    yield Text(_("Received with thanks."))
    yield from (Grid(rows) for rows in (tax_rows(body.by_rate), _paid_rows(body, 0)) if rows)
    for rate in {line.tax_rate for line in body.sold if line.reduced} & body.by_rate.keys():
        yield Text(_("What is at {rate}% is food and drink at the reduced rate.").format(rate=rate))


def receipt_document(receipt: Receipt) -> Document:
    body = receipt.body
    registration = f"{_('Registration number')} {body.registration}" if body.registration else ""
    blocks: list[Block] = [
        Text(text, centred=True) for text in (body.address, registration) if text
    ]
    blocks += [_facts(receipt), *(_formal(body, body.formal) if body.formal else _itemised(body))]
    if body.amounts[None]:
        blocks.append(Text(_("Tickets are a prepayment, and are taxed when they are used.")))
    if body.needs_revenue_stamp:
        blocks.append(StampBox(_("Revenue stamp")))
    sale = _("Formal receipt") if body.formal else _("Receipt")
    title = _("Refund receipt") if body.is_refund else sale
    return Document(title, body.shop, blocks, f"receipt-{receipt.number:06}")


def receipt_copy(receipt: Receipt, is_outdated: bool) -> Document:
    """A receipt's reprint. An outdated one says so at both ends, and has no box for a stamp."""
    document = receipt_document(receipt)
    if is_outdated:
        words = _("Corrected or taken back since. This copy is no proof of payment.")
        mark = Text(words, centred=True, strong=True)
        kept = (block for block in document.blocks if not isinstance(block, StampBox))
        document = replace(document, blocks=[mark, *kept, mark])
    return document.as_reprint()

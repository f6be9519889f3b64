"""The printed report of a day's close, or of a cash count between shifts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mjcalc.documents.figures import Cell, Count, Difference, Money, clock_time, period_name, shown
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.papers.receipt import tax_rows
from mjcalc.documents.reports.daily import outside_sales, totals_grid
from mjcalc.documents.reports.entries import entry_words, tender_name
from mjcalc.i18n import _
from mjcalc.ledger.figures.cash_book import CashLine
from mjcalc.ledger.figures.tally import Totals
from mjcalc.ledger.money.cash import CashCount
from mjcalc.ledger.money.count_corrections import Recount
from mjcalc.ledger.money.listing import Listed
from mjcalc.ledger.money.shortages import Shortage
from mjcalc.shop.tenders import CASH
from mjcalc.till.drawer import Drawer


@dataclass(frozen=True)
class Close:
    """The figures that a day's close reports, besides the cash count itself."""

    totals: Totals
    cash_moves: Sequence[CashLine]
    exceptions: Grid
    corrections: Sequence[Listed]
    refunds: Sequence[Listed]
    undone_closes: Sequence[CashCount]
    carried: Grid
    shifts: Sequence[tuple[Shortage, str]]
    """The cash over or short that arose in each shift, with that shift's clerk."""


def drawer_grid(expected: Drawer, counted: int, of_other_days: int = 0) -> Grid:
    others = [("　" + _("of which booked on other days"), Money(of_other_days))]
    rows = [
        (_("Opening float"), Money(expected.opening_float)),
        (_("Cash taken"), Money(expected.takings)),
        *(others if of_other_days else []),
        (_("Paid in"), Money(expected.paid_in)),
        (_("Paid out"), Money(expected.paid_out)),
        (_("Expected"), Money(expected.total)),
        (_("Cash counted"), Money(counted)),
    ]
    return Grid(
        rows, title=_("Cash"), total=(_("Over or short"), Difference(counted - expected.total))
    )


def banking_rows(counted: int, opening_float: int) -> list[tuple[str, Money]]:
    """How much of the counted cash a close takes out, and how much stays in the drawer."""
    if counted < opening_float:
        return [
            (_("Add to the drawer"), Money(opening_float - counted)),
            (_("Leave in the drawer"), Money(opening_float)),
        ]
    return [
        (_("Take out, to bank"), Money(counted - opening_float)),
        (_("Leave in the drawer"), Money(opening_float)),
    ]


def pieces_grid(count: CashCount) -> Grid:
    """The counted notes and coins, by denomination."""
    return Grid(
        [
            (Money(yen), f"　×{Count(number)}", Money(yen * number))
            for yen, number in count.pieces.items()
        ],
        title=_("By denomination"),
    )


def tenders_grid(totals: Totals) -> Grid:
    rows = [(tender_name(name), Money(yen)) for name, yen in totals.tenders.items()]
    return Grid(rows, title=_("Tenders"))


def _terminals_grid(compared: Mapping[str, Sequence[int]]) -> Grid:
    """Each terminal's own total at the close, and how far it is from the books."""
    rows = [
        (f"{tender} {Money(stated)}", Difference(stated - booked))
        for tender, (booked, stated) in compared.items()
    ]
    return Grid(rows, title=_("Terminals' totals, and their gap"))


def carried_grid(carried: Mapping[str, Any], names: Mapping[int, str]) -> Grid:
    """The games, private tables and money that were still open at a count."""
    rows: list[tuple[Cell, Cell]] = [
        (f"{table} No. {number}", _("Not settled")) for number, table in carried["games"]
    ]
    rows += [(table, _("Private")) for table in carried["private"]]
    rows += [
        (f"{_('Unpaid') if yen > 0 else _('To hand back')} {names[visit]}", Money(yen))
        for visit, yen in carried["unpaid"]
    ]
    if in_advance := carried.get("in_advance"):
        rows.append((_("Fees taken in advance"), Money(in_advance)))
    if present := carried.get("present"):
        here = _(", ").join(names[visit] for visit in present)
        rows.append(
            (f"{_('Still in the shop')}: {here}", _("{count} people").format(count=len(present)))
        )
    return Grid(rows, title=_("Carried over"))


def _entries(title: str, entries: Sequence[Listed]) -> Grid:
    return Grid(
        [
            (f"{entry_words(each)} {each.customer}".strip(), Money(each.entry.line.yen))
            for each in entries
        ],
        title=title,
    )


def _corrections_grid(corrections: Sequence[tuple[Recount, str]]) -> Grid:
    """The count as it was first typed, and each correction of it with its clerk."""
    rows = [(_("First counted"), Money(first.was)) for first, _clerk in corrections[:1]]
    rows += [
        (f"{shown(each.stamp.at)} {clerk}\n{each.reason}", Money(each.counted))
        for each, clerk in corrections
    ]
    return Grid(rows, title=_("Count corrected"))


def count_report(
    shop: str,
    count: CashCount,
    expected: Drawer,
    clerk: str,
    close: Close | None,
    corrections: Sequence[tuple[Recount, str]],
) -> Document:
    """The day report if `close` is given, and otherwise the report of a cash count alone."""
    sales: list[Grid] = []
    after: list[Grid] = []
    of_other_days = 0
    if close:
        totals = close.totals
        of_other_days = expected.takings - totals.tenders[CASH]
        sales = [
            totals_grid(totals),
            Grid(outside_sales(totals)),
            Grid(tax_rows(totals.by_rate), title=_("Tax")),
            tenders_grid(totals),
            _terminals_grid(count.carried.get("terminals", {})),
        ]
        after = [
            Grid(
                [
                    (
                        f"{_('Paid in') if move.yen > 0 else _('Paid out')} {move.reason}",
                        Money(move.yen),
                    )
                    for move in close.cash_moves
                ],
                title=_("Cash in or out"),
            ),
            _entries(_("Corrections"), close.corrections),
            _entries(_("Refund"), close.refunds),
            *(
                Grid(
                    [
                        (_("Cash counted"), Money(undone.counted)),
                        (_("Over or short"), Difference(undone.difference)),
                    ],
                    title=_("A close under a wrong date"),
                )
                for undone in close.undone_closes
            ),
            Grid(
                [
                    (f"〜{clock_time(shift.count.stamp.at)} {clerk}", Difference(shift.arisen))
                    for shift, clerk in close.shifts
                    if len(close.shifts) > 1
                ],
                title=_("Over or short, by shift"),
            ),
            close.exceptions,
            close.carried,
        ]
    blocks: list[Block] = [Text(period_name(count.period.first, count.period.last), centred=True)]
    blocks += [grid for grid in sales if grid.rows]
    blocks.append(
        Text(_("This day's cash was counted at a later close."))
        if count.counted_in
        else drawer_grid(expected, count.counted, of_other_days)
    )
    if close and count.opening_float is not None:
        blocks.append(Grid(banking_rows(count.counted, count.opening_float)))
    blocks += [
        grid for grid in (_corrections_grid(corrections), pieces_grid(count), *after) if grid.rows
    ]
    blocks.append(
        Text(f"\n{shown(count.stamp.at)}　{clerk}\n{_('Ledger check code')}\n{count.seal}")
    )
    title = _("Day report") if close else _("Cash count")
    return Document(title, shop, blocks, f"{'close' if close else 'count'}-{count.stamp.day}")

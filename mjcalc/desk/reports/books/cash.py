"""The cash book as a table with a running balance."""

from collections.abc import Callable, Sequence
from functools import cached_property

from mjcalc.desk.reports.report import Report
from mjcalc.documents.figures import Cell, Money
from mjcalc.documents.model import Block, Grid
from mjcalc.i18n import N_, _
from mjcalc.ledger.figures.cash_book import CashBook, cash_book


def cash_grid(book: CashBook, account: Callable[[str], str]) -> Grid:
    names = {
        "takings": _("Cash taken"),
        "float": _("Float changed"),
        "difference": _("Over or short"),
        "taken out": _("Taken out at the close"),
    }
    balance = book.opening
    rows: list[Sequence[Cell]] = [("", _("Brought forward"), "", "", "", Money(balance))]
    for line in book.lines:
        balance += line.yen
        amounts = (Money(line.yen), "") if line.yen > 0 else ("", Money(-line.yen))
        is_refund = line.what == "takings" and line.yen < 0
        words = _("Refund") if is_refund else names.get(line.what, line.reason)
        rows.append(
            (line.day, words, line.account and account(line.account), *amounts, Money(balance))
        )
    total = (_("Total"), "", "", Money(book.paid_in), Money(book.paid_out), Money(book.closing))
    heads = (
        _("Business day"),
        _("Entry"),
        _("Account name"),
        _("Paid in"),
        _("Paid out"),
        _("Balance"),
    )
    if not (book.lines or book.opening):
        return Grid([], heads, _("Cash book"))
    return Grid(rows, heads, _("Cash book"), total)


class Cash(Report):
    """The cash book: all that went into the drawer or out of it, with the running balance."""

    name = "cash"
    title = N_("Cash book")
    place = 20

    def blocks(self) -> Sequence[Block]:
        accounting = self.shop.accounting
        return [cash_grid(self._book, lambda key: accounting.account(key, accounting.program)[0])]

    def sums(self) -> dict[str, int]:
        book = self._book
        return {
            "opening": book.opening,
            "in": book.paid_in,
            "out": book.paid_out,
            "closing": book.closing,
        }

    @cached_property
    def _book(self) -> CashBook:
        return cash_book(self.ledger, self.period)

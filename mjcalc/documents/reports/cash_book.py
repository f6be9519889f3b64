"""The cash book as a table with a running balance."""

from collections.abc import Callable, Sequence

from mjcalc.documents.figures import Cell, Money
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ledger.figures.cash_book import CashBook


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
        words = names.get(line.what, line.reason)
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

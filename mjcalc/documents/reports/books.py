"""The cash book, what was open on a day, and the staff's statements."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from mjcalc.documents.figures import Average, Cell, Count, Money, Signed, Tenths
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ledger.figures.books import CashLine, StaffDay

NameOf = Callable[[int], str]


def cash_grid(opening: int, lines: Sequence[CashLine], account: Callable[[str], str]) -> Grid:
    names = {
        "takings": _("Cash taken"),
        "float": _("Float changed"),
        "difference": _("Over or short"),
        "taken out": _("Taken out at the close"),
    }
    rows: list[Sequence[Cell]] = [("", _("Brought forward"), "", "", "", Money(opening))]
    balance = opening
    for line in lines:
        balance += line.yen
        amounts = (Money(line.yen), "") if line.yen > 0 else ("", Money(-line.yen))
        words = names.get(line.what, line.reason)
        rows.append(
            (line.day, words, line.account and account(line.account), *amounts, Money(balance))
        )
    paid_in = sum(line.yen for line in lines if line.yen > 0)
    total = (_("Total"), "", "", Money(paid_in), Money(opening + paid_in - balance), Money(balance))
    heads = (
        _("Business day"),
        _("Entry"),
        _("Account name"),
        _("Paid in"),
        _("Paid out"),
        _("Balance"),
    )
    if not (lines or opening):
        return Grid([], heads, _("Cash book"))
    return Grid(rows, heads, _("Cash book"), total)


def unpaid_grid(dues: Mapping[int, int], name: NameOf) -> Grid:
    rows = [
        (name(person), *((Money(yen), "") if yen > 0 else ("", Money(-yen))))
        for person, yen in dues.items()
    ]
    owed = sum(yen for yen in dues.values() if yen > 0)
    total = (_("Total"), Money(owed), Money(owed - sum(dues.values())))
    heads = (_("Name"), _("Unpaid"), _("Held for them"))
    return Grid(rows, heads, _("Unpaid accounts"), total, links=list(dues))


def tickets_grid(held: Mapping[int, tuple[int, int]], name: NameOf) -> Grid:
    rows = [(name(person), Count(left), Money(yen)) for person, (left, yen) in held.items()]
    left, yen = (sum(each[index] for each in held.values()) for index in (0, 1))
    heads = (_("Name"), _("Tickets left"), _("Prepaid"))
    return Grid(
        rows, heads, _("Unused tickets"), (_("Total"), Count(left), Money(yen)), links=list(held)
    )


def _played(days: Sequence[StaffDay]) -> tuple[Cell, ...]:
    games, rank_sum, scored, points, chips, fees, top_fees = (
        sum(day[index] for day in (each[2:] for each in days)) for index in range(7)
    )
    return (
        Count(games),
        Average.of(rank_sum, games),
        Tenths(points) if scored else None,
        Signed(chips),
        Money(fees),
        Money(top_fees),
    )


def _staff_grid(
    first: str, title: str, rows: Sequence[Sequence[Cell]], days: Sequence[StaffDay]
) -> Grid:
    heads = (_("Games"), _("Average place"), _("Result"), _("Chips"), _("Game fee"), _("Top chip"))
    return Grid(rows, (first, *heads), title, (_("Total"), *_played(days)))


def all_staff_grid(days: Sequence[StaffDay], name: NameOf) -> Grid:
    rows = [
        (name(person), *_played([each for each in days if each.person == person]))
        for person in dict.fromkeys(each.person for each in days)
    ]
    return _staff_grid(_("Name"), _("Staff statements"), rows, days)


def statement_grid(name: str, days: Sequence[StaffDay]) -> Grid:
    rows = [(date.fromisoformat(each.day), *_played([each])) for each in days]
    return _staff_grid(_("Business day"), f"{_('Staff statements')} {name}", rows, days)

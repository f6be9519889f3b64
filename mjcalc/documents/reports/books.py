"""What was open on a day, and the staff's statements."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from mjcalc.documents.figures import Average, Cell, Count, Money, Signed, Tenths
from mjcalc.documents.model import Grid
from mjcalc.documents.unscored import with_unscored
from mjcalc.i18n import _
from mjcalc.ledger.figures.balances import StaffDay

NameOf = Callable[[int], str]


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


def _staff_grid(first: str, title: str, lines: Sequence[tuple[Cell, Sequence[StaffDay]]]) -> Grid:
    """Each of `lines` is a row's first cell, and the days that the row adds up."""
    heads = (_("Games"), _("Average place"), _("Result"), _("Chips"), _("Game fee"), _("Top chip"))
    summed = [*lines, (_("Total"), [day for _cell, days in lines for day in days])]
    *rows, total = [(cell, *_played(days)) for cell, days in summed]
    counts = [(sum(d.games for d in days), sum(d.scored for d in days)) for _cell, days in summed]
    return with_unscored(Grid(rows, (first, *heads), title, total), counts)


def all_staff_grid(days: Sequence[StaffDay], name: NameOf) -> Grid:
    lines = [
        (name(person), [each for each in days if each.person == person])
        for person in dict.fromkeys(each.person for each in days)
    ]
    return _staff_grid(_("Name"), _("Staff statements"), lines)


def statement_grid(name: str, days: Sequence[StaffDay]) -> Grid:
    lines = [(date.fromisoformat(each.day), [each]) for each in days]
    return _staff_grid(_("Business day"), f"{_('Staff statements')} {name}", lines)

"""What sells, who comes, when the tables are full, and several shops side by side."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from mjcalc.documents.figures import Cell, Count, Money, Rate, period_name
from mjcalc.documents.model import Document, Grid, Text
from mjcalc.documents.reports.report import figures_of
from mjcalc.i18n import _
from mjcalc.ledger.figures.business import Comers, Lapsed, Sold
from mjcalc.ledger.figures.reports import Summary
from mjcalc.shop.calendar import Period


def items_grid(sold: Sequence[Sold]) -> Grid:
    """Books of tickets are listed, but are no sale until they are used."""
    rows: list[Sequence[Cell]] = [
        (
            each.name,
            Count(each.quantity),
            *(("", Money(each.yen)) if each.is_book else (Money(each.yen), "")),
        )
        for each in sold
    ]
    sums = (Money(sum(e.yen for e in sold if e.is_book == is_book)) for is_book in (False, True))
    total: Sequence[Cell] = (_("Total"), Count(sum(each.quantity for each in sold)), *sums)
    heads = (_("Item name"), _("Quantity"), _("Sales"), _("Prepaid"))
    return Grid(rows, heads, _("Sales by item"), total)


def comers_grid(periods: Mapping[str, tuple[Mapping[str, Comers], int, int]]) -> Grid:
    """By its heading, each period's comers, sales, and visits whose spend is unknown."""
    names = {"new": _("New customers"), "returning": _("Returning customers"), "guest": _("Guests")}
    columns = []
    for came, sales, unpriced in periods.values():
        visits = sum(each.visits for each in came.values())
        people = (Count(came[kind].people if kind in came else 0) for kind in names)
        spend = Money(sales // (visits - unpriced)) if visits > unpriced else None
        columns.append([Count(visits), spend, *people])
    labels = (_("Visitors"), _("Spend per visit"), *names.values())
    return Grid(list(zip(labels, *columns, strict=True)), ("", *periods), _("Who came"))


def lapsed_grid(lapsed: Sequence[Lapsed], name: Callable[[int], str]) -> Grid:
    return Grid(
        [(name(each.person), Count(each.days), each.last) for each in lapsed],
        (_("Name"), _("Days they came"), _("Last visit")),
        _("Regulars who have stopped coming"),
        links=[each.person for each in lapsed],
    )


def occupancy_grid(used: Mapping[tuple[int, int], tuple[int, int]], day_starts: int) -> Grid:
    hours = sorted({hour for _weekday, hour in used}, key=lambda hour: (hour - day_starts) % 24)
    rows = [
        (
            _("{hour}:00").format(hour=hour),
            *(Rate.of(*used.get((weekday, hour), (0, 0))) for weekday in range(7)),
        )
        for hour in hours
    ]
    return Grid(rows, ("", *_("Mon Tue Wed Thu Fri Sat Sun").split()), _("Table occupancy"))


def group_document(
    period: Period, shops: Sequence[tuple[str, Summary]], files: Sequence[Path]
) -> Document:
    names = [name for name, _summary in shops]
    heads = (
        name if names.count(name) == 1 else f"{name} ({file.stem})"
        for name, file in zip(names, files, strict=True)
    )
    columns = figures_of([summary for _name, summary in shops])
    rows = [
        (row[0].name, *(each.value for each in row), type(row[0].value)(sum(e.value for e in row)))
        for row in zip(*columns, strict=True)
    ]
    grid = Grid(rows, ("", *heads, _("Total")), _("Shops side by side"))
    dates = Text(period_name(period.first, period.last), centred=True)
    return Document(grid.title, "", [dates, grid], f"shops-{period.first}-{period.last}")

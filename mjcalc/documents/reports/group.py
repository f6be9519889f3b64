"""Several shops' figures side by side."""

from collections.abc import Sequence
from pathlib import Path

from mjcalc.documents.figures import period_name
from mjcalc.documents.model import Document, Grid, Text
from mjcalc.documents.reports.report import figures_of
from mjcalc.i18n import _
from mjcalc.ledger.figures.reports import Summary
from mjcalc.shop.calendar import Period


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

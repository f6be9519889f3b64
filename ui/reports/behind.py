"""The dialog that lists the records behind a report's figure, and opening such a record."""

from functools import partial

from mjcalc.desk.records import CashCount, Listed, Receipt, Visit
from mjcalc.desk.reports.queries import MAX_LISTED
from mjcalc.documents.figures import period_name
from mjcalc.documents.model import Grid
from mjcalc.documents.reports.report import Figure
from mjcalc.i18n import _
from mjcalc.shop.calendar import Period
from mjcalc.ui.checkout.receipts import reprint
from mjcalc.ui.games.game_dialog import GameDialog
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import Part, label


def open_record(shell: Shell, record: object) -> None:
    """Open what a row links to: a game by its id, an entry, a visit, a receipt or a count."""
    match record:
        case int(game):
            GameDialog(shell, game).open()
        case Listed() if record.entry.line.game:
            GameDialog(shell, record.entry.line.game).open()
        case Listed() if record.entry.line.visit:
            shell.go("till", record.entry.line.visit)
        case Visit():
            shell.go("till", record.id)
        case Receipt():
            reprint(shell, record)
        case CashCount():
            paper = shell.desk.shop.printing.day_report_paper
            Preview(shell, shell.desk.papers.count_report(record), paper).open()


def heading_of(grid: Grid) -> str:
    if len(grid.rows) < MAX_LISTED:
        return f"{grid.title}　{len(grid.rows):,}"
    return _("{title}: only {limit:,} are shown. Narrow the period.").format(
        title=grid.title, limit=MAX_LISTED
    )


class BehindDialog(Dialog):
    def __init__(self, shell: Shell, period: Period, figure: Figure) -> None:
        parts: list[Part] = []
        for grid in shell.desk.reports.behind(period, figure.behind):
            parts += [
                label(heading_of(grid), "heading"),
                (GridView(grid, partial(open_record, shell), _("Nothing to show yet.")), 1),
            ]
        super().__init__(
            shell,
            f"{figure.name.strip()}　{period_name(period.first, period.last)}",
            *parts,
            width=1040,
            tall=True,
        )
        shell.went.connect(self.reject)

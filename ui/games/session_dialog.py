"""The dialog that shows the session ledger: the table's sheet, and each player's."""

from collections.abc import Sequence
from functools import partial

from mjcalc.documents.model import Document, Text
from mjcalc.i18n import _
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, Slot, column, label, row, scrolled


class SessionDialog(Dialog):
    def __init__(
        self, shell: Shell, visits: Sequence[int], table: tuple[str, str] | None = None
    ) -> None:
        """Show a sheet for each visit, and one for `table`, given as its name and session."""
        desk = shell.desk
        self._sheets = [(table[0], desk.papers.table_sheet(*table))] if table else []
        self._sheets += [
            (desk.visitors.get(visit).person.shown, desk.papers.visit_sheet(visit))
            for visit in visits
        ]
        self._tabs = [
            Button(name[:8], partial(self._show, index), str(index + 1))
            for index, (name, _sheet) in enumerate(self._sheets)
        ]
        self._body = Slot()
        super().__init__(
            shell,
            _("Session ledger"),
            row(*self._tabs, STRETCH),
            (scrolled(column(self._body)), 1),
            others=[Button(_("Print…"), lambda: Preview(shell, self.document).open(), "P")],
            width=820,
            tall=True,
        )
        self._show(0)

    def _show(self, index: int) -> None:
        self.document: Document = self._sheets[index][1]
        for number, tab in enumerate(self._tabs):
            tab.choose(number == index)
        parts = [
            part
            for grid in self.document.grids
            if grid.heads or grid.title
            for part in (
                *([label(grid.title, "heading")] if grid.title else []),
                GridView(grid, empty=_("No game has been settled yet."), whole=True),
            )
        ]
        notes = [
            label(block.text, "warning", wrap=True)
            for block in self.document.blocks
            if isinstance(block, Text) and block.strong
        ]
        self._body.put(column(*notes, *parts, STRETCH))

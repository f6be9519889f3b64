"""The dialog that previews and imports a customer list."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from mjcalc.desk.customers.actions.people import ImportCustomers
from mjcalc.documents.files.customer_file import CustomerFile, read_customer_file
from mjcalc.documents.files.table_file import WORKBOOKS
from mjcalc.documents.model import Grid
from mjcalc.documents.reports.player_sheets import import_grid, import_words
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import label, row


class EncodingChoice(QWidget):
    """A picker for a text file's encoding. It is hidden for a workbook, which needs none."""

    def __init__(self, path: Path, picked: Action) -> None:
        super().__init__()
        self.picker = Picker([("utf-8", "UTF-8"), ("cp932", "Shift_JIS")])
        self.picker.on_pick(picked)
        self.setLayout(row(label(_("Encoding"), "caption"), self.picker))
        if path.suffix.lower() in WORKBOOKS:
            self.hide()


class ImportDialog(Dialog):
    def __init__(self, shell: Shell, path: Path) -> None:
        self._shell, self._path = shell, path
        self._file: CustomerFile | None = None
        encoding = EncodingChoice(path, self._preview)
        self.encoding = encoding.picker
        self._rows, self._counts = GridView(), label(wrap=True)
        super().__init__(
            shell,
            path.name,
            row((self._counts, 1), encoding),
            (self._rows, 1),
            confirm=(_("Import"), self._store),
            width=820,
            tall=True,
        )
        self._preview()

    def _preview(self) -> None:
        self._file = None
        self.error.hide()
        self._counts.clear()
        self._rows.show_grid(Grid([]))
        try:
            file = read_customer_file(self._path, self.encoding.value())
            plan = self._shell.desk.customers.preview_import(file)
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self._file = file
            self._rows.show_grid(import_grid(plan))
            self._counts.setText(import_words(plan, file.unused_columns))
        self.confirm.setEnabled(self._file is not None)

    def _store(self) -> None:
        assert self._file
        plan = self._shell.desk.customers.preview_import(self._file)
        self._shell.desk.do(ImportCustomers(rows=tuple(self._file.rows)))
        self._shell.notify(import_words(plan))

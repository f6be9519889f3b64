"""The dialog that says why the ledger cannot be opened, and offers its backups."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.files import backup_folder, restorable
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.management.settings.backup_page import ask_to_restore, backup_grid
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.files import choose_file
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import label


class Recovery(Dialog):
    """Once this dialog is accepted, `chosen` is the backup to restore, or None for a new ledger."""

    def __init__(self, owner: QWidget, path: Path, cause: str, may_begin_anew: bool) -> None:
        self.chosen: Path | None = None
        folder = backup_folder(path)
        listed = restorable(path)
        backups = GridView(backup_grid(listed), self._ask, _("There is no backup yet."))
        backups.setMinimumHeight(200)
        others = [
            Button(
                _("Restore from a file…"),
                lambda: choose_file(self, "*.sqlite", self._ask, folder),
                "F",
            )
        ]
        if may_begin_anew:
            others.append(
                Button(_("Begin a new ledger"), lambda: self._choose(None), role="danger")
            )
        super().__init__(
            owner,
            _("mjcalc cannot start"),
            label(cause, "error", wrap=True),
            label(_("Tap a backup to restore it"), "heading"),
            (backups, 1),
            others=others,
            width=760,
        )
        latest = next((at for at, each in enumerate(listed) if not each.is_replaced), 0)
        backups.setCurrentIndex(backups.model().index(latest, 0))
        backups.setFocus()

    def _ask(self, backup: Path) -> None:
        try:
            ask_to_restore(self, backup, lambda: self._choose(backup))
        except Refusal as refusal:
            self.refuse(refusal)

    def _choose(self, backup: Path | None) -> None:
        self.chosen = backup
        self.accept()

"""The settings page for making and restoring backups, and checking the ledger."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.actions.rebuild import Rebuild
from mjcalc.desk.management.files import check_backup, last_booked, restorable
from mjcalc.desk.records import Backup
from mjcalc.documents.figures import shown
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ui.long_work import LongWork
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.files import choose_file
from mjcalc.ui.widgets.folder_field import FolderField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, column, label, narrow, row, say


def backup_grid(backups: list[Backup]) -> Grid:
    """List backups with the one made last marked, since a wrong clock's dates would mislead."""
    marks = {each: _("Replaced by a restore") for each in backups if each.is_replaced}
    if rotated := [each for each in backups if not each.is_replaced]:
        marks[rotated[0]] = _("Made last")
    rows = [(each.made, marks.get(each, ""), each.path.name) for each in backups]
    return Grid(rows, links=[backup.path for backup in backups])


def second_folder_field(saved: str = "") -> FolderField:
    return FolderField(saved, _("Such as a USB stick"))


def report_folder_field(saved: str = "") -> FolderField:
    return FolderField(saved, _("Such as one that a cloud drive syncs"))


def ask_to_restore(parent: QWidget, backup: Path, restore: Handler) -> None:
    words = _("The ledger goes back to {name}. The present one is kept beside the backups.")
    last = _("Its last entry: {time}").format(time=shown(last_booked(backup)))
    explanation = f"{words.format(name=backup.name)}\n{last}"
    ask(parent, _("Restore a backup"), explanation, _("Restore"), restore)


class BackupPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        upkeep = self.desk.upkeep
        self.second = second_folder_field(self.desk.shop.second_backup_folder)
        self.reports = report_folder_field(self.desk.shop.report_folder)
        self.backups = GridView(opens=self._ask_to_restore, empty=_("There is no backup yet."))
        self.backups.setMinimumHeight(180)
        shell.backed_up.connect(self._list)
        self._checked = label(wrap=True)
        self._findings = Button(_("See what it found"), self._show_findings)
        shell.check_moved.connect(self._show_check)
        self.setLayout(
            column(
                label(
                    _("A checked backup is made each day, at each close and on quitting."),
                    wrap=True,
                ),
                narrow(label(str(upkeep.folder), "muted")),
                form((_("Also copy to"), self.second), (_("Day reports as PDF to"), self.reports)),
                row(
                    Button(_("Back up now"), lambda: shell.backup_wanted.emit(True)),
                    Button(_("Check the ledger"), partial(shell.check_wanted.emit, True, False)),
                    Button(_("Check from the start"), partial(shell.check_wanted.emit, True, True)),
                    Button(
                        _("Restore from a file…"),
                        lambda: choose_file(self, "*.sqlite", self._ask_to_restore, upkeep.folder),
                    ),
                    STRETCH,
                ),
                row((self._checked, 1), self._findings),
                label(_("Tap a backup to restore it"), "heading"),
                (self.backups, 1),
            )
        )
        self._list()
        self._show_check()

    def _list(self) -> None:
        self.backups.show_grid(backup_grid(restorable(self.desk.path)))

    def save(self) -> None:
        self.save_shop(
            second_backup_folder=self.second.folder(), report_folder=self.reports.folder()
        )

    def _ask_to_restore(self, backup: Path) -> None:
        shell = self.shell

        def leave(_checked: None) -> None:
            shell.restore_from = backup
            shell.close()

        def restore() -> None:
            self.desk.require()
            LongWork(shell, _("Checking"), lambda _desk, _progress: check_backup(backup), leave)

        ask_to_restore(self, backup, restore)

    def _show_check(self) -> None:
        check = self.shell.check
        self._findings.setVisible(not isinstance(check, int | None) and bool(check.findings))
        if check is None:
            say(self._checked, _("The ledger is also checked after each close."), "muted")
        elif isinstance(check, int):
            words = _("Checking: {percent}%. You can go on working.")
            say(self._checked, words.format(percent=check), "prompt")
        elif check.has_faults:
            say(self._checked, _("The check found faults."), "error")
        elif check.resumed:
            say(self._checked, _("All since the last checked close is sound."), "heading")
        else:
            say(self._checked, _("The ledger is sound."), "heading")

    def _show_findings(self) -> None:
        check = self.shell.check
        rows = [
            (_("Fault") if each.is_fault else _("Notice"), each.message)
            for each in ([] if isinstance(check, int | None) else check.findings)
        ]

        def rebuild() -> None:
            self.desk.do(Rebuild())
            dialog.accept()
            self.shell.check_wanted.emit(True, True)

        dialog = Dialog(
            self.shell,
            _("Check the ledger"),
            GridView(Grid(rows)),
            others=[Button(_("Rebuild the lists"), rebuild)],
            width=900,
        )
        dialog.open()

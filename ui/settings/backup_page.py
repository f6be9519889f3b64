"""Backups, restoring one, and checking the ledger."""

from itertools import islice
from pathlib import Path

from mjcalc.desk.desk import Desk
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ledger.file.backups import Backup, check_backup
from mjcalc.ledger.file.verify import Finding, verify, work_to_verify
from mjcalc.ui.long_work import LongWork, Progress
from mjcalc.ui.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask
from mjcalc.ui.widgets.fields import TextField
from mjcalc.ui.widgets.files import choose_file, choose_folder
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, column, label, narrow, row

_FINDINGS_SHOWN = 200


def backup_grid(backups: list[Backup]) -> Grid:
    return Grid(
        [(backup.made, backup.path.name) for backup in backups],
        links=[backup.path for backup in backups],
    )


class BackupPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        upkeep = self.desk.upkeep
        self.second = TextField(
            self.desk.shop.second_backup_folder, _("Such as a USB stick; optional")
        )
        self.backups = GridView(opens=self._ask_to_restore, empty=_("There is no backup yet."))
        self.backups.setMinimumHeight(230)
        shell.backed_up.connect(self._list)
        browse = Button(
            _("Choose…"), lambda: choose_folder(self, lambda path: self.second.setText(str(path)))
        )
        self.setLayout(
            column(
                label(_("A checked backup is made each day and at each close."), wrap=True),
                narrow(label(str(upkeep.folder), "muted")),
                row(label(_("Also copy to")), (self.second, 1), browse),
                row(
                    Button(_("Back up now"), lambda: shell.backup_wanted.emit(True)),
                    Button(_("Check the ledger"), self._verify),
                    Button(
                        _("Restore from a file…"),
                        lambda: choose_file(self, "*.sqlite", self._ask_to_restore, upkeep.folder),
                    ),
                    STRETCH,
                ),
                label(_("Tap a backup to restore it"), "heading"),
                (self.backups, 1),
            )
        )
        self._list()

    def _list(self) -> None:
        self.backups.show_grid(backup_grid(self.desk.upkeep.backups()))

    def save(self) -> None:
        self.save_shop(second_backup_folder=self.second.text())

    def _ask_to_restore(self, backup: Path) -> None:
        shell = self.shell

        def leave(_checked: None) -> None:
            shell.restore_from = backup
            shell.close()

        def restore() -> None:
            self.desk.shift.require_manager()
            LongWork(shell, _("Checking"), lambda _desk, _progress: check_backup(backup), leave)

        words = _("The ledger goes back to {name}. The present one is kept beside the backups.")
        ask(self, _("Restore a backup"), words.format(name=backup.name), _("Restore"), restore)

    def _verify(self) -> None:
        def job(desk: Desk, progress: Progress) -> list[Finding]:
            progress.expect(work_to_verify(desk.ledger))
            return list(islice(verify(desk.ledger, progress), _FINDINGS_SHOWN))

        def show(findings: list[Finding]) -> None:
            rows = [
                (_("Fault") if each.is_fault else _("Notice"), each.message) for each in findings
            ]
            Dialog(
                self.shell,
                _("Check the ledger"),
                GridView(Grid(rows), empty=_("The ledger is sound.")),
                width=900,
            ).open()

        LongWork(self.shell, _("Checking"), job, show)

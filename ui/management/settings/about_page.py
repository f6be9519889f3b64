"""The settings page for support: the version, the data folder and the log."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from mjcalc import __version__
from mjcalc.desk.management.files import log_path
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.layout import STRETCH, column, label, narrow, row


def _open(path: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path.resolve())):
        raise Refusal("{path} could not be opened.", path=path)


class AboutPage(SettingsPage):
    saves = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        folder = self.desk.path.resolve().parent
        self.setLayout(
            column(
                label(f"mjcalc {__version__}", "title"),
                label(
                    _("Free software under the MIT licence. It uses Qt under the LGPL."), "muted"
                ),
                label("\n" + _("Data folder"), "heading"),
                narrow(label(str(folder))),
                label(
                    _("It holds the ledger and its backups. Keep the books for seven years."),
                    "muted",
                    wrap=True,
                ),
                row(
                    Button(_("Open the data folder"), partial(_open, folder)),
                    Button(_("Open the log"), self._open_log),
                    STRETCH,
                ),
                STRETCH,
            )
        )

    def _open_log(self) -> None:
        if (log := log_path(self.desk.path)).exists():
            _open(log)
        else:
            self.shell.notify(_("Nothing has been written to the log."))

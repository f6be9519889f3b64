"""The notices that show while the app works on the ledger before or after its window."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from mjcalc.i18n import _
from mjcalc.power import delaying_shutdown
from mjcalc.ui.widgets.layout import column, holder, label


class UpgradeNotice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("mjcalc")
        self.bar = QProgressBar()
        words = label(_("Upgrading the ledger. Please do not turn the PC off."), "heading")
        self.setLayout(column(words, self.bar, margin=24))

    def show_percent(self, percent: int) -> None:
        """Show the progress, and repaint at once, since the upgrade blocks the event loop."""
        self.bar.setValue(percent)
        self.setVisible(percent < 100)
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


@contextmanager
def last_backup_notice() -> Iterator[None]:
    """Show that the last backup is being made, and make a Windows shutdown wait for it."""
    words = _("Backing up. Please do not turn the PC off.")
    notice = holder(column(label(words, "heading"), margin=24))
    notice.setWindowTitle("mjcalc")
    notice.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    notice.show()
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    with closing(notice), delaying_shutdown(notice.winId(), words):
        yield

"""The notice that shows while an older ledger is upgraded, before the window exists."""

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from mjcalc.i18n import _
from mjcalc.ui.widgets.layout import column, label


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

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from driver import Clerk
from mjcalc.i18n import set_language
from mjcalc.ui.theme import apply_theme
from mjcalc.ui.window import MainWindow
from support import set_shop


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture(autouse=True)
def japanese(english):
    set_language("ja")


@pytest.fixture
def open_window(qtbot, clock):
    windows = []

    def opened(desk):
        window = MainWindow(desk)
        windows.append(window)
        window.show()
        clerk = Clerk(window, clock, qtbot)
        clerk.settle_down()
        return clerk

    yield opened
    for window in windows:
        for dialog in window.findChildren(QDialog):
            dialog.close()
        window.close()
        window.deleteLater()
    QApplication.processEvents()


@pytest.fixture
def clerk(open_window, desk):
    set_shop(desk, printing={"route": "pdf", "slip_on_settle": True, "sheet_on_leave": True})
    return open_window(desk)

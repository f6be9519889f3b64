import pytest
from PySide6.QtWidgets import QApplication, QDialog

from census import Census
from driver import Clerk
from mjcalc.i18n import set_language
from mjcalc.ui.theme import SMALLEST_WINDOW, apply_theme
from mjcalc.ui.window import MainWindow
from support import set_shop


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture(scope="session", autouse=True)
def census(request):
    counted = Census()
    with pytest.MonkeyPatch.context() as patch:
        counted.watch(patch)
        yield counted
    if request.config.getoption("--every-button") and (gaps := counted.gaps()):
        pytest.fail("\n".join(gaps), pytrace=False)


@pytest.fixture(autouse=True)
def japanese(english):
    set_language("ja")


@pytest.fixture
def open_window(qtbot, clock):
    windows = []

    def opened(desk, size=SMALLEST_WINDOW):
        window = MainWindow(desk)
        window.resize(size)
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
        window.finish_work()
        window.deleteLater()
    QApplication.processEvents()


@pytest.fixture(autouse=True)
def no_real_printers(monkeypatch):
    monkeypatch.setattr("mjcalc.ui.printing.system.printer_names", list)
    monkeypatch.setattr("mjcalc.ui.printing.system.default_printer_name", str)


@pytest.fixture
def clerk(open_window, desk):
    set_shop(desk, printing={"route": "pdf", "slip_on_settle": True, "sheet_on_leave": True})
    return open_window(desk)

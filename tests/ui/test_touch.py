from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScroller

from mjcalc.documents.model import Grid
from mjcalc.ui.widgets.grid_view import GridView


def test_a_list_takes_swipes_once_it_is_long(qtbot):
    view = GridView()
    qtbot.addWidget(view)
    with qtbot.waitExposed(view):
        view.show()

    def takes_swipes():
        return QScroller.grabbedGesture(view.viewport()) != Qt.GestureType.CustomGesture

    assert not QScroller.hasScroller(view.viewport())
    view.show_grid(Grid([("long",)] * 100))
    qtbot.waitUntil(lambda: QScroller.hasScroller(view.viewport()) and takes_swipes())

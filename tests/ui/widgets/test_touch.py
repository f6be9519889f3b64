import hands
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea, QScroller

from mjcalc.documents.model import Grid
from mjcalc.ui.theme import colour
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import lineage
from support import act, set_shop, settled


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


def buttons_and_places(clerk):
    return {
        button: QRect(button.mapTo(clerk.window, QPoint()), button.size())
        for button in clerk.visible(Button)
        if button.parent() is not clerk.window.banner
    }


@pytest.mark.parametrize("say", ["notify", "alarm", "warn"])
@pytest.mark.parametrize("with_difference", [False, True])
def test_a_message_covers_no_button_and_moves_none(clerk, desk, say, with_difference):
    set_shop(desk, items=[{"name": "高い酒", "yen": 6000}])
    game = settled(desk)
    if with_difference:
        act(desk, "void", game=game, reason="誤り")
    clerk.window.tick()
    clerk.click("会計")
    clerk.open_row("A")
    before, revision, banner = buttons_and_places(clerk), desk.revision, clerk.window.banner
    getattr(clerk.window, say)("長い知らせ。" * 40)
    clerk.settle_down()
    bar = QRect(banner.mapTo(clerk.window, QPoint()), banner.size())
    assert buttons_and_places(clerk) == before
    assert not any(bar.intersects(place) for place in before.values())
    clerk.shot(f"message-{say}-{with_difference}")
    clerk.click(banner.message, "全文")
    assert (desk.revision, "長い知らせ。" * 40 in clerk.text) == (revision, True)


@pytest.mark.parametrize("length", [30, 70, 100, 130, 160])
def test_the_first_message_fits_whatever_its_length(clerk, length):
    clerk.window.notify("知" * length)
    clerk.settle_down()
    banner = clerk.window.banner
    is_cut = banner.message.heightForWidth(banner.message.width()) > banner.height()
    assert clerk.offers("全文") == is_cut


def test_a_difference_moves_nothing(clerk, desk):
    game = settled(desk)
    clerk.click("フロア")
    before = clerk.window.current.geometry(), clerk.window.current.mapToGlobal(QPoint())
    act(desk, "void", game=game, reason="誤り")
    clerk.window.tick()
    clerk.settle_down()
    assert clerk.offers("返金した")
    assert (clerk.window.current.geometry(), clerk.window.current.mapToGlobal(QPoint())) == before


def marked(view):
    picture = view.viewport().grab().toImage()
    return [
        row[0]
        for number, row in enumerate(view.grid.rows)
        if picture.pixelColor(5, view.rowViewportPosition(number) + 5) == colour("mint")
    ]


def test_the_marked_customer_is_the_one_shown_after_a_drag_or_an_arrow(clerk, desk):
    settled(desk)
    clerk.click("会計")
    clerk.open_row("A")
    till = clerk.window.current
    view = till.visits
    rows = [view.visualRect(view.model().index(row, 0)).center() for row in range(1, 4)]
    hands.drag(view.viewport(), rows[1], rows[2])
    assert (marked(view), till.payment.account.visit.person.name) == (["A"], "A")
    clerk.tab_to(view)
    clerk.keys("Down")
    assert (marked(view), till.payment.account.visit.person.name) == (["A"], "A")
    clerk.keys("Return")
    assert (marked(view), till.payment.account.visit.person.name) == (["B"], "B")


def test_a_swipe_that_begins_on_an_item_sells_nothing(clerk, desk):
    set_shop(desk, items=[{"name": f"品{number}", "yen": 100} for number in range(30)])
    settled(desk)
    clerk.click("会計")
    clerk.open_row("A")
    item, handle, left = clerk.button("品4 ¥100"), clerk.window.windowHandle(), Qt.LeftButton
    QTest.mousePress(handle, left, pos=item.mapTo(clerk.window, item.rect().center()))
    next(
        each for each in lineage(item) if isinstance(each, QScrollArea)
    ).verticalScrollBar().setValue(40)
    QTest.mouseRelease(handle, left, pos=item.mapTo(clerk.window, item.rect().center()))
    assert act(desk, "look")["accounts"] == {}
    clerk.click(item)
    assert act(desk, "look")["accounts"] == {"A": 100}


def test_a_finger_types_on_the_pad(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.click("点数")
    screen, handle = QTest.createTouchDevice(), clerk.window.windowHandle()
    for digit in "523":
        key = clerk.button(digit)
        place = key.mapTo(clerk.window, key.rect().center())
        QTest.touchEvent(handle, screen).press(0, place, handle).commit()
        QTest.touchEvent(handle, screen).release(0, place, handle).commit()
        clerk.settle_down()
    assert clerk.view.page.draft.scores[0] == "523"


def test_the_pad_types_in_the_settings(clerk, desk):
    clerk.click("管理", "設定")
    clerk.click(clerk.window.current.page.tables, "←", "1", "2", "保存")
    assert len(desk.shop.tables) == 12

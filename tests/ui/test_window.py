"""The window's frame: the rail, the manager's tiles, key hints, and one dialog at a time."""

import hands
import pytest
from misfits import misfits
from PySide6.QtWidgets import QDialog

from books import PIN
from mjcalc.ui.management.screen import PLACES
from mjcalc.ui.theme import colour
from mjcalc.ui.widgets.dialog import Dialog
from support import act, settled, stored

RAIL = {"会計": "till", "シート": "sheet", "日報": "daily", "管理": "management", "フロア": "floor"}
TILES = {
    "集計": "reports",
    "お客様": "customers",
    "点数計算": "calculator",
    "ルール": "rules",
    "設定": "settings",
    "大会": "competitions",
}


def place(clerk):
    """The screen that shows, and what is lit on the rail."""
    (name,) = (name for name, screen in clerk.window.screens.items() if screen.isVisible())
    (lit,) = (tab for tab in RAIL if clerk.button(tab).isChecked())
    return name, lit


def test_the_rail_by_taps_and_by_keys(clerk):
    assert place(clerk) == ("floor", "フロア")
    for tab, name in RAIL.items():
        clerk.click(tab)
        assert place(clerk) == (name, tab)
    for key, (tab, name) in zip(("F2", "F3", "F4", "Ctrl+0", "F1"), RAIL.items(), strict=True):
        clerk.keys(key)
        assert place(clerk) == (name, tab)


def test_each_tile_opens_its_screen_as_its_key_does_from_anywhere(clerk):
    assert list(TILES.values()) == list(PLACES)
    keys = ("F5", "F6", "F7", "F8", "F9", "Ctrl+T")
    for key, (tile, name) in zip(keys, TILES.items(), strict=True):
        clerk.manage(tile)
        assert place(clerk) == (name, "管理")
        clerk.keys(f"F2 {key}")
        assert place(clerk) == (name, "管理")
    clerk.click("管理")
    clerk.shot("management")
    clerk.tab_to(clerk.button("ルール"))
    clerk.keys("Return")
    assert place(clerk) == ("rules", "管理")


def test_a_guarded_tile_asks_for_the_pin(clerk, desk):
    act(desk, "setup", shop={"controls": {"blind_counts": True}}, new_pin=PIN)
    clerk.manage("集計")
    clerk.click("キャンセル")
    assert place(clerk) == ("management", "管理")
    clerk.click("集計", *PIN, "OK")
    assert place(clerk) == ("reports", "管理")


def test_going_back_retraces_the_way(clerk, desk):
    settled(desk)
    clerk.open_game(1)
    clerk.click("点数計算")
    assert place(clerk) == ("calculator", "シート")
    clerk.click("‹ 戻る")
    assert place(clerk) == ("table", "シート")
    clerk.keys("Esc")
    assert place(clerk) == ("sheet", "シート")


def test_the_clerk_on_duty_is_named_on_the_rail(clerk, desk):
    assert not clerk.offers("担当")
    act(desk, "setup", staff=["山口", "木村"])
    clerk.click("フロア", "担当")
    clerk.choose("木村")
    assert clerk.button("担当").text() == desk.customers.get(desk.state.staff).name == "木村"


def shows_its_key(clerk, name):
    picture = clerk.button(name).grab().toImage()
    return picture.pixelColor(picture.width() - 4, 2) == colour("gold")


def test_keys_show_while_alt_is_held(clerk):
    clerk.click("日報")
    names = ("フロア", "入出金")
    assert not any(shows_its_key(clerk, name) for name in names)
    with hands.holding_alt(clerk.window):
        assert all(shows_its_key(clerk, name) for name in names)
        clerk.shot("key-hints")
    assert not any(shows_its_key(clerk, name) for name in names)


def test_keys_show_in_a_dialog_whose_field_has_the_caret(clerk):
    clerk.click("日報", "入出金")
    with hands.holding_alt(clerk.window):
        assert shows_its_key(clerk, "OK")
    assert not shows_its_key(clerk, "OK")


def test_a_setting_keeps_the_keys_in_sight(clerk, desk):
    clerk.manage("設定")
    for wanted in (True, False):
        clerk.click(clerk.window.current.page.key_hints, "保存")
        assert desk.shop.key_hints == shows_its_key(clerk, "フロア") == wanted
        with hands.holding_alt(clerk.window):
            assert shows_its_key(clerk, "フロア")
        assert shows_its_key(clerk, "フロア") == wanted


def dialogs(clerk):
    clerk.settle_down()
    return [each.windowTitle() for each in clerk.window.findChildren(QDialog) if each.isVisible()]


def test_the_pin_takes_a_dialogs_place_and_gives_it_back_as_it_was(clerk, desk):
    act(desk, "setup", new_pin=PIN)
    game = settled(desk)
    clerk.open_table("1卓")
    clerk.menu("無効")
    asking = dialogs(clerk)
    clerk.type("打ち間違い")
    clerk.keys("Return")
    assert dialogs(clerk) == ["責任者の暗証番号"]
    clerk.keys("Esc")
    assert dialogs(clerk) == asking and clerk.top.focusWidget().text() == "打ち間違い"
    clerk.keys(f"Return {' '.join(PIN)} Return")
    assert (dialogs(clerk), stored(desk, game).status) == ([], "voided")


@pytest.mark.parametrize(
    ("closed", "seen"), [("CBA", ["B", "A", ""]), ("BCA", ["C", "A", ""]), ("ABC", ["C", "C", ""])]
)
def test_the_latest_open_dialog_shows_in_whatever_order_they_close(clerk, closed, seen):
    opened = {title: Dialog(clerk.window, title) for title in "ABC"}
    for title, dialog in opened.items():
        dialog.open()
        assert dialogs(clerk) == [title]
    for title, left in zip(closed, seen, strict=True):
        opened[title].reject()
        assert dialogs(clerk) == list(left)


def test_a_dialog_on_another_is_noticed(clerk):
    for title in "AB":
        Dialog(clerk.window, title).show()
    assert "lie on each other" in " ".join(misfits(clerk.window))

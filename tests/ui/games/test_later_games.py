"""A view that has shown one game may show a later one, and must then be as good as new."""

import pytest
from PySide6.QtWidgets import QLineEdit

from mjcalc.ui.widgets.button import Button
from support import act, set_shop, start


@pytest.fixture(autouse=True)
def steady_caret(qapp):
    flash = qapp.cursorFlashTime()
    qapp.setCursorFlashTime(0)
    yield
    qapp.setCursorFlashTime(flash)


def settle_elsewhere(clerk, desk, game):
    clerk.click("フロア")
    act(desk, "settle", game=game, final={"scores": [45000, 35000, 25000]})
    clerk.window.tick()


def looks(clerk, table):
    """What a table's game looks like in each way of entering it."""
    clerk.open_table(table)
    seen = []
    for keys in ("", "g", "j", "h"):
        clerk.keys(keys)
        names = [button.accessibleName() for button in clerk.visible(Button)]
        typed = [field.text() for field in clerk.visible(QLineEdit)]
        seen.append((sorted(names), typed, clerk.view.grab().toImage()))
    return seen


@pytest.mark.parametrize(
    ("entry", "keys"),
    [
        ("hands", "q s d 3 +"),
        ("hands", "s d 1 Return a Up Return 5"),
        ("hands", "o 2 a"),
        ("hands", "s d t"),
        ("hands", "4 5 0 0 0 Return 3"),
        ("scores", "4 5 0 Return 3 5 0 Return c 2 Return - 1 p 1"),
        ("places", "s a"),
    ],
)
def test_nothing_that_was_drafted_shows_in_a_later_game(open_window, desk, entry, keys):
    set_shop(desk, entry=entry)
    first = start(desk)
    clerk = open_window(desk)
    clerk.open_table("1卓")
    clerk.keys(keys)
    view = clerk.view
    settle_elsewhere(clerk, desk, first)
    clerk.open_table("3卓")
    start(desk, "DEF", table="2卓")
    again = looks(clerk, "2卓")
    assert clerk.view is view
    clerk.window.close()
    assert again == looks(open_window(desk), "2卓")


def test_a_free_game_and_a_way_of_paying_are_chosen_for_one_game(open_window, desk):
    set_shop(desk, entry="places", tenders=["PayPay"])
    first = start(desk)
    clerk = open_window(desk)
    clerk.open_table("1卓")
    view = clerk.view
    clerk.click("A", "B", "B PayPay", "A 金額")
    clerk.choose("無料")
    assert "いただく現金\n¥600" in clerk.text
    settle_elsewhere(clerk, desk, first)
    clerk.open_table("3卓")
    act(desk, "break-up", table="1卓")
    start(desk)
    clerk.open_table("1卓")
    clerk.click("A", "B")
    assert clerk.view is view and "いただく現金\n¥1,400" in clerk.text
    clerk.click("C PayPay")
    assert "いただく現金\n¥1,000" in clerk.text


def test_a_game_under_other_rules_gets_its_own_view(clerk, desk):
    first = start(desk)
    clerk.open_table("1卓")
    view = clerk.view
    settle_elsewhere(clerk, desk, first)
    clerk.open_table("3卓")
    start(desk, "DEF", "sanma-kitanuki", "2卓")
    clerk.open_table("2卓")
    assert clerk.view is not view


def test_a_dialog_about_one_game_never_acts_on_a_later_one(clerk, desk):
    game = start(desk)
    clerk.open_table("1卓")
    clerk.keys("o 5 5 0 0 Tab - 5 0 0")
    view = clerk.view
    for _game in range(3):  # until the first dealer is the same again
        act(desk, "settle", game=game, final={"scores": [45000, 35000, 25000]})
        game = act(desk, "play-on", table="1卓")["game"]
        clerk.window.tick()
    clerk.click("OK")
    assert clerk.view is not view and clerk.view.stored.uid == game
    assert clerk.view.play.draft.deltas == {}

"""The sequences are those that IBus with Anthy sent to the real window."""

import hands
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from mjcalc.ui.widgets.button import key_name
from mjcalc.ui.widgets.fields import Picker, TextField
from support import act, settled

SATO = ["", "s", "さ", "さt", "さと"]
SUZUKI_CONVERTED = ["", "s", "す", "すz", "すず", "すずk", "すずき", "スズキ"]


def compose(clerk, steps):
    assert hands.ime_is_on()
    for composing in steps:
        hands.ime_says(composing)
        clerk.settle_down()


def test_a_button_acts_on_what_was_still_being_composed(clerk):
    clerk.know("スズキ")
    clerk.click("1卓")
    compose(clerk, SUZUKI_CONVERTED)
    clerk.click("ゲーム開始")
    assert clerk.view.names[0] == "スズキ"


@pytest.mark.parametrize("lets_go", [True, False], ids=["IBus", "an IME that says nothing"])
def test_a_tap_on_another_field_keeps_it(clerk, lets_go):
    clerk.click("1卓")
    first, second = clerk.view.fields[:2]
    compose(clerk, SATO)
    if lets_go:
        hands.ime_says("")
    second.setFocus(Qt.FocusReason.MouseFocusReason)  # in the same turn of the event loop
    clerk.settle_down()
    assert (first.text(), first.typed, second.typed) == ("さと", "さと", "")


def test_what_esc_threw_away_stays_away(clerk):
    clerk.click("1卓")
    compose(clerk, ["あ", "あb", "あbc", ""])
    clerk.keys("Tab")
    assert clerk.view.fields[0].text() == ""


def test_what_enter_committed_is_not_typed_twice(clerk):
    clerk.know("佐藤")
    clerk.click("1卓")
    compose(clerk, SATO)
    hands.ime_says("")
    hands.ime_says(committed="佐藤")
    clerk.click("ゲーム開始")
    assert clerk.view.names[0] == "佐藤"


def test_suggestions_follow_the_reading_and_the_tapped_one_is_seated(clerk, desk):
    for name, reading in ("池田", "いけだ"), ("池上", "いけがみ"), ("森", "もり"):
        act(desk, "save-person", details={"name": name, "reading": reading})
    clerk.click("1卓")
    compose(clerk, ["い", "いk", "いけ"])
    assert not clerk.offers("森  もり")
    clerk.click("池田  いけだ")
    assert [field.typed for field in clerk.view.fields[:2]] == ["池田", ""]


def test_a_reason_being_composed_is_booked(clerk, desk):
    settled(desk)
    clerk.click("日報", "入出金", *"300")
    clerk.pick(clerk.visible(Picker)[-1], "消耗品")
    clerk.click(clerk.visible(TextField)[-1])
    compose(clerk, ["こ", "こお", "こおり", "氷"])
    clerk.click("OK")
    assert desk.ledger.rows("SELECT yen, reason FROM journal")[-1][:] == (-300, "氷")


def test_numbers_and_single_keys_never_reach_the_ime(clerk, desk):
    settled(desk, "DEF", "2卓")
    clerk.seat("1卓", "30符固定", "ABC")
    keys = "5 2 Return 3 0 Return Return b Up F1 Down F2 Down F3 Down F4 Tab Tab Down F7"
    for key in keys.split():
        assert not hands.ime_is_on(), key
        clerk.keys(key)
    assert clerk.view.stored.game.state.scores == (52000, 30000, 23000)


@pytest.mark.parametrize(
    ("key", "text", "name"), [("A", "ち", "A"), ("3", "３", "3"), ("S", "ｓ", "S")]
)
def test_a_key_is_itself_in_kana_or_full_width(key, text, name):
    press = QKeyEvent(QEvent.Type.KeyPress, ord(key), Qt.KeyboardModifier.NoModifier, text)
    assert key_name(press) == name

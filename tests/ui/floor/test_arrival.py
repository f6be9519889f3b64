"""Coming in: by a member's card, by keys alone, and as a newcomer."""

import pytest

from books import chairs, look, played, settle
from mjcalc.ui.widgets.fields import Picker
from support import act, faults, set_shop, start

SANMA = "sanma-flat30"


@pytest.fixture(autouse=True)
def member(desk):
    set_shop(desk, price_classes=[{"name": "学生", "less": 100}])
    act(desk, "save-person", details={"name": "佐藤", "reading": "さとう", "number": "1024"})
    yield
    assert faults(desk) == []


def waiting(desk):
    return [(desk.visitors.get(e.visit).person.name, e.rule_set) for e in desk.visitors.waiting()]


def scan(clerk, number):
    """As a barcode reader types: all at once, and then Enter."""
    clerk.keys(" ".join([*number, "Return"]), pause=False)


def test_a_card_read_on_the_floor_lets_its_member_in(clerk, desk):
    scan(clerk, "1024")
    assert waiting(desk) == [("佐藤", SANMA)] and clerk.offers("佐藤")


def test_a_card_read_at_an_empty_chair_seats_its_member(clerk, desk):
    clerk.click("2卓 1", "四麻 上級者卓")
    scan(clerk, "1024")
    assert (chairs(desk, "2卓"), desk.tables.get("2卓").rule_set) == ("佐藤---", "yonma-advanced")


def test_a_second_enter_from_the_reader_seats_nobody(clerk, desk):
    played(desk)
    act(desk, "stand-up", person="B")
    clerk.click("フロア")
    scan(clerk, "1024")
    clerk.keys("Return", pause=False)
    assert chairs(desk) == "A-C"
    clerk.keys("Return")
    assert chairs(desk) == "A佐藤C"


def test_an_unknown_card_begins_a_newcomers_form(clerk, desk):
    scan(clerk, "2048")
    assert "「2048」" in clerk.text and desk.visitors.present() == []
    clerk.keys("Ctrl+N")
    clerk.type("森")
    clerk.click("登録して受付する")
    (visit,) = desk.visitors.present()
    assert (visit.person.name, visit.person.number) == ("森", "2048")


def test_a_regular_comes_in_by_keys_alone(clerk, desk):
    clerk.keys("n")
    clerk.type("さと")
    clerk.keys("Down Return")
    assert waiting(desk) == [("佐藤", SANMA)]
    clerk.keys("n Escape F2 F1")
    assert clerk.offers("＋ ご来店") and len(desk.visitors.present()) == 1


def test_a_newcomer_is_seated_by_keys_alone(clerk, desk):
    clerk.keys("Down Down Return Ctrl+N")
    form = clerk.window.current.arrival.newcomer
    for typed in "森", "もり", "77":
        clerk.type(typed)
        clerk.keys("Return" if typed != "もり" else "Tab")
    clerk.tab_to(clerk.button("学生"))
    clerk.keys("Space")
    clerk.tab_to(form.checked)
    clerk.keys("Space Return")
    person = desk.tables.statuses(["1卓"])[0].players[0].person
    assert (person.name, person.reading, person.number) == ("森", "もり", "77")
    assert (person.price_class, person.id_checked) == ("学生", True)


def test_a_newcomer_needs_a_name_and_a_number_of_their_own(clerk, desk):
    clerk.click("＋ ご来店", "登録して受付する")
    assert "名前を入力してください" in clerk.text
    form = clerk.window.current.arrival.newcomer
    clerk.type("佐藤", form.name)
    clerk.type("1024", form.number)
    clerk.click("学生", "一般", "登録して受付する")
    clerk.shot("newcomer-refused")
    assert "登録済み" in clerk.text and "佐藤さんが使っています" in clerk.text
    clerk.click("‹ フロア")
    assert (len(desk.customers.everyone()), desk.visitors.present()) == (1, [])


def test_someone_comes_in_without_waiting_for_a_game(clerk, desk):
    clerk.click("＋ ご来店", "三麻 30符固定", "さ", "佐藤  1024")
    assert (len(desk.visitors.present()), waiting(desk)) == (1, [])


def test_a_change_of_price_class_during_a_game_says_which_fee_holds(clerk, desk):
    game = start(desk)
    clerk.click("フロア", "B", "編集…")
    clerk.pick(clerk.visible(Picker)[-1], "学生")
    clerk.click("保存")
    assert "対局中の No.1 は ¥400 のままです。新しい料金は次のゲームからです。" in clerk.text
    assert "学生" in clerk.about("B")
    assert settle(desk, game)["collected"]["B"] == 400
    assert settle(desk, act(desk, "play-on", table="1卓")["game"], 1, 0, 2)["collected"]["B"] == 300
    assert look(desk, "accounts") == {}

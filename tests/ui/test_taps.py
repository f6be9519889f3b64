"""How many taps the routine jobs take, from the floor and by pointer alone."""

from contextlib import contextmanager

import hands
import pytest
from PySide6.QtCore import QPoint, QSize

from books import PIN, due, look, sell
from mjcalc.ui.widgets.button import Button
from support import act, faults, set_shop, start, stored

FOUR = ["青木", "石田", "上野", "江口"]
THREE = FOUR[:3]


@pytest.fixture(params=[(1024, 540), (1366, 700)], ids=str)
def clerk(request, open_window, desk):
    set_shop(
        desk,
        entry="scores",
        tenders=["PayPay"],
        items=[{"name": "ビール", "yen": 500}],
        price_classes=[{"name": "学生", "less": 100}],
        printing={"route": "pdf"},
    )
    act(desk, "setup", new_pin=PIN)
    yield open_window(desk, QSize(*request.param))
    assert faults(desk) == []


@contextmanager
def taps(clerk, count):
    clerk.click("フロア")
    before = clerk.presses
    yield
    assert clerk.presses - before == count


def uncounted(clerk, text, keys=""):
    before = clerk.presses
    clerk.type(text)
    clerk.keys(keys)
    clerk.presses = before


def places(desk, game):
    return [standing.rank for standing in stored(desk, game).game.settlement]


def is_playing_anew(desk, game):
    (status,) = desk.tables.statuses(["1卓"])
    return status.is_playing and status.game.uid != game


def by_places(desk):
    act(desk, "setup", shop={"entry": "places"}, pin=PIN)


def test_four_players_by_places_through_to_the_next_game_and_its_correction(clerk, desk):
    by_places(desk)
    game = start(desk, FOUR, "yonma-advanced")
    with taps(clerk, 5):
        clerk.click("1卓 結果を入力", "上野", "青木", "江口", "精算して、次のゲーム")
    assert places(desk, game) == [2, 4, 1, 3] and is_playing_anew(desk, game)
    with taps(clerk, 5):
        clerk.click("No.1 を訂正", "青木", "上野", "江口", "修正を保存")
        uncounted(clerk, PIN, "Return")
    assert places(desk, game) == [1, 4, 2, 3]


@pytest.mark.parametrize(
    ("more", "tenders", "chips"),
    [
        ([], {"cash": 1800}, [0, 0, 0]),
        (["石田 PayPay"], {"cash": 1200, "PayPay": 600}, [0, 0, 0]),
        (["青木 ＋"] * 2 + ["石田 ＋"] * 3, {"cash": 1800}, [2, 3, -5]),
    ],
    ids=["scores", "another way", "chips"],
)
def test_three_scores_in_thousands_through_to_the_next_game(clerk, desk, more, tenders, chips):
    game = start(desk, THREE, "sanma-kitanuki")
    with taps(clerk, 7 + len(more)):
        clerk.click("1卓 結果を入力", *"58", "次へ", *"31", *more, "精算して、次のゲーム")
    settlement = stored(desk, game).game.settlement
    assert [each.score for each in settlement] == [58000, 31000, 16000]
    assert [each.chips for each in settlement] == chips
    assert look(desk, "tenders") == tenders and is_playing_anew(desk, game)


def test_a_beer_paid_in_cash(clerk, desk):
    start(desk, THREE)
    with taps(clerk, 3):
        clerk.click("石田", "ビール ¥500", "現金")
    assert look(desk, "drawer", "accounts") == (500, {})


def test_a_bill_in_cash_and_paypay(clerk, desk):
    sell(desk, "ビール", "青木", quantity=3)
    with taps(clerk, 5):
        clerk.click("青木", "会計へ")
        uncounted(clerk, "1000")
        clerk.click("現金 ¥1,000 を受け取る", "PayPay", "会計する")
    assert look(desk, "tenders", "accounts") == ({"cash": 1000, "PayPay": 500}, {})


def test_cash_and_leaving_with_a_receipt(clerk, desk):
    sell(desk, "ビール", "青木")
    with taps(clerk, 4):
        clerk.click("会計")
        clerk.open_row("青木")
        clerk.click("会計する", "レシート＋退店")
    assert len(clerk.printouts()) == 1 and desk.visitors.present() == []


def test_a_newcomer_who_is_a_student_is_seated(clerk, desk):
    with taps(clerk, 5):
        clerk.click("2卓 1")
        clerk.click(clerk.window.current.arrival.newcomer.name)
        uncounted(clerk, "岡田")
        clerk.click("学生", clerk.window.current.arrival.newcomer.checked)
        clerk.click(next(b for b in clerk.visible(Button) if b.text().startswith("登録して")))
    (status,) = desk.tables.statuses(["2卓"])
    person = status.players[0].person
    assert (person.name, person.price_class, person.id_checked) == ("岡田", "学生", True)
    assert clerk.about("岡田").split() == ["新規", "学生"]


def test_seating_those_who_wait_a_regular_and_a_swap(clerk, desk):
    act(desk, "wait", person="青木", profile="sanma-flat30")
    act(desk, "save-person", details={"name": "石田", "reading": "いしだ"})
    with taps(clerk, 2):
        clerk.click("青木", "1卓 1")
    with taps(clerk, 3):
        clerk.click("1卓 2", "あ", "石田  いしだ")
    with taps(clerk, 2):
        clerk.click("青木", "石田")
    (status,) = desk.tables.statuses(["1卓"])
    assert [visit.person.name for visit in status.players if visit] == ["石田", "青木"]


def test_correcting_an_older_games_top(clerk, desk):
    game = start(desk, FOUR, "yonma-advanced")
    act(desk, "settle", game=game, final={"order": [0, 1, 2, 3]})
    for _later in range(3):
        later = act(desk, "play-on", table="1卓")["game"]
        act(desk, "settle", game=later, final={"order": [0, 1, 2, 3]})
    with taps(clerk, 7):
        clerk.open_game(1)
        clerk.click("精算を訂正", "石田", "青木", "上野")
        assert "訂正前 1着" in clerk.text and "料金が増える +¥500" in clerk.text
        clerk.click("修正を保存")
        uncounted(clerk, PIN, "Return")
    assert places(desk, game) == [2, 1, 3, 4] and (due(desk, "石田"), due(desk, "青木")) == (
        500,
        -500,
    )
    assert "訂正前 1着" in clerk.text


def test_scores_are_put_off_from_the_floor(clerk, desk):
    game = start(desk, THREE)
    with taps(clerk, 2):
        clerk.click("1卓 卓の操作")
        clerk.choose("次のゲームへ（点数はあとで入力）")
    assert is_playing_anew(desk, game)
    clerk.click("シート")
    assert "1 1卓 点数待ち" in clerk.text
    clerk.click("フロア", "1卓 卓の操作")
    clerk.choose("入れ替え（点数はあとで入力）")
    assert len(desk.games.awaiting_settlement()) == 2


def test_a_last_game_leads_to_the_whole_bill(clerk, desk):
    by_places(desk)
    start(desk, THREE)
    sell(desk, "ビール", "上野", quantity=2)
    act(desk, "last-call", table="1卓", person="上野")
    clerk.click("フロア")
    assert "ラスハン 未会計 ¥1,000" in clerk.about("上野")
    clerk.click("1卓 結果を入力", "青木", "石田", "精算して、上野さんの会計へ")
    assert clerk.window.current.payment.account.bill == 1400 and look(desk, "drawer") == 1000


def test_the_second_tap_of_a_double_tap_does_not_reach_the_next_page(clerk, desk):
    by_places(desk)
    start(desk, THREE)
    clerk.click("フロア", "1卓")
    first = clerk.button("青木")
    place = first.mapTo(clerk.window, first.rect().topLeft() + QPoint(8, 8))
    clerk.click("フロア")
    for _twice in range(2):
        clerk.clock.advance(seconds=0.6 if not _twice else 0.1)
        hands.tap(clerk.window, place)
        clerk.settle_down()
    assert clerk.view.isVisible() and clerk.view.typed_result.order == []
    clerk.clock.advance(seconds=1)
    hands.tap(clerk.window, place)
    assert clerk.view.typed_result.order == [0]

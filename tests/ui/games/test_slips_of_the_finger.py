"""Scores are read as they were meant, and an unlikely figure is asked about."""

import pytest

from driver import Clerk
from mjcalc.desk.desk import open_desk
from mjcalc.rules.files import shipped
from mjcalc.ui.management.first_start.dialog import FirstStart
from mjcalc.ui.management.rules.try_out import TryOut
from support import DAY, act, set_shop, settled, start


def type_scores(clerk, typed):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.keys("g")
    for score in typed:
        clerk.type(score)
        clerk.keys("Return")


@pytest.mark.parametrize(
    ("typed", "scores"),
    [
        (["324", "300", "200", ""], (32400, 30000, 20000, 17600)),
        (["32400", "30000", "20000", ""], (32400, 30000, 20000, 17600)),
        (["32,400", "30000", "20000", "17600"], (32400, 30000, 20000, 17600)),
        (["800", "52400", "46700", "100"], (800, 52400, 46700, 100)),
        (["32400", "300", "200", "176"], (32400, 30000, 20000, 17600)),
        (["800", "100", "100", ""], (80000, 10000, 10000, 0)),
    ],
)
def test_scores_in_hundreds_or_in_full(clerk, typed, scores):
    type_scores(clerk, typed)
    clerk.shot("in-full")
    clerk.keys("b")
    assert (clerk.view.stored.status, clerk.view.stored.game.state.scores) == ("settled", scores)


def test_3000_for_300_is_not_taken_for_a_score_in_full(clerk):
    type_scores(clerk, ["3000", "400", "200", ""])
    clerk.keys("Return")
    assert "300,000点は" in clerk.text


def test_no_remainder_is_offered_while_a_score_could_be_either(clerk):
    type_scores(clerk, ["32400", "300", "20000", ""])
    assert (clerk.view.page.draft.scores[3], clerk.view.page.confirm.isEnabled()) == ("", False)


def test_paying_out_more_than_there_is_and_topping_up_the_change(clerk, desk):
    settled(desk)
    clerk.click("日報", "入出金", *"1401", "仕入れ", "OK")
    assert "¥1,401 より少ない" in clerk.text
    clerk.click("閉じる", "釣銭の補充", "OK")
    assert "入金 ¥1,401" in clerk.text and act(desk, "look")["drawer"] == 2801


def test_enter_alone_never_closes_a_day_that_is_off(clerk, desk):
    settled(desk)
    clerk.keys("F4 c 1" + " Return" * 14)
    assert desk.drawer.closing(DAY) is None
    clerk.keys("y")
    assert desk.drawer.closing(DAY).difference == 8600


def test_unsaved_settings_wait_and_an_item_needs_a_price(clerk, desk):
    clerk.click("管理", "設定", "会計・価格")
    clerk.click(clerk.window.current.page.items.add)
    clerk.type("茶")
    clerk.click("印刷", "フロア", "管理", "設定", "会計・価格*", "保存")
    assert "茶の価格を入力してください" in clerk.text
    (fields,) = clerk.window.current.page.items.rows.values()
    clerk.click(fields[1], *"150", "保存", "会計・価格")
    assert [(item.name, item.yen) for item in desk.shop.items] == [("茶", 150)]


def test_a_wrong_total_in_full_names_its_own_difference(clerk):
    type_scores(clerk, ["32400", "30000", "20000", "16600"])
    assert "1,000" in clerk.view.page.message.text()
    assert clerk.text.split("\n").count("00") == 1, "only the pot is still in hundreds"
    assert not clerk.view.page.confirm.isEnabled()


def test_a_digit_too_many_is_asked_about_and_enter_is_no_answer(clerk, desk):
    type_scores(clerk, ["3240", "300", "200", ""])
    clerk.keys("Return")
    assert "324,000点は" in clerk.text
    clerk.keys("Return")
    assert [row.status for row in desk.games.sheet(DAY)] == [""]
    clerk.click("間違いないので続ける")
    assert [row.status for row in desk.games.sheet(DAY)] == ["settled", ""]


def test_a_result_being_corrected_takes_digits_at_once(clerk, desk):
    act(desk, "reopen", game=settled(desk), reason="誤り")
    clerk.window.tick()
    clerk.open_table("1卓")
    clerk.keys("Up Return 6 0 0 Return 2 0 0 Return Return Return")
    assert clerk.view.stored.game.state.scores == (60000, 20000, 25000)
    assert "【訂正】2026/12/24 20:00" in desk.papers.slip(clerk.view.stored.id).blocks[0].text


def test_too_much_change_is_asked_about_and_a_card_gets_none(clerk, desk):
    set_shop(desk, collect="checkout", tenders=["カード"])
    settled(desk)
    clerk.click("会計")
    clerk.open_row("A")
    clerk.click(*"11000", "会計する")
    assert "お釣り ¥10,400 は" in clerk.text
    clerk.click("閉じる", "カード")
    assert "お釣りが出せるのは現金だけです。" in clerk.text
    assert act(desk, "look")["drawer"] == 0


def test_a_first_fee_with_a_digit_too_many(tmp_path, clock, qtbot):
    with open_desk(tmp_path / "new.sqlite", clock, create=True) as new:
        first = FirstStart(new)
        qtbot.addWidget(first)
        first.show()
        manager = Clerk(first, clock, qtbot)
        manager.click(first.steps[0].offers.rows["sanma-flat30"][2], *"4000")
        manager.finish_first_start()
        assert "¥4,000 は" in manager.text and not new.management.is_set_up
        manager.click("間違いないので続ける")
        assert new.management.rule_sets()["sanma-flat30"].fees.game_fee == 4000


def call_scores(clerk, *typed):
    for score in typed:
        clerk.type(score)
        clerk.keys("Return")


def test_thousands_are_typed_as_they_are_called_and_corrected_so(clerk):
    clerk.seat("1卓", "北抜き", "ABC")
    clerk.keys("g")
    call_scores(clerk, "58", "31", "")
    assert clerk.text.split("\n").count("000") == 4
    clerk.shot("thousands")
    clerk.keys("b")
    assert clerk.view.stored.status == "settled"
    assert clerk.view.stored.game.state.scores == (58000, 31000, 16000)
    clerk.click("精算を訂正")
    assert [field.text() for field in clerk.view.page.scores.values()] == ["58", "31", "16"]


def test_thousands_typed_for_hundreds_are_asked_about(clerk):
    type_scores(clerk, ["42", "31", "18", ""])
    clerk.keys("Return")
    assert "トップが 90,900点" in clerk.text and clerk.view.stored.status == "open"
    clerk.shot("a-digit-short")


def test_a_result_shows_the_pot_of_the_hands_as_they_come(clerk, desk):
    clerk.seat("1卓", "北抜き", "ABC")
    clerk.keys("g")
    draw = {"type": "draw", "riichi": [0, 1], "tenpai": [0, 1]}
    act(desk, "record", game=clerk.view.stored.uid, event=draw)
    clerk.window.tick()
    call_scores(clerk, "37", "34")
    assert clerk.view.page.pot.text() == "2" and "供託2,000点を除いた残り" in clerk.text
    clerk.shot("pot")
    clerk.keys("Return b")
    result = clerk.view.stored.events[-1]
    assert (result.scores, result.pot) == ((37000, 34000, 32000), 2000)


def test_chips_that_the_settlement_adds_are_named_while_a_result_is_typed(clerk, desk, cards):
    act(desk, "setup", rule_sets=[{"profile": "yonma-tonpu-wareme", "game_fee": 400}])
    clerk.window.tick()
    clerk.seat("1卓", "割れ目", "ABCD")
    clerk.keys("g")
    assert "トビ祝儀、コールド祝儀、沈み祝儀は自動で加算します" in clerk.text.replace("・", "、")
    clerk.shot("chips-to-leave-out")
    call_scores(clerk, "600", "300", "120", "")
    clerk.keys("a")
    assert "トビ +2 コールド +3 沈み +2 を足して 祝儀 +7" in cards(clerk)["A"]
    clerk.shot("chips-added")


def test_namesakes_are_not_added_together_on_playing_on(clerk, desk):
    set_shop(desk, entry="places", printing={"slip_on_settle": False})
    for number in ("0101", "0202"):
        act(desk, "save-person", details={"name": "佐藤", "number": number})
    start(desk, ["0101", "0202", "C"])
    clerk.window.tick()
    clerk.click("1卓")
    clerk.keys("a s")
    amounts = [block.amount.accessibleDescription() for block in clerk.view.page.pay.values()]
    assert amounts == ["ゲーム代＋トップ賞 ¥600", "ゲーム代 ¥400", "ゲーム代 ¥400"]
    game = clerk.view.stored
    clerk.keys("Return")
    assert [own["cash"] for own in desk.games.paid_at_table(game).values()] == [600, 400, 400]


def test_the_try_out_follows_the_unit_of_the_rules(qtbot):
    qtbot.addWidget(trial := TryOut())
    for rules, typed in (("sanma-kitanuki", "52 31 22"), ("tenhou-sanma", "524 315 211")):
        trial.show_rules(shipped(rules))
        assert [field.text() for field in trial.scores[:3]] == typed.split()

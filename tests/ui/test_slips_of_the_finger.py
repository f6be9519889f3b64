"""Scores are read as they were meant, and an unlikely figure is asked about."""

import pytest

from driver import Clerk
from mjcalc.desk.desk import open_desk
from mjcalc.ui.settings.first_start import FirstStart
from support import DAY, act, set_shop, settled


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
    clerk.keys("Return")
    assert (clerk.view.stored.status, clerk.view.stored.game.state.scores) == ("settled", scores)


def test_3000_for_300_is_not_taken_for_a_score_in_full(clerk):
    type_scores(clerk, ["3000", "400", "200", ""])
    clerk.keys("s Return")
    assert "300,000点は" in clerk.text


def test_no_remainder_is_offered_while_a_score_could_be_either(clerk):
    type_scores(clerk, ["32400", "300", "20000", ""])
    assert (clerk.view.page.draft.scores[3], clerk.view.page.confirm.isEnabled()) == ("", False)


def test_paying_out_more_than_there_is_and_topping_up_the_change(clerk, desk):
    settled(desk)
    clerk.click("日報", "入出金", *"1401", "仕入れ", "OK")
    assert "¥1,400 しかない" in clerk.text
    clerk.click("閉じる", "釣銭の補充", "OK")
    assert "入金 ¥1,401" in clerk.text and act(desk, "look")["drawer"] == 2801


def test_enter_alone_never_closes_a_day_that_is_off(clerk, desk):
    settled(desk)
    clerk.keys("F4 c 1" + " Return" * 14)
    assert desk.drawer.closing(DAY) is None
    clerk.keys("y")
    assert desk.drawer.closing(DAY).difference == 8600


def test_unsaved_settings_wait_and_an_item_needs_a_price(clerk, desk):
    clerk.click("設定", "会計・価格")
    clerk.click(clerk.window.current.page.items.add)
    clerk.type("茶")
    clerk.click("印刷", "卓", "設定", "会計・価格 （未保存）", "保存")
    assert "茶の価格を入力してください" in clerk.text
    (fields,) = clerk.window.current.page.items.rows.values()
    clerk.click(fields[1], *"150", "保存", "会計・価格")
    assert [(item.name, item.yen) for item in desk.shop.items] == [("茶", 150)]


def test_a_wrong_total_in_full_names_its_own_difference(clerk):
    type_scores(clerk, ["32400", "30000", "20000", "16600"])
    assert "1,000" in clerk.view.page.message.text()
    assert clerk.text.split("\n").count("00") == 1, "only the pot is still in hundreds"
    assert not clerk.view.page.confirm.isEnabled()


def test_a_digit_too_many_is_asked_about_and_enter_is_no_answer(clerk):
    type_scores(clerk, ["3240", "300", "200", ""])
    clerk.keys("s Return")
    assert "324,000点は" in clerk.text
    clerk.keys("Return")
    assert clerk.view.stored.status == "open"
    clerk.click("間違いないので続ける")
    assert clerk.view.stored.status == "settled"


def test_a_result_being_corrected_takes_digits_at_once(clerk, desk):
    act(desk, "reopen", game=settled(desk), reason="誤り")
    clerk.window.tick()
    clerk.keys("Up Return 6 0 0 Return 2 0 0 Return Return Return")
    assert clerk.view.stored.game.state.scores == (60000, 20000, 25000)
    assert "【訂正】2026/12/24 20:00" in desk.papers.slip(clerk.view.stored.id).blocks[0].text


def test_too_much_change_is_asked_about_and_a_card_gets_none(clerk, desk):
    set_shop(desk, collect="checkout", tenders=["カード"])
    settled(desk)
    clerk.click("会計")
    clerk.open_row("A")
    clerk.click("¥10,000", "¥1,000", "会計する")
    assert "お釣り ¥10,400 は" in clerk.text
    clerk.click("閉じる")
    clerk.pick(clerk.window.current.payment.tender, "カード")
    assert "お釣りが出せるのは現金だけです。" in clerk.text
    assert act(desk, "look")["drawer"] == 0


def test_a_first_fee_with_a_digit_too_many(tmp_path, clock, qtbot):
    with open_desk(tmp_path / "new.sqlite", clock, create=True) as new:
        first = FirstStart(new)
        qtbot.addWidget(first)
        first.show()
        manager = Clerk(first, clock, qtbot)
        manager.click(first.offers.rows["sanma-flat30"][2], *"4000", "この内容で始める")
        assert "¥4,000 は" in manager.text and not new.management.is_set_up
        manager.click("間違いないので続ける")
        assert new.management.rule_sets()["sanma-flat30"].fees.game_fee == 4000

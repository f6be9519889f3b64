"""The less usual entries, corrections, and what happens when things go wrong."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from driver import Clerk
from mjcalc.desk.desk import Desk
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ui.management.first_start.dialog import FirstStart
from support import DAY, act, faults, open_desk, pdf_text, set_shop, start


def state(clerk):
    return clerk.view.stored.game.state


@pytest.mark.parametrize(
    ("keys", "scores", "chips"),
    [
        ("s a 5 x d 2 3 Return", (15000, 33000, 27000, 25000), (0, 0, 0, 0)),
        ("s a 5 x d 5 x f 5 Return", (1000, 33000, 33000, 33000), (0, 0, 0, 0)),
        ("s s y p d Return", (25000, 57000, -7000, 25000), (0, 15, -15, 0)),
        ("q n s Return", (25500, 26500, 23500, 23500), (0, 0, 0, 0)),
        ("o s + Return", (25000, 25000, 25000, 25000), (-2, 6, -2, -2)),
        ("o 2 f Return", (25000, 25000, 25000, 24000), (0, 0, 0, 0)),
        ("o 3 a Return", (13000, 29000, 29000, 29000), (0, 0, 0, 0)),
        ("o 4 s Return", (21000, 33000, 23000, 23000), (0, 0, 0, 0)),
        ("o 5 5 0 0 Tab - 5 0 0 Return Return", (25500, 24500, 25000, 25000), (0, 0, 0, 0)),
        ("s a i Return Return", (-7000, 57000, 25000, 25000), (-10, 10, 0, 0)),
    ],
)
def test_each_kind_of_entry(clerk, keys, scores, chips):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.keys(keys)
    assert (state(clerk).scores, state(clerk).chips) == (scores, chips)


def test_an_abortive_draw(clerk):
    clerk.seat("1卓", "北抜き", "ABC")
    clerk.click("その他", "途中流局", "四槓流れ", "確定")
    assert (state(clerk).dealer, state(clerk).honba) == (1, 1)


@pytest.mark.parametrize("entry", ["hands", "scores"])
@pytest.mark.parametrize(("key", "games"), [("Return", ["settled", ""]), ("b", ["settled"])])
def test_a_double_enter_records_once(clerk, desk, entry, key, games):
    set_shop(desk, entry=entry)
    start(desk)
    clerk.open_table("1卓")
    clerk.keys("4 5 0 Return 3 5 0 Return Return")
    game = clerk.view.stored.id
    clerk.keys(f"{key} Return Return", pause=False)
    assert len(desk.games.load(game).outcomes) == 1
    assert [row.status for row in desk.games.sheet(DAY)] == games


def test_a_wrong_total_names_the_difference(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.type("４")
    clerk.type("５０")
    clerk.keys("Return 3 5 0 Return 2 4 0 Return Return")
    assert "1,000" in clerk.view.page.message.text()
    assert clerk.view.stored.status == "open"


def test_a_game_begun_by_hand_ends_by_its_result(clerk, desk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s s 3 + Return 7 0 0 Return 4 0 0 Return Return s b")
    seats = desk.games.result(clerk.view.stored).seats
    assert [(seat.standing.points, seat.standing.chips) for seat in seats] == [
        (650, -1),
        (100, 2),
        (-750, -1),
    ]


def test_each_table_keeps_its_own_draft(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s d 3")
    clerk.seat("2卓", "上級者", "DEFG")
    clerk.keys("a a 5 Return Ctrl+1 Return")
    assert state(clerk).scores == (35000, 39000, 31000)


def test_correcting_an_earlier_hand_rescores_the_rest(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s d 1 Return a d 1 Return Up Up Return 5 Return")
    assert state(clerk).scores == (36000, 43000, 26000)
    clerk.keys("Ctrl+Z")
    assert state(clerk).scores == (36000, 36000, 33000)
    clerk.keys("Ctrl+Y Up Up Return Del")
    assert state(clerk).scores == (37000, 35000, 33000)


def test_a_correction_that_ends_the_game_offers_to_drop_the_rest(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("a d 1 Return s d 1 Return Up Up Return y Return")
    assert len(clerk.view.stored.events) == 2
    clerk.click("削除して保存")
    assert (state(clerk).finished, state(clerk).scores) == (True, (83000, 35000, -13000))


def test_a_correction_that_makes_a_later_hand_impossible_names_it(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("o 5 - 3 0 0 0 0 Tab 3 0 0 0 0 Return Return q s d 1 Return")
    before = state(clerk)
    clerk.keys("Up Up Return t Ctrl+A - 3 4 5 0 0 Tab 3 4 5 0 0 Return Return")
    assert "東1局 B ロン（Cから）" in clerk.view.play.preview.text()
    assert state(clerk) == before


def test_reopening_keeps_the_fees_and_voiding_reverses_them(clerk, desk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("j a s b m")
    clerk.choose("精算を戻して")
    clerk.click("精算を戻す")
    assert "理由を入力してください。" in clerk.text
    clerk.click("入力ミス", "精算を戻す")
    assert desk.papers.day(DAY).totals.sales == 1400  # reopening changes no money
    assert "いただく現金" not in clerk.text and not clerk.offers("A 現金")
    clerk.keys("Return")
    assert desk.papers.day(DAY).totals.sales == 1400
    assert clerk.view.stored.status == "settled" and "いただく現金" not in clerk.text
    assert act(desk, "look")["drawer"] == 1400
    clerk.keys("m")
    clerk.choose("無効")
    clerk.click("入力ミス", "無効にする")
    totals = desk.papers.day(DAY).totals
    assert (totals.games, totals.sales, totals.yen["tender"], faults(desk)) == (0, 0, 1400, [])


def test_every_table_resumes_after_a_restart(clerk, desk, open_window, clock):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("j a s Return s d 3 Return")
    again = open_desk(desk.ledger.path, clock)  # the first was never closed
    restarted = open_window(again)
    restarted.open_table("1卓")
    assert state(restarted).scores == state(clerk).scores == (41000, 29000, 35000)
    restarted.menu("成績表")
    assert "A 1 — 0 ¥400 ¥200" in restarted.text
    again.ledger.close()


def test_a_failed_print_loses_nothing_and_can_be_repeated(clerk, desk):
    set_shop(
        desk, printing={"route": "system", "printer": "no such printer", "slip_on_settle": True}
    )
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("j a s b")
    assert clerk.printouts() == []
    assert "精算票を印刷できませんでした。" in clerk.text
    assert clerk.view.stored.status == "settled"
    set_shop(desk, printing={"route": "pdf"})
    clerk.click("再試行")
    assert "精算時のお支払い¥1,400" in pdf_text(clerk.printouts()[0])


def test_names_stay_text(clerk):
    names = ["<b>x</b>", "a&b", "=1+1"]
    clerk.seat("1卓", "30符固定", names)
    clerk.keys("s a 1")
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in clerk.visible(QLabel))
    clerk.keys("Esc j a s Return")
    assert all(name in pdf_text(clerk.printouts()[0]) for name in names)


def test_the_first_start_works_with_its_defaults(tmp_path, clock, qtbot):
    with open_ledger(tmp_path / "new.sqlite", create=True) as ledger:
        desk = Desk(ledger, clock)
        dialog = FirstStart(desk)
        qtbot.addWidget(dialog)
        dialog.show()
        manager = Clerk(dialog, clock, qtbot)
        manager.click("進む", "戻る", "進む", "進む", "進む", "この内容で始める")
        assert "暗証番号を決めるか" in manager.text and not desk.management.is_set_up
        safety = dialog.steps[-1]
        for field in (safety.new.pin, safety.new.again):
            manager.type("2468", field)
        manager.type(str(tmp_path / "no stick"), safety.second.field)
        manager.click("この内容で始める")
        assert "が見つかりません" in manager.text
        manager.type(str(tmp_path), safety.second.field)
        manager.shot("first-start-safety")
        manager.click("この内容で始める")
        assert desk.state.has_pin and len(dialog.recovery_code) == 12
        assert desk.shop.second_backup_folder == str(tmp_path)
        assert (desk.shop.tables, list(desk.management.rule_sets())) == (
            ("1卓", "2卓", "3卓", "4卓"),
            ["sanma-flat30"],
        )

"""Wareme, yakitori, time and deductions at the table, and the rarer tiles."""

import pytest
from pypdf import PdfReader

from mjcalc.documents.plain import as_text
from mjcalc.hand.tiles import tile_of
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.ui.games.tiles.picker import TilePicker
from mjcalc.ui.games.tiles.tile_button import TileButton
from mjcalc.ui.widgets.fields import NumberField, Picker
from support import act, faults, run

OFFERED = ("yonma-tonpu-wareme", "yonma-advanced", "yonma-places", "sanma-kafu", "jpml")


@pytest.fixture(autouse=True)
def rules(desk):
    act(desk, "setup", rule_sets=[{"profile": each, "game_fee": 400} for each in OFFERED])


def slip(clerk):
    return as_text(clerk.window.desk.papers.slip(clerk.view.stored.id))


def results(clerk):
    return [
        seat.standing.points for seat in clerk.window.desk.games.result(clerk.view.stored).seats
    ]


def offer(desk, profile_id, values):
    act(
        desk,
        "setup",
        rule_sets=[{"rules": shipped(profile_id).with_values(values), "game_fee": 400}],
    )


def correct(clerk, steps_up):
    clerk.keys("Up " * steps_up + "Return")


def test_by_hands_with_wareme_yakitori_and_time(clerk, desk):
    clerk.seat("1卓", "割れ目", "ABCD")
    page = clerk.view.page
    clerk.click("B", "C", "満貫")
    assert "割れ目の方" in clerk.text and not page.confirm.isEnabled()
    clerk.click(page.wareme[2])
    clerk.shot("wareme")
    clerk.click("確定")
    assert clerk.view.stored.game.state.scores == (25000, 41000, 9000, 25000)
    assert [card.face.note for card in page.cards.values()] == ["焼き鳥", "", "焼き鳥", "焼き鳥"]
    correct(clerk, 1)
    clerk.keys("Ctrl+A Return")
    assert clerk.view.stored.game.state.scores == (25000, 33000, 17000, 25000)
    clerk.menu("時間打ち切り")
    correct(clerk, 1)
    assert "削除すると" in clerk.text
    clerk.click("この局を削除")
    assert not clerk.view.stored.game.state.finished
    clerk.keys("d d 5 a Return")  # asked for the wareme, a player's key answers
    clerk.menu("時間打ち切り")
    clerk.shot("yakitori-settlement")
    clerk.keys("b")
    assert results(clerk) == [-390, 490, 170, -270]
    for words in ("時間打ち切り", "割れ目: 東1局 A・東2局 A", "焼き鳥: B +10.0・C +10.0・D −10.0"):
        assert words in slip(clerk)
    assert faults(desk) == []


def test_by_result_with_yakitori_time_and_a_deduction(clerk, desk):
    clerk.seat("1卓", "割れ目", "ABCD")
    clerk.menu("時間打ち切り")
    clerk.keys("4 0 0 Return 3 0 0 Return 2 0 0 Return Return r")
    clerk.menu("減点…")
    clerk.click("OK")
    assert "対象の方を選んで" in clerk.top.error.text()
    clerk.pick(clerk.visible(Picker)[0], "B")
    clerk.click(clerk.visible(NumberField)[0], *"8000", "反則", "遅刻")
    clerk.shot("deduction")
    clerk.click("OK")
    clerk.shot("yakitori-result")
    clerk.click("精算のみ")
    assert results(clerk) == [550, 70, -150, -550]
    assert all(words in slip(clerk) for words in ("時間打ち切り", "B 減点 −8.0 遅刻", "D −15.0"))

    clerk.click("精算を訂正")
    clerk.click(clerk.view.page.yakitori[3])
    clerk.menu("時間打ち切りを取り消す")
    clerk.click("修正を保存")
    assert results(clerk) == [500, 20, -200, -400] and "時間打ち切り" not in slip(clerk)
    clerk.menu("精算を戻して")
    clerk.click("入力ミス", "精算を戻す")
    clerk.menu("訂正：B 減点")
    clerk.click("減点を削除", "修正を保存")
    assert results(clerk) == [500, 100, -200, -400]
    assert not any(words in slip(clerk) for words in ("時間打ち切り", "減点", "焼き鳥"))
    assert faults(desk) == []


def test_a_result_after_some_hands_starts_from_their_yakitori(clerk):
    clerk.seat("1卓", "割れ目", "ABCD")
    clerk.keys("s d 5 a Return g")
    assert clerk.view.page.draft.yakitori == {0, 2, 3}


def test_a_deduction_after_the_last_hand_is_corrected_from_the_history(clerk):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.keys("s a y Return")
    clerk.menu("減点…")
    clerk.keys("Down Tab 2 0 0 0 Return")
    assert [event.type for event in clerk.view.stored.events] == ["deduction", "ron"]
    correct(clerk, 2)
    clerk.type("3000", clerk.visible(NumberField)[0])
    clerk.keys("Return b")
    assert results(clerk)[0] == -600 and "【訂正】" not in slip(clerk)


def test_a_shop_without_these_rules_sees_none_of_them(clerk):
    clerk.seat("1卓", "上級者", "ABCD")
    assert not clerk.offers("割れ目") and not clerk.view.page.cards[0].face.note
    clerk.keys("4 0 0 Return 3 0 0 Return 2 0 0 Return Return")
    assert not clerk.offers("焼き鳥")
    assert "ウマ" in clerk.text and "焼き鳥" not in clerk.text and "減点" not in clerk.text


def test_places_alone_give_points_where_only_places_count(clerk):
    clerk.seat("1卓", "完全順位制", "ABCD")
    clerk.click("着順", "C", "A", "B", "精算のみ")
    assert results(clerk) == [10, -10, 30, -30] and "+3.0" in slip(clerk)


def calculator(clerk, rules):
    clerk.click("管理", "点数計算")
    clerk.pick(clerk.window.current.rules, rules)
    return clerk.visible(TilePicker)[0]


def test_a_turned_flower_and_a_red_three(clerk):
    board = calculator(clerk, "花あり")
    clerk.type("②③④⑥⑦⑧23478①①", board.typed)
    clerk.click(board.keys[tile_of("9s")], board.flowers["plain"], board.turned_flower)
    assert {yaku.id: yaku.han for yaku in board.value.yaku} == {"pinfu": 1, "dora": 1, "flowers": 1}
    clerk.type("234p678p234s78s11p9s x3p", board.typed)
    clerk.shot("turned-flower")
    assert (board.value.han, board.draft.hand().special) == (4, ("red-3p",))
    clerk.click(next(each for each in clerk.visible(TileButton) if each.face == "plain"))
    assert board.value.han == 3


def test_the_calculator_knows_the_two_han_minimum_and_a_house_without_ura(clerk):
    board = calculator(clerk, "割れ目")
    clerk.type("234m678p234s78s11p9s", board.typed)
    assert board.value.han == 1
    clerk.click("二翻縛り")
    clerk.shot("two-han")
    assert board.value is None and "二翻縛りです" in clerk.text
    clerk.click("1翻縛り")
    assert board.value.han == 1
    calculator(clerk, "連盟")
    clerk.click("リーチ")
    assert not any(map(clerk.offers, ("二翻縛り", "一発", "裏ドラ表示")))


@pytest.mark.parametrize("profile_id", shipped_ids())
def test_a_wall_sheet_is_two_pages_at_most(profile_id, tmp_path):
    run("profile", "show", profile_id, "--wall-sheet", tmp_path / "wall.pdf")
    assert len(PdfReader(tmp_path / "wall.pdf").pages) <= 2


def test_a_penalty_to_each_a_passing_chombo_and_a_leader_who_stops(open_window, desk):
    house = {"game.length": "east", "game.leader_ends": "choice", "yaku.riichi_alone_han": 8}
    offer(
        desk,
        "sanma-flat30",
        house | {"fouls.penalty_to": "each", "fouls.other_chombo_passes": True},
    )
    clerk = open_window(desk)
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.click("裁定")
    clerk.type("取りやめ")
    assert "罰符 1000オール" in clerk.text
    clerk.click("B", "確定")
    assert clerk.view.stored.game.state.scores == (36000, 33000, 36000)
    for offender in "BA":
        clerk.click("裁定")
        clerk.type("山を崩した")
        clerk.click(offender, "確定")
    clerk.click(clerk.view.play.riichi[2], "C", "B", "1翻")
    assert "倍満 24000" in clerk.text and "リーチのみ" in clerk.text
    clerk.click("確定")
    clerk.shot("leader-chooses")
    clerk.click("親がやめる")
    assert clerk.view.stored.game.settlement[2].top


def test_spring_pays_the_houses_chips_for_each_flower(open_window, desk):
    offer(desk, "sanma-gotou", {"chips.spring": 2})
    clerk = open_window(desk)
    clerk.seat("1卓", "五等", "ABC")
    clerk.click("春")
    clerk.choose("2枚")
    clerk.click("B", "確定")
    assert clerk.view.stored.game.state.chips == (-4, 8, -4)

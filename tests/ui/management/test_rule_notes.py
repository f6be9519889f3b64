"""The manager's own words in the rule editor: rulings, notices and the wild tile's name."""

import hands

from mjcalc.documents.plain import as_text
from support import act


def editor(clerk):
    return clerk.window.current.editor


def saved(desk):
    return desk.management.rule_sets()["sanma-flat30"]


def shows_all(area):
    end = area.textCursor()
    end.movePosition(end.MoveOperation.End)
    in_sight = area.viewport().rect().contains(area.cursorRect(end))
    return in_sight and area.verticalScrollBar().maximum() == 0


def paste(clerk, text, field):
    clerk.click(field)
    clerk.keys("Ctrl+A")
    hands.ime_says(committed=text)
    clerk.settle_down()


def test_rulings_show_their_whole_text_and_are_added_and_removed(clerk, desk):
    before = saved(desk).rulings
    clerk.click("管理", "ルール", "裁定")
    cards = editor(clerk).notes.cards
    assert all(shows_all(card.words) for card in cards)
    clerk.shot("rules-rulings")
    clerk.click(cards[0].remove, "＋ 裁定を追加")
    clerk.type("<b>代走")
    clerk.pick(cards[-1].penalty, "罰符")
    paste(clerk, "1局までです。" * 40, cards[-1].words)
    assert shows_all(cards[-1].words) and cards[-1].words.height() > 100
    clerk.keys("Return")
    hands.ime_says(composing="おわり")  # still being composed when the button is pressed
    clerk.click("保存")
    *kept, added = saved(desk).rulings
    assert (tuple(kept), added.topic, added.penalty) == (before[1:], "<b>代走", "penalty")
    assert added.text == "1局までです。" * 40 + "\nおわり"
    clerk.click("裁定", "＋ 裁定を追加")
    assert clerk.window.current.unsaved() == []


def test_a_ruling_that_is_too_long_is_named_and_shown(clerk, desk):
    before = saved(desk)
    clerk.click("管理", "ルール", "裁定")
    paste(clerk, "長" * 501, editor(clerk).notes.cards[9].words)
    clerk.click("点数", "保存")
    clerk.shot("rules-ruling-too-long")
    problem = editor(clerk).notes.cards[9].problem
    assert problem.text() == "裁定10「起家」: 内容（501文字）: 500文字を超えています。"
    assert not problem.visibleRegion().isEmpty() and saved(desk) == before
    paste(clerk, "長" * 500, editor(clerk).notes.cards[9].words)
    clerk.keys("Ctrl+S")  # from inside the text
    assert saved(desk).rulings[9].text == "長" * 500


def test_copied_rulings_reach_the_wall_once_ticked_or_rewritten(clerk, desk):
    act(desk, "setup", rule_sets=[{"profile": "yonma-places", "game_fee": 400}])
    clerk.window.refresh()
    clerk.click("管理", "ルール", "裁定")
    first, second, *rest = editor(clerk).notes.cards
    clerk.click(first.ours)
    clerk.type("罰符だけです。", second.words)
    clerk.click("保存", "掲示用ルール表…")
    sheet = as_text(clerk.top.document)
    assert "その場でチョンボ" in sheet and "罰符だけです。" in sheet and "山を崩した" not in sheet
    clerk.click("キャンセル")
    assert f"未確認の裁定{len(rest)}件" in clerk.text
    clerk.seat("1卓", "完全順位制", "ABCD")
    clerk.click("裁定")
    assert clerk.text.count("他店の写し") == len(rest)


def test_notices_are_typed_a_line_each_and_end_the_wall_sheet(clerk, desk):
    clerk.click("管理", "ルール", "注意・マナー")
    clerk.type("全席禁煙です。", editor(clerk).notes.lines)
    clerk.click("よくある文を入れる", "よくある文を入れる")
    assert shows_all(editor(clerk).notes.lines)
    clerk.shot("rules-notices")
    clerk.click("保存", "掲示用ルール表…")
    rows = clerk.top.document.blocks[-1].rows
    assert rows[:2] == [("18歳未満の方は入店できません。",), ("全席禁煙です。",)]
    assert len(rows) == len(saved(desk).notices) + 1 == 11
    clerk.click("キャンセル", "注意・マナー")
    paste(clerk, "禁煙です。\n" + "長" * 501, editor(clerk).notes.lines)
    clerk.click("点数", "保存")
    assert "2件目「長長長" in editor(clerk).notes.problem.text()


def test_the_wild_tile_goes_by_the_shops_own_name(clerk, desk):
    clerk.click("管理", "ルール")
    clerk.pick(clerk.window.current.rule_set, "五等")
    clerk.type("レジェンド牌", editor(clerk).query)
    clerk.type("<b>虹色オールマイティ", editor(clerk).rows["tiles.wild_name"].fields[0])
    clerk.shot("rules-wild-name")
    clerk.click("保存", "掲示用ルール表…")
    sheet = as_text(clerk.top.document)
    assert "<b>虹色オールマイティは、リーチ後に" in sheet and "白ポッチ" not in sheet
    clerk.click("キャンセル")
    clerk.seat("1卓", "五等", "ABC")
    clerk.click("A", "A", "手牌入力")
    clerk.shot("picker-wild-name")
    assert "<b>虹色" in clerk.text

import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QScrollArea

from mjcalc.desk.management.actions.setup import Offer, Setup
from mjcalc.documents.plain import as_text
from mjcalc.documents.wall.sheet import wall_sheet
from mjcalc.game.record import GameRecord
from mjcalc.game.replay import replay
from mjcalc.i18n import _, set_language
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped
from mjcalc.rules.profile import SECTIONS, settings
from mjcalc.rules.questions import QUESTIONS
from mjcalc.ui.widgets.fields import Check
from mjcalc.ui.widgets.handlers import lineage
from support import ROOT, act, settled, start, stored


def editor(clerk):
    return clerk.window.current.editor


def find(clerk, key):
    clerk.type(str(settings()[key].about.label), editor(clerk).query)
    return editor(clerk).rows[key]


def enter(clerk, key, value):
    """Through the setting's own fields, as its shape asks."""
    row, setting = find(clerk, key), settings()[key]
    if setting.shape == "choice":
        clerk.pick(row.fields[0], str(setting.about.choices[value]))
    elif setting.shape in ("switch", "choices"):
        wanted = (
            [value]
            if setting.shape == "switch"
            else [each in value for each in setting.about.choices]
        )
        for field, checked in zip(row.fields, wanted, strict=True):
            if field.isChecked() != checked:
                field.setFocus()
                clerk.keys("Space")
    elif setting.shape == "table":
        for line in value:
            if list(line) not in row.table.value():
                clerk.click(row.table.add)
                for number in line:
                    clerk.type(str(number))
                    clerk.keys("Tab")
    else:
        for field, number in zip(
            row.fields, value if setting.shape == "row" else [value], strict=False
        ):
            clerk.click(field)
            clerk.keys("Ctrl+A Backspace")
            clerk.type("" if number is None else str(number))


def outcome(profile, case):
    try:
        record = GameRecord.parse(case["input"])
        game = replay(profile, record.events, record.previous_top)
    except Refusal as refusal:
        return refusal.event
    return [step.after for step in game.steps], game.settlement, profile.fees


def test_kitanuki_is_built_from_flat30_in_the_editor(clerk, desk):
    flat30, kitanuki = shipped("sanma-flat30"), shipped("sanma-kitanuki")
    clerk.click("管理", "ルール", "＋ 新しいルール ▼")
    clerk.choose("三麻")
    clerk.choose("30符固定")
    clerk.type("本店", clerk.window.current.name)
    for key in settings():
        if key.split(".")[0] not in ("tiles", "yaku") and flat30.value(key) != kitanuki.value(key):
            enter(clerk, key, kitanuki.value(key))
    clerk.click("保存", "このまま保存")  # the wild tile's chips, with the tiles left as they were

    built = list(desk.management.rule_sets().values())[-1]
    lines = (ROOT / "tests" / "cases" / "house-games.jsonl").read_text("utf-8").splitlines()
    cases = [
        case for case in map(json.loads, lines) if case["input"]["profile"] == "sanma-kitanuki"
    ]
    assert (built.title, built.based_on, len(cases) > 10) == ("本店", "sanma-flat30", True)
    assert [outcome(built, case) for case in cases] == [outcome(kitanuki, case) for case in cases]
    assert [outcome(built, case) for case in cases] != [outcome(flat30, case) for case in cases]


def test_every_setting_is_in_the_editor(clerk):
    clerk.click("管理", "ルール")
    shown = []
    for title in SECTIONS.values():
        clerk.click(str(title))
        shown += editor(clerk).rows
    assert sorted(shown) == sorted(settings())


@pytest.mark.parametrize(
    ("key", "value", "at", "cause"),
    [
        ("settlement.uma", (0, 30, -30), "settlement.uma", "ウマ"),
        ("payments.baiman_from", 6, "payments.haneman_from", "「倍満の翻数」"),
        ("game.return_score", 30000, "game.return_score", "返し点"),
        ("payments.fu", "counted", "payments.tsumo_table", "3000"),
        ("game.start_score", None, "game.start_score", "ありません"),
    ],
)
def test_a_contradiction_is_refused_at_its_field(clerk, desk, key, value, at, cause):
    saved = desk.management.rule_sets()
    short = [row for row in saved["sanma-flat30"].payments.tsumo_table if row[0] != 3000]
    changed = saved["sanma-flat30"].with_values({"payments.tsumo_table": short})
    desk.do(Setup(rule_sets=Offer.each_of((saved | {changed.id: changed}).values())))
    saved = desk.management.rule_sets()
    clerk.click("管理", "ルール")
    enter(clerk, key, value)
    clerk.click("保存")
    assert cause in editor(clerk).rows[at].problem.text()
    assert desk.management.rule_sets() == saved


def test_trying_confirming_and_saving(clerk, desk):
    settled(desk)
    running = start(desk)
    clerk.click("管理", "ルール")
    assert "子 4000 1000/3000" in clerk.text and "1着 +47.0" in clerk.text
    enter(clerk, "settlement.uma", (30, 0, -30))
    assert "1着 +57.0" in clerk.text and "元の値: 1着 20 / 2着 0 / 3着 −20" in clerk.text
    clerk.click(find(clerk, "riichi.needs_stake").confirm)

    head = desk.ledger.chain_tip()
    clerk.click("過去のゲームで試す ▼")
    clerk.choose("30符固定")
    clerk.wait()
    assert (
        "直近 1本のうち、1本の結果が変わります" in clerk.text
        and "A 1着 +40.0  祝儀 0 1着 +50.0" in clerk.text
    )
    clerk.click("閉じる", "掲示用ルール表…")
    assert ("先に保存してください" in clerk.text, desk.ledger.chain_tip()) == (True, head)

    clerk.keys("Ctrl+S")
    saved = desk.management.rule_sets()["sanma-flat30"]
    assert (saved.settlement.uma, "riichi.needs_stake" in saved.assumed) == ((30, 0, -30), False)
    assert stored(desk, running).profile.settlement.uma == (20, 0, -20)
    clerk.click("掲示用ルール表…")
    assert clerk.top.document.title == saved.title


def test_a_rule_set_moves_as_a_file_and_survives_being_withdrawn(clerk, desk, tmp_path):
    clerk.click("管理", "ルール", "＋ 新しいルール ▼")
    clerk.choose("競技")
    clerk.choose("Mリーグ")
    enter(clerk, "game.length", "east")
    own = clerk.window.current.draft.profile()
    clerk.click("ファイルに保存…")
    clerk.give_file(tmp_path / "ours.toml")
    clerk.click("変更を破棄", "＋ 新しいルール ▼")
    clerk.choose("ファイルから")
    clerk.give_file(tmp_path / "ours.toml")
    clerk.click("保存")
    assert desk.management.rule_sets()[own.id] == own
    act(desk, "setup", rule_sets=[{"profile": "sanma-flat30"}])
    assert desk.management.known_rule_sets()[own.id] == own


def test_a_ruling_is_looked_up_and_applied(clerk):
    clerk.seat("1卓", "北抜き", "ABC")
    clerk.click("裁定")
    clerk.type("取りやめ")
    assert "罰符 1000" in clerk.text and "フリテン" not in clerk.text
    clerk.click("B", "確定")
    assert clerk.view.stored.game.state.scores == (35000, 34000, 35000)


def copy_of(clerk, group, title):
    clerk.click("管理", "ルール", "＋ 新しいルール ▼")
    clerk.choose(group)
    clerk.choose(title)


def answer_until(clerk, words):
    for presses in range(90):
        if words in clerk.text:
            return presses
        clerk.keys("Ctrl+J")
    raise AssertionError(words)


def test_a_copy_is_unconfirmed_until_the_questions_are_answered(clerk, desk):
    copy_of(clerk, "四麻", "上級者")
    draft = editor(clerk).draft
    assert "game.start_score" in draft.unconfirmed() and "1/25" in clerk.text
    assert editor(clerk).rows["game.players"].fields[0].hasFocus()
    clerk.click("裁定", "質問で設定", "わからない", "戻る")
    assert "game.players" in draft.unconfirmed()
    answer_until(clerk, "3/25")
    rows = editor(clerk).rows
    assert "game.start_score" not in draft.unconfirmed()
    assert not rows["settlement.low_second_uma"].isVisible()
    clerk.type("30000", rows["settlement.low_second_below"].fields[0])
    for field, number in zip(
        rows["settlement.low_second_uma"].fields, ("50", "-10", "-10", "-30"), strict=True
    ):
        clerk.type(number, field)
    clerk.shot("rules-guide")
    clerk.keys("Ctrl+K")  # from inside a field
    assert "4/25" in clerk.text
    clerk.keys("Ctrl+B")
    assert answer_until(clerk, "25/25") > 22  # a long question is first scrolled through
    clerk.shot("rules-notes")
    clerk.click(clerk.visible(Check)[0])
    assert answer_until(clerk, "計算例") > 3  # the rulings too
    clerk.shot("rules-examples")
    assert "30符4翻 7700 2000/3900 11600 3900オール" in clerk.text
    assert "2着 27,500 −2.0 −10.0" in clerk.text
    asked = {key for question in QUESTIONS for key in question.keys}
    assert draft.unconfirmed() and not asked.intersection(draft.unconfirmed())
    clerk.click(f"未確認 {len(draft.unconfirmed())}", "表示中の設定をすべて確認済みにする", "保存")
    saved = list(desk.management.rule_sets().values())[-1]
    sheet = as_text(wall_sheet("", saved))
    assert "＊" not in sheet
    assert [each for each in saved.rulings if each.text in sheet] == [saved.rulings[0]]
    copy_of(clerk, "自店", saved.title)
    assert editor(clerk).draft.values == draft.values and editor(clerk).draft.unconfirmed()


@pytest.mark.parametrize(
    ("group", "title"), [("三麻", "五等"), ("三麻", "北抜き"), ("四麻", "オープン")]
)
def test_the_guide_confirms_no_field_that_was_never_in_sight(clerk, group, title):
    copy_of(clerk, group, title)
    draft, hidden, captions = editor(clerk).draft, {}, set()
    while not editor(clerk).guide.asks_for_notes:
        for key, row in editor(clerk).rows.items():
            tables = row.table.rows.values() if row.table else ()
            for number, field in enumerate([*row.fields, *(each[0] for each in tables)]):
                rest = hidden.get((key, number), QRegion(field.rect()))
                hidden[key, number] = rest.subtracted(field.visibleRegion())
        step, caption = editor(clerk).guide.step, editor(clerk).guide.on.text()
        captions.add(caption)
        clerk.click(caption)
        assert (editor(clerk).guide.step > step) == (caption == "これで次へ")
    unseen = {key for (key, _number), rest in hidden.items() if not rest.isEmpty()}
    assert unseen <= draft.assumed and captions == {"これで次へ", "続きを見る ▼"}
    assert not {"yaku.renhou", "yaku.sanrenkou"} & draft.assumed


def test_the_guide_goes_back_to_what_a_jump_passed_over(clerk):
    copy_of(clerk, "三麻", "30符固定")
    answer_until(clerk, "ローカル役はありますか")
    clerk.shot("rules-local-yaku")
    rows = editor(clerk).rows
    area = next(each for each in lineage(rows["yaku.junchan"]) if isinstance(each, QScrollArea))
    area.verticalScrollBar().setValue(area.verticalScrollBar().maximum())
    clerk.settle_down()
    clerk.click("続きを見る ▼")
    assert "yaku.sanfon" in editor(clerk).draft.assumed
    assert rows["yaku.junchan"].mapTo(area, QPoint()).y() > area.height()


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_setting_fits_while_it_is_unconfirmed(open_window, desk, language):
    rules = shipped("sanma-gotou").changed(assumed=list(settings()))
    act(desk, "setup", shop={"language": language}, rule_sets=[{"rules": rules}])
    set_language(language)
    clerk = open_window(desk)
    clerk.keys("F8")
    for title in SECTIONS.values():
        clerk.click(str(title))  # each press checks the fit
        assert editor(clerk).rows


def test_a_word_of_two_settings_shows_both(clerk):
    clerk.click("管理", "ルール")
    clerk.type("ダブル役満なし", editor(clerk).query)
    assert {"payments.yakuman_add_up", "yaku.double_yakuman"} <= editor(clerk).rows.keys()
    clerk.shot("rules-search")
    clerk.keys("Return")
    assert next(iter(editor(clerk).rows.values())).fields[0].hasFocus()
    clerk.keys("Ctrl+F")
    clerk.type("フリテン")
    assert "裁定にあります: ノーテン・フリテンのリーチ" in clerk.text
    clerk.type("打ち放題", editor(clerk).query)
    assert "「裁定」に書きます" in clerk.text


def test_a_setting_without_effect_says_so_and_is_asked_about_on_saving(clerk, desk):
    clerk.click("管理", "ルール")
    enter(clerk, "settlement.low_second_uma", (30, -10, -10))
    assert "「沈みウマの基準点」を変えるまで" in clerk.text
    clerk.click(editor(clerk).rows["settlement.low_second_uma"].see_needed)
    assert list(editor(clerk).rows) == ["settlement.low_second_below", "settlement.low_second_uma"]
    clerk.shot("rules-pair")
    clerk.click("保存")
    assert "働きません" in clerk.text and "0ではなく+10" in clerk.text
    assert desk.management.rule_sets()["sanma-flat30"].settlement.low_second_uma == ()
    clerk.click("このまま保存")
    assert desk.management.rule_sets()["sanma-flat30"].settlement.low_second_uma == (30, -10, -10)


def test_coloured_tiles_and_floaters_are_rows(clerk, desk):
    clerk.click("管理", "ルール")
    table = find(clerk, "tiles.special").table
    clerk.click(table.add, "×", table.add)
    for picker, text in zip(list(table.rows.values())[-1], ("赤", "中", "2"), strict=True):
        clerk.pick(picker, text)
    clerk.shot("rules-tiles")
    enter(clerk, "settlement.floater_score", 40000)
    enter(clerk, "settlement.floater_uma", [(1, 30, -10, -20)])
    clerk.shot("rules-floaters")
    clerk.click("保存")
    saved = desk.management.rule_sets()["sanma-flat30"]
    assert (saved.tiles.special[-1], saved.settlement.floater_uma) == (
        "red-7z x2",
        ((1, 30, -10, -20),),
    )


def test_the_offered_rules_are_listed_by_group(clerk, desk):
    clerk.click("管理", "設定", "ルールと料金")
    rows = clerk.window.current.page.offers.rows

    def listed():
        return {id_ for id_, parts in rows.items() if parts[1].isVisible()}

    assert "sanma-kafu" in listed() and "wrc" not in listed()
    clerk.click("競技", rows["wrc"][1], "四麻")
    assert {"wrc", "sanma-flat30", "yonma-places"} <= listed() and "ema" not in listed()
    clerk.shot("rule-offers")
    clerk.click("保存")
    assert "wrc" in desk.management.rule_sets()


def test_an_older_copy_is_renewed_from_the_shipped_one_and_keeps_its_fees(clerk, desk):
    own = desk.management.rule_sets()["sanma-flat30"]
    act(desk, "setup", rule_sets=[{"rules": own.changed(rulings=[]).as_json()}])
    clerk.click("管理", "ルール", _("＋ New rule set ▼"))
    clerk.choose("最新の標準")
    clerk.click("保存")
    assert desk.management.rule_sets() == {"sanma-flat30": own}

import json

import pytest

from mjcalc.desk.actions.management import Offer, Setup
from mjcalc.game.record import GameRecord
from mjcalc.game.replay import replay
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped
from mjcalc.rules.profile import SECTIONS, settings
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
    clerk.click("ルール", "＋ 新しいルール ▼")
    clerk.choose("30符固定")
    clerk.type("本店", clerk.window.current.name)
    for key in settings():
        if key.split(".")[0] not in ("tiles", "yaku") and flat30.value(key) != kitanuki.value(key):
            enter(clerk, key, kitanuki.value(key))
    clerk.click("保存")

    built = list(desk.management.rule_sets().values())[-1]
    lines = (ROOT / "tests" / "cases" / "house-games.jsonl").read_text("utf-8").splitlines()
    cases = [
        case for case in map(json.loads, lines) if case["input"]["profile"] == "sanma-kitanuki"
    ]
    assert (built.title, built.based_on, len(cases) > 10) == ("本店", "sanma-flat30", True)
    assert [outcome(built, case) for case in cases] == [outcome(kitanuki, case) for case in cases]
    assert [outcome(built, case) for case in cases] != [outcome(flat30, case) for case in cases]


def test_every_setting_is_in_the_editor(clerk):
    clerk.click("ルール")
    shown = []
    for title in SECTIONS.values():
        clerk.click(str(title))
        shown += editor(clerk).rows
    assert sorted(shown) == sorted(settings())


@pytest.mark.parametrize(
    ("key", "value", "at", "cause"),
    [
        ("settlement.uma", (30, 0, -20), "settlement.uma", "ウマの合計が 10"),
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
    clerk.click("ルール")
    enter(clerk, key, value)
    clerk.click("保存")
    assert cause in editor(clerk).rows[at].problem.text()
    assert desk.management.rule_sets() == saved


def test_trying_confirming_and_saving(clerk, desk):
    settled(desk)
    running = start(desk)
    clerk.click("ルール")
    assert "子 4000 1000/3000" in clerk.text and "1着 +47.4" in clerk.text
    enter(clerk, "settlement.uma", (30, 0, -30))
    assert "1着 +57.4" in clerk.text and "元の値: 1着\xa020 / 2着\xa00 / 3着\xa0−20" in clerk.text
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
    clerk.click("ルール", "＋ 新しいルール ▼")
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

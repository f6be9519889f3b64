"""Files that need a person come in by mouse alone. Names are made up."""

from datetime import date

import pytest
from openpyxl import Workbook

from books import PIN, look
from mjcalc.ui.widgets.fields import Check
from support import act, faults

LIST, RESULTS = "CSV から取り込む", "過去の成績を取り込む…"
GROUPS = "日付,回戦数," + ",".join(
    f"{name} 点数,{name} チップ" for name in ("青木", "上田さん", "丙")
)


@pytest.fixture
def bring(clerk, desk, tmp_path):
    def opened(choice, content, encoding="utf-8"):
        if isinstance(content, str):
            (path := tmp_path / "取込.csv").write_text(content, encoding)
        else:
            book = Workbook()
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                for row in rows:
                    sheet.append(row)
            book.save(path := tmp_path / "取込.xlsx")
        clerk.click("管理", "お客様", "名簿 ▼")
        clerk.choose(choice)
        clerk.give_file(path)
        return clerk.top.file

    yield opened
    assert faults(desk) == []


def pick(clerk, picker, text):
    clerk.pick(picker, text)
    clerk.wait()


def tap(clerk, *targets):
    for target in targets:
        clerk.click(target)
        clerk.wait()


def tick(clerk, words):
    tap(clerk, next(each for each in clerk.visible(Check) if words in each.text()))


def names(desk):
    return sorted(each.name for each in desk.customers.everyone())


def points(desk, day=date(2025, 3, 1)):
    return {each.person.name: each.points for each in desk.papers.day(day).players}


def test_one_of_two_sheets_and_again_next_time(clerk, desk, bring):
    example = {"記入例": [["No.", "氏名"], [1, "見本 太郎"]]}
    page = bring(LIST, example | {"名簿": [["No.", "氏名"], [1, "甲"], [2, "乙"]]})
    assert "シートが複数" in clerk.text and not clerk.button("取り込む").isEnabled()
    clerk.shot("import-sheets")
    tap(clerk, "全シート")
    assert "新規 3" in clerk.text
    tick(clerk, "取り込む対象")
    pick(clerk, page.sheet, "名簿")
    assert "2 1 甲" in clerk.text
    tap(clerk, "取り込む")
    assert names(desk) == ["乙", "甲"]
    bring(LIST, example | {"名簿2": [["題"], ["No.", "氏名"], [1, "丙"]]})
    assert "新規 1" in clerk.text
    tap(clerk, "自動判定に戻す")
    assert "シートが複数" in clerk.text


def test_two_lists_side_by_side(clerk, desk, bring):
    rows = [["架空の会"], [], ["No.", "氏名"] * 2, [1, "甲", 3, "丙"], [2, "乙", "計", "3名"]]
    page = bring(LIST, {"名簿": rows})
    assert [each.currentText() for each in page.columns.pickers] == [
        *("使わない", "名前", "使わない", "未選択")
    ]
    clerk.shot("import-two-blocks")
    pick(clerk, page.columns.pickers[3], "未選択")
    pick(clerk, page.columns.pickers[3], "名前")
    tap(clerk, "取り込む")
    assert names(desk) == ["丙", "乙", "甲"]


def test_members_with_balances_need_the_pin_and_are_warned_of(clerk, desk, bring, tmp_path):
    act(desk, "setup", new_pin=PIN, shop={"controls": {"pin_for": []}})
    content = "番,打ち手,生年月日,電話,回数券残,出禁\n1,甲,1/4/1990,000-1,7,\n2,乙,1/4/2015,,,○\n"
    page = bring(LIST, content, "cp932")
    assert "Shift_JIS" in clerk.top.error.text()
    pick(clerk, page.encoding, "Shift_JIS")
    pick(clerk, page.heading_row, "なし")
    pick(clerk, page.heading_row, "1行目")
    pick(clerk, page.columns.pickers[1], "名前")
    assert "生年月日 2件" in clerk.text
    pick(clerk, page.order, "日/月/年")
    clerk.shot("import-members")
    tap(clerk, "取り込む内容")
    assert "2 新規 甲 000-1 1990-04-01  7" in clerk.text
    clerk.shot("import-members-rows")
    tap(clerk, "取り込む")
    clerk.keys(f"{' '.join(PIN)} Return")
    clerk.wait()
    assert look(desk, "tickets", "sales") == ({"甲": 7}, 0)
    clerk.open_row("乙")
    clerk.shot("customer-with-details")
    clerk.click("要確認")
    assert "18歳未満" in clerk.text and "出禁" in clerk.text
    clerk.click("閉じる", "編集…")
    clerk.shot("edit-customer")
    clerk.click("キャンセル", "名簿 ▼")
    clerk.choose("個人情報も書き出す: CSV")
    clerk.give_file(out := tmp_path / "all.csv")
    assert not out.exists()
    clerk.keys(f"{' '.join(PIN)} Return")
    clerk.wait()
    assert "1990" in out.read_text("utf-8")
    bring(LIST, content + "3,丙,2/4/1990,,,\n", "cp932")
    assert "新規 1" in clerk.text and "メモ" not in clerk.text


def test_groups_of_columns_bad_rows_and_likely_names_then_taken_back(clerk, desk, bring):
    clerk.know("青木 一郎", "上田", "別人")
    good = f"{GROUPS}\n2025/3/1,1,45000,2,35000,-1,25000,-1\n"
    page = bring(RESULTS, good + "2025/3/1,2,44000,0,35000,0,25000,0\n2025/3/1,3,休,0,1,0,2,0\n")
    clerk.shot("import-groups-unclear")
    pick(clerk, page.columns.pickers[2], "この人の")
    clerk.shot("import-groups")
    pick(clerk, clerk.top.rules, "30符固定")
    tap(clerk, "取り込む")
    assert "3 合計が 104,000" in clerk.text and "4 「休」" in clerk.text
    clerk.shot("import-bad-rows")
    tick(clerk, "供託")
    tick(clerk, "除いて")
    tap(clerk, "取り込む")
    assert "青木 2 未選択 青木 一郎" in clerk.text and names(desk) == [
        "上田",
        "別人",
        "青木 一郎",
    ]
    clerk.shot("import-names")
    for name, answer in (("青木", "青木 一郎"), ("丙", "新しいお客様として登録")):
        clerk.open_row(name)
        clerk.shot("import-who")
        tap(clerk, answer)
    tap(clerk, "取り込む", "候補が1人なら結び付ける")
    clerk.open_row("丙")
    clerk.click("ほかのお客様を探す…")
    clerk.type("別人")
    tap(clerk, "別人", "ファイルの列", "取り込む")
    assert points(desk) == {"青木 一郎": 800, "上田": -100, "別人": -700}

    bring(
        RESULTS,
        good.replace("チップ\n", "チップ,丁 点数\n") + "2025/3/2,1,45000,0,35000,0,,,25000\n",
    )
    assert "新しいゲーム 1" in clerk.text
    tap(clerk, "名前の確認 4", "取り込む")
    assert points(desk, date(2025, 3, 2)) == {"青木 一郎": 400, "上田": -50, "丁": -350}
    for _import in range(2):
        clerk.click("名簿 ▼")
        clerk.choose("取り込みを取り消す")
        clerk.shot("import-take-back")
        tap(clerk, "取り消す")
    assert (points(desk), names(desk)) == ({}, ["上田", "別人", "青木 一郎"])
    clerk.click("名簿 ▼")
    clerk.choose("取り込みを取り消す")
    assert "取り消せる成績の取り込みがありません" in clerk.text


def test_a_tournament_without_a_date(clerk, desk, bring):
    page = bring(RESULTS, ",甲,乙,丙\n1回戦,35,0,-35\n2回戦,10,5,-15\n")
    assert "日付の列が見つかりません" in clerk.text
    clerk.shot("import-no-date")
    tick(clerk, "すべて同じ日")
    assert "新しいゲーム 2" in clerk.text
    clerk.click(page.day)
    clerk.keys("2 0 2 5 0 3 0 1 Return")
    clerk.wait()
    tap(clerk, "取り込む")
    assert points(desk) == {"甲": 450, "乙": 50, "丙": -500}


def test_other_rules_must_be_chosen_and_a_name_is_added_once_and_matched_in_any_file(
    clerk, desk, bring
):
    act(desk, "setup", rule_sets=[{"profile": "sanma-flat30"}])
    clerk.know("青木 一郎", "上田 二郎")
    content = "日付,青木,上田,丙,丁\n2025/3/1,400,300,200,100\n"
    bring(RESULTS, content)
    tap(clerk, "取り込む")
    assert "ルールを選んで" in clerk.top.error.text()
    pick(clerk, clerk.top.rules, "Mリーグ")
    tap(clerk, "取り込む")
    clerk.open_row("青木")
    tap(clerk, "青木 一郎", "残りは新規登録", "取り込む")
    for grown in (content + "2025/3/2,400,300,200,100\n", "Date,青木,戊,己\n2025/3/3,1,0,-1\n"):
        bring(RESULTS, grown)
        tap(clerk, "取り込む")
    assert names(desk) == ["丁", "上田", "上田 二郎", "丙", "己", "戊", "青木 一郎"]
    assert len(desk.customers.records(desk.customers.meant_by("青木 一郎")[0].id)[4].ranks) == 2

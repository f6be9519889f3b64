"""The owner's jobs in the window."""

import re

import pytest

from books import PIN, buy, played, stock
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.desk.reports.report import books_in_order
from mjcalc.documents.plain import as_text
from mjcalc.i18n import _
from mjcalc.shop.calendar import Period
from support import act, open_desk, pdf_text, run, set_shop, settled, start


@pytest.fixture
def month(desk, clock):
    stock(desk, "after")
    act(desk, "setup", staff=["店員", "新人"])
    act(desk, "open-day", person="店員", yen=10000)
    buy(desk, "Tickets", name="青木")
    act(desk, "cancel", game=start(desk), reason="卓違い")
    game = start(desk, ["青木", "石田", "新人"], table="2卓")
    clock.advance(minutes=45)
    act(desk, "settle", game=game, final={"scores": [45000, 35000, 25000]})
    act(desk, "sell", person="石田", item="Cola")
    act(desk, "cash", yen=-300, category="stock", reason="氷")


def amounts(text):
    return set(re.findall("¥[0-9,]+", text))


def test_each_book_is_shown_and_the_journal_is_saved(month, clerk, tmp_path):
    clerk.click("管理", "集計")
    clerk.shot("reports-summary")
    clerk.click("帳簿")
    expected = [
        "卓違い",
        "仕入高",
        "石田 ¥150",
        "青木 2 ¥667",
        "新人 1 3.00",
        "Cola 1",
        "客単価",
        "18.8%",
        "三麻 30符固定",
    ]
    for book, words in zip(books_in_order(), expected, strict=True):
        clerk.click(_(book.title))
        assert words in clerk.text
        clerk.shot(f"books-{book.name}")
    clerk.keys("5 n")
    clerk.choose("新人")
    assert "2026/12/24 (木) 1 3.00" in clerk.text
    clerk.keys("n")
    clerk.choose("スタッフ全員")
    assert "新人 1 3.00" in clerk.text
    clerk.click("要確認の操作")
    clerk.open_row("開始の取消")
    clerk.click("閉じる", "印刷…")
    clerk.shot("books-print")
    clerk.click("キャンセル")
    for program, words in {
        "弥生会計": "2110,",
        "freee": "[表題行]",
        "マネーフォワード": "取引No",
    }.items():
        clerk.click("会計ソフトへ ▼")
        clerk.choose(f"仕訳: {program}")
        clerk.name_file(out := tmp_path / f"{program}.csv")
        clerk.wait()
        assert words.encode() in out.read_bytes()


def test_another_shop_is_put_beside_this_one(month, desk, clerk, tmp_path, clock):
    other = open_desk(tmp_path / "other.sqlite", clock)
    with other.ledger:
        settled(other)
    clerk.click("管理", "集計", "帳簿", "店舗の比較", "他店の台帳を追加…")
    clerk.give_file(other.path)
    clerk.wait()
    assert "本数 1 1 2" in clerk.text
    clerk.shot("books-shops")
    (junk := tmp_path / "junk.sqlite").write_text("x" * 999)
    run("backup", copy := tmp_path / "支店.sqlite", "--db", desk.path)
    for path, cause in (
        (junk, "台帳ではありません"),
        (other.path, "比較に入れていません"),
        (copy, "二重に"),
    ):
        clerk.click("他店の台帳を追加…")
        clerk.give_file(path)
        assert cause in clerk.text and "本数 1 1 2" in clerk.text
    clerk.shot("books-shops-copy")
    clerk.click("自店だけに戻す")
    assert "本数 1 1 2" not in clerk.text


def test_the_ranking_is_by_the_chosen_measure(month, clerk):
    clerk.click("管理", "集計", "ランキング")
    least = clerk.window.current.page.least
    clerk.click(least)
    clerk.keys("Up Up Return 1")
    clerk.choose("レーティング")
    assert least.value() == 1
    assert "1 青木 1 1530.00" in clerk.text
    clerk.shot("ranking-rating")
    leads = {
        "成績": "+",
        "平均着順": "1.00",
        "トップ率": "100.0%",
        "ラス回避率": "100.0%",
        "最高点": "45,000",
        "祝儀": "0",
    }
    for measure, figure in leads.items():
        clerk.keys("1")
        clerk.choose(measure)
        assert clerk.window.current.page.document.grids[1].heads[3] == measure
        assert f"1 青木 1 {figure}" in clerk.text


def test_blind_counts_codes_and_account_names_are_set_and_then_hold(month, desk, clerk):
    act(desk, "setup", new_pin=PIN)
    manager = (*PIN, "OK")
    clerk.click("管理", "設定", "会計ソフト")
    clerk.type("遊技売上", clerk.window.current.page.fields["sales-10"][0])
    clerk.shot("settings-accounting")
    clerk.click("保存", *manager, "権限")
    assert desk.shop.accounting.accounts["sales-10"].name == "遊技売上"
    clerk.shot("settings-controls")
    clerk.click("新人 番号を設定…", *"1357", "OK")
    assert "一致しません" in clerk.text
    clerk.click("次へ", *"1357", "OK", *manager)
    page = clerk.window.current.page
    assert "設定済み" in clerk.text
    clerk.click(page.blind, page.guards["discount"], "保存", *manager, "日報")
    assert amounts(clerk.text) == {"¥150"}  # what 石田 owes, which is in no drawer
    assert desk.shop.controls.choices["discount"]
    clerk.click("レジ点検")
    clerk.type("11", clerk.top.pieces[1000])
    assert "理論在高" not in clerk.text and "実在高\n¥11,000" in clerk.text
    clerk.shot("count-blind")
    clerk.click("点検を記録")
    assert amounts(clerk.text) == {"¥150"}
    clerk.click("シート")
    assert "¥" not in clerk.text
    clerk.click("管理", "集計")
    assert "暗証番号" in clerk.text
    clerk.click(*manager, "帳簿")
    assert (
        "点検の過不足 不足 ¥11,300 → ¥11,000 ¥300" in clerk.text
        and "保護を設定: すべての値引き" in clerk.text
    )
    clerk.keys("F10")
    clerk.choose("新人")
    clerk.click(*"0000", "OK")
    assert "暗証番号が違います" in clerk.text
    clerk.click(*"1357", "OK")
    assert desk.customers.get(desk.state.staff).name == "新人"


def test_past_results_are_previewed_and_then_imported(clerk, desk, tmp_path):
    played(desk, ["青木", "B", "C"])
    path = tmp_path / "成績.csv"
    path.write_bytes("日付,青木,石田,上野\n2025/3/1,+35.5,0,▲35.5\n".encode("cp932"))
    clerk.click("管理", "お客様", "名簿 ▼")
    clerk.choose("過去の成績を取り込む…")
    clerk.give_file(path)
    clerk.wait()
    assert "UTF-8" in clerk.top.error.text() and not clerk.top.confirm.isEnabled()
    clerk.pick(clerk.top.file.encoding, "Shift_JIS")
    clerk.wait()
    clerk.click("取り込む内容")
    assert "青木 +35.5" in clerk.text and "新しいお客様 2人（石田・上野）" in clerk.text
    clerk.shot("results-preview")
    clerk.click("取り込む")
    clerk.wait()
    record = desk.customers.records(desk.customers.meant_by("青木")[0].id)[3]
    assert (record.ranks, record.running_points) == ([1, 1], [355])


def test_the_books_and_the_journal_by_keys_behind_the_pin(month, desk, clerk, tmp_path):
    act(desk, "hand-over", to="新人", counted=11300)
    act(desk, "setup", shop={"controls": {"blind_counts": True}}, new_pin=PIN)
    clerk.keys("F10")
    clerk.choose("引継書")
    assert "¥" not in clerk.text and "暗証番号" in clerk.text
    clerk.keys(f"Escape F5 {' '.join(PIN)} Return r k 2")
    assert "仕入高" in clerk.text
    clerk.keys("j Return")
    clerk.name_file(tmp_path / "yayoi.csv")
    clerk.wait()
    assert (tmp_path / "yayoi.csv").read_bytes().startswith(b"2110,")


def test_the_journal_is_among_the_exports_of_every_page(month, clerk, tmp_path):
    clerk.click("管理", "集計", "書き出し ▼")
    clerk.choose("仕訳: freee")
    clerk.give_file(out := tmp_path / "freee.csv")
    assert "仕入高" in out.read_text("utf-8")


def test_a_code_is_offered_only_once_there_is_a_pin(month, clerk):
    clerk.click("管理", "設定", "権限")
    assert not clerk.button("新人 番号を設定…").isEnabled()


def test_a_blind_hand_over_prints_nothing_but_what_was_counted(month, desk, clerk):
    set_shop(desk, controls={"blind_counts": True})
    clerk.keys("F10")
    clerk.choose("引き継")
    clerk.type("12", clerk.top.pieces[1000])
    clerk.click(_("Hand over and print"))
    assert amounts(pdf_text(clerk.printouts()[-1])) == {"¥12,000", "¥1,000", "¥150"}


def test_the_days_printout_has_its_exceptions_and_down_reaches_their_list(month, clerk):
    clerk.click("日報", "印刷…")
    assert "卓違い" in as_text(clerk.top.document)
    clerk.keys("Escape F5 k Down")
    assert clerk.window.focusWidget().grid.title == "要確認の操作"


def test_the_pin_says_what_it_allows(month, desk, clerk):
    act(desk, "setup", new_pin=PIN)
    clerk.click("2卓", "精算を訂正", "着順", "石田", "青木", "修正を保存")
    assert _("Correcting a settled game") in clerk.text and "暗証番号" in clerk.text


def test_one_programs_tax_class_is_not_saved_for_another(desk, clerk):
    clerk.click("管理", "設定", "会計ソフト")
    page = clerk.window.current.page
    clerk.type("課税売上込10%", tax := page.fields["sales-10"][1])
    clerk.pick(page.program, "freee")
    assert tax.text() == ""
    clerk.pick(page.program, "弥生")
    assert tax.text() == "課税売上込10%"


def test_a_member_number_tells_namesakes_apart_in_past_results(clerk, desk, tmp_path):
    for number in ("0101", "0102"):
        act(desk, "save-person", details={"name": "山田 太郎", "number": number})
    path = tmp_path / "成績.csv"

    def preview(heading):
        path.write_text(f"日付,{heading},B,C,D\n2025/3/1,30,0,-10,-20\n", "utf-8")
        clerk.click("管理", "お客様", "名簿 ▼")
        clerk.choose("過去の成績を取り込む…")
        clerk.give_file(path)

    preview("山田 太郎")
    clerk.click("取り込めない行 1")
    assert "山田 太郎(0101) のように" in clerk.text
    clerk.keys("Escape")
    preview("山田 太郎（0102）")
    clerk.click("取り込む")
    clerk.wait()
    games = {
        each.number: len(desk.customers.records(each.id)[4].ranks)
        for each in desk.customers.meant_by("山田 太郎")
    }
    assert games == {"0101": 0, "0102": 1} and "取り込みました。 新しいゲーム 1" in clerk.text
    settled(desk, ["0101", "0102", "C"])
    (_four, three) = Ranking(desk.state, Period.month_of(desk.state.today()), 1).document().grids
    assert {row[1] for row in three.rows} == {"山田 太郎(0101)", "山田 太郎(0102)", "C"}

"""A day across midnight, through the window. The figures were worked out beforehand:

game fees   1卓 2 × 1,200, 2卓 1,500 (and a staff seat), 3卓 1,800     5,700
top chips   1卓 2 × 200 (2卓's went to the staff seat)                    400
table time  100 minutes, charged as 120                                 2,400
items 300, discount −100                                      sales     8,700
cash 6,900, card 1,000, unpaid 800;  drawer 30,000 + 6,900 − 1,000 =   35,900
"""

from datetime import timedelta

from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import NumberField, Picker
from support import DAY, faults, pdf_text


def fill_row(clerk, editor, *values):
    clerk.click(editor.add)
    for value in values:
        clerk.keys("Space") if value is True else clerk.type(value)
        clerk.keys("Tab")


def set_up(clerk):
    clerk.click("管理", "設定")
    screen = clerk.window.current
    clerk.type("t1234-5678-90123", screen.page.registration)
    clerk.click("保存", "会計・価格")
    clerk.pick(screen.page.collect, "お帰り")
    clerk.click("＋ プラン")
    clerk.type("1200", screen.page.plans.cards[0].fields["hourly"])
    fill_row(clerk, screen.page.items, "カップ麺", "300", True)
    fill_row(clerk, screen.page.tenders, "カード")
    clerk.click("保存", "スタッフ・暗証番号")
    for name in ("山口", "木村", "店長"):
        clerk.type(name, screen.page.name)
        clerk.click("追加")
    clerk.type("2468", screen.page.new.pin)
    clerk.type("2468", screen.page.new.again)
    clerk.click("暗証番号を設定", "閉じる")
    clerk.keys("F10")
    clerk.choose("店長")


def places(clerk, table, *names):
    clerk.open_table(table)
    clerk.click("着順", *names, "精算のみ")


def pay(clerk, name, given=""):
    clerk.keys("F2")
    clerk.open_row(name)
    clerk.type(given)
    clerk.click("会計する")


def approve(clerk):
    clerk.type("2468")
    clerk.keys("Return")


def printed(clerk, name):
    return [pdf_text(path) for path in clerk.printouts() if name in path.name]


def test_a_day_across_midnight(clerk, desk, clock):
    set_up(clerk)
    clerk.click("日報", "釣銭準備金")
    clerk.type("30000")
    clerk.keys("Return")
    clerk.seat("1卓", "30符固定", ["佐藤", "鈴木", "田中"])
    clerk.seat("2卓", "上級者", ["伊藤", "渡辺", "山本", "山口"])
    clerk.seat("3卓", "北抜き", ["中村", "小林", "木村"])
    clerk.click("フロア", "4卓 セット")
    clerk.type("吉田")
    clerk.keys("Ctrl+N Return Return")

    clerk.click("フロア", "＋ ご来店")
    for rules in clerk.visible(Button):
        if rules.isChecked() == ("北抜き" not in rules.text()) and "麻" in rules.text():
            clerk.click(rules)
    clerk.type("加藤", clerk.window.current.arrival.newcomer.name)
    clerk.click("登録して受付する")
    assert "加藤さんが3卓の本走と交代できます。" in clerk.text
    clerk.click("案内する", "交代する", "3卓")
    assert (clerk.view.names, desk.visitors.waiting()) == (["中村", "小林", "加藤"], [])

    clock.advance(minutes=98)
    clerk.click("フロア", "4卓", "終了して会計", "OK")
    assert "セット料金 2時間00分 ¥2,400" in clerk.text
    clerk.click("会計する")

    places(clerk, "2卓", "山口", "伊藤", "渡辺")
    clerk.click("次のゲーム")
    places(clerk, "3卓", "加藤", "中村")
    clerk.click("次のゲーム", "フロア", "1卓")
    clerk.menu("次のゲームへ")

    clock.advance(hours=3)
    assert clock().day == 25
    clerk.click("フロア", "1卓 No.1 を入力", "着順", "佐藤", "鈴木", "精算する")
    places(clerk, "1卓", "鈴木", "佐藤")
    places(clerk, "2卓", "伊藤", "渡辺", "山本")

    clerk.keys("F2")
    clerk.open_row("佐藤")
    clerk.click("カップ麺 ¥300", "値引き…")
    clerk.type("100")
    clerk.keys("Return")
    pay(clerk, "佐藤", "2000")
    assert "お釣り ¥800" in clerk.text
    clerk.click("レシート", "その他")
    clerk.choose("No. 000001")
    clock.advance(seconds=5)
    clerk.click("印刷", "退店")
    first, again = printed(clerk, "receipt")
    for words in (
        "領収書",
        "登録番号T1234567890123",
        "ゲーム代×2¥800",
        "カップ麺※¥300",
        "合計¥1,200",
        "10%対象¥900内消費税（10%）¥81",
        "8%対象¥300内消費税（8%）¥22",
        "現金¥2,000お釣り¥800",
    ):
        assert words in first
    assert "再発行" not in first and again.replace("【再発行】", "") == first != again

    clerk.open_row("鈴木")
    clerk.click("カード", "会計する")
    pay(clerk, "伊藤")

    clerk.open_table("2卓")
    clerk.menu("無効")
    clerk.click("入力ミス", "無効にする")
    clerk.type("1111")
    clerk.keys("Return")
    assert "暗証番号が違います。" in clerk.text
    approve(clerk)
    clerk.keys("F2")
    assert "返金額\n¥1,000" in clerk.text
    clerk.click("返金する")
    approve(clerk)
    for name in ("渡辺", "山本", "中村", "小林", "加藤"):
        pay(clerk, name)

    clerk.click("日報", "入出金")
    clerk.type("1000")
    clerk.keys("Tab")
    clerk.type("電球")
    clerk.pick(clerk.visible(Picker)[-1], "消耗品")
    clerk.click("OK")
    figures = "本数 4 ゲーム代 ¥5,700 トップ賞 ¥400 セット料金 ¥2,400 商品 ¥300 値引き −¥100"
    assert f"{figures} 売上 ¥8,700 本走分（売上外） ¥1,000" in clerk.text.replace("\n", " ")

    clerk.click("レジ締め")
    for yen, count in {10000: "3", 5000: "1", 100: "8"}.items():
        clerk.type(count, clerk.top.pieces[yen])
    clerk.click("締めて印刷")
    assert "過不足は −¥100" in clerk.text
    clerk.click("間違いないので続ける")
    (report,) = printed(clerk, "close")
    for words in (
        "2026/12/24(木)",
        "本数4",
        "売上¥8,700",
        "10%対象¥8,400内消費税（10%）¥763",
        "現金¥6,900",
        "カード¥1,000",
        "理論在高¥35,900実在高¥35,800現金過不足−¥100",
        "電球−¥1,000",
        "【取消】トップ賞",
        "3卓No.5未精算",
        "未収田中¥800",
        "店長",
        desk.drawer.closing(DAY).seal,
    ):
        assert words in report
    assert len(desk.upkeep.backups()) == 1

    # A later correction goes to the open day, and the closed one stays as it was printed.
    closed = desk.papers.count_report(desk.drawer.closing(DAY))
    clerk.click("ゲームシート")
    clerk.open_row("1", clerk.window.current.games)
    clerk.menu("無効")
    clerk.click("入力ミス", "無効にする")
    approve(clerk)
    assert desk.papers.count_report(desk.drawer.closing(DAY)) == closed
    assert desk.papers.day(DAY + timedelta(days=1)).totals.sales == -1400
    assert desk.ledger.column(
        "SELECT DISTINCT name FROM journal LEFT JOIN person ON person.id = staff"
    ) == ["店長"]
    assert faults(desk) == []


def test_a_game_moves_and_is_abandoned(clerk, desk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s d 3 Return m")
    clerk.choose("卓を移動")
    clerk.pick(clerk.visible(Picker)[0], "3卓")
    clerk.click("移動する", "3卓")
    assert (clerk.view.table_name, clerk.view.stored.game.state.scores) == (
        "3卓",
        (35000, 39000, 31000),
    )
    clerk.keys("m")
    clerk.choose("中止")
    clerk.click("店の判断", "中止する")
    assert (clerk.view.stored.status, desk.papers.day(DAY).totals.sales) == ("abandoned", 0)


def test_a_last_game_call_leads_to_a_change_of_players(clerk, desk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.click("フロア", "B", "ラスハン")
    assert "1欠け予定" in clerk.text
    clerk.keys("Ctrl+1 j a s Return")
    assert [visit.person.name for visit in desk.visitors.present()] == ["A", "C"]
    assert clerk.offers("1卓 2") and not desk.tables.statuses()[0].is_playing


def test_a_count_between_shifts_closes_nothing(clerk, desk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("j a s Return F4 k")
    clerk.type("1", clerk.visible(NumberField)[3])
    clerk.click("点検を記録")
    assert "現金過不足 −¥400" in clerk.text
    assert desk.drawer.closing(DAY) is None

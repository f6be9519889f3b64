"""Closing the right day, whatever the hour and the clock."""

from datetime import timedelta

from books import per_hour
from support import DAY, act, faults, pdf_text, set_shop, settled, start

NEXT = DAY + timedelta(days=1)


def count_and_close(clerk, **pieces):
    for yen, count in pieces.items():
        clerk.click(clerk.top.pieces[int(yen[1:])], *str(count))
    clerk.click("締めて印刷")
    clerk.wait()


def test_a_close_after_six_closes_the_night_before(clerk, desk, clock):
    clerk.click("日報", "釣銭準備金", "OK")
    assert "0 を入力" in clerk.text
    clerk.click(*"10000", "OK")
    settled(desk)
    clock.advance(hours=10, minutes=10)
    clerk.click("日報")
    clerk.shot("morning")
    clerk.click("12/24 のレジ締め")
    clerk.shot("closing")
    count_and_close(clerk, y10000=1, y100=14)
    assert (desk.drawer.closing(DAY).difference, desk.drawer.closing(NEXT)) == (0, None)
    assert desk.drawer.expected().total == 10000
    clerk.click("今日")
    assert clerk.offers("レジ締め")


def test_a_forgotten_close_stays_in_view_until_it_is_made(clerk, desk, clock):
    settled(desk)
    clock.advance(days=1)
    settled(desk, "DEF", "2卓")
    act(desk, "close", counted=2800)
    clock.advance(days=3)
    clerk.click("日報")
    assert "レジ締めがまだの日: 2026/12/24" in clerk.text
    clerk.shot("forgotten")
    clerk.click("その日を開く")
    assert not clerk.offers("日付の誤りを直す…")
    clerk.click("この日を締める", "締めて印刷")
    (report,) = (pdf_text(path) for path in clerk.printouts() if "close" in path.name)
    assert "売上¥1,400" in report and "後のレジ締めで数えてあります" in report
    assert ("まだの日" in clerk.text, faults(desk)) == (False, [])


def test_a_clock_a_year_ahead_is_questioned_and_can_be_undone(clerk, desk, clock):
    act(desk, "setup", new_pin="2468")
    clerk.know(*"ABC")
    clock.advance(days=365)
    clerk.seat("1卓", "30符固定", "ABC")
    assert "時計は 2027/12/24" in clerk.text
    clerk.shot("far-date")
    clerk.keys("Return Escape")
    assert desk.visitors.present() == []
    clerk.click("ゲーム開始", "間違いないので続ける", "着順", "A", "B", "精算のみ")
    clerk.click("日報", "レジ締め")
    count_and_close(clerk, y100=14)

    clock.advance(days=-365)
    clerk.click("今日")
    assert "まだ来ていない日付に記録があります: 2027/12/24" in clerk.text
    clerk.shot("ahead")
    clerk.click("日付の誤りを直す…")
    assert "今日は 2026/12/24" in clerk.text and "¥1,400" in clerk.text
    clerk.shot("correct-date")
    clerk.click("正しい日へ移す", *"2468", "OK")
    totals = desk.papers.day(DAY).totals
    assert (totals.games, totals.sales, "まだ来ていない" in clerk.text) == (1, 1400, False)
    wrong = DAY.replace(year=2027)
    assert (desk.papers.day(wrong).totals.sales, desk.drawer.closing(wrong)) == (0, None)
    clerk.click("レジ締め", "締めて印刷")
    report = pdf_text(next(path for path in clerk.printouts() if "close-2026" in path.name))
    assert "日付を誤ったレジ締め実在高¥1,400" in report
    assert faults(desk) == []


def test_a_past_day_that_a_slow_clock_booked_is_moved(clerk, desk, clock):
    act(desk, "close", counted=0, day="2026-12-01")
    settled(desk, "DEF", "2卓")
    clock.advance(days=-2)
    settled(desk)
    clock.advance(days=2)
    clerk.click("日報", "その日を開く", "日付の誤りを直す…", "入力ミス", "正しい日へ移す")
    assert (desk.papers.day(DAY).totals.sales, desk.drawer.forgotten()) == (2800, [])


def test_an_implausible_private_table_is_questioned(clerk, desk, clock):
    set_shop(desk, rental_plans=per_hour(1200))
    act(desk, "rent", table="1卓", person="A")
    clock.advance(days=3)
    clerk.click("1卓", "終了して会計", "OK")
    assert "¥86,400 になります" in clerk.text
    clerk.click("閉じる", "時間を訂正して終了…", "終了して会計")
    assert "ご利用時間を入力" in clerk.text
    clerk.click("2", "次へ", *"30")
    clerk.shot("rental-time")
    clerk.click("終了して会計")
    assert act(desk, "look")["accounts"] == {"A": 3000}


def test_a_cancelled_private_table_is_on_the_day_report(clerk, desk, clock):
    set_shop(desk, rental_plans=per_hour(1200))
    act(desk, "rent", table="1卓", person="A")
    clock.advance(minutes=50)
    clerk.click("1卓", "開始を取り消す", "OK", "日報", "レジ締め", "締めて印刷")
    (report,) = map(pdf_text, clerk.printouts())
    assert "セット料金1時間00分開始の取消A−¥1,200" in report


def test_the_day_report_accounts_for_all_the_cash(clerk, desk, clock):
    set_shop(desk, collect="before")
    act(desk, "void", game=settled(desk), reason="誤り")
    act(desk, "refund", person="A")
    clock.advance(hours=10, minutes=10)
    start(desk, "DEF", table="2卓")
    clerk.click("日報", "12/24 のレジ締め")
    count_and_close(clerk, y1000=2)
    (report,) = map(pdf_text, clerk.printouts())
    for words in (
        "¥2,000うち他の日に計上した分¥1,200",
        "返金現金No.1A−¥400",
        "前払いのゲーム代¥1,200",
    ):
        assert words in report


def test_a_day_with_every_kind_of_figure_fits_the_screen(clerk, desk):
    items = [{"name": "Party", "yen": 150_000}, {"name": "Book", "yen": 100_000, "tickets": 5}]
    act(desk, "setup", shop={"items": items, "rental_plans": per_hour(240_000)}, staff=["S"])
    for item in items:
        act(desk, "sell", person="A", item=item["name"])
    game = settled(desk, "ABS")
    act(desk, "rent", table="2卓", person="D")
    act(desk, "end-rental", table="2卓")
    act(desk, "discount", person="B", yen=100, game=game, reason="x")
    for name in "BD":
        act(desk, "write-off", person=name, reason="x")
    clerk.click("日報")
    clerk.shot("every-figure")
    assert "過入金の償却" in clerk.text and "未収金の償却" in clerk.text
    assert clerk.window.size().toTuple() == (1024, 540)


def test_a_busy_day_lists_all_its_games(clerk, desk):
    for _game in range(30):
        settled(desk)
    clerk.click("日報", "ゲームシート")
    numbers = [row[0] for row in clerk.rows(clerk.window.current.games)]
    assert numbers == [str(number) for number in range(1, 31)]

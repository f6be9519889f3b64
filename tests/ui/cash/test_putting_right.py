"""Putting a close, a count and a name right, in the window."""

from datetime import timedelta

from PySide6.QtWidgets import QLabel

from mjcalc.ui.widgets.fields import Picker, TextField
from support import DAY, act, faults, pdf_text, settled, start

NEXT = DAY + timedelta(days=1)


def large_day(clerk):
    found = clerk.visible(QLabel)
    return next(each.text() for each in found if each.property("role") == "day")


def test_yesterdays_drawer_counted_after_noon_closes_yesterday(clerk, desk, clock):
    settled(desk)
    clock.advance(hours=16, minutes=5)
    clerk.click("日報", "12/24 のレジ締め")
    assert large_day(clerk) == "2026/12/24 (木)"
    clerk.click(clerk.top.pieces[100], *"14", "締めて印刷")
    assert (desk.drawer.closing(DAY).difference, desk.drawer.closing(NEXT)) == (0, None)


def test_after_a_holiday_the_last_day_of_business_is_offered(clerk, desk, clock):
    settled(desk)
    clock.advance(days=2)
    clerk.click("日報", "12/24 のレジ締め")
    assert large_day(clerk) == "2026/12/24 (木)"


def test_a_close_of_today_names_an_open_yesterday_and_offers_it(clerk, desk, clock):
    settled(desk)
    clock.advance(hours=16, minutes=5)
    settled(desk, "DEF", "2卓")
    clerk.click("日報", "レジ締め")
    assert "12/24 のレジ締めもまだです。\nこの後の売上は 12/26 の分になります。" in clerk.text
    clerk.shot("close-today")
    clerk.click("12/24 を締める")
    assert large_day(clerk) == "2026/12/24 (木)"


def test_a_close_by_mistake_is_taken_back(clerk, desk):
    settled(desk)
    act(desk, "setup", new_pin="2468")
    clerk.click("日報")
    assert not clerk.offers("訂正…")
    clerk.click("レジ締め")
    clerk.click(clerk.top.pieces[100], *"14", "締めて印刷")
    clerk.wait()
    clerk.click("訂正…")
    clerk.choose("レジ締めを取り消す")
    clerk.shot("take-close-back")
    clerk.click("入力ミス", "取り消す", *"2468", "OK")
    assert (desk.state.today(), desk.drawer.expected().total) == (DAY, 1400)
    assert clerk.offers("レジ締め") and faults(desk) == []


def test_a_mistyped_count_is_corrected_and_printed_with_the_first(clerk, desk, clock):
    settled(desk)
    act(desk, "count", counted=1400)
    act(desk, "close", counted=140)
    clock.advance(days=1)
    settled(desk, "DEF", "2卓")
    clerk.click("日報", "◀", "訂正…")
    clerk.choose("実在高を訂正")
    clerk.pick(clerk.visible(Picker)[0], "レジ点検")
    assert "¥0 → —" in clerk.text
    clerk.pick(clerk.visible(Picker)[0], "レジ締め")
    clerk.click(clerk.visible(TextField)[0], *"1400")
    assert "−¥1,260 → ¥0" in clerk.text
    clerk.click("数え間違い")
    clerk.shot("correct-count")
    clerk.click("訂正する")
    assert "過不足 ¥0" in clerk.text
    clerk.shot("count-corrected")
    clerk.click("締め報告書")
    clerk.shot("corrected-report")
    clerk.click("印刷")
    assert "実在高の訂正最初の入力¥140" in pdf_text(clerk.printouts()[-1])


def test_a_payout_needs_its_category_and_a_wage_has_one(clerk, desk):
    act(desk, "float", yen=10_000)
    clerk.click("日報", "入出金", *"8000")
    clerk.type("佐藤さん", clerk.visible(TextField)[1])
    clerk.click("OK")
    assert "費目を選んでください" in clerk.text
    clerk.click("日払い")
    clerk.shot("wage")
    clerk.click("OK")
    assert desk.ledger.value("SELECT label FROM journal WHERE kind = 'cash_move'") == "wages"


def test_a_wrong_name_is_corrected_from_the_days_games(clerk, desk):
    clerk.know("D")
    settled(desk)
    clerk.open_game(1)
    clerk.menu("人違いを訂正")
    clerk.type("D", clerk.visible(TextField)[-1])
    clerk.click("訂正する")
    assert "間違っている名前を選んでください" in clerk.text
    clerk.pick(clerk.visible(Picker)[0], "B")
    clerk.shot("correct-player")
    clerk.click("訂正する")
    assert [each.person.name for each in desk.papers.day(DAY).players] == ["A", "D", "C"]
    assert faults(desk) == []


def test_a_wrong_name_is_corrected_at_its_table_and_the_streak_follows(clerk, desk):
    clerk.know("D")
    first = start(desk, rules="sanma-kitanuki")
    act(desk, "settle", game=first, final={"order": [0, 1, 2]})
    second = act(desk, "play-on", table="1卓")["game"]
    act(desk, "settle", game=second, final={"order": [2, 0, 1]})
    clerk.open_game(1)
    clerk.menu("無効にする")
    clerk.click("入力ミス", "無効にする")
    assert "No. 2 の連勝の祝儀も直しました" in clerk.text
    clerk.keys("F1")
    clerk.click("1卓", "卓の操作")
    clerk.choose("人違いを訂正")
    clerk.pick(clerk.visible(Picker)[0], "A")
    clerk.type("D", clerk.visible(TextField)[-1])
    clerk.click("訂正する")
    assert "D" in clerk.view.names and "A" not in clerk.view.names

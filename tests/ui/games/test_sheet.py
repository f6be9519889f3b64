"""The game sheet's screen: a row for each game, by table and by customer, for any day."""

import pytest
from PySide6.QtCore import QSize

from books import PIN, correct, settle
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.fields import Picker
from support import DAY, act, pdf_text, set_shop, settled, start

SCORES = {"scores": [45000, 35000, 25000]}


@pytest.fixture
def evening(desk, clock):
    """1卓 has played Nos. 1 and 3 and is playing No. 4. 2卓 has played No. 2."""
    first = settled(desk)
    clock.advance(minutes=10)
    settle(desk, start(desk, "DEFG", "yonma-advanced", "2卓"), 3, 2, 1, 0)
    clock.advance(minutes=30)
    act(desk, "settle", game=act(desk, "play-on", table="1卓")["game"], final=SCORES)
    return first, act(desk, "play-on", table="1卓")["game"]


def rows(clerk):
    return [" ".join(filter(None, row)) for row in clerk.rows(clerk.window.current.games)]


def numbers(clerk):
    return [int(row.split()[0]) for row in rows(clerk)]


def test_rows_follow_the_games_as_they_are_played(evening, clerk, desk):
    clerk.click("シート")
    assert rows(clerk) == [
        "1 1卓 20:00 A B C ¥1,400",
        "2 2卓 20:10 D E F G ¥2,500",
        "3 1卓 20:40 A B C ¥1,400",
        "4 1卓 対局中 A B C",
    ]
    assert "3本　料金 ¥5,300" in clerk.text
    clerk.shot("sheet")
    first, running = evening
    act(desk, "settle", game=running, final=SCORES)
    correct(desk, "amend", first, final={"order": [1, 0, 2]})
    clerk.window.tick()
    assert rows(clerk)[0].endswith("訂正") and rows(clerk)[3] == "4 1卓 20:40 A B C ¥1,400"
    correct(desk, "void", running)
    clerk.window.tick()
    assert rows(clerk)[3].endswith("無効") and "3本　料金 ¥5,300" in clerk.text
    clerk.shot("sheet-corrected")


def test_one_tables_sheet_has_ditto_marks_and_its_own_sum(evening, clerk):
    clerk.click("シート", "1卓 2本")
    assert rows(clerk) == [
        "1 1卓 20:00 A B C ¥1,400",
        "3 1卓 20:40 〃 〃 〃 ¥1,400",
        "4 1卓 対局中 A B C",
    ]
    assert "2本　料金 ¥2,800" in clerk.text
    clerk.window.resize(QSize(1366, 700))
    clerk.settle_down()
    clerk.shot("sheet-table")
    clerk.keys("2")
    assert numbers(clerk) == [2]
    clerk.click("全卓 3本")
    assert numbers(clerk) == [1, 2, 3, 4]


def test_a_row_opens_its_game_and_back_returns_to_the_same_sheet(evening, clerk, cards):
    clerk.click("シート", "1卓 2本")
    clerk.open_game(3)
    assert cards(clerk)["B"].startswith("1着 45,000 +40.0")
    clerk.click("‹ 戻る")
    assert numbers(clerk) == [1, 3, 4]
    clerk.keys("Up Return")
    assert (clerk.view.stored.number, clerk.view.table_name) == (4, "1卓")
    clerk.keys("F3 Down Return")
    assert clerk.view.stored.number == 1
    clerk.keys("Esc")
    assert numbers(clerk) == [1, 3, 4]


def test_by_customer_leads_to_one_persons_games_and_their_ledger(evening, clerk):
    clerk.click("シート", "お客様別")
    assert "A 2 ① 3 +5.0 ¥1,000" in clerk.text and "G 1 ① — ¥1,000" in clerk.text
    assert not clerk.offers("成績表")
    clerk.shot("sheet-customers")
    clerk.open_row("A")
    assert numbers(clerk) == [1, 3, 4] and "ゲームシート　A" in clerk.text
    assert "2本　料金 ¥1,000" in clerk.text
    clerk.click("成績表")
    assert "1着 45,000 +40.0" in clerk.text and "3着 25,000 −35.0" in clerk.text
    clerk.click("閉じる", "お客様別")
    assert "G 1 ①" in clerk.text


def test_other_days(evening, clerk, desk, clock):
    act(desk, "settle", game=evening[1], final=SCORES)
    clerk.click("シート")
    clock.advance(days=1)
    start(desk, "XYZ", table="3卓")
    clerk.window.tick()
    assert numbers(clerk) == [5]
    clerk.click("◀")
    assert numbers(clerk) == [1, 2, 3, 4] and clerk.window.current.day == DAY
    clerk.keys("Left")
    assert rows(clerk) == [] and "0本" in clerk.text
    clerk.click("▶")
    assert numbers(clerk) == [1, 2, 3, 4]
    clerk.click("今日")
    assert numbers(clerk) == [5]
    clerk.click("▶")
    assert rows(clerk) == []
    clerk.tab_to(*clerk.visible(DayField))
    clerk.type("1224")
    clerk.keys("Return")
    assert numbers(clerk) == [1, 2, 3, 4]


def test_many_tables_are_chosen_from_a_list_and_the_newest_row_is_in_sight(clerk, desk):
    tables = [f"{number}卓" for number in range(1, 21)]
    set_shop(desk, tables=tables)
    for table in tables:
        settled(desk, [f"{table}{wind}" for wind in "東南西"], table)
    clerk.click("シート")
    bar = clerk.window.current.games.verticalScrollBar()
    assert bar.value() == bar.maximum() > 0 and not clerk.offers("17卓 1本")
    clerk.shot("sheet-many")
    act(desk, "play-on", table="2卓")
    clerk.window.tick()
    clerk.settle_down()
    assert bar.value() == bar.maximum() and numbers(clerk)[-1] == 21
    bar.setValue(0)
    act(desk, "play-on", table="1卓")
    clerk.window.tick()
    assert bar.value() == 0, "a clerk who is reading further up is left there"
    clerk.pick(*clerk.visible(Picker), "17卓")
    assert numbers(clerk) == [17]
    clerk.click("全卓 20本")
    assert len(rows(clerk)) == 22 and bar.value() == bar.maximum()


@pytest.mark.parametrize(
    ("tab", "printed", "left_out"),
    [
        ("全卓 3本", ["1卓", "2卓", "①A+40.0", "①G", "¥2,800"], "お客様別"),
        ("2卓 1本", ["2卓", "①G", "¥2,500"], "1卓"),
        ("お客様別", ["お客様別", "A2①3+5.0¥1,000"], "1卓"),
    ],
)
def test_what_is_shown_is_printed(evening, clerk, tab, printed, left_out):
    clerk.click("シート", tab, "印刷…", "印刷")
    (paper,) = map(pdf_text, clerk.printouts())
    for words in ("ゲームシート", "2026/12/24", *printed):
        assert words in paper
    assert left_out not in paper


def test_a_blind_count_keeps_the_fees_off_the_sheet_until_the_close(evening, clerk, desk):
    act(desk, "settle", game=evening[1], final=SCORES)
    act(desk, "setup", shop={"controls": {"blind_counts": True}}, new_pin=PIN)
    clerk.click("シート", "印刷…", "印刷")
    assert "¥" not in clerk.text + pdf_text(*clerk.printouts()) and len(rows(clerk)) == 4
    clerk.click("お客様別")
    assert "¥" not in clerk.text
    clerk.open_row("A")
    assert "¥" not in clerk.text
    act(desk, "close", counted=6700, pin=PIN)
    clerk.click("◀", "全卓 4本")
    assert "4本　料金 ¥6,700" in clerk.text

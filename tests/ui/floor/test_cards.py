"""The tables' cards: how many fit, what a seat shows, and each card's buttons and menu."""

import hands
import pytest
from PySide6.QtCore import QSize

from books import buy, chairs, look, per_hour, played, sell, settle, stock
from mjcalc.ui import theme
from mjcalc.ui.floor.plate import ARROWS, Plate
from mjcalc.ui.floor.table_grid import TableGrid
from mjcalc.ui.widgets import badges
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import KeyedPicker, Picker
from support import act, faults, set_shop, start, stored

SIZES = pytest.mark.parametrize("size", [(1366, 700), (1024, 540)], ids=str)


@pytest.fixture(autouse=True)
def shop(desk):
    stock(desk, collect="after")
    set_shop(desk, entry="places", price_classes=[{"name": "学生", "less": 100}])
    yield
    assert faults(desk) == []


def fill(desk, count):
    set_shop(desk, tables=[f"{number}卓" for number in range(1, count + 1)])
    for number in range(1, 13):
        start(desk, [f"客{number}{chair}" for chair in "ABCD"], "yonma-advanced", f"{number}卓")


def marks(clerk, name):
    return [mark.words for mark in clerk.button(name).face.marks]


def is_in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def present(desk):
    return sorted(visit.person.name for visit in desk.visitors.present())


@SIZES
def test_twelve_tables_fit_without_scrolling(open_window, desk, size):
    fill(desk, 12)
    clerk = open_window(desk, QSize(*size))
    clerk.shot(f"twelve-{size[0]}")
    (grid,), plates = clerk.visible(TableGrid), clerk.visible(Plate)
    assert clerk.window.size().toTuple() == size and grid.verticalScrollBar().maximum() == 0
    assert len(plates) == 12 * 7 and all(map(is_in_sight, plates))
    assert min(plate.height() for plate in plates) >= min(theme.sizes.tap, theme.sizes.card_head)
    clerk.click("客12D")
    assert grid.verticalScrollBar().maximum() == 0 and all(map(is_in_sight, plates))


@SIZES
def test_forty_tables_scroll_and_the_arrows_reach_the_last(open_window, desk, size):
    fill(desk, 40)
    clerk = open_window(desk, QSize(*size))
    (grid,), last = clerk.visible(TableGrid), clerk.window.current.cards["40卓"]
    assert grid.verticalScrollBar().maximum() > 0 and not is_in_sight(last.head)
    assert grid.widget().width() <= grid.viewport().width()
    for _step in range(60):
        if clerk.window.focusWidget().parent().y() == last.y():
            break
        clerk.keys("Down")
    assert is_in_sight(last.head)
    clerk.click(last.head)
    assert clerk.view.name == "40卓"


@SIZES
@pytest.mark.parametrize("count", [4, 12])
def test_the_arrows_reach_every_seat_and_button(open_window, desk, size, count):
    set_shop(desk, tables=[f"{number}卓" for number in range(1, count + 1)])
    start(desk)
    start(desk, "WXYZ", "yonma-advanced", "2卓")
    act(desk, "wait", person="Q", profile="sanma-flat30")
    clerk = open_window(desk, QSize(*size))
    reached = [clerk.button("1卓")]
    for plate in reached:
        for arrow in ARROWS:
            plate.setFocus()
            hands.press(clerk.window, arrow)
            reached += {clerk.window.focusWidget()} - {*reached}
    assert {*reached} == {*clerk.visible(Plate)}


def test_a_seat_counts_games_and_wins_in_a_row(clerk, desk):
    played(desk)
    clerk.click("フロア")
    assert clerk.about("A") == "新規 1本"
    settle(desk, act(desk, "play-on", table="1卓")["game"], 2, 0, 1)
    clerk.click("フロア")
    assert (clerk.about("A"), clerk.about("B")) == ("2連勝 新規 2本", "新規 2本")


def test_someone_is_new_only_on_their_first_visit(clerk, desk, clock):
    played(desk)
    for name in "ABC":
        act(desk, "leave", person=name)
    clock.advance(days=1)
    start(desk, "ABN")
    clerk.click("フロア")
    assert (clerk.about("A").strip(), marks(clerk, "N")) == ("", ["新規"])


def test_a_seat_shows_its_price_class_tickets_calls_and_money(clerk, desk):
    act(desk, "save-person", details={"name": "A", "price_class": "学生"})
    buy(desk, "Tickets", name="B")
    buy(desk, "Cola", name="D")
    act(desk, "take-back", person="D", item="Cola", reason="誤り")
    act(desk, "keep-on-account", person="D")
    start(desk, "ABCD", "yonma-advanced")
    sell(desk, "Noodles", "C")
    act(desk, "last-call", table="1卓", person="C")
    act(desk, "last-call", table="1卓", person="D", maybe=True)
    clerk.click("フロア")
    clerk.shot("seat-marks")
    assert [marks(clerk, name) for name in "ABCD"] == [
        ["新規", "学生"],
        ["新規", "回数券 3"],
        ["ラスハン", "未会計 ¥300", "新規"],
        ["もしラス", "返金 ¥150", "新規"],
    ]


def test_a_seat_shows_staff_a_stand_in_and_a_caution(clerk, desk):
    act(desk, "setup", staff=["S", "T"])
    act(desk, "open-day")
    start(desk, "ABS")
    act(desk, "stand-in", table="1卓", person="A", staff="T")
    act(desk, "seat", table="2卓", person="X", profile="sanma-flat30")
    act(desk, "person", name="X", barred=True)
    clerk.click("フロア")
    assert [marks(clerk, name)[0] for name in "SAX"] == ["本走", "代走 T", "要確認"]
    assert "出禁" not in clerk.text


@SIZES
def test_the_narrowest_seat_draws_both_a_last_game_and_what_is_unpaid(
    open_window, desk, size, monkeypatch
):
    fill(desk, 12)
    sell(desk, "Noodles", "客1A", quantity=5)
    act(desk, "last-call", table="1卓", person="客1A")
    clerk, drawn, draw_text = open_window(desk, QSize(*size)), [], badges.draw_text

    def draw(painter, box, text, *style):
        drawn.append(text)
        return draw_text(painter, box, text, *style)

    monkeypatch.setattr(badges, "draw_text", draw)
    clerk.button("客1A").grab()
    assert {"ラスハン", "¥1,500"} <= set(drawn)


def test_a_game_whose_scores_are_to_come_shows_on_its_table_until_they_are_in(clerk, desk):
    first = start(desk)
    clerk.open_table("1卓")
    clerk.menu("次のゲームへ")
    clerk.shot("late-scores")
    assert "No.1 の点数が未入力です" in clerk.text and not clerk.offers("1卓 結果を入力")
    clerk.click("1卓 No.1 を入力", "B", "A", "精算する")
    assert [each.rank for each in stored(desk, first).game.settlement] == [2, 1, 3]
    assert "未入力" not in clerk.text and clerk.offers("1卓 結果を入力")


def test_scores_to_come_stay_on_a_table_that_has_broken_up(clerk, desk):
    start(desk)
    act(desk, "change-players", table="1卓", later=True)
    clerk.click("フロア")
    clerk.menu("卓割れして全員退店", "1卓")
    clerk.click("フロア")
    assert desk.tables.get("1卓").is_free and clerk.offers("1卓 No.1 を入力")


def test_a_table_with_an_empty_chair_does_not_start(clerk, desk):
    played(desk)
    act(desk, "stand-up", person="B")
    clerk.click("フロア", "1卓 ゲーム開始")
    assert "空いている席があります" in clerk.text and not desk.games.open_ids()


def test_with_fees_in_advance_the_start_first_says_who_pays(clerk, desk):
    set_shop(desk, collect="before")
    for name in "ABC":
        act(desk, "seat", table="1卓", person=name, profile="sanma-flat30")
    clerk.click("フロア", "1卓 ゲーム開始")
    assert "A 現金 ¥400・B 現金 ¥400・C 現金 ¥400" in clerk.text and look(desk, "drawer") == 0
    for picker, way in zip(clerk.visible(KeyedPicker), ("現金", "QR", "あとで"), strict=True):
        clerk.click(picker)
        clerk.choose(way)
    clerk.click("起家")  # the last chair's, so that the seats are not in the chairs' order
    clerk.shot("ways-before")
    clerk.click("ゲーム開始")
    assert look(desk, "tenders") == {"cash": 400, "QR": 400}
    clerk.click("1卓 結果を入力", "A", "B", "精算のみ ¥200")
    assert look(desk, "tenders", "accounts") == ({"cash": 600, "QR": 400}, {"C": 400})


def test_the_main_button_sees_leavers_off_and_opens_the_bill(clerk, desk):
    game = start(desk)
    sell(desk, "Cola", "B")
    for name in "AB":
        act(desk, "last-call", table="1卓", person=name)
    settle(desk, game)
    clerk.click("フロア", "1卓 Bさんの会計へ")
    assert (chairs(desk), present(desk)) == ("--C", ["B", "C"])
    assert clerk.window.current.payment.account.bill == 150


def test_a_leaver_who_waits_for_other_rules_keeps_their_turn(clerk, desk):
    game = start(desk)
    act(desk, "wait", person="A", profile="yonma-advanced")
    act(desk, "last-call", table="1卓", person="A")
    settle(desk, game)
    clerk.click("フロア", "1卓 入れ替え")
    assert (chairs(desk), present(desk), len(desk.visitors.waiting())) == ("ABC", [*"ABC"], 1)
    assert "A　案内する席をタップ" in clerk.text
    clerk.click("2卓 1")
    assert (chairs(desk), desk.tables.get("2卓").rule_set) == ("-BC", "yonma-advanced")


@pytest.mark.parametrize(("choice", "staying"), [("卓割れ", "ABC"), ("卓割れして全員退店", "B")])
def test_breaking_up(clerk, desk, choice, staying):
    played(desk)
    sell(desk, "Cola", "B")
    clerk.click("フロア", "1卓 卓の操作")
    clerk.keys("Down Down" + " Down" * (choice != "卓割れ") + " Return")
    assert desk.tables.get("1卓").is_free and present(desk) == [*staying]
    assert clerk.offers("会計する") == (staying == "B")


def test_a_cards_menu_opens_the_table_and_its_sheet_and_moves_it(clerk, desk):
    played(desk)
    played(desk, "DEF", "2卓")
    clerk.click("フロア")
    clerk.menu("卓を開く", "2卓")
    assert clerk.view.names == [*"DEF"]
    clerk.click("‹ 戻る")
    clerk.menu("ゲームシート", "2卓")
    assert [row[0] for row in clerk.rows(clerk.window.current.games)] == ["2"]
    clerk.click("フロア")
    clerk.menu("卓を移動", "2卓")
    clerk.pick(clerk.visible(Picker)[0], "4卓")
    clerk.click("移動する")
    assert (chairs(desk, "4卓"), desk.tables.get("2卓").is_free) == ("DEF", True)


def test_a_private_table_from_its_card_to_its_bill(clerk, desk, clock):
    set_shop(desk, rental_plans=per_hour(1200))
    clerk.know("R")
    clerk.click("フロア", "2卓 セット", "他", "R", "セットを開始")
    sell(desk, "Cola", "R")
    clock.advance(minutes=50)
    clerk.window.tick()
    assert "卓 ¥1,200 ＋ ほか ¥150" in clerk.text
    clerk.click("2卓 会計へ", "セットを終えて会計する")
    assert look(desk, "drawer") == 1350 and desk.tables.get("2卓").is_free


def offer_a_free_rule_set(desk):
    fees = {"sanma-kitanuki": 0, "sanma-flat30": 400, "yonma-advanced": 500}
    offers = [{"profile": id_, "game_fee": fee, "top_fee": 0} for id_, fee in fees.items()]
    act(desk, "setup", rule_sets=offers)


def test_a_free_table_starts_on_the_usual_rules_not_on_its_last_free_ones(clerk, desk):
    offer_a_free_rule_set(desk)
    settle(desk, start(desk, "WXYZ", "yonma-advanced", "2卓"), 0, 1, 2, 3)
    for _game in range(2):
        settle(desk, start(desk, rules="sanma-kitanuki"))
    act(desk, "break-up", table="1卓")
    clerk.click("フロア", "1卓 フリー")
    assert clerk.view.rules.value() == "yonma-advanced"
    clerk.click("‹ 戻る", "1卓 1", "A")
    assert desk.tables.get("1卓").rule_set == "yonma-advanced"


def test_a_game_for_nothing_asks_once_for_its_table(clerk, desk):
    offer_a_free_rule_set(desk)
    clerk.seat("1卓", "北抜き", "ABC")
    assert "「三麻 北抜き」のゲーム代は ¥0 です。" in clerk.text
    clerk.click("閉じる")
    assert not desk.games.open_ids()
    clerk.click("ゲーム開始", "間違いないので続ける")
    clerk.click("1卓 結果を入力", "A", "B", "精算して、次のゲーム")
    assert clerk.top is clerk.window and desk.tables.statuses(["1卓"])[0].game.number == 2


def test_the_seating_page_empties_a_chair_sends_home_and_breaks_up(clerk, desk):
    played(desk)
    clerk.click("フロア")
    clerk.menu("席順・ルールを変える", "1卓")
    clerk.click("成績表")
    assert "No. 1" in clerk.text
    clerk.click("閉じる", "退店")
    assert present(desk) == ["A", "B"]
    clerk.click(next(each for each in clerk.visible(Button) if each.text() == "×"))
    assert [field.text() for field in clerk.view.fields[:3]] == ["", "B", ""]
    clerk.click("卓割れ")
    assert desk.tables.get("1卓").is_free and present(desk) == ["A", "B"]

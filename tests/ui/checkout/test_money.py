"""Whenever money should change hands, the window says who, how much and which way."""

import re

import pytest
from PySide6.QtWidgets import QScrollArea

from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.painted import draw_text, text_width
from support import act, faults, open_desk, pdf_text, set_shop, settled, start

ITEMS = [
    {"name": "そば", "yen": 330, "reduced": True},
    {"name": "3回券", "yen": 1000, "tickets": 3},
]


def books(desk):
    seen = act(desk, "look")
    return seen["drawer"], seen["accounts"]


def card_button(clerk, name, text):
    """On this person's card in the bar of differences."""
    (found,) = [
        button
        for button in clerk.visible(Button)
        if button.text() == text
        and name in [label.text()[:1] for label in clerk.labels_in(button.parentWidget())]
    ]
    return found


def void(clerk):
    clerk.click("卓の操作")
    clerk.choose("無効")
    clerk.click("入力ミス", "無効にする")


def correct_places(clerk, *names):
    clerk.menu("精算を戻して")
    clerk.click("入力ミス", "精算を戻す")
    clerk.click("元に戻す", "着順", *names)
    assert "いただく現金" not in clerk.text
    clerk.click("修正を保存")


def amounts(clerk):
    """What the cards of A, B and C ask for."""
    return [clerk.about(f"{name} 金額").split()[-1] for name in "ABC"]


def test_the_cash_to_take_is_shown_by_name_before_it_is_booked(clerk, desk):
    set_shop(desk, items=ITEMS)
    act(desk, "sell", person="B", item="3回券")
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.click("着順", "B", "A")
    assert amounts(clerk) == ["¥400", "¥200", "¥400"] and "いただく現金\n¥1,000" in clerk.text
    assert books(desk) == (0, {"B": 1000})
    clerk.shot("collect-after")
    clerk.click("精算のみ")
    assert re.findall("^現金 (¥[0-9]+)", clerk.text, re.M) == ["¥400", "¥200", "¥400"]
    assert books(desk) == (1000, {"B": 1000})


def test_fees_taken_in_advance_are_shown_before_each_start(clerk, desk):
    set_shop(desk, items=ITEMS, collect="before")
    act(desk, "sell", person="B", item="3回券")
    asked = "A 現金 ¥400・B 券・C 現金 ¥400"
    clerk.know(*"AC")
    clerk.click("1卓")
    for field, name in zip(clerk.view.fields, "ABC", strict=False):
        clerk.type(name, field)
    assert (asked in clerk.text, books(desk)[0]) == (True, 0)
    clerk.shot("collect-before")
    clerk.click("ゲーム開始", "着順", "A", "B")
    assert clerk.about("A 金額") == "トップ賞＋次のゲーム ¥600"
    clerk.click("精算のみ ¥200")
    assert [clerk.about(f"{name} 金額") for name in "AC"] == ["次のゲーム ¥400"] * 2
    assert ("いただく現金\n¥800" in clerk.text, books(desk)[0]) == (True, 1000)
    clerk.shot("play-on-before")
    clerk.click("次のゲーム", "卓の操作")
    clerk.choose("次のゲームへ")
    assert set(asked.split("・")) <= set(clerk.text.splitlines()) and books(desk)[0] == 1800
    clerk.click("受け取って開始", "卓の操作")
    clerk.choose("開始を取り消す")
    assert "A\n返金 ¥400（現金）" in clerk.text
    assert "「返金した」を押して" in clerk.text
    assert books(desk) == (2600, {"A": -400, "B": 1000, "C": -400})


def test_a_correction_waits_for_the_clerk(clerk, desk):
    settled(desk)
    clerk.click("1卓")
    correct_places(clerk, "B", "A")
    assert "A\n返金 ¥200（現金）" in clerk.text and "B\n追加 ¥200（現金）" in clerk.text
    assert books(desk) == (1400, {"A": -200, "B": 200})
    clerk.shot("difference")
    clerk.click("日報")
    place = card_button(clerk, "B", "受領した").mapToGlobal(clerk.window.rect().topLeft())
    clerk.click("返金した")
    assert books(desk) == (1200, {"B": 200})
    assert clerk.button("受領した").mapToGlobal(clerk.window.rect().topLeft()) == place
    clerk.click("受領した")
    assert (books(desk), clerk.offers("後で"), faults(desk)) == ((1400, {}), False, [])


def test_settling_again_with_the_same_result_asks_for_nothing(clerk, desk):
    settled(desk)
    clerk.click("1卓")
    correct_places(clerk, "A", "B")
    assert (books(desk), clerk.offers("後で")) == ((1400, {}), False)


def test_a_void_goes_back_by_the_tender_that_paid(clerk, desk, open_window, clock):
    set_shop(desk, collect="checkout", tenders=["カード"])
    act(desk, "setup", new_pin="2468")
    act(desk, "settle", game=start(desk, "ABCD", "yonma-advanced"), final={"order": [0, 1, 2, 3]})
    for name, tender in ("A", "カード"), ("B", "cash"), ("C", "cash"):
        act(desk, "pay", person=name, tender=tender)
    act(desk, "pay", person="D", tender="カード", given=300)
    act(desk, "pay", person="D")
    clerk.window.resize(1366, 700)
    clerk.settle_down()
    clerk.click("1卓")
    void(clerk)
    clerk.click(*"2468", "OK")
    assert "A\n返金 ¥1,000（カード）" in clerk.text
    clerk.shot("void")
    clerk.click(card_button(clerk, "A", "返金した"), *"2468", "OK")
    clerk.click(card_button(clerk, "D", "内訳…"))
    assert "返金 ¥300（カード） ¥200（現金）" in clerk.text
    clerk.click("返金した", *"2468", "OK")
    clerk.click(card_button(clerk, "B", "後で"))
    assert books(desk) == (1000, {"B": -500, "C": -500})

    clerk.window.close()
    again = open_desk(desk.path, clock)
    with again.ledger:
        clerk = open_window(again)
        assert "C\n返金 ¥500（現金）" in clerk.text and "B\n返金" not in clerk.text
        clerk.click("会計")
        clerk.open_row("B")
        clerk.shot("till-refund")
        clerk.click("返金する", *"2468", "OK")
        assert books(again) == (500, {"C": -500})
        clerk.window.close()


def test_a_difference_is_taken_by_any_tender_and_by_keys(clerk, desk):
    set_shop(desk, tenders=["カード"], items=ITEMS)
    game = settled(desk)
    act(desk, "sell", person="B", item="そば")
    act(desk, "amend", game=game, final={"order": [1, 0, 2]}, reason="訂正")
    clerk.window.tick()
    assert "B　（未収 計¥530）\n追加 ¥200" in clerk.text
    clerk.keys("F11 Escape")
    assert clerk.window.current.isAncestorOf(clerk.window.focusWidget())
    clerk.keys("F11 Return")
    assert books(desk) == (1200, {"B": 530})
    clerk.keys("Return Down Return")
    assert (books(desk), act(desk, "look")["tenders"]) == (
        (1200, {"B": 330}),
        {"cash": 1200, "カード": 200},
    )
    assert clerk.window.current.isAncestorOf(clerk.window.focusWidget())


def test_more_differences_than_places_wait_their_turn(clerk, desk):
    for names, table in ("ABC", "1卓"), ("DEF", "2卓"):
        act(desk, "void", game=settled(desk, names, table), reason="誤り")
    clerk.window.tick()
    assert "ほか4名" in clerk.text
    for _person in range(6):
        clerk.click("返金した")
    assert books(desk) == (0, {})


def test_the_till_by_pointer_alone(clerk, desk):
    set_shop(desk, items=ITEMS, tenders=["カード"])
    settled(desk)
    clerk.click("会計")
    clerk.open_row("A")
    clerk.click("そば ¥330", *"500", "会計する")
    assert "お釣り ¥170" in clerk.text
    clerk.click("レシート", "値引き…", *"100", "OK")
    assert "A\n返金 ¥100（現金）" in clerk.text
    clerk.click("返金した")
    clerk.open_row("そば")
    clerk.click("入力ミス", "取り消す", "返金した", "返金明細")
    clerk.shot("till")
    sale, refund = (pdf_text(path) for path in clerk.printouts() if "receipt" in path.name)
    assert "合計¥930" in sale and "現金¥1,100お釣り¥170" in sale
    assert "返金明細書" in refund and "2026/12/24" in refund and "合計−¥430" in refund

    clerk.open_row("B")
    clerk.open_row("ゲーム代 No. 1")
    clerk.click("無料券を使う", "後で")
    clerk.open_row("C")
    clerk.open_row("お支払い 現金 No. 1")
    clerk.pick(clerk.visible(Picker)[0], "カード")
    clerk.click("入力ミス", "訂正する")
    assert (books(desk), faults(desk)) == ((900, {"B": -400}), [])


@pytest.mark.parametrize(("sold", "words"), [(True, "未収金 ¥330"), (False, "Aさんへの ¥600")])
def test_writing_off(clerk, desk, sold, words):
    set_shop(desk, items=ITEMS)
    game = settled(desk)
    act(desk, "sell", person="A", item="そば") if sold else act(desk, "void", game=game, reason="x")
    drawer = books(desk)[0]
    clerk.click("会計")
    clerk.open_row("A")
    clerk.click("その他")
    clerk.choose("償却")
    assert words in clerk.text
    clerk.click("店の判断", "償却する")
    assert (books(desk)[0], "A" in books(desk)[1], faults(desk)) == (drawer, False, [])


def test_a_guest_is_named_before_buying_tickets(clerk, desk):
    set_shop(desk, items=ITEMS)
    clerk.click("会計", "＋ お客様", "OK", "3回券 ¥1,000")
    assert "先にお名前を登録" in clerk.text
    clerk.shot("guest-name")
    clerk.type("青木")
    clerk.click("保存", "会計する", "レシート", "その他")
    clerk.choose("編集")
    clerk.click("キャンセル", "退店")
    assert act(desk, "look")["tickets"] == {"青木": 3}
    (receipt,) = map(pdf_text, clerk.printouts())
    assert "3回券¥1,000" in receipt and "対象" not in receipt


def test_a_hand_entered_on_a_stale_view_is_refused(clerk, desk, clock):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s d 3")
    other = open_desk(desk.path, clock)
    with other.ledger:
        hand = {"type": "ron", "loser": 0, "wins": [{"seat": 2, "han": 1}]}
        act(other, "record", game=clerk.view.stored.uid, event=hand)
    clerk.keys("Return")
    assert ("先に変更されました" in clerk.text, len(clerk.view.stored.events)) == (True, 1)
    clerk.keys("Return")
    assert len(clerk.view.stored.events) == 2


def test_arrow_keys_on_the_tender_stay_with_the_same_customer(clerk, desk):
    set_shop(desk, collect="checkout", tenders=["カード", "QR"])
    settled(desk)
    clerk.keys("F2 Down")
    clerk.tab_to(clerk.button("現金"))
    clerk.keys("Down Down Space Return")
    assert act(desk, "look")["tenders"] == {"QR": 600}


def test_after_an_entry_is_taken_back_by_keys_enter_is_the_refund(clerk, desk):
    set_shop(desk, items=ITEMS)
    settled(desk)
    act(desk, "sell", person="A", item="そば")
    act(desk, "pay", person="A")
    clerk.keys("F2 Down")
    clerk.tab_to(clerk.window.current.entries)
    clerk.keys("Down Down Down Return")
    clerk.type("誤り")
    clerk.keys("Return Return")
    assert books(desk) == (1400, {})


def test_an_entry_of_another_day_shows_its_date(clerk, desk, clock):
    settled(desk)
    clock.advance(days=2)
    clerk.keys("F2 Down")
    assert "12/24 20:00 ゲーム代" in clerk.text


def test_arrow_keys_stop_at_the_ends_of_an_account(clerk, desk):
    set_shop(desk, collect="checkout")
    settled(desk)
    clerk.keys("F2 Down")
    screen = clerk.window.current
    visit = screen.visit
    clerk.tab_to(screen.entries)
    clerk.keys("Up Up End")
    assert screen.entries.currentIndex().row() == screen.entries.model().rowCount() - 1 > 0
    clerk.keys("Down Down Return")
    assert (screen.visit, books(desk)[0]) == (visit, 0)


def test_after_later_enter_is_later_again(clerk, desk):
    act(desk, "void", game=settled(desk), reason="誤り")
    clerk.window.tick()
    clerk.keys("F11 Tab Return Return Return")
    assert (books(desk)[0], clerk.offers("後で")) == (1400, False)


def test_a_sale_a_card_and_its_receipt_by_keys(clerk, desk):
    set_shop(desk, items=ITEMS, tenders=["カード"])
    act(desk, "arrive", person="A")
    clerk.keys("F2 Down Ctrl+1 s Return r")
    assert act(desk, "look")["tenders"] == {"カード": 330}
    assert "カード" in pdf_text(clerk.printouts()[-1])


def test_a_refund_takes_no_amount(clerk, desk):
    act(desk, "void", game=settled(desk), reason="誤り")
    clerk.keys("F2 Down 2")
    given = clerk.window.current.payment.given
    assert (given.text(), given.placeholderText()) == ("", "全額")
    assert not clerk.button("2").isEnabled()
    clerk.shot("refund")


def test_enter_confirms_after_a_usual_reason_is_chosen_by_keys(clerk, desk):
    settled(desk)
    clerk.click("1卓", "卓の操作")
    clerk.choose("無効")
    clerk.keys("Tab Space Return")
    assert act(desk, "look")["sales"] == 0


def test_a_closing_report_is_scrolled_by_keys(clerk, desk):
    settled(desk)
    act(desk, "close", counted=1400)
    clerk.keys("F4 Left c")
    bar = clerk.top.findChild(QScrollArea).verticalScrollBar()
    clerk.keys("PgDown")
    assert bar.value() > 0


def test_change_that_is_added_is_paid_in_though_its_reason_was_typed(clerk, desk):
    clerk.keys("F4 i 5 0 0 Return")
    clerk.type("釣銭の補充")
    clerk.keys("Return")
    assert books(desk)[0] == 500


def test_a_long_name_on_the_shelf_leaves_the_price_whole(clerk, desk, monkeypatch):
    set_shop(desk, items=[{"name": "とても長い名前の特製カップ焼きそば大盛り", "yen": 1280}])
    act(desk, "arrive", person="A")
    clerk.keys("F2 Down")
    tile, drawn = clerk.button("とても長い名前の特製カップ焼きそば大盛り ¥1,280"), {}

    def draw(painter, box, text, size, *style):
        drawn[text] = draw_text(painter, box, text, size, *style), text_width(text, size)

    monkeypatch.setattr("mjcalc.ui.checkout.shelf.draw_text", draw)
    tile.grab()
    (name, whole_name), (price, whole_price) = drawn.values()
    assert name < tile.width() < whole_name and price == whole_price

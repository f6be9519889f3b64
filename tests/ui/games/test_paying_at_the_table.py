"""What each seat pays at a settlement, by which way, and where the main button goes on to."""

from datetime import timedelta

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from books import PIN, buy, chairs, look, sell, take_back
from support import DAY, act, faults, set_shop, start, stored

ON = "精算して、次のゲーム"
TICKETS = {"name": "回数券", "yen": 1000, "tickets": 3}


@pytest.fixture
def clerk(open_window, desk):
    """A game costs ¥400, and its top pays ¥200 more."""
    items = [{"name": "ビール", "yen": 500}, TICKETS]
    set_shop(desk, entry="places", tenders=["PayPay"], items=items, printing={"route": "pdf"})
    yield open_window(desk)
    assert faults(desk) == []


def finish(clerk, *places):
    clerk.click("フロア", "1卓 結果を入力", *(places or "AB"))


def from_the_amount(clerk, name, choice):
    clerk.click(f"{name} 金額")
    clerk.choose(choice)


def choices(clerk, name):
    clerk.click(f"{name} 金額")
    menu = QApplication.activePopupWidget()
    offered = [action.text() for action in menu.actions()]
    menu.close()
    clerk.settle_down()
    return offered


def chosen(clerk):
    return [block.ways.value() for block in clerk.view.page.pay.values()]


def games(desk):
    return [row.status or "playing" for row in desk.games.sheet(DAY)]


def is_on(clerk, screen):
    return clerk.window.current is clerk.window.screens.get(screen)


def test_each_seat_pays_its_own_way_and_the_visit_remembers_it(clerk, desk, cards):
    start(desk)
    finish(clerk)
    assert "いただく現金\n¥1,400" in clerk.text
    clerk.click("B PayPay", "C あとで")
    assert "いただく現金\n¥600\nPayPay ¥400　あとで ¥400" in clerk.text
    assert look(desk, "tenders") == {}
    clerk.shot("ways")
    clerk.click(ON)
    assert look(desk, "tenders", "accounts") == ({"cash": 600, "PayPay": 400}, {"C": 400})
    assert is_on(clerk, "floor") and "現金 ¥600　PayPay ¥400　あとで ¥400" in clerk.text

    finish(clerk, "B", "C")
    assert chosen(clerk) == ["cash", "PayPay", None] and "未会計 ¥400" in cards(clerk)["C"]
    clerk.click("C 現金", "精算のみ")
    assert look(desk, "tenders", "accounts") == ({"cash": 1400, "PayPay": 1000}, {"C": 400})
    assert games(desk) == ["settled", "settled"] and "PayPay ¥600" in cards(clerk)["B"]
    clerk.shot("ways-booked")
    clerk.click("精算票…")
    assert clerk.top.document.title == "精算票"
    clerk.click("キャンセル", "次のゲーム")
    assert games(desk) == ["settled", "settled", "playing"]


def test_a_way_goes_with_its_chair_when_the_first_deal_has_moved(clerk, desk):
    act(desk, "start", table="1卓", profile="sanma-flat30", players=[*"ABC"], first_dealer=2)
    finish(clerk)
    clerk.click("A PayPay", "B あとで", ON)
    assert look(desk, "tenders", "accounts") == ({"PayPay": 600, "cash": 400}, {"B": 400})


def test_a_way_is_chosen_by_keys_alone(clerk, desk):
    start(desk)
    clerk.keys("F1 Ctrl+1 a s")
    clerk.tab_to(clerk.button("B PayPay"))
    clerk.keys("Space")
    clerk.tab_to(clerk.button(ON))
    clerk.keys("Return")
    assert look(desk, "tenders") == {"cash": 1000, "PayPay": 400}


def test_change_for_a_note_is_shown_and_only_the_fee_is_booked(clerk, desk, cards):
    start(desk)
    finish(clerk)
    clerk.click("A PayPay")
    from_the_amount(clerk, "A", "¥5,000 お預かり　お釣り ¥4,400")
    assert "お釣り ¥4,400" in cards(clerk)["A"] and chosen(clerk)[0] == "cash"
    clerk.shot("change")
    clerk.click("A PayPay")
    assert "お釣り" not in cards(clerk)["A"]
    clerk.click("A 現金", ON)
    assert look(desk, "drawer", "accounts") == (1400, {})


def test_a_free_game_leaves_the_top_chip_and_can_be_taken_back(clerk, desk, cards):
    act(desk, "setup", new_pin=PIN, shop={"controls": {"pin_for": ["free-game"]}})
    start(desk)
    finish(clerk)
    for name in "AB":
        from_the_amount(clerk, name, "無料券を使う")
    assert cards(clerk)["A"].endswith("無料 トップ賞 ¥200") and not clerk.offers("B 現金")
    clerk.shot("free-game")
    from_the_amount(clerk, "B", "無料を取り消す")
    assert "いただく現金\n¥1,000" in clerk.text
    clerk.click(ON)
    assert games(desk) == ["playing"]
    clerk.type(PIN)
    clerk.keys("Return")
    assert look(desk, "drawer", "accounts") == (1000, {})
    assert games(desk) == ["settled", "playing"]


def test_tickets_are_sold_at_the_table_and_used_from_that_game_on(clerk, desk, cards):
    start(desk)
    finish(clerk)
    clerk.click("B PayPay")
    from_the_amount(clerk, "B", "回数券 ¥1,000 を販売して使う（PayPay）")
    assert look(desk, "tenders") == {"PayPay": 1000}
    assert cards(clerk)["B"].endswith("券") and not clerk.button("B 金額").isEnabled()
    clerk.shot("ticket")
    clerk.click(ON)
    assert "券2" in clerk.about("B").replace(" ", "")
    finish(clerk, "B", "A")
    assert cards(clerk)["B"].endswith("券 トップ賞 ¥200")
    assert not any("回数券" in each or "無料" in each for each in choices(clerk, "B"))
    clerk.click(ON)
    assert look(desk, "tenders", "accounts") == ({"cash": 1800, "PayPay": 1200}, {})


def test_the_clerk_is_told_when_a_credit_pays_for_part_of_the_tickets(clerk, desk):
    buy(desk, "ビール", name="B")
    take_back(desk, "ビール", "B")
    act(desk, "keep-on-account", person="B")
    start(desk)
    finish(clerk)
    from_the_amount(clerk, "B", "回数券")
    assert look(desk, "drawer") == 1000 and "¥500" in clerk.window.banner.message.text()


def test_a_shop_that_collects_before_takes_the_next_fee_with_the_top_chip(clerk, desk, cards):
    set_shop(desk, collect="before")
    start(desk)
    finish(clerk)
    assert cards(clerk)["A"].endswith("トップ賞＋次のゲーム ¥600")
    assert cards(clerk)["B"].endswith("次のゲーム ¥400")
    clerk.click("B PayPay", "C あとで")
    clerk.shot("before")
    clerk.click(ON)
    assert look(desk, "tenders") == {"cash": 1800, "PayPay": 400}

    finish(clerk)
    assert cards(clerk)["C"].endswith("ゲーム代＋次のゲーム ¥800")
    clerk.click("C 現金", "精算のみ ¥600")
    assert look(desk, "tenders", "accounts") == ({"cash": 2400, "PayPay": 400}, {})
    assert "いただく現金\n¥800\nPayPay ¥400" in clerk.text
    clerk.shot("before-booked")
    clerk.click("A PayPay", "次のゲーム")
    assert look(desk, "tenders") == {"cash": 2800, "PayPay": 1200}


def test_a_shop_that_collects_at_checkout_takes_nothing_unasked(clerk, desk):
    set_shop(desk, collect="checkout")
    start(desk)
    finish(clerk)
    assert chosen(clerk) == [None] * 3 and "いただく現金" not in clerk.text
    clerk.click("C 現金", ON)
    assert look(desk, "tenders", "accounts") == ({"cash": 400}, {"A": 600, "B": 400})


def test_beyond_five_tenders_the_rest_are_in_the_amounts_menu(clerk, desk):
    set_shop(desk, tenders=["PayPay", "カード", "交通系IC", "楽天ペイ", "d払い", "商品券"])
    start(desk, "ABCD", "yonma-advanced")
    finish(clerk, *"ABC")
    assert choices(clerk, "B")[-2:] == ["d払い", "商品券"] and not clerk.offers("B 商品券")
    clerk.click("B 交通系IC")
    from_the_amount(clerk, "B", "商品券")
    assert clerk.button("B 商品券").isChecked() and clerk.offers("B あとで")
    assert choices(clerk, "B")[-2:] == ["楽天ペイ", "d払い"]
    clerk.click("点数")
    clerk.shot("many-tenders")
    for way in clerk.view.page.pay[0].ways.buttons.values():
        assert way.fontMetrics().horizontalAdvance(way.text()) <= way.width() - 4
    clerk.click("着順", ON)
    assert look(desk, "tenders") == {"cash": 2000, "商品券": 500}


def test_after_a_maybe_nothing_starts_or_is_charged_unasked(clerk, desk, cards):
    set_shop(desk, collect="before")
    start(desk)
    clerk.open_table("1卓")
    clerk.menu("ラスハン・もしラス")
    clerk.click("B もしラス", "A", "B")
    assert "もしラス" in cards(clerk)["B"] and "次のゲーム" not in clerk.text
    assert "¥0" not in clerk.text
    clerk.click("精算して、フロアへ")
    assert is_on(clerk, "floor") and games(desk) == ["settled"]
    assert chairs(desk) == "ABC" and look(desk, "drawer") == 1400


def test_a_leaver_who_owes_nothing_frees_the_chair_for_a_swap(clerk, desk):
    start(desk)
    act(desk, "last-call", table="1卓", person="B")
    finish(clerk)
    clerk.click("精算して、入れ替え")
    assert is_on(clerk, "floor") and chairs(desk) == "A-C" and look(desk, "drawer") == 1400
    assert {visit.person.name for visit in desk.visitors.present()} == {"A", "C"}


def test_a_leaver_with_a_bill_may_still_pay_the_game_at_the_table(clerk, desk, cards):
    start(desk)
    sell(desk, "ビール", "B")
    act(desk, "last-call", table="1卓", person="B")
    finish(clerk)
    assert "ラスハン 未会計 ¥500" in cards(clerk)["B"] and chosen(clerk)[1] is None
    clerk.click("B 現金", "精算して、Bさんの会計へ")
    assert clerk.window.current.payment.account.bill == 500 and look(desk, "drawer") == 1400


def test_a_late_result_is_paid_for_and_starts_nothing(clerk, desk):
    late = start(desk)
    clerk.open_table("1卓")
    clerk.menu("次のゲームへ（点数はあとで入力）")
    clerk.click("1卓 No.1 を入力", "C", "A", "C PayPay")
    assert not clerk.offers("精算のみ")
    clerk.click("精算する")
    assert is_on(clerk, "floor") and games(desk) == ["settled", "playing"]
    assert [each.rank for each in stored(desk, late).game.settlement] == [2, 3, 1]
    assert look(desk, "tenders") == {"cash": 800, "PayPay": 600}


def test_playing_on_without_a_result_first_says_who_pays_beforehand(clerk, desk):
    set_shop(desk, collect="before")
    start(desk)
    clerk.open_table("1卓")
    clerk.click("B PayPay")
    clerk.menu("次のゲームへ（点数はあとで入力）")
    assert "B PayPay ¥400" in clerk.text and look(desk, "tenders") == {"cash": 1200}
    clerk.click("受け取って開始")
    assert look(desk, "tenders") == {"cash": 2000, "PayPay": 400}


def ready_to_settle(clerk, desk, page):
    game = start(desk)
    if page == "typed":
        finish(clerk)
    else:
        act(desk, "record", game=game, event={"type": "final", "order": [0, 1, 2]})
        clerk.open_table("1卓")
    clerk.click("B PayPay")
    return game


@pytest.mark.parametrize("page", ["typed", "finished"])
@pytest.mark.parametrize(
    ("answer", "after"), [("間違いないので続ける", ["settled", "playing"]), ("閉じる", ["settled"])]
)
def test_a_start_that_must_be_confirmed_settles_only_once(clerk, desk, clock, page, answer, after):
    since = (clock() + timedelta(minutes=70)).isoformat()
    act(desk, "reserve", person="R", table="1卓", since=since)
    game = ready_to_settle(clerk, desk, page)
    clock.advance(minutes=30)  # the next game would now run into the reservation
    clerk.click(ON)
    assert "予約" in clerk.text and games(desk) == ["settled"]
    clerk.click(answer)
    assert games(desk) == after and len(stored(desk, game).outcomes) == 1
    assert look(desk, "tenders") == {"cash": 1000, "PayPay": 400}


@pytest.mark.parametrize("page", ["typed", "finished"])
def test_a_start_that_is_refused_after_settling_says_why(clerk, desk, page):
    ready_to_settle(clerk, desk, page)
    act(desk, "setup", rule_sets=[{"profile": "yonma-advanced", "game_fee": 500}])
    clerk.click(ON)
    assert games(desk) == ["settled"] and "sanma-flat30" in clerk.text


def test_a_game_that_was_just_settled_is_corrected_and_no_money_moves(clerk, desk, cards):
    game = start(desk)
    finish(clerk)
    clerk.click("精算のみ", "精算を訂正", "B", "A")
    assert "料金が増える +¥200" in cards(clerk)["B"] and "料金が減る −¥200" in cards(clerk)["A"]
    clerk.shot("amending")
    clerk.click("修正を保存")
    assert [each.rank for each in stored(desk, game).game.settlement] == [2, 1, 3]
    assert look(desk, "drawer", "accounts") == (1400, {"A": -200, "B": 200})
    assert games(desk) == ["settled"]


@pytest.mark.parametrize("size", [(1024, 540), (1366, 700), (1920, 1010)], ids=str)
def test_chips_and_a_bust_are_entered_by_taps_at_any_size(clerk, desk, cards, size):
    set_shop(desk, entry="scores")
    clerk.window.resize(QSize(*size))
    game = start(desk, ["佐藤", "鈴木", "髙橋"], "sanma-kitanuki")
    sell(desk, "ビール", "髙橋")
    act(desk, "last-call", table="1卓", person="髙橋")
    finish(clerk, *"72", "鈴木", *"36")
    assert not clerk.view.page.confirm.isEnabled()
    clerk.keys("Return Return s")
    clerk.click("佐藤 ＋", "佐藤 ＋", "鈴木 −", "鈴木 PayPay")
    assert "−68.0 素点 −43.0 ウマ −20.0 トビ賞 −5.0" in cards(clerk)["髙橋"]
    clerk.shot(f"settling-{size[0]}")
    clerk.click("精算して、髙橋さんの会計へ")
    assert [each.chips for each in stored(desk, game).game.settlement] == [2, -1, -1]
    assert clerk.window.current.payment.account.bill == 1100


def test_chips_are_counted_as_called_and_hide_no_fee_meanwhile(clerk, desk):
    game = start(desk)
    finish(clerk, "A", "B")
    clerk.click("A ＋", "B ＋", "C −")
    assert (
        "¥600" in clerk.text and "¥1,400" in clerk.text and not clerk.view.page.confirm.isEnabled()
    )
    clerk.click("C −", "精算のみ")
    assert [each.chips for each in stored(desk, game).game.settlement] == [1, 1, -2]

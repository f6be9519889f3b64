"""What a game's page leads to: its menu, the calculator, the rulings and the papers."""

from books import chairs, sell
from support import pdf_text, set_shop, settled, start, stored


def present(desk):
    return sorted(visit.person.name for visit in desk.visitors.present())


def test_the_calculator_and_the_rulings_leave_a_typed_result_as_it_was(clerk, desk):
    start(desk, rules="sanma-kitanuki")
    clerk.open_table("1卓")
    clerk.click("点数", *"58", "点数計算")
    assert clerk.window.current.rules.value() == "sanma-kitanuki"
    clerk.click("‹ 戻る", "裁定")
    assert "チョンボ" in clerk.text
    clerk.click("閉じる")
    assert clerk.view.typed_result.scores == ["58", "", ""]


def test_a_pot_that_is_typed_comes_off_the_remainder(clerk, desk):
    game = start(desk, rules="sanma-kitanuki")
    clerk.open_table("1卓")
    clerk.click("点数", *"58", "B", *"31", "供託", "1", "精算のみ")
    result = stored(desk, game).events[-1]
    assert (result.scores, result.pot) == ((58000, 31000, 15000), 1000)


def test_a_last_game_is_called_from_the_result(clerk, desk, cards):
    set_shop(desk, entry="places")
    start(desk)
    clerk.open_table("1卓")
    clerk.menu("ラスハン・もしラス")
    clerk.click("C ラスハン")
    assert "ラスハン" in cards(clerk)["C"] and clerk.offers("精算して、入れ替え")


def test_a_table_breaks_up_and_its_players_stay(clerk, desk):
    settled(desk)
    clerk.open_table("1卓")
    clerk.keys("m Down Return")
    assert desk.tables.get("1卓").is_free and present(desk) == [*"ABC"]


def test_a_table_breaks_up_and_only_who_owes_is_kept_for_the_till(clerk, desk):
    set_shop(desk, items=[{"name": "ビール", "yen": 500}])
    settled(desk)
    sell(desk, "ビール", "B")
    clerk.open_table("1卓")
    clerk.menu("卓割れして全員退店")
    assert chairs(desk) == "" and present(desk) == ["B"]
    assert clerk.window.current.payment.account.bill == 500


def test_a_name_on_a_settled_card_opens_that_players_ledger(clerk, desk):
    settled(desk)
    clerk.open_table("1卓")
    clerk.click("C")
    assert "3着 25,000 −35.0" in clerk.text and "お支払い 現金 −¥400" in clerk.text
    clerk.click("印刷…", "印刷")
    assert "3着25,000−35.0" in pdf_text(*clerk.printouts())


def test_the_course_of_a_game_has_its_slip_and_leads_back_to_it(clerk, desk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s d 1 Return s d y Return b")
    clerk.menu("局ごとの点数の動き")
    assert "B ロン（Cから）" in clerk.text
    clerk.click("精算票…")
    assert clerk.top.document.title == "精算票"
    clerk.click("キャンセル", "ゲームを開く")
    assert clerk.top is clerk.window and clerk.view.stored.number == 1

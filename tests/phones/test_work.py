"""What a phone saved is booked or stays in sight, what it shows is true, and taps act once."""

import pytest

from books import RON, look, played, sell, settle, stock
from mjcalc.rules.files import shipped
from support import act, set_shop, start, stored

SANMA, YONMA = "sanma-flat30", "yonma-advanced"


def seated(desk, table=0):
    return [visit and visit.person.shown for visit in desk.tables.statuses()[table].players]


def queue(desk, names, rules=YONMA):
    for name in names:
        act(desk, "wait", person=name, profile=rules)


def test_a_refused_result_outlasts_any_number_of_later_entries(desk, phone):
    stock(desk, "after")
    game = start(desk)
    queue(desk, "WXYZ")
    phone.sees("待ち 4人")
    phone.go_offline()
    phone.tap("1卓", "1局", "A", "B", "満貫", "点数", *"58次31", "B 支払方法", "QR")
    phone.tap("精算する", "操作", "A 販売", "Cola", "あとで", "一覧")
    for name in "WXYZ":
        phone.tap(name, "2卓へ 空き")
    phone.sees("未送信6件")
    phone.shot("unsent")
    settle(desk, game, 2, 1, 0)
    phone.go_online()
    assert (seated(desk, 1), look(desk, "accounts")) == ([*"WXYZ"], {"A": 150})
    phone.page.reload()
    phone.sees("未記録")
    phone.shot("floor-with-work")
    phone.tap("2卓")
    phone.sees("一覧未記録")
    phone.tap("一覧", "1卓")
    phone.sees("精算：記録していません", "A 58000・B 31000・C 16000", "二重に", "C現金 ¥600")
    phone.sees("支払方法：B QR")
    phone.shot("refused")
    phone.tap("確認して消す")
    assert (phone.kept(), phone.kept("draft:")) == ([], [])


def test_cash_to_collect_waits_on_its_table_and_follows_a_correction(desk, phone):
    games = [start(desk, [f"{name}{n}" for name in "ABC"], table=f"{n}卓") for n in (1, 2)]
    phone.sees("A2")
    phone.go_offline()
    for n in (1, 2):
        phone.tap(f"{n}卓", f"A{n}", f"B{n}", "精算する", "一覧")
    phone.go_online()
    phone.tap("1卓")
    phone.sees("まだなら、いただくお金A1現金 ¥600")
    phone.go_offline()
    assert "¥" not in phone.text and phone.button("確認して消す").is_disabled()
    act(desk, "amend", game=games[0], final={"order": [1, 0, 2]}, reason="x")
    phone.go_online()
    phone.sees("訂正されています", "A1現金 ¥600返金 ¥200", "未受領なら")
    phone.shot("corrected-meanwhile")
    assert "いただく" not in phone.text and len(phone.kept()) == 2


def test_a_sum_that_differs_from_what_the_clerk_saw_becomes_work(desk, phone):
    stock(desk, "after")
    start(desk)
    phone.tap("1卓", "A", "B")
    phone.sees("2着現金 ▾¥400")

    def sell_first(route):
        sell(desk, "Tickets", name="B", paid="cash")
        route.continue_()

    phone.page.route("**/api/act", sell_first)
    phone.tap("精算する")
    phone.sees("まだなら、いただくお金A現金 ¥600B券")


def test_a_second_tab_shares_the_unsent_entries_and_the_draft(desk, phone):
    stock(desk)
    start(desk)
    phone.tap("1卓")
    other = phone.second_tab()
    other.sees("トップから")
    phone.go_offline()
    phone.tap("操作", "A 販売", "Cola", "あとで", "B")
    other.sees("1着")
    other.tap("操作", "B 販売", "Noodles", "あとで")
    phone.sees("未送信2件")
    phone.page.close()
    other.go_online()
    assert look(desk, "accounts") == {"A": 150, "B": 300}


def test_a_tab_that_is_behind_leaves_the_other_tabs_draft_alone(desk, phone):
    phone.sees("空き")
    behind = phone.second_tab()
    behind.sees("空き")
    behind.page.route("**/api/floor*", lambda route: route.fulfill(status=204))
    for game in range(1, 5):
        start(desk, [f"{name}{game}" for name in "ABC"], table=f"{game}卓")
        phone.tap(f"{game}卓", f"A{game}", "一覧")
    behind.tap("1卓")
    assert (phone.kept(), len(phone.kept("draft:"))) == ([], 4)


def test_each_seat_pays_its_own_way_and_the_visit_remembers_it(desk, phone):
    stock(desk, "after")
    start(desk)
    phone.tap("1卓", "A", "B", "A 支払方法")
    phone.shot("ways")
    phone.tap("QR", "C 支払方法", "あとで", "精算する")
    phone.sees("AQR ¥600B現金 ¥400")
    assert look(desk, "tenders", "accounts") == ({"QR": 600, "cash": 400}, {"C": 400})
    phone.tap("次のゲーム")
    phone.sees("トップから", "QR ▾", "C未会計 ¥400", "1本")
    phone.tap("操作", "B 販売", "Cola", "Card")
    phone.sees("Card：済み")
    assert look(desk, "tenders")["Card"] == 150


def test_ways_at_a_start_follow_their_players_round_the_table(desk, phone):
    stock(desk, "before")
    played(desk)
    phone.tap("1卓", "C 支払方法", "QR", "次のゲーム")
    phone.sees("CQR ¥400")
    assert look(desk, "tenders")["QR"] == 400


def test_the_clerks_own_undo_is_not_blamed_on_another_device(desk, phone):
    game = start(desk)
    act(desk, "record", game=game, event=RON)
    phone.sees("東1局")
    phone.tap("1卓", "B", "C", "3翻", "操作", "元に戻す")
    phone.sees("元に戻す：済み")
    assert "ほかの端末" not in phone.text
    phone.tap("確定")
    phone.sees("前回：東1局 B ロン")


def test_the_clerks_own_cancel_leaves_no_warning(desk, phone):
    start(desk)
    phone.tap("1卓", "B", "操作", "開始を取り消す", "取り消す")
    phone.sees("開始の取消：済み")
    assert (phone.kept(), phone.kept("draft:")) == ([], [])


def test_the_clerks_own_stop_leaves_no_warning(desk, phone):
    game = start(desk)
    for loser, winner, han in (0, 1, 5), (1, 2, 1), (2, 1, 1), (0, 1, 1), (1, 0, 1), (0, 2, 1):
        win = {"type": "ron", "loser": loser, "wins": [{"seat": winner, "han": han}]}
        act(desk, "record", game=game, event=win)
    phone.tap("1卓")
    phone.sees("親はやめを")
    phone.tap("A リーチ", "操作", "親がやめる")
    phone.sees("親のやめ：済み", "現金 ▾¥600")
    assert phone.kept() == [] and "二重に" not in phone.text


def test_a_leader_who_may_choose_stops_from_the_phone(desk, phone):
    rules = shipped("sanma-flat30").with_values(
        {"game.length": "east", "game.leader_ends": "choice"}
    )
    act(desk, "setup", rule_sets=[{"rules": rules, "game_fee": 400}])
    game = start(desk)
    for _deal in range(3):
        win = {"type": "ron", "loser": 0, "wins": [{"seat": 2, "han": 1}]}
        act(desk, "record", game=game, event=win)
    phone.tap("1卓")
    phone.sees("親はやめを")
    phone.tap("操作", "親がやめる")
    phone.sees("親のやめ：済み")
    assert stored(desk, game).game.settlement[2].top


def test_a_start_that_the_desk_took_back_warns_of_no_fees(desk, phone):
    game = start(desk)
    phone.tap("1卓", "B")
    act(desk, "cancel", game=game)
    phone.sees("先に進みました", "1着 B")
    phone.page.wait_for_timeout(300)
    assert "二重に" not in phone.text


def test_typed_scores_stay_with_their_players_when_the_first_dealer_changes(desk, phone):
    game = start(desk)
    phone.tap("1卓", "点数", *"58次31")
    act(desk, "first-dealer", table="1卓", chair=1)
    phone.sees("東B")
    phone.tap("精算する")
    phone.sees("記録していません")
    phone.tap("精算する")
    phone.sees("精算：済み")
    seats = desk.games.result(stored(desk, game)).seats
    assert {s.name: s.standing.score for s in seats} == {"A": 58000, "B": 31000, "C": 16000}
    assert phone.kept() == []


def test_a_stale_sheet_stands_nobody_up_from_their_new_table(desk, phone):
    played(desk)
    phone.sees("精算済")
    phone.tap("1卓", "操作")
    act(desk, "seat", table="2卓", person="A")
    phone.tap("A 席を立つ")
    phone.sees("記録していません")
    assert seated(desk, 1)[0] == "A"


def test_a_table_that_everyone_has_left_is_free_for_any_rules(desk, phone):
    played(desk)
    for name in "ABC":
        act(desk, "stand-up", person=name)
    queue(desk, "W")
    phone.sees("1卓空き", "待ち 1人")
    phone.tap("W", "1卓へ 空き")
    phone.sees("着席：済み")
    assert seated(desk) == ["W", None, None, None]


def test_each_last_game_is_asked_about_and_a_short_table_is_offered(desk, phone):
    game = start(desk)
    for name in "AB":
        act(desk, "last-call", table="1卓", person=name)
    settle(desk, game)
    queue(desk, "X", SANMA)
    phone.sees("待ち 1人")
    phone.tap("X")
    phone.shot("offers")
    phone.tap("1卓へ 2欠け")
    phone.sees("着席：済み")
    phone.tap("1卓", "ゲーム開始")
    phone.sees("ラスハンの方がいます", "B 席を立つ")
    assert seated(desk) == ["X", "B", "C"] and not desk.tables.statuses()[0].game


def test_a_seating_saved_offline_moves_nobody_whom_the_desk_has_seated(desk, phone):
    queue(desk, "W")
    phone.sees("待ち 1人")
    phone.go_offline()
    phone.tap("W", "1卓へ 空き")
    act(desk, "seat", table="2卓", person="W")
    phone.go_online()
    phone.sees("未記録")
    assert seated(desk, 1)[0] == "W"


def test_a_number_is_no_new_name_and_a_namesake_can_be_added_and_told_apart(desk, phone):
    act(desk, "save-person", details={"name": "佐々木健太郎", "number": "777"})
    phone.tap("＋ 待ち")
    phone.page.get_by_role("searchbox").fill("777")
    phone.loses("ゲスト")
    assert "登録" not in phone.text
    phone.tap("佐々木健太郎", "三麻 30符固定", "＋ 待ち")
    phone.page.get_by_role("searchbox").fill("佐々木健太郎")
    phone.tap("＋ 同名の別の方を登録「佐々木健太郎」", "三麻 30符固定")
    phone.sees("待ち 2人", "佐々木健太郎 (777)", "佐々木健太郎 #2")
    ids = [{"id": each.uid} for each in desk.customers.meant_by("佐々木健太郎")]
    start(desk, [*ids, "佐々木健次郎"])
    phone.tap("1卓", "1局", "佐々木健太郎 #2")
    phone.shot("long-names")


def test_a_double_tap_does_not_fall_through_a_sheet(desk, phone):
    stock(desk, "before")
    game = played(desk)
    phone.sees("精算済")
    phone.tap("1卓", "操作")
    phone.double_tap("閉じる")
    assert (phone.kept("ever-"), desk.tables.statuses()[0].game.uid) == ([], game)
    phone.tap("次のゲーム")
    phone.sees("トップから")
    phone.double_tap("B")
    phone.sees("1着")


def test_a_double_tap_on_a_waiting_name_cancels_nothing(desk, phone):
    queue(desk, "STUVWXYZ")
    phone.sees("待ち 8人")
    phone.tap("S")
    box = phone.button("待ちをやめる").bounding_box()
    phone.tap("閉じる")
    phone.pause()
    phone.tap_twice_at(100, box["y"] + 22)
    assert phone.button("待ちをやめる").is_visible() and phone.kept("ever-") == []


def test_typing_in_a_correction_replaces_the_chosen_score(desk, phone):
    game = start(desk)
    act(desk, "settle", game=game, final={"scores": [58000, 31000, 16000]})
    phone.sees("精算済")
    phone.tap("1卓", "精算を訂正", *"55次34", "訂正する")
    phone.sees("訂正：済み")
    assert stored(desk, game).events[-1].scores == (55000, 34000, 16000)


def test_a_mistaken_double_ron_is_taken_back(desk, phone):
    game = start(desk)
    phone.tap("1卓", "1局", "A", "B", "2翻", "ダブロン", "C")
    phone.shot("double-ron")
    phone.tap("ダブロン取消", "確定")
    phone.sees("前回：")
    assert [win.seat for win in stored(desk, game).events[0].wins] == [0]


def test_back_closes_a_sheet(desk, phone):
    start(desk)
    phone.sees("対局中")
    phone.tap("1卓", "操作")
    phone.page.go_back()
    phone.page.locator("dialog").wait_for(state="detached")
    phone.sees("待ち 0人")


@pytest.mark.parametrize("lack", ["delete Array.prototype.at", "delete window.HTMLDialogElement"])
def test_a_phone_that_is_too_old_says_so(desk, phone, lack):
    set_shop(desk, name="試験雀荘")
    phone.sees("試験雀荘")
    assert "使えません" not in phone.text
    phone.page.add_init_script(lack)
    phone.page.reload()
    phone.shot("too-old")
    assert "iOS 15.4 以降" in phone.text and "試験雀荘" not in phone.text


def test_a_tournaments_result_and_a_leagues_start(desk, phone):
    cup = {"competition": "c"}
    act(desk, "competition", name="冬季", profile=SANMA, league=True, **cup)
    for name in "ABC":
        act(desk, "enter", person=name, **cup)
    act(desk, "seat-round", by="total", **cup)
    act(desk, "start-round", **cup)
    phone.tap("1卓", "点数", *"58次31", "精算する")
    phone.sees("次の回戦はフロントで")
    act(desk, "change-players", table="1卓")
    phone.tap("ゲーム開始", "冬季（ゲーム代なし）")
    phone.sees("ゲーム開始：済み")
    assert len(desk.competitions.course("c").stage.games) == 2 and look(desk, "sales") == 0

"""Quick rounds, cautions at admission, and private tables, by pointer."""

import pytest
from PySide6.QtCore import QTimer

from books import chairs
from mjcalc.ui.widgets.fields import Check, Picker
from support import act, faults, set_shop, settled, start

PLANS = [
    {"name": "一般", "hourly": 1200, "packs": [{"minutes": 180, "yen": 3000}]},
    {"name": "学生", "per": "person", "hourly": 200, "unit": 15},
]


def fade_the_notice(clerk):
    for timer in clerk.window.banner.findChildren(QTimer):
        timer.timeout.emit()
    clerk.settle_down()


@pytest.fixture
def by_places(clerk, desk):
    clerk.click("管理", "設定")
    clerk.pick(clerk.window.current.page.entry, "着順のみ")
    clerk.click("保存")
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.click("1卓 結果を入力")
    clerk.presses = 0
    return clerk


def test_a_round_by_places_takes_4_taps_through_to_the_next_game(by_places, desk):
    clerk = by_places
    clerk.click("C", "A", "D")
    clerk.shot("round")
    assert clerk.about("C 金額").endswith("¥1,000") and "いただく現金\n¥2,500" in clerk.text
    clerk.click("精算して、次のゲーム")
    assert clerk.presses == 4
    clerk.click("1卓 結果を入力")
    assert (clerk.view.stored.number, clerk.view.names[0]) == (2, "B")
    assert clerk.view.page.draft.places_only and act(desk, "look")["drawer"] == 2500


def test_after_a_last_game_call_nobody_plays_on_by_a_slip(by_places, desk):
    by_places.click("フロア", "B", "ラスハン", "1卓 結果を入力", "C", "A", "D")
    assert not by_places.offers("精算して、次のゲーム")
    by_places.click("精算して、入れ替え")
    assert (chairs(desk), desk.games.open_ids()) == ("A-CD", [])


@pytest.mark.parametrize(
    ("settle", "correct"), [("精算して、次のゲーム", "No.1 を訂正"), ("精算のみ", "精算を訂正")]
)
def test_the_settlement_just_made_is_corrected_in_5_taps_and_the_pin(
    by_places, desk, settle, correct
):
    clerk = by_places
    act(desk, "setup", new_pin="2468")
    clerk.click("C", "A", "D", settle)
    clerk.presses = 0
    clerk.click(correct)
    assert "修正中" in clerk.text
    clerk.click("A", "C", "D")
    assert "訂正前 1着" in clerk.text and "訂正前 2着" in clerk.text
    clerk.shot("correcting-places")
    clerk.click("修正を保存", *"2468", "OK")
    assert clerk.presses == 5 + len("2468") + 1
    assert (act(desk, "look")["accounts"], faults(desk)) == ({"A": 500, "C": -500}, [])
    assert clerk.view.stored.table == "1卓" and "C\n返金 ¥500（現金）" in clerk.text


def test_the_first_dealer_is_changed(by_places):
    clerk = by_places
    clerk.menu("起家を変える")
    clerk.pick(clerk.visible(Picker)[0], "C")
    clerk.click("OK")
    assert [clerk.view.names[seat] for seat in clerk.view.stored.by_chair] == [*"ABCD"]
    assert clerk.view.names == [*"CDAB"]


def test_a_correction_says_which_sticks_move(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s d 1 + Return Up Return 3 Return")
    assert "点棒を動かしてください: C→B 3,000" in clerk.text
    assert "祝儀: B +1  C −1" in clerk.view.play.history.item(0).text()
    clerk.keys("a")
    assert "点棒を" not in clerk.text


def test_chips_found_in_the_tiles_are_shown_as_counted(clerk):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.keys("w s a t")
    clerk.type("234m067p11s55z678s5z")
    clerk.keys("Return")
    clerk.shot("chips-counted")
    assert "手牌から1枚 計上済み、追加 0枚" in clerk.text


def test_a_caution_shows_nothing_until_it_is_asked_for(clerk, desk):
    for name in "ABC":
        act(desk, "save-person", details={"name": name})
    clerk.click("管理", "お客様")
    clerk.open_row("A")
    clerk.click("出禁・NG…")
    clerk.click(clerk.visible(Check)[0])
    for name in "BC":
        clerk.click("追加")
        clerk.type(name)
        clerk.click("追加")
    clerk.shot("cautions")
    clerk.click("×", "保存")
    clerk.seat("1卓", "30符固定", "ABC")
    assert "確認事項があります" in clerk.text and "出禁" not in clerk.text
    clerk.click("内容を見る")
    assert "Aさんは出禁です。\nAさんとBさんは同卓NGです。" in clerk.text
    clerk.click("閉じる")
    clerk.shot("admission-marks")
    assert "出禁" not in clerk.text
    clerk.click("要確認")
    assert "同卓NG" in clerk.text
    clerk.click("閉じる", "ゲーム開始", "承知のうえで続ける")
    assert clerk.view.names == ["A", "B", "C"]


def test_age_rules_and_an_old_debt_on_the_waiting_list(clerk, desk):
    set_shop(desk, items=[{"name": "茶", "yen": 100}])
    act(desk, "sell", person="N", item="茶")
    act(desk, "leave", person="N", unpaid=True)
    act(desk, "wait", person="N", profile="sanma-flat30")
    clerk.click("管理", "設定")
    clerk.click(clerk.window.current.page.door_checks, "保存", "フロア", "N", "要確認")
    assert "前回までの未収 ¥100" in clerk.text
    clerk.click(*clerk.visible(Check), "保存")
    act(desk, "pay", person="N")
    clerk.click("フロア", "N")
    assert not clerk.offers("要確認")


def test_sales_are_off_the_header_until_the_shop_asks(clerk, desk):
    settled(desk)
    clerk.click("管理", "設定")
    assert "¥1,400" not in clerk.text
    clerk.click(clerk.window.current.page.shows_sales, "保存")
    fade_the_notice(clerk)
    assert "売上 ¥1,400" in clerk.text


def test_a_private_table_by_its_plan(clerk, desk, clock):
    set_shop(desk, rental_plans=PLANS)
    clerk.click("1卓", "セットで開始…")
    clerk.shot("rent")
    plan, people = clerk.visible(Picker)
    clerk.pick(plan, "学生")
    clerk.pick(people, "5名")
    clerk.click(clerk.top.confirm)
    assert "1人1時間 ¥200 × 5名" in clerk.text
    clerk.click("訂正…", *"2575", "訂正する")
    assert "1830 と入力" in clerk.text
    clerk.click(*"←←←←1710")
    clerk.pick(clerk.visible(Picker)[0], "一般")
    clerk.click("訂正する")
    clerk.click("会計")
    clerk.window.tick()
    assert "1卓のパックは残り10分です。" in clerk.text
    clerk.open_table("1卓")
    clerk.shot("rental")
    assert "¥3,000" in clerk.text and "最も安いため適用中" in clerk.text
    clerk.click("閉じる")
    clerk.window.tick()
    assert "パックは残り" not in clerk.text


def test_plans_and_fee_bands_are_set(clerk, desk):
    set_shop(desk, rental_plans=PLANS)
    clerk.click("管理", "設定", "会計・価格", "削除")
    (card,) = clerk.window.current.page.plans.cards
    clerk.click("＋ パック", *"300", "次へ", *"4500", "＋ 時間帯")
    begins, ends, hourly = next(iter(card.bands.rows.values()))
    clerk.pick(begins, "23:00")
    clerk.pick(ends, "06:00")
    clerk.click(hourly, *"2700")
    clerk.shot("plans")
    assert "1時間 ¥2,640）を超えています" in clerk.text
    clerk.click("保存")
    (plan,) = desk.shop.rental_plans
    assert (plan.packs[1].yen, plan.bands[0].begins, plan.bands[0].hourly) == (4500, "23:00", 2700)

    clerk.click("ルールと料金", "＋ 行を追加")
    _rules, days, _begins, _ends, fee = next(iter(clerk.window.current.page.bands.rows.values()))
    clerk.pick(days, "月 火 水 木 金")
    clerk.click(fee, *"300")
    clerk.shot("fee-bands")
    clerk.click("保存")
    clerk.open_table("1卓")
    assert "ゲーム代 ¥300" in clerk.text
    assert (
        act(desk, "settle", game=start(desk), final={"order": [0, 1, 2]})["collected"]["B"] == 300
    )

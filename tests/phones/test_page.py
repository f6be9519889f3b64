"""The phone page in a real browser, at 360 × 640."""

from random import Random

import pytest

from books import PIN, buy, look, played, sell, stock
from mjcalc.desk.games.drafts.score_units import is_ambiguous, score_units
from mjcalc.documents.plain import as_text
from support import act, set_shop, start, stored

SANMA = "sanma-flat30"


def running(desk, table=0):
    return desk.tables.statuses()[table].game


def ranks(desk, game):
    return [seat.standing.rank for seat in desk.games.result(stored(desk, game)).seats]


def test_a_result_by_places_takes_5_taps_and_says_whom_to_collect_from(desk, shop, phone):
    game = start(desk, ["青木", "石田", "上野", "江藤"], "yonma-advanced")
    start(desk, ["加藤", "木村", "工藤"], table="2卓")
    act(desk, "wait", person="佐藤", profile=SANMA)
    phone.sees("加藤木村工藤", "待ち 1人")
    assert phone.page.evaluate("isSecureContext") is False
    phone.shot("floor")
    phone.tap("1卓", "上野", "青木", "江藤")
    phone.sees("1着現金 ▾¥1,000")
    phone.shot("places")
    phone.tap("精算する")
    phone.sees("精算：済み", "精算で記帳", "上野現金 ¥1,000")
    assert (phone.taps, ranks(desk, game), look(desk, "drawer")) == (5, [2, 4, 1, 3], 2500)
    phone.shot("settled")
    phone.tap("精算票を印刷")
    phone.sees("Sent")
    phone.tap("次のゲーム")
    phone.sees("トップから順に", "上野現金 ¥1,000")
    assert running(desk).uid != game and ["上野" in as_text(each) for each in shop.printed] == [
        True
    ]


def test_a_whole_game_from_seating_to_its_last_hand(desk, phone):
    stock(desk, "before")
    act(desk, "save-person", details={"name": "青木", "reading": "あおき"})
    phone.tap("＋ 待ち")
    phone.page.get_by_role("searchbox").fill("あお")
    phone.sees("新規登録「あお」")
    phone.shot("picker")
    phone.tap("青木", "三麻 30符固定", "青木", "1卓へ 空き", "1卓", "席2")
    phone.page.get_by_role("searchbox").fill("石田")
    phone.tap("＋ 新規登録「石田」", "席3", "ゲスト", "石田 起家")
    phone.sees("起家現金 ▾¥400")
    phone.shot("seating")
    phone.tap("ゲーム開始")
    phone.sees("開始で記帳", "石田現金 ¥400")
    phone.tap("1局", "青木 リーチ", "青木", "石田", "3翻", "祝儀 ＋")
    phone.sees("30符3翻 4000 + 供託 1000", "祝儀: 石田 −1")
    phone.shot("hand")
    phone.tap("確定")
    phone.sees("前回：東1局 青木 ロン", "祝儀の累計：青木 +1・石田 −1")
    assert (running(desk).game.state.scores, running(desk).game.state.chips) == (
        (31000, 35000, 39000),
        (-1, 0, 1),
    )
    phone.tap("流局", "石田", "確定")
    phone.sees("前回：東2局")
    phone.tap("操作")
    phone.shot("menu")
    phone.tap("元に戻す")
    phone.sees("前回：東1局")
    phone.tap("操作", "青木 ラスハン", "操作", "石田 販売", "Cola", "数量 ＋")
    phone.shot("sale")
    phone.tap("あとで")
    phone.sees("未会計 ¥300")
    phone.tap("青木", "石田", "役満", "ダブロン", "ゲスト1", "1翻")
    phone.sees("→ 終局")
    phone.tap("確定")
    phone.sees("現金 ▾¥200")
    phone.shot("ended")
    phone.tap("精算する")
    phone.sees("精算：済み", "青木ラスハン")
    assert look(desk, "drawer", "accounts") == (1400, {"石田": 300})
    phone.tap("次のゲーム", "青木 席を立つ")
    phone.sees("＋ 着席")


def test_scores_with_chips_and_a_bust_then_a_correction_under_the_pin(desk, phone):
    game = start(desk)
    act(desk, "setup", new_pin=PIN)
    phone.tap("1卓", "点数", *"70次±2")
    phone.sees("残り 37000", "飛ばした人を")
    phone.tap("飛ばした人 C", "祝儀を入れる", "祝儀 A ＋")
    phone.sees("祝儀の合計")
    assert phone.button("精算する").is_disabled()
    phone.tap("祝儀 B −")
    phone.page.evaluate("scrollTo(0, 0)")
    phone.shot("scores")
    phone.tap("精算する")
    phone.sees("精算：済み")
    seats = desk.games.result(stored(desk, game)).seats
    assert [(s.standing.points, s.standing.chips) for s in seats] == [(650, 1), (-720, -1), (70, 0)]
    phone.tap("精算を訂正", "やめる", "精算を訂正", "着順", "A", "B")
    phone.sees("料金は変わりません")
    phone.tap("A", "B", "A")
    phone.sees("料金の差額（フロントで精算）B追加 ¥200A返金 ¥200", "1卓　訂正中")
    phone.shot("amending")
    phone.tap("訂正する")
    phone.page.get_by_label("暗証番号").fill("0000")
    phone.shot("pin")
    phone.tap("OK")
    phone.sees("暗証番号が違います")
    phone.page.get_by_label("暗証番号").fill(PIN)
    phone.tap("OK")
    phone.sees("訂正されています", "B現金 ¥400未会計 ¥200A現金 ¥600返金 ¥200")
    phone.shot("amended")
    assert ranks(desk, game) == [2, 1, 3]
    assert PIN not in phone.page.evaluate("JSON.stringify(localStorage)")


def test_a_reservation_and_a_stand_in_are_shown(desk, phone):
    act(desk, "setup", staff=["店員"])
    start(desk)
    act(desk, "stand-in", table="1卓", person="B", staff="店員")
    act(desk, "reserve", person="佐藤", since="2026-12-24T20:30+09:00", table="2卓")
    phone.sees("予約 20:30")
    phone.shot("reserved")
    act(desk, "last-call", table="1卓", person="C")
    phone.tap("1卓")
    phone.sees("B代走", "Cラスハン")
    act(desk, "wait", person="鈴木", profile=SANMA)
    phone.tap("一覧")
    phone.sees("待ち 1人")
    phone.tap("2卓")
    phone.sees("2卓　空き", "予約 20:30")
    phone.tap("＋ 着席")
    phone.sees("鈴木待ち")


@pytest.mark.parametrize("unit", [100, 1000])
def test_scores_are_read_as_the_desk_reads_them(phone, unit):
    dice = Random(1)
    cases, usual = [], (0, 100, 300, 9000, 10000, 24100, 30000, 58000, -2000, -30000)
    for _case in range(2000):
        scores = [dice.choice(usual) for _ in range(3)]
        scores.append(100_000 - sum(scores))
        cases.append([dice.choice((each, each // 100, each // unit, None)) for each in scores])
    read = phone.page.evaluate(
        """async ([cases, unit]) => {
          const { scoreUnits, isAmbiguous } = await import("/pages/units.js");
          const read = (typed, units) => [units, isAmbiguous(typed, units)];
          return cases.map((typed) => read(typed, scoreUnits(typed, 100000, unit)));
        }""",
        [cases, unit],
    )
    units = [score_units(typed, 100_000, unit) for typed in cases]
    assert read == [[list(u), is_ambiguous(t, u)] for t, u in zip(cases, units, strict=True)]


def test_a_mixture_of_hundreds_and_full_scores_is_never_guessed(desk, phone):
    game = start(desk)
    phone.tap("1卓", "点数", *"45000次300")
    assert "残り" not in phone.text and phone.button("精算する").is_disabled()
    phone.tap(*"次300")
    phone.sees("1着45000")
    phone.tap("精算する")
    phone.sees("精算：済み")
    assert stored(desk, game).events[-1].scores == (45000, 30000, 30000)


def test_thousands_are_read_as_called_and_added_chips_are_named(desk, phone):
    first = start(desk, rules="sanma-kitanuki")
    act(desk, "settle", game=first, final={"order": [0, 1, 2]})
    game = act(desk, "play-on", table="1卓")["game"]
    top = stored(desk, game).previous_top
    phone.tap("1卓", "点数", "祝儀を入れる")
    phone.sees("58,000点は 58", "連勝の祝儀は自動で加算します")
    phone.tap("A", *"58", "B", *"31")
    phone.sees("58000", "残り 16000", "連勝の祝儀（自動で加算）: A +2")
    phone.shot("thousands")
    phone.tap("精算する")
    phone.sees("精算：済み", "連勝の祝儀（自動で加算）: A +2")
    phone.shot("added-chips")
    scores = stored(desk, game).events[-1].scores
    assert (scores[top], sorted(scores)) == (58000, [16000, 31000, 58000])
    phone.tap("精算を訂正")
    phone.sees("料金は変わりません", "16000")


def test_thousands_typed_for_hundreds_are_asked_about(desk, phone):
    act(desk, "setup", rule_sets=[{"profile": "tenhou-sanma"}])
    game = start(desk, rules="tenhou-sanma")
    phone.tap("1卓", "点数", *"58次31", "精算する")
    phone.sees("トップが 96,100点")
    phone.shot("unlikely")
    phone.tap("閉じる")
    phone.sees("記録していません")
    assert stored(desk, game).status == "open"
    phone.tap("A", *"580次310", "精算する")
    phone.sees("精算：済み")
    assert stored(desk, game).events[-1].scores == (58000, 31000, 16000)


@pytest.mark.parametrize("typed_first", [False, True])
def test_a_result_starts_from_the_pot_of_the_hands(desk, phone, typed_first):
    game = start(desk)
    phone.tap("1卓", "点数", *"37" * typed_first)
    act(desk, "record", game=game, event={"type": "draw", "riichi": [0, 1], "tenpai": [0, 1]})
    phone.sees("供託 2000")
    phone.tap(*"37" * (not typed_first), *"次34")
    phone.sees("残り 32000")
    phone.shot("pot")
    if typed_first:
        phone.tap("精算する")
        phone.sees("記録していません")
    phone.tap("精算する")
    phone.sees("精算：済み")
    assert (ranks(desk, game), stored(desk, game).events[-1].pot) == ([1, 2, 3], 2000)
    phone.tap("精算を訂正")
    phone.sees("供託 2000", "料金は変わりません")


def test_namesakes_each_have_their_own_amount(desk, phone):
    stock(desk, "after")
    for number in ("0101", "0202"):
        act(desk, "save-person", details={"name": "佐藤", "number": number})
    start(desk, ["0101", "0202", "C"])
    phone.tap("1卓")
    phone.tap("佐藤 (0202)", "C", "精算する")
    phone.sees("佐藤 (0202)現金 ¥600C現金 ¥400佐藤 (0101)現金 ¥400")
    phone.shot("namesakes")
    phone.tap("精算を訂正", "佐藤 (0101)", "C")
    phone.sees("佐藤 (0101)追加 ¥200佐藤 (0202)返金 ¥200")


@pytest.mark.parametrize(
    ("collect", "bought", "words"),
    [("checkout", False, "未会計 −¥200"), ("after", True, "返金 ¥50")],
)
def test_a_correction_refunds_only_what_the_shop_would_owe(desk, phone, collect, bought, words):
    stock(desk, collect)
    act(desk, "settle", game=start(desk), final={"order": [0, 1, 2]})
    if bought:
        sell(desk, "Cola", name="A")
    phone.tap("1卓", "精算を訂正", "B", "A")
    phone.sees(f"B追加 ¥200A{words}")
    phone.shot(f"amending-{collect}")
    phone.tap("訂正する")
    phone.sees("A現金 ¥600返金 ¥50" if bought else "A未会計 ¥400")


def test_a_ticket_is_named_beside_the_cash(desk, phone):
    stock(desk, "after")
    buy(desk, "Tickets", name="B")
    start(desk)
    phone.tap("1卓", "A", "B")
    phone.sees("1着現金 ▾¥600", "2着券")
    phone.tap("精算する")
    phone.sees("精算：済み", "A現金 ¥600B券C現金 ¥400")


def test_wareme_and_yakitori_show_only_under_their_rules(desk, phone):
    act(desk, "setup", rule_sets=[{"profile": "yonma-tonpu-wareme"}, {"profile": SANMA}])
    game = start(desk, "ABCD", "yonma-tonpu-wareme")
    start(desk, "XYZ", table="2卓")
    phone.tap("2卓", "1局")
    assert "割れ" not in phone.text and "焼鳥" not in phone.text
    phone.tap("一覧", "1卓", "1局", "B", "B", "2翻", "40符", "B 割れ目")
    phone.shot("wareme")
    phone.tap("確定")
    phone.sees("前回：")
    phone.tap("点数", "A 焼き鳥", *"30400次25000次23600", "供託", *"10", "精算する")
    phone.sees("精算：済み")
    final = stored(desk, game).events[-1]
    assert (final.scores, final.pot, final.yakitori) == ((30400, 25000, 23600, 20000), 1000, (2, 3))


def test_an_entry_made_without_wifi_is_kept_and_booked_when_it_is_back(desk, phone):
    game = start(desk)
    phone.tap("1卓", "B")
    phone.page.reload()
    phone.sees("1着")
    phone.go_offline()
    phone.tap("C", "精算する")
    phone.sees("未送信1件")
    phone.shot("offline")
    assert stored(desk, game).status == "open"
    phone.tap("一覧")
    phone.page.context.set_offline(False)
    phone.sees("集金")
    phone.tap("1卓")
    phone.sees("まだなら、いただくお金B現金 ¥600")
    phone.shot("to-collect")
    phone.tap("受け取りました")
    assert phone.kept() == []
    assert ranks(desk, game) == [3, 1, 2]


def test_an_entry_whose_answer_was_lost_is_booked_once_even_after_a_reload(desk, phone):
    stock(desk)
    start(desk)
    phone.page.evaluate("window.losesAnswers = true")
    phone.tap("1卓", "操作", "A 販売", "Cola", "あとで")
    phone.sees("未送信1件", "送信中：1卓 A Cola×1")
    phone.page.reload()
    phone.sees("Cola×1 あとで：済み")
    assert look(desk, "accounts") == {"A": 150} and "記録していません" not in phone.text


def test_two_phones_enter_the_same_hand(desk, phone, open_phone):
    game, other = start(desk), open_phone()
    for each in (phone, other):
        each.tap("1卓", "1局", "B", "C", "2翻")
    phone.tap("確定")
    other.sees("入力中に、ほかの端末で変更がありました。東1局 B ロン")
    assert other.button("2翻").get_attribute("aria-pressed") == "true"
    other.tap("確定")
    other.sees("記録していません")
    other.shot("stale")
    assert "東1局 B ロン" in other.page.inner_text(".work") and len(stored(desk, game).events) == 1
    other.tap("確定", "別の局として記録する")
    phone.sees("前回：東2局")
    assert len(stored(desk, game).events) == 2


def test_a_result_half_entered_never_falls_into_the_next_game(desk, phone):
    game = start(desk)
    phone.tap("1卓", "B")
    act(desk, "settle", game=game, final={"order": [0, 1, 2]})
    act(desk, "play-on", table="1卓")
    phone.sees("ほかの端末で先に進みました", "1着 B", "二重に")
    phone.page.locator("header", has_text="対局中").wait_for()  # it may look in between the two
    assert "1着" not in phone.page.inner_text("fieldset")


def test_a_result_half_typed_takes_the_chips_of_a_hand_entered_meanwhile(desk, phone):
    game = start(desk)
    phone.tap("1卓", "点数", *"45次35")
    ron = {"type": "ron", "loser": 1, "wins": [{"seat": 0, "han": 1, "chips": 3}]}
    act(desk, "record", game=game, event=ron)
    phone.sees("祝儀 A−+3")
    phone.tap("精算する")
    phone.sees("記録していません")
    phone.tap("精算する")
    phone.sees("精算：済み")
    assert stored(desk, game).events[-1].chips == (3, -3, 0)


@pytest.mark.parametrize(
    "answer, chips", [("祝儀に足す", (4, -3, -1)), ("もう含めてある", (1, 0, -1))]
)
def test_typed_chips_and_a_hand_entered_meanwhile_are_asked_about(desk, phone, answer, chips):
    game = start(desk)
    phone.tap("1卓", "A", "B", "祝儀を入れる", "祝儀 A ＋", "祝儀 C −")
    ron = {"type": "ron", "loser": 1, "wins": [{"seat": 0, "han": 1, "chips": 3}]}
    act(desk, "record", game=game, event=ron)
    phone.sees("祝儀が動きました：A +3・B −3", "東1局 A ロン", "¥600")
    phone.shot("chips")
    assert phone.button("精算する").is_disabled()
    phone.tap(answer, "精算する")
    phone.sees("精算：済み")
    assert stored(desk, game).events[-1].chips == chips


def test_a_result_beaten_while_offline_is_shown_once(desk, phone):
    game = start(desk)
    phone.tap("1卓", "B")
    phone.go_offline()
    phone.tap("C", "精算する")
    act(desk, "settle", game=game, final={"order": [0, 1, 2]})
    phone.page.context.set_offline(False)
    phone.sees("二重に", "1着 B・2着 C・3着 A")
    phone.shot("beaten")
    assert phone.page.locator(".work").count() == 1


def test_a_caution_is_asked_about_and_a_start_can_be_taken_back(desk, phone):
    played(desk)
    act(desk, "stand-up", person="C")
    act(desk, "person", name="C", barred=True)
    phone.tap("1卓", "席3", "C")
    phone.sees("出禁")
    phone.tap("承知のうえで続ける", "ゲーム開始")
    phone.sees("トップから")
    phone.tap("操作", "開始を取り消す", "取り消す")
    phone.sees("開始の取消：済み")
    assert running(desk) is None


def test_a_revoked_phone_shows_nothing_more(desk, phone):
    start(desk, ["青木", "石田", "上野"])
    phone.tap("1卓", "青木")
    act(desk, "revoke-device", name="受付")
    phone.sees("登録は解除されました")
    phone.shot("revoked")
    assert "青木" not in phone.text and phone.kept("draft:") == []
    assert phone.page.reload().status == 401


def test_names_stay_text_and_long_ones_break_nothing(desk, phone):
    names = ["<img src=x onerror=alert(1)>", "長" * 60, "a&amp;b"]
    set_shop(desk, name="<b>店</b>", tables=["<i>#1 卓/%"])
    start(desk, names, table="<i>#1 卓/%")
    phone.sees("<b>店</b>")
    phone.tap("<i>#1 卓/%", *names[:2], "精算する")
    phone.sees("精算：済み", names[0], names[2])
    phone.tap("操作")
    assert phone.page.locator("img, header b").count() == 0


def test_a_revoked_phone_still_names_its_unsent_entry_when_it_is_paired_again(desk, shop, phone):
    start(desk)
    phone.page.route("**/api/act", lambda route: route.abort())
    phone.tap("1卓", "B", "C", "精算する")
    phone.sees("未送信1件")
    act(desk, "revoke-device", name="受付")
    phone.sees("登録は解除されました", "1卓 精算：記録を確認できていません", "1着 B")
    phone.page.goto(shop.invite().replace("127.0.0.1", "desk.test"))
    phone.page.unroute("**/api/act")
    phone.page.get_by_role("link").tap()
    phone.tap("1卓", "もう一度送る")
    phone.sees("まだなら、いただくお金B現金 ¥600")

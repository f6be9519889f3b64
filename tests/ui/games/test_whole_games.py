"""Whole games through the window. Every figure was worked out from the rules beforehand."""

from support import faults, pdf_text


def test_a_flat30_game_by_clicks_alone(clerk, desk, cards):
    clerk.seat("1卓", "30符固定", ["佐藤", "鈴木", "田中"])
    riichi = clerk.view.play.riichi

    clerk.presses = 0
    clerk.click(riichi[1], "鈴木", "田中", "3翻")
    assert "30符3翻 4000 + 供託 1000" in clerk.text
    clerk.click("確定")
    assert clerk.presses == 5  # 35000 39000 31000

    clerk.click("鈴木", "鈴木", "満貫", "＋", "＋", "確定")  # 29000 51000 25000, chips -2 +4 -2
    clerk.click("流局", "佐藤", "確定")  # 31000 50000 24000, two honba
    clerk.click("佐藤", "田中", "跳満")
    assert "跳満 12000 + 2本場 2000" in clerk.text
    clerk.click("確定")  # 45000 50000 10000
    clerk.click("鈴木", "田中", "跳満", "＋", "確定")  # 45000 62000 -2000: bust

    assert cards(clerk) == {
        "鈴木": "1着 62,000 +67.0 素点 +22.0 ウマ +20.0 オカ +15.0 トビ賞 +10.0 祝儀 +5 "
        "ゲーム代＋トップ賞 ¥600",
        "佐藤": "2着 45,000 +5.0 素点 +5.0 祝儀 −2 ゲーム代 ¥400",
        "田中": "3着 −2,000 −72.0 素点 −42.0 ウマ −20.0 トビ賞 −10.0 祝儀 −3 ゲーム代 ¥400",
    }
    clerk.shot("settling-by-hands")
    clerk.click("精算のみ")
    (slip,) = clerk.printouts()
    for words in (
        "試験雀荘",
        "1卓",
        "2026/12/2420:00",
        "三麻30符固定",
        "1着鈴木62,000+67.0+5",
        "3着田中−2,000−72.0−3",
        "鈴木¥400¥200",
        "精算時のお支払い¥1,400",
    ):
        assert words in pdf_text(slip)

    clerk.menu("成績表")
    assert "鈴木 1 +67.0 +5 ¥400 ¥200" in clerk.text
    clerk.click("田中")
    assert "20:00 3着 −2,000 −72.0 −3" in clerk.text and "ゲーム代 ¥400" in clerk.text
    clerk.click("閉じる", "日報")
    assert "本数\n1\nゲーム代\n¥1,200\nトップ賞\n¥200\n売上\n¥1,400" in clerk.text
    clerk.click("シート", "お客様別")
    assert "鈴木 1 ① +67.0 +5 ¥600" in clerk.text
    clerk.click("全卓 1本")
    clerk.open_game(1)
    clerk.menu("局ごとの点数の動き")
    assert "鈴木 ツモ  満貫 6000オール" in clerk.text
    assert faults(desk) == []


def test_an_advanced_game_by_keyboard_alone(clerk, desk, cards):
    clerk.know("Aki", "Ben", "Cho", "Dan")
    clerk.keys("Ctrl+2 Shift+Tab Shift+Tab Down Tab Tab")
    for name in ("Aki", "Ben", "Cho", "Dan"):
        clerk.type(name)
        clerk.keys("Return")
    clerk.keys("Return")

    clerk.presses = 0
    clerk.keys("w s d 3 4 Return")  # Ben rons Cho, 3 han 40 fu, in riichi
    assert clerk.presses == 6
    assert clerk.view.stored.game.state.scores == (25000, 30200, 19800, 25000)
    clerk.keys("a a 5 + Return")  # East 2: 33000 26200 17800 23000, chips +3 -1 -1 -1
    clerk.keys("n d Return")  # East 3, where a draw passes the deal: 32000 25200 20800 22000
    clerk.keys("d f 2 3 Return")  # East 4 with a honba: 32000 25200 23100 19700
    clerk.keys("f a 1 3 Return")  # South 1: 31000 25200 23100 20700
    clerk.keys("a s 1 3 Return")  # South 2: 32000 24200 23100 20700
    clerk.keys("a d 4 3 + + Return")  # South 3: 39700 24200 15400 20700, chips +5 -1 -3 -1
    clerk.keys("f d 3 3 Return")  # South 4, the dealer into second: 39700 24200 9600 26500
    assert "Danは" in clerk.text.replace("さん", "")
    clerk.keys("k")
    assert cards(clerk) == {
        "Aki": "1着 39,700 +48.0 素点 +9.7 端数 −1.7 ウマ +20.0 オカ +20.0 "
        "祝儀 +5 ゲーム代＋トップ賞 ¥1,000",
        "Dan": "2着 26,500 +7.0 素点 −3.5 端数 +0.5 ウマ +10.0 祝儀 −1 ゲーム代 ¥500",
        "Ben": "3着 24,200 −15.0 素点 −5.8 端数 +0.8 ウマ −10.0 祝儀 −1 ゲーム代 ¥500",
        "Cho": "4着 9,600 −40.0 素点 −20.4 端数 +0.4 ウマ −20.0 祝儀 −3 ゲーム代 ¥500",
    }
    clerk.keys("b")
    (slip,) = clerk.printouts()
    for words in ("2卓", "1着Aki39,700+48.0+5", "4着Cho9,600−40.0−3", "精算時のお支払い¥2,500"):
        assert words in pdf_text(slip)
    clerk.keys("l 2")
    for words in ("1着 39,700 +48.0 +5", "ゲーム代 ¥500", "トップ賞 ¥500"):
        assert words in clerk.text
    clerk.shot("own-ledger")
    clerk.keys("Esc F4")
    assert "ゲーム代\n¥2,000\nトップ賞\n¥500\n売上\n¥2,500" in clerk.text
    clerk.keys("F3 c")
    assert "Cho 1 4 −40.0 −3 ¥500" in clerk.text
    assert faults(desk) == []


def test_four_scores_take_at_most_20_keys(clerk, desk):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.presses = 0
    game = clerk.view.stored.id
    clerk.keys("4 1 2 Return 3 3 0 Return 2 8 5 Return - 2 7 Return Return")
    assert clerk.presses == 17
    assert [standing.score for standing in desk.games.load(game).game.settlement] == [
        41200,
        33000,
        28500,
        -2700,
    ]


def test_places_alone_take_5_taps(clerk, desk):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.presses = 0
    clerk.click("着順", "C", "A", "D", "精算のみ")
    assert clerk.presses == 5
    seats = desk.games.result(clerk.view.stored).seats
    assert [(seat.standing.rank, seat.fee, seat.top_fee) for seat in seats] == [
        (2, 500, 0),
        (4, 500, 0),
        (1, 500, 500),
        (3, 500, 0),
    ]


def test_streak_chips_follow_the_person(clerk, desk):
    def settle(scores):
        for score in scores:
            clerk.type(score)
            clerk.keys("Return")
        clerk.keys("b")
        result = desk.games.result(clerk.view.stored)
        return {seat.name: seat.standing.chips for seat in result.seats}

    clerk.know("伊藤", "山本")
    clerk.seat("1卓", "北抜き", ["佐藤", "鈴木", "田中"])
    assert settle(["300", "500", ""]) == {"佐藤": 0, "鈴木": 0, "田中": 0}
    clerk.click("次のゲーム")
    assert clerk.view.names == ["鈴木", "田中", "佐藤"]
    assert settle(["300", "500", ""]) == {"佐藤": -1, "鈴木": 2, "田中": -1}

    clerk.menu("席順・ルールを変える")
    clerk.click("退店")
    assert any(
        "田中" in pdf_text(sheet) and "合計2本" in pdf_text(sheet) for sheet in clerk.printouts()
    )
    clerk.type("伊藤")
    clerk.click("ゲーム開始")
    assert clerk.view.names == ["伊藤", "佐藤", "鈴木"]
    assert settle(["300", "500", ""]) == {"佐藤": -1, "鈴木": 2, "伊藤": -1}

    clerk.menu("席順・ルールを変える")
    clerk.type("山本", clerk.view.fields[1])  # a newcomer in the winner's chair starts no streak
    clerk.click("ゲーム開始")
    assert settle(["300", "500", ""]) == {"佐藤": 0, "山本": 0, "伊藤": 0}
    clerk.menu("成績表")
    assert "鈴木 3 +165.0 +4 ¥1,800 ¥0" in clerk.text

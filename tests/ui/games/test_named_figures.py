"""Screens name the chips that are added, and the games that a sum of results leaves out."""

from support import act, set_shop, settled, start


def test_the_settlement_names_every_kind_of_chips(open_window, desk, cards):
    act(desk, "setup", rule_sets=[{"profile": "yonma-tonpu-wareme", "game_fee": 400}])
    set_shop(desk, collect="before")
    game = start(
        desk, ["佐々木小次郎", "長谷川平蔵", "五十嵐花子", "大久保利通"], "yonma-tonpu-wareme"
    )
    final = {"scores": [61000, 25000, 15000, -1000], "chips": [2, 3, -4, -1], "busted_by": 1}
    act(desk, "record", game=game, event={"type": "final", **final})
    act(desk, "last-call", table="1卓", person="五十嵐花子", maybe=True)
    clerk = open_window(desk)
    clerk.click("1卓")
    named = {
        "佐々木小次郎": "入力 +2 コールド +3 沈み +2 を足して 祝儀 +7",
        "長谷川平蔵": "入力 +3 トビ +2 コールド −1 を足して 祝儀 +4",
        "五十嵐花子": "入力 −4 コールド −1 沈み −1 を足して 祝儀 −6",
        "大久保利通": "入力 −1 トビ −2 コールド −1 沈み −1 を足して 祝儀 −5",
    }
    for name, line in named.items():
        assert line in cards(clerk)[name]
    clerk.shot("chips-before")
    clerk.keys("b")
    assert clerk.view.stored.status == "settled"
    for name, line in named.items():
        assert line in cards(clerk)[name]
    clerk.shot("chips-after")
    for each in (each for card in clerk.view.page.cards.values() for each in clerk.labels_in(card)):
        assert not each.wordWrap() or each.heightForWidth(each.width()) <= each.height()


def test_games_without_scores_are_said_to_be_left_out(open_window, desk):
    settled(desk)
    act(desk, "settle", game=start(desk), final={"order": [0, 1, 2]})
    clerk = open_window(desk)
    clerk.click("1卓")
    clerk.menu("成績表")
    assert "点数なしのゲームは成績に含みません: A 1本・B 1本・C 1本" in clerk.text
    clerk.shot("unscored-sheet")
    clerk.click("閉じる", "シート", "お客様別")
    assert "A 2 1 ① ① +40.0" in clerk.text
    clerk.shot("unscored-day")

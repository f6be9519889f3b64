"""Screens name the chips that are added, and the games that a sum of results leaves out."""

from support import act, set_shop, settled, start


def test_the_settlement_names_every_kind_of_chips(open_window, desk):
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
    named = (
        "入力 +2 +3 −4 −1",
        "トビ 0 +2 0 −2",
        "コールド +3 −1 −1 −1",
        "沈み +2 0 −1 −1",
        "計 +7 +4 −6 −5",
    )
    assert all(line in clerk.text for line in named)
    clerk.shot("chips-before")
    clerk.keys("Return")
    assert clerk.view.stored.status == "settled"
    assert all(line in clerk.text for line in named)
    clerk.shot("chips-after")
    assert clerk.view.page.chips.horizontalScrollBar().maximum() == 0


def test_games_without_scores_are_said_to_be_left_out(open_window, desk):
    settled(desk)
    act(desk, "settle", game=start(desk), final={"order": [0, 1, 2]})
    clerk = open_window(desk)
    clerk.click("1卓")
    clerk.click("成績表")
    assert "点数なしのゲームは成績に含みません: A 1本・B 1本・C 1本" in clerk.text
    clerk.shot("unscored-sheet")
    clerk.click("閉じる", "日報")
    assert "A 2 1 +40.0" in clerk.text
    clerk.shot("unscored-day")

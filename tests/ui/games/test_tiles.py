import json

from mjcalc.hand.tiles import Tile
from mjcalc.hand.written import parse_tiles
from mjcalc.ui.games.tiles.picker import TilePicker
from support import faults


def board(clerk):
    (shown,) = clerk.visible(TilePicker)
    return shown


def tap(clerk, tiles):
    clerk.click(*(board(clerk).keys[tile] for tile in parse_tiles(tiles)))


def test_a_gotou_hand_with_flowers_reaches_the_ledger(clerk, desk):
    clerk.seat("1卓", "五等", ["佐藤", "鈴木", "田中"])
    clerk.click("春")
    clerk.choose("2枚")
    clerk.click("鈴木", "確定")
    assert clerk.view.stored.game.state.chips == (-2, 4, -2)

    clerk.click(clerk.view.play.riichi[1], "鈴木", "鈴木", "手牌入力")
    keys = board(clerk).keys
    assert Tile(1) not in keys
    tap(clerk, "340p234s8s11p678p")
    clerk.click(keys[Tile(24, "rainbow")])
    assert not keys[Tile(13, "red")].isEnabled()
    assert board(clerk).draft.waits() == list(parse_tiles("69s"))
    tap(clerk, "9s")
    tap(clerk, "1z5z9p6z")  # two indicators, and then two ura
    flowers = board(clerk).flowers
    clerk.click(
        flowers["spring"],
        flowers["summer"],
        flowers["autumn"],
        flowers["winter"],
        board(clerk).north,
    )
    assert not flowers["autumn"].isEnabled()
    for words in (
        "立直　1翻",
        "門前清自摸和　1翻",
        "平和　1翻",
        "裏ドラ　2翻",
        "赤ドラ　2翻",
        "虹ドラ　2翻",
        "北ドラ　1翻",
        "副底 20 → 20符",
        "10翻 三倍満　7000/13000",
        "祝儀 4枚",
    ):
        assert words in clerk.text

    clerk.click("この手で入力", "冬")
    clerk.choose("祝儀を3枚")
    clerk.click("確定")
    assert clerk.view.stored.game.state.scores == (22000, 55000, 28000)
    clerk.keys("2 2 0 Return 5 5 0 Return Return b")
    result = desk.games.result(clerk.view.stored)
    assert [(seat.standing.points, seat.standing.chips) for seat in result.seats] == [
        (-380, -9),
        (500, 18),
        (-120, -9),
    ]
    (outcome,) = result.stored.outcomes
    assert json.loads(outcome["events"])[1]["wins"][0]["hand"]["special"] == ["rainbow-7s"]
    assert json.loads(outcome["yaku"])[0]["yaku"]["rainbow"] == 2
    assert faults(desk) == []


def test_a_double_ron_typed_as_tiles_and_corrected_later(clerk):
    clerk.seat("1卓", "上級者", "ABCD")
    clerk.keys("s a t")
    clerk.type("234m234s78s11p678p9s")
    clerk.keys("Return x d t")
    clerk.type("123m78s22p9s p777z c406p")
    clerk.keys("Return Return")
    assert clerk.view.stored.game.state.scores == (22000, 26000, 27000, 25000)
    clerk.keys("Up Return t")
    assert board(clerk).typed.text() == "234m23478s11678p 9s"
    clerk.type(" d9p")
    clerk.keys("Return Return")
    assert clerk.view.stored.game.state.scores == (19100, 28900, 27000, 25000)


def test_melds_are_tapped_and_recoloured(clerk):
    clerk.click("管理", "点数計算")
    clerk.pick(clerk.window.current.rules, "上級者")
    clerk.click("チー")
    assert not board(clerk).keys[Tile(7)].isEnabled()
    tap(clerk, "3m")
    clerk.click("ポン")
    tap(clerk, "7z")
    assert board(clerk).typed.text() == "c345m p777z"
    clerk.click(
        next(
            b
            for b in clerk.visible(type(board(clerk).north))
            if b.face == Tile(4) and b not in board(clerk).keys.values()
        )
    )
    tap(clerk, "123s78s22p9s")
    assert board(clerk).typed.text() == "22p12378s 9s c340m p777z"
    assert "30符2翻　2000" in clerk.text
    clerk.click("リーチ")
    assert "鳴いた手ではリーチできません。" in clerk.text


def test_a_mistyped_hand_says_why_and_cannot_be_used(clerk):
    clerk.seat("1卓", "30符固定", "ABC")
    clerk.keys("s a t")
    clerk.type("234m")
    assert "2萬は入っていません" in clerk.text
    assert not clerk.button("この手で入力").isEnabled()

"""Settings for chips."""

from typing import Annotated

from pydantic import Field, StrictBool

from mjcalc.rules.needs import is_on, is_one_of, is_set
from mjcalc.rules.sections.settlement import BUST_PRIZE_WORDS
from mjcalc.rules.sections.tiles import HAS_RED_TILES, RED_WORDS, WILD_WORDS, has_colour
from mjcalc.rules.setting import CHIPS, POINTS, Chips, OrNone, about
from mjcalc.validation import Model, Points, Yen

_CHIP_WORDS = "祝儀 ご祝儀 御祝儀 チップ"
_SINKING_WORDS = f"{_CHIP_WORDS} 沈み シズミ 沈みチップ 未満"


class ChipRules(Model):
    ippatsu: Annotated[
        Chips,
        about(
            "一発の祝儀 | Ippatsu chips",
            "一発で、払う人1人あたりの枚数です。",
            "From each payer, for ippatsu.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 一発 イッパツ 即",
            needs=[is_on("yaku.ippatsu")],
        ),
    ] = 0
    ura: Annotated[
        Chips,
        about(
            "裏ドラの祝儀 | Ura chips",
            "裏ドラ1枚ごとの枚数です。",
            "From each payer, for each ura dora.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 裏ドラ ウラ",
            needs=[is_on("yaku.ura")],
        ),
    ] = 0
    red: Annotated[
        Chips,
        about(
            "赤の祝儀 | Red tile chips",
            "赤牌1枚ごとの枚数です。",
            "From each payer, for each red tile.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} {RED_WORDS}",
            needs=HAS_RED_TILES,
        ),
    ] = 0
    red_when_open: Annotated[
        StrictBool,
        about(
            "鳴いても赤の祝儀 | Red chips on open hands",
            "オフなら、赤の祝儀は門前のときだけです。",
            "Otherwise only a closed hand earns them.",
            trade_words=f"{_CHIP_WORDS} 鳴き祝儀 門前祝儀 メンゼン祝儀",
            needs=[is_on("chips.red")],
        ),
    ] = True
    blue: Annotated[
        Chips,
        about(
            "青の祝儀 | Blue chips",
            "青牌・青の花1枚ごとの枚数です。",
            "For each blue tile, and a blue flower.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 青5 青牌",
            needs=[has_colour("blue"), is_one_of("tiles.flowers", "one-blue")],
        ),
    ] = 0
    gold: Annotated[
        Chips,
        about(
            "金の祝儀 | Gold chips",
            "金牌・金の花1枚ごとの枚数です。",
            "For each gold tile, and a gold flower.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 金5 金牌 ゴールド",
            needs=[
                has_colour("gold"),
                has_colour("rainbow"),
                is_one_of("tiles.flowers", "one-gold"),
            ],
        ),
    ] = 0
    rainbow: Annotated[
        Chips | None,
        OrNone,
        about(
            "虹の祝儀 | Rainbow chips",
            "虹牌1枚ごとの枚数です。空欄なら金と同じです。",
            "For each rainbow tile; with none, as for gold.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 虹牌 レインボー",
            needs=[has_colour("rainbow")],
        ),
    ] = None
    north: Annotated[
        Chips,
        about(
            "抜き北の祝儀 | North chips",
            "抜いた北1枚ごとの枚数です。手牌の北にはつきません。",
            "From each payer, for each extracted north.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 北祝儀 北チップ 北抜き 抜き北 抜きドラ ペー",
            needs=[is_on("tiles.north_dora")],
        ),
    ] = 0
    spring: Annotated[
        Annotated[Chips, Field(ge=1)],
        about(
            "春の祝儀 | Spring chips",
            "春を抜いた時点で、持っている花1枚ごとに1人が払う枚数です。",
            "From each player when spring is extracted, for each flower held.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 春 春夏秋冬",
            needs=[is_one_of("tiles.flowers", "seasons")],
        ),
    ] = 1
    yakuman_ron: Annotated[
        Chips,
        about(
            "役満祝儀（ロン） | Yakuman chips on a ron",
            "役満1つごとに放銃者が払う枚数です。",
            "From the discarder, for each yakuman.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 役満賞",
        ),
    ] = 0
    yakuman_tsumo: Annotated[
        Chips,
        about(
            "役満祝儀（ツモ） | Yakuman chips on a tsumo",
            "役満1つごとに1人が払う枚数です。",
            "From each player, for each yakuman.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 役満賞",
        ),
    ] = 0
    wild: Annotated[
        Chips,
        about(
            "白ポッチの祝儀 | Wild tile chips",
            "オールマイティ牌でのアガリに足す枚数です。",
            "Added to a win on the wild tile.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} {WILD_WORDS}",
            needs=[is_on("tiles.wild")],
        ),
    ] = 0
    streak: Annotated[
        Chips,
        about(
            "連勝の祝儀 | Streak chips",
            "同じ卓で続けてトップの人に、1人が払う枚数です。",
            "From each player, to one who is first twice running at a table.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} 連勝 連続トップ 連トップ",
        ),
    ] = 0
    bust: Annotated[
        Chips,
        about(
            "トビ祝儀 | Bust prize in chips",
            "トんだ人が、トばした人に払う枚数です。",
            "From a bust player to whoever caused it.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} {BUST_PRIZE_WORDS}",
            needs=[is_on("game.bust")],
        ),
    ] = 0
    sinking: Annotated[
        Chips,
        about(
            "沈み祝儀 | Sinking chips",
            "基準点に届かずに終えた人が、トップに払う枚数です。",
            "To first place, from each other player who ends below a set score.",
            unit=CHIPS,
            trade_words=_SINKING_WORDS,
            needs=[is_set("chips.sinking_below")],
        ),
    ] = 0
    sinking_below: Annotated[
        Points | None,
        OrNone,
        about(
            "沈み祝儀の基準点 | Sinking chips below",
            "この点数未満の人が払います。",
            "The score below which a player pays them.",
            unit=POINTS,
            trade_words=_SINKING_WORDS,
            needs=[is_on("chips.sinking")],
        ),
    ] = None
    cold: Annotated[
        Chips,
        about(
            "コールド祝儀 | Cold chips",
            "トップが終了の点数に届いたとき、1人が払う枚数です。",
            "From each player, when first place has the score that ends the game.",
            unit=CHIPS,
            trade_words=f"{_CHIP_WORDS} コールド",
            needs=[is_set("game.ends_at")],
        ),
    ] = 0
    face_value: Annotated[
        Yen | None,
        OrNone,
        about(
            "チップの額面 | Face value",
            "店内用の控えです。印刷にも計算にも使いません。",
            "A note for the shop. It is never printed, and never multiplied.",
            trade_words=f"{_CHIP_WORDS} 額面",
        ),
    ] = None

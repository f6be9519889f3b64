"""Settings for chips."""

from typing import Annotated

from pydantic import StrictBool

from mjcalc.rules.setting import CHIPS, POINTS, Chips, OrNone, about
from mjcalc.validation import Model, Points, Yen


class ChipRules(Model):
    ippatsu: Annotated[
        Chips,
        about(
            "一発の祝儀 | Ippatsu chips",
            "一発で、払う人1人あたりの枚数です。",
            "From each payer, for ippatsu.",
            unit=CHIPS,
        ),
    ] = 0
    ura: Annotated[
        Chips,
        about(
            "裏ドラの祝儀 | Ura chips",
            "裏ドラ1枚ごとの枚数です。",
            "From each payer, for each ura dora.",
            unit=CHIPS,
        ),
    ] = 0
    red: Annotated[
        Chips,
        about(
            "赤の祝儀 | Red tile chips",
            "赤牌1枚ごとの枚数です。",
            "From each payer, for each red tile.",
            unit=CHIPS,
        ),
    ] = 0
    red_when_open: Annotated[
        StrictBool,
        about(
            "鳴いても赤の祝儀 | Red chips on open hands",
            "オフなら、赤の祝儀は門前のときだけです。",
            "Otherwise only a closed hand earns them.",
        ),
    ] = True
    blue: Annotated[
        Chips,
        about(
            "青の祝儀 | Blue chips",
            "青牌・青の花1枚ごとの枚数です。",
            "For each blue tile, and a blue flower.",
            unit=CHIPS,
        ),
    ] = 0
    gold: Annotated[
        Chips,
        about(
            "金の祝儀 | Gold chips",
            "金牌・金の花1枚ごとの枚数です。",
            "For each gold tile, and a gold flower.",
            unit=CHIPS,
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
        ),
    ] = None
    yakuman_ron: Annotated[
        Chips,
        about(
            "役満祝儀（ロン） | Yakuman chips on a ron",
            "役満1つごとに放銃者が払う枚数です。",
            "From the discarder, for each yakuman.",
            unit=CHIPS,
        ),
    ] = 0
    yakuman_tsumo: Annotated[
        Chips,
        about(
            "役満祝儀（ツモ） | Yakuman chips on a tsumo",
            "役満1つごとに1人が払う枚数です。",
            "From each player, for each yakuman.",
            unit=CHIPS,
        ),
    ] = 0
    wild: Annotated[
        Chips,
        about(
            "白ポッチの祝儀 | Wild tile chips",
            "オールマイティ牌でのアガリに足す枚数です。",
            "Added to a win on the wild tile.",
            unit=CHIPS,
        ),
    ] = 0
    streak: Annotated[
        Chips,
        about(
            "連勝の祝儀 | Streak chips",
            "同じ卓で続けてトップの人に、1人が払う枚数です。",
            "From each player, to one who is first twice running at a table.",
            unit=CHIPS,
        ),
    ] = 0
    bust: Annotated[
        Chips,
        about(
            "トビ祝儀 | Bust prize in chips",
            "トんだ人が、トばした人に払う枚数です。",
            "From a bust player to whoever caused it.",
            unit=CHIPS,
        ),
    ] = 0
    sinking: Annotated[
        Chips,
        about(
            "沈み祝儀 | Sinking chips",
            "基準点に届かずに終えた人が、トップに払う枚数です。",
            "To first place, from each other player who ends below a set score.",
            unit=CHIPS,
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
        ),
    ] = None
    cold: Annotated[
        Chips,
        about(
            "コールド祝儀 | Cold chips",
            "トップが終了の点数に届いたとき、1人が払う枚数です。",
            "From each player, when first place has the score that ends the game.",
            unit=CHIPS,
        ),
    ] = 0
    face_value: Annotated[
        Yen | None,
        OrNone,
        about(
            "チップの額面 | Face value",
            "枚数の横に表示するだけで、計算には使いません。",
            "Shown beside the count, and never multiplied.",
        ),
    ] = None

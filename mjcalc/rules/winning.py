"""Settings for what a win pays, and who pays it."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.setting import CHIPS, HAN, POINTS, Chips, OrNone, about
from mjcalc.validation import Model, Points, Yen


class PaymentRules(Model):
    method: Annotated[
        Literal["standard", "table", "bonus", "split-absent"],
        about(
            "点数の払い方 | Payments",
            "三人打ちでは、いない人の分をツモでどう扱うかが変わります。",
            "With three players, this decides what becomes of the absent share of a tsumo.",
            {
                "standard": "通常（三人ならツモ損） | Standard",
                "table": "ツモ損なし（点数表） | From the table",
                "bonus": "千点切り上げ＋ツモ加点 | Rounded up, with a tsumo bonus",
                "split-absent": "北家折半 | Absent share split in half",
            },
        ),
    ] = "standard"
    tsumo_table: Annotated[
        tuple[tuple[Points, Points, Points], ...],
        Field(max_length=40),
        about(
            "子のツモの点数表 | Tsumo table",
            "ツモ損なしで、子のロンの点数ごとに子と親が払う点数です。",
            "For table payments: the shares of a non-dealer's tsumo, by its ron value.",
            columns=("ロン | Ron", "子の払い | Other pays", "親の払い | Dealer pays"),
        ),
    ] = ()
    tsumo_bonus: Annotated[
        Points,
        about(
            "ツモ加点 | Tsumo bonus",
            "「千点切り上げ＋ツモ加点」で、1人の払いに足す点数です。",
            "For bonus payments: what each tsumo share gains.",
            unit=POINTS,
        ),
    ] = 1000
    fu: Annotated[
        Literal["counted", "flat-30"],
        about(
            "符計算 | Fu",
            "30符固定なら、符の入力はありません。",
            "With flat 30, fu is never asked for.",
            {"counted": "あり | Counted", "flat-30": "30符固定 | Always 30"},
        ),
    ] = "counted"
    seven_pairs_fu: Annotated[
        Literal[25, 30],
        about(
            "七対子の符 | Fu of seven pairs",
            "30符なら、25符の入力も30符として計算します。",
            "With 30, an entry of 25 fu is read as 30.",
            {25: "25符 | 25 fu", 30: "30符 | 30 fu"},
        ),
    ] = 25
    round_up_mangan: Annotated[
        StrictBool,
        about(
            "切り上げ満貫 | Round up to mangan",
            "30符4翻と60符3翻を満貫にします。",
            "4 han 30 fu and 3 han 60 fu are mangan.",
        ),
    ] = False
    counted_yakuman_from: Annotated[
        Annotated[StrictInt, Field(ge=12, le=30)] | None,
        OrNone,
        about(
            "数え役満の翻数 | Counted yakuman from",
            "この翻数から役満です。なしなら三倍満までです。",
            "The han that make a yakuman; with none, sanbaiman is the limit.",
            unit=HAN,
        ),
    ] = 13
    yakuman_add_up: Annotated[
        StrictBool,
        about(
            "役満の複合 | Yakuman add up",
            "オフなら、いくつ重なっても役満1つ分です。",
            "Otherwise any multiple counts as one, chips too.",
        ),
    ] = True
    honba_ron: Annotated[
        Points,
        about(
            "1本場（ロン） | Honba on a ron",
            "1本場ごとに放銃者が多く払う点数です。",
            "What each honba adds for the discarder.",
            unit=POINTS,
        ),
    ] = 300
    honba_tsumo: Annotated[
        Points,
        about(
            "1本場（ツモ） | Honba on a tsumo",
            "1本場ごとに1人が多く払う点数です。",
            "What each honba adds for each payer.",
            unit=POINTS,
        ),
    ] = 100


class WinRules(Model):
    head_bump: Annotated[
        StrictBool,
        about(
            "頭ハネ | Head bump",
            "同時のロンは、放銃者から順番が一番近い人だけのアガリです。",
            "Of several rons, only the first after the discarder wins.",
        ),
    ] = False
    multi_ron_honba: Annotated[
        Literal["nearest", "each"],
        about(
            "ダブロンの本場 | Honba in a multiple ron",
            "本場を受け取る人です。供託は常に上家取りです。",
            "Who is paid the honba. The pot always goes to the nearest.",
            {"nearest": "上家取り | The nearest winner", "each": "全員 | Each winner"},
        ),
    ] = "nearest"
    multi_ron_repeat: Annotated[
        Literal["nearest", "any"],
        about(
            "ダブロンの連荘 | Dealer repeats in a multiple ron",
            "親を含むダブロンで、親が続く条件です。",
            "When a dealer among several winners stays.",
            {"nearest": "親が上家取りのとき | If nearest", "any": "親がアガれば | If among them"},
        ),
    ] = "nearest"
    pao: Annotated[
        Literal["off", "split", "split-liable-honba", "full"],
        about(
            "パオ（責任払い） | Liability",
            "ロンのときの払い方です。ツモは責任者が全額を払います。",
            "How a ron is paid. On a tsumo the liable player pays all.",
            {
                "off": "なし | None",
                "split": "折半（本場は放銃者） | Split; the discarder pays honba",
                "split-liable-honba": "折半（本場は責任者） | Split; the liable player pays honba",
                "full": "責任者が全額 | The liable player pays all",
            },
        ),
    ] = "split"
    pao_yakuman: Annotated[
        tuple[Literal["daisangen", "daisuushii", "suukantsu"], ...],
        about(
            "パオの対象 | Liability applies to",
            "責任払いになる役満です。",
            "The yakuman that can make a player liable.",
            {
                "daisangen": "大三元 | Big three dragons",
                "daisuushii": "大四喜 | Big four winds",
                "suukantsu": "四槓子 | Four kans",
            },
        ),
    ] = ("daisangen", "daisuushii")
    fed_kan_pays: Annotated[
        StrictBool,
        about(
            "大明槓の責任払い | A fed kan pays for rinshan",
            "大明槓からの嶺上開花は、鳴かせた人が1人で払います。",
            "Whoever fed an open kan pays its rinshan win alone.",
        ),
    ] = False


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
            "赤の祝儀 | Red five chips",
            "赤5の1枚ごとの枚数です。",
            "From each payer, for each red five.",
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
    gold: Annotated[
        Chips,
        about(
            "金・虹の祝儀 | Gold and rainbow chips",
            "金牌・虹牌・金の花1枚ごとの枚数です。",
            "For each gold or rainbow tile, and a gold flower.",
            unit=CHIPS,
        ),
    ] = 0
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
    face_value: Annotated[
        Yen | None,
        OrNone,
        about(
            "チップの額面 | Face value",
            "枚数の横に表示するだけで、計算には使いません。",
            "Shown beside the count, and never multiplied.",
        ),
    ] = None

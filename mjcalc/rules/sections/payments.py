"""Settings for what a win pays."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.setting import HAN, POINTS, OrNone, about
from mjcalc.validation import Model, Points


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

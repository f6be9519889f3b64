"""Settings for what a win pays."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.setting import HAN, POINTS, TIMES, OrNone, about
from mjcalc.validation import Model, Points

LimitHan = Annotated[StrictInt, Field(ge=6, le=29)]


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
        Literal[25, 30, 40],
        about(
            "七対子の符 | Fu of seven pairs",
            "25符の入力も、この符として計算します。",
            "An entry of 25 fu is read as this.",
            {25: "25符 | 25 fu", 30: "30符 | 30 fu", 40: "40符 | 40 fu"},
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
    haneman_from: Annotated[
        LimitHan,
        about(
            "跳満の翻数 | Haneman from",
            "この翻数から跳満です。",
            "The han that make a haneman.",
            unit=HAN,
        ),
    ] = 6
    baiman_from: Annotated[
        LimitHan,
        about(
            "倍満の翻数 | Baiman from",
            "この翻数から倍満です。",
            "The han that make a baiman.",
            unit=HAN,
        ),
    ] = 8
    sanbaiman_from: Annotated[
        LimitHan,
        about(
            "三倍満の翻数 | Sanbaiman from",
            "この翻数から三倍満です。",
            "The han that make a sanbaiman.",
            unit=HAN,
        ),
    ] = 11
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
            "オフなら、いくつ重なっても役満1つ分です。「ダブル役満なし」の店はオフにします。",
            "Otherwise any multiple counts as one, chips too.",
        ),
    ] = True
    yakuman_cap: Annotated[
        Annotated[StrictInt, Field(ge=1, le=9)] | None,
        OrNone,
        about(
            "役満の倍数の上限 | Yakuman cap",
            "何倍まで払うかです。祝儀も同じです。なしなら上限はありません。",
            "The highest multiple that is paid, chips too; with none, any is.",
            unit=TIMES,
        ),
    ] = None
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
    wareme: Annotated[
        Annotated[StrictInt, Field(ge=2, le=9)] | None,
        OrNone,
        about(
            "割れ目 | Wareme",
            "割れ目の人が払う点ともらう点の倍率です。本場も含み、リーチ棒・罰符・祝儀は変わりません。",
            "Multiplies what that seat pays or is paid for a win, honba included.",
            unit=TIMES,
        ),
    ] = None

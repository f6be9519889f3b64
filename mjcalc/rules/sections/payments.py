"""Settings for what a win pays."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.needs import is_on, is_one_of
from mjcalc.rules.setting import HAN, POINTS, TIMES, OrNone, about
from mjcalc.validation import Model, Points

LimitHan = Annotated[StrictInt, Field(ge=6, le=29)]

_TSUMO_LOSS_WORDS = "ツモ損 北家折半 丸取り 千点加符 1000点加符 加符 点数表"
_HONBA_WORDS = "積み棒 積棒 ツミ棒 シバ棒 本場 場千五 バセンゴ 場ゾロ"
DOUBLE_YAKUMAN_WORDS = "ダブル役満 W役満 トリプル役満 複合役満 二倍役満"
COUNTS_FU = is_one_of("payments.fu", "counted")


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
            trade_words=_TSUMO_LOSS_WORDS,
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
            trade_words=_TSUMO_LOSS_WORDS,
            needs=[is_one_of("payments.method", "table")],
        ),
    ] = ()
    tsumo_bonus: Annotated[
        Points,
        about(
            "ツモ加点 | Tsumo bonus",
            "「千点切り上げ＋ツモ加点」で、1人の払いに足す点数です。",
            "For bonus payments: what each tsumo share gains.",
            unit=POINTS,
            trade_words=_TSUMO_LOSS_WORDS,
            needs=[is_one_of("payments.method", "bonus")],
        ),
    ] = 1000
    fu: Annotated[
        Literal["counted", "flat-30"],
        about(
            "符計算 | Fu",
            "30符固定なら、符の入力はありません。",
            "With flat 30, fu is never asked for.",
            {"counted": "あり | Counted", "flat-30": "30符固定 | Always 30"},
            trade_words="符計算 符なし 30符固定 符ハネ テンパネ",
        ),
    ] = "counted"
    seven_pairs_fu: Annotated[
        Literal[25, 30, 40],
        about(
            "七対子の符 | Fu of seven pairs",
            "25符の入力も、この符として計算します。",
            "An entry of 25 fu is read as this.",
            {25: "25符 | 25 fu", 30: "30符 | 30 fu", 40: "40符 | 40 fu"},
            trade_words="七対子 チートイツ チートイ",
            needs=[COUNTS_FU],
        ),
    ] = 25
    round_up_mangan: Annotated[
        StrictBool,
        about(
            "切り上げ満貫 | Round up to mangan",
            "30符4翻と60符3翻を満貫にします。",
            "4 han 30 fu and 3 han 60 fu are mangan.",
            trade_words="切り上げ満貫 繰り上げ満貫 7700 11600 ナナナナ チッチー",
        ),
    ] = False
    haneman_from: Annotated[
        LimitHan,
        about(
            "跳満の翻数 | Haneman from",
            "この翻数から跳満です。",
            "The han that make a haneman.",
            unit=HAN,
            trade_words="跳満 ハネマン ハネ満",
        ),
    ] = 6
    baiman_from: Annotated[
        LimitHan,
        about(
            "倍満の翻数 | Baiman from",
            "この翻数から倍満です。",
            "The han that make a baiman.",
            unit=HAN,
            trade_words="倍満 バイマン",
        ),
    ] = 8
    sanbaiman_from: Annotated[
        LimitHan,
        about(
            "三倍満の翻数 | Sanbaiman from",
            "この翻数から三倍満です。",
            "The han that make a sanbaiman.",
            unit=HAN,
            trade_words="三倍満 サンバイマン トリプル満貫",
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
            trade_words="数え役満 カゾエ",
        ),
    ] = 13
    yakuman_mangans: Annotated[
        Annotated[StrictInt, Field(ge=4, le=12)],
        about(
            "役満は満貫の何倍か | Mangan in a yakuman",
            "5倍満の店は5にします。数え役満と、オープンリーチへの役満払いは4倍のままです。",
            "What a true yakuman pays. A counted one, or one paid to an open riichi, stays at 4.",
            unit=TIMES,
            trade_words="5倍満 五倍満 6倍満 4倍満 本役満 純正役満 役満の点数",
        ),
    ] = 4
    yakuman_add_up: Annotated[
        StrictBool,
        about(
            "役満の複合 | Yakuman add up",
            "オフなら、いくつ重なっても役満1つ分です。「ダブル役満なし」の店はオフにします。",
            "Otherwise any multiple counts as one, chips too.",
            trade_words=DOUBLE_YAKUMAN_WORDS,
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
            trade_words=DOUBLE_YAKUMAN_WORDS,
            needs=[is_on("payments.yakuman_add_up")],
        ),
    ] = None
    summer_han: Annotated[
        Annotated[StrictInt, Field(ge=0, le=4)],
        about(
            "満貫未満の夏 | Summer below mangan",
            "夏は満貫以上の手を1ランク上げます。満貫未満の手には、この翻数を足します。",
            "The han that summer adds below mangan. From mangan up, it lifts the hand one limit.",
            unit=HAN,
            trade_words="夏 ランクアップ 春夏秋冬",
            needs=[is_one_of("tiles.flowers", "seasons")],
        ),
    ] = 1
    honba_ron: Annotated[
        Points,
        about(
            "1本場（ロン） | Honba on a ron",
            "1本場ごとに放銃者が多く払う点数です。",
            "What each honba adds for the discarder.",
            unit=POINTS,
            trade_words=_HONBA_WORDS,
        ),
    ] = 300
    honba_tsumo: Annotated[
        Points,
        about(
            "1本場（ツモ） | Honba on a tsumo",
            "1本場ごとに1人が多く払う点数です。",
            "What each honba adds for each payer.",
            unit=POINTS,
            trade_words=_HONBA_WORDS,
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
            trade_words="割れ目 ワレメ 倍付け",
        ),
    ] = None

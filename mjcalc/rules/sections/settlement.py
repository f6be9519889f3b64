"""Settings for a game's results."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from mjcalc.rules.needs import is_off, is_on, is_set
from mjcalc.rules.setting import POINTS, OrNone, ResultPoints, SignedResultPoints, about
from mjcalc.validation import Model, Points, SignedPoints

Uma = Annotated[tuple[SignedResultPoints, ...], Field(max_length=4)]
FloaterUma = Annotated[tuple[SignedResultPoints, ...], Field(min_length=1, max_length=5)]
_PLACES = ("1着 | 1st", "2着 | 2nd", "3着 | 3rd", "4着 | 4th")

_LOW_SECOND_WORDS = "沈みウマ シズミ マルA 丸A 3ペコ サンペコ 2着沈み クビ"
_FLOATER_WORDS = "浮きウマ 1人浮き 3人浮き 1人沈み 浮き人数"
BUST_PRIZE_WORDS = "トビ賞 飛び賞 トバシ賞 飛ばし ドボン賞 トビ祝儀"
_USES_SCORES = is_off("settlement.by_place_only")


class SettlementRules(Model):
    uma: Annotated[
        Uma,
        about(
            "順位ウマ | Uma",
            "着順ごとに成績へ足す値です。10-20なら 20、10、-10、-20 です。",
            "Added to the result by place. It need not sum to zero.",
            columns=_PLACES,
            trade_words="ウマ 馬 順位点 順位ウマ ワンツー ワンスリー ツーフォー ゴットー "
            "10-20 10-30 5-10",
        ),
    ] = (20, 10, -10, -20)
    low_second_below: Annotated[
        Points | None,
        OrNone,
        about(
            "沈みウマの基準点 | Other uma if 2nd is below",
            "2着がこの点数に届かなければ、沈みウマを使います。",
            "When second place has less than this, the other uma applies.",
            unit=POINTS,
            trade_words=_LOW_SECOND_WORDS,
        ),
    ] = None
    low_second_uma: Annotated[
        Uma,
        about(
            "沈みウマ | The other uma",
            "2着が基準点に届かないときの順位ウマです。",
            "The uma when second place is below that score.",
            columns=_PLACES,
            trade_words=_LOW_SECOND_WORDS,
            needs=[is_set("settlement.low_second_below")],
        ),
    ] = ()
    floater_score: Annotated[
        Points | None,
        OrNone,
        about(
            "浮きの基準点 | A floater has at least",
            "この点数以上の人の数で、浮きウマを選びます。供託は数えません。",
            "The players on this score or more, before the pot, pick the row of uma.",
            unit=POINTS,
            trade_words=_FLOATER_WORDS,
            needs=[is_on("settlement.floater_uma")],
        ),
    ] = None
    floater_uma: Annotated[
        Annotated[tuple[FloaterUma, ...], Field(max_length=5)],
        about(
            "浮きウマ | Uma by floaters",
            "浮いた人数ごとの順位ウマです。行のない人数には、通常の順位ウマを使います。",
            "The uma for each number of floaters. Without a row, the usual uma applies.",
            columns=("浮き人数 | Floaters", *_PLACES),
            trade_words=_FLOATER_WORDS,
            needs=[is_set("settlement.floater_score")],
        ),
    ] = ()
    lowest_score: Annotated[
        SignedPoints | None,
        OrNone,
        about(
            "箱下の精算の下限 | Lowest score settled",
            "「箱下なし」なら0を入れます。「箱下あり」なら空欄か、精算する下限を入れます。",
            "A lower score is settled as this one; with none, any score is.",
            unit=POINTS,
            trade_words="箱下 ハコシタ 箱下計算 箱下精算",
            needs=[_USES_SCORES],
        ),
    ] = None
    rounding: Annotated[
        Literal["exact", "toward-return", "up-from-600", "up-from-500", "truncate"],
        about(
            "百点単位の端数 | Rounding",
            "2着以下の点数を千点単位に丸める方法です。差はトップが引き受けます。",
            "How the hundreds of everyone but first are settled; first takes the balance.",
            {
                "exact": "丸めない | None",
                "toward-return": "返し点に近づける | Toward the return score",
                "up-from-600": "五捨六入 | Up from 600",
                "up-from-500": "四捨五入 | Up from 500",
                "truncate": "切り捨て | Dropped",
            },
            trade_words="五捨六入 四捨五入 切り捨て 切り上げ 端数 100点単位",
            needs=[_USES_SCORES],
        ),
    ] = "exact"
    ties: Annotated[
        Literal["seat", "shared"],
        about(
            "同点のとき | Ties",
            "分ける場合も、端数とトップ賞は起家に近い人につきます。",
            "When shared, the odd tenth and the top chip go to the seat nearer the first dealer.",
            {
                "seat": "起家に近い人が上位 | Nearer the first dealer ranks higher",
                "shared": "ウマとオカを分ける | Uma and oka are shared",
            },
            trade_words="同点 同着 起家優先 上家優先",
        ),
    ] = "seat"
    leftover_pot: Annotated[
        Literal["first", "split", "nobody"],
        about(
            "終了時の供託 | Leftover pot",
            "ゲームが終わったとき、場に残ったリーチ棒の行き先です。",
            "Who takes what is left on the table at the end.",
            {
                "first": "トップ取り | First place",
                "split": "トップ取り（同点なら分ける） | First place, split on a tie",
                "nobody": "誰も受け取らない | Nobody",
            },
            trade_words="供託 キョウタク トップ取り リーチ棒 リー棒",
        ),
    ] = "first"
    by_place_only: Annotated[
        StrictBool,
        about(
            "着順だけで精算 | Results by place only",
            "素点とオカは数えず、順位ウマを成績にします。",
            "The result is the uma, without score or oka.",
            trade_words="完全順位制 順位戦 着順のみ",
        ),
    ] = False
    bust_prize: Annotated[
        ResultPoints,
        about(
            "トビ賞 | Bust prize",
            "トんだ人からトばした人へ移す成績です。",
            "Result points from a bust player to whoever caused it.",
            trade_words=BUST_PRIZE_WORDS,
            needs=[is_on("game.bust")],
        ),
    ] = 0
    yakitori: Annotated[
        ResultPoints,
        about(
            "焼き鳥 | Yakitori",
            "一度もアガれなかった人が、アガった人の1人ずつに払う成績です。0ならなしです。",
            "Result points from each player without a win to each player with one.",
            trade_words="焼き鳥 ヤキトリ 焼鳥",
        ),
    ] = 0

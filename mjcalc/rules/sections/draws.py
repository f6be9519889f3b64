"""Settings for draws."""

from typing import Annotated, Literal

from pydantic import StrictBool

from mjcalc.rules.needs import is_on, is_one_of
from mjcalc.rules.setting import POINTS, about
from mjcalc.validation import Model, Points

AbortReason = Literal["nine-terminals", "four-winds", "four-riichi", "four-kans", "triple-ron"]
DealerKeeps = Literal["never", "tenpai", "always"]
_DEALER_KEEPS = {
    "never": "親流れ（アガリ連荘） | Never",
    "tenpai": "テンパイ連荘 | When tenpai",
    "always": "ノーテンでも連荘 | Always",
}

_REPEAT_WORDS = "連荘 レンチャン テンパイ連荘 アガリ連荘 ノーテン親流れ 親流れ 輪荘"
_ABORT_WORDS = (
    "途中流局 九種九牌 九種么九 四風連打 四風子連打 四家リーチ 4人リーチ 四槓流れ 四開槓 三家和"
)
_NAGASHI_WORDS = "流し 流し満貫 流しマンガン 流し役満 ヤオ九振り切り"


class DrawRules(Model):
    noten_total: Annotated[
        Points,
        about(
            "ノーテン罰符 | Noten total",
            "流局時に場で動く点数の合計です。",
            "The points that move at a draw.",
            unit=POINTS,
            trade_words="ノーテン罰符 テンパイ料 場に3000 不聴",
        ),
    ] = 3000
    dealer_keeps_east: Annotated[
        DealerKeeps,
        about(
            "東場の流局時の親 | Dealer keeps a draw in East",
            "東場で流局したとき、親が続く条件です。",
            "When the dealer stays after a draw in the East round.",
            _DEALER_KEEPS,
            trade_words=_REPEAT_WORDS,
        ),
    ] = "tenpai"
    dealer_keeps_south: Annotated[
        DealerKeeps,
        about(
            "南場の流局時の親 | Dealer keeps a draw in South",
            "南場以降で流局したとき、親が続く条件です。",
            "When the dealer stays after a draw in later rounds.",
            _DEALER_KEEPS,
            trade_words=_REPEAT_WORDS,
            needs=[is_one_of("game.length", "east-south"), is_on("game.extension")],
        ),
    ] = "tenpai"
    aborts: Annotated[
        tuple[AbortReason, ...],
        about(
            "途中流局 | Abortive draws",
            "認める途中流局です。三家和がなければトリプルロンは全員に払います。",
            "The ones that count. Without triple ron here, three winners are all paid.",
            {
                "nine-terminals": "九種九牌 | Nine terminals",
                "four-winds": "四風連打 | Four winds",
                "four-riichi": "四家立直 | Four riichi",
                "four-kans": "四槓流れ | Four kans",
                "triple-ron": "三家和 | Triple ron",
            },
            trade_words=f"{_ABORT_WORDS} トリプルロン トリロン サンチャホー",
        ),
    ] = ()
    abort_passes_deal: Annotated[
        StrictBool,
        about(
            "途中流局で親流れ | An abortive draw passes the deal",
            "途中流局のあと、親が次の人に移ります。",
            "Otherwise the dealer stays.",
            trade_words=_ABORT_WORDS,
            needs=[is_on("draws.aborts")],
        ),
    ] = False
    nagashi: Annotated[
        Literal["win", "draw", "off"],
        about(
            "流しの扱い | Nagashi",
            "アガリ扱いなら本場と供託も受け取ります。",
            "As a win it also takes honba and the pot.",
            {"win": "アガリ扱い | A win", "draw": "流局扱い | A draw", "off": "なし | Not counted"},
            trade_words=_NAGASHI_WORDS,
        ),
    ] = "win"
    nagashi_value: Annotated[
        Literal["mangan", "haneman", "baiman", "sanbaiman", "yakuman"],
        about(
            "流しの点数 | Nagashi value",
            "この点数のツモとして払います。",
            "It is paid as a tsumo of this value.",
            {
                "mangan": "満貫 | Mangan",
                "haneman": "跳満 | Haneman",
                "baiman": "倍満 | Baiman",
                "sanbaiman": "三倍満 | Sanbaiman",
                "yakuman": "役満 | Yakuman",
            },
            trade_words=_NAGASHI_WORDS,
            needs=[is_on("draws.nagashi")],
        ),
    ] = "mangan"
    nagashi_in_riichi: Annotated[
        StrictBool,
        about(
            "リーチ後の流し | Nagashi in riichi",
            "オフなら、リーチした人の流しは成立しません。",
            "Otherwise riichi voids a nagashi.",
            trade_words=_NAGASHI_WORDS,
            needs=[is_on("draws.nagashi")],
        ),
    ] = True

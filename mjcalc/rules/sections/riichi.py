"""Settings for riichi."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.needs import is_on, is_set
from mjcalc.rules.setting import POINTS, OrNone, about
from mjcalc.validation import Model, Points

_STAKE_WORDS = "リーチ棒 リー棒 リーチ可 リーチ不可 1000点未満 1100点"
OPEN_RIICHI_WORDS = "オープン オープンリーチ プンリー 開立直"
HAS_OPEN_RIICHI = is_set("riichi.open_stake")


class RiichiRules(Model):
    needs_stake: Annotated[
        StrictBool,
        about(
            "1,000点未満はリーチ不可 | Riichi needs its stake",
            "リーチ棒を出せない持ち点ではリーチできません。",
            "A player with less than the stake cannot declare riichi.",
            trade_words=_STAKE_WORDS,
        ),
    ] = True
    least_score: Annotated[
        Points | None,
        OrNone,
        about(
            "リーチに必要な持ち点 | Score needed for riichi",
            "リーチ棒より多い持ち点が必要な店で入れます。",
            "For a house that asks for more than the stake.",
            unit=POINTS,
            trade_words=_STAKE_WORDS,
        ),
    ] = None
    open_stake: Annotated[
        Points | None,
        OrNone,
        about(
            "オープンリーチの供託 | Open riichi stake",
            "オープンリーチで出す点数です。なしなら宣言できません。",
            "What an open riichi puts down; with none, there is no open riichi.",
            unit=POINTS,
            trade_words=OPEN_RIICHI_WORDS,
        ),
    ] = None
    open_limit: Annotated[
        Annotated[StrictInt, Field(ge=1, le=4)] | None,
        OrNone,
        about(
            "オープンリーチの人数制限 | Open riichi limit",
            "1局でオープンできる人数です。",
            "How many may open in one hand.",
            unit="人 | players",
            trade_words=OPEN_RIICHI_WORDS,
            needs=[HAS_OPEN_RIICHI],
        ),
    ] = None
    open_ron_is_yakuman: Annotated[
        StrictBool,
        about(
            "オープンへの放銃は役満払い | Dealing into an open riichi costs a yakuman",
            "リーチしていない人が放銃したときに限ります。役満祝儀はつきません。",
            "Only for a discarder who is not in riichi, and without yakuman chips.",
            trade_words=f"{OPEN_RIICHI_WORDS} 役満払い",
            needs=[HAS_OPEN_RIICHI],
        ),
    ] = False
    open_yakuman_in_multi_ron: Annotated[
        StrictBool,
        about(
            "ダブロンでも役満払い | That yakuman holds in a multiple ron",
            "オフなら、ダブロンのときのオープンリーチは手役どおりの点数です。",
            "Otherwise an open riichi is paid at its own value when several players ron.",
            trade_words=f"{OPEN_RIICHI_WORDS} 役満払い ダブロン",
            needs=[is_on("riichi.open_ron_is_yakuman")],
        ),
    ] = True

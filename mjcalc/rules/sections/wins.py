"""Settings for double ron, the two-han minimum and liability (pao)."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.rules.needs import is_off, is_on
from mjcalc.rules.setting import OrNone, about
from mjcalc.validation import Model

_DOUBLE_RON_WORDS = "ダブロン Wロン トリプルロン トリロン 二家和 頭ハネ アタマハネ 上家取り"
_PAO_WORDS = "パオ 包 責任払い"


class WinRules(Model):
    head_bump: Annotated[
        StrictBool,
        about(
            "頭ハネ | Head bump",
            "同時のロンは、放銃者から順番が一番近い人だけのアガリです。",
            "Of several rons, only the first after the discarder wins.",
            trade_words=_DOUBLE_RON_WORDS,
        ),
    ] = False
    multi_ron_honba: Annotated[
        Literal["nearest", "each"],
        about(
            "ダブロンの本場 | Honba in a multiple ron",
            "本場を受け取る人です。供託は上家取りです。",
            "Who is paid the honba. The pot goes to the nearest.",
            {"nearest": "上家取り | The nearest winner", "each": "全員 | Each winner"},
            trade_words=f"{_DOUBLE_RON_WORDS} 積み棒",
            needs=[is_off("wins.head_bump")],
        ),
    ] = "nearest"
    multi_ron_repeat: Annotated[
        Literal["nearest", "any"],
        about(
            "ダブロンの連荘 | Dealer repeats in a multiple ron",
            "親を含むダブロンで、親が続く条件です。",
            "When a dealer among several winners stays.",
            {"nearest": "親が上家取りのとき | If nearest", "any": "親がアガれば | If among them"},
            trade_words=_DOUBLE_RON_WORDS,
            needs=[is_off("wins.head_bump")],
        ),
    ] = "nearest"
    stakes_back: Annotated[
        StrictBool,
        about(
            "ダブロンのリーチ棒を戻す | Stakes back in a multiple ron",
            "アガった人は、その局に出した自分のリーチ棒を取り戻します。残りは上家取りです。",
            "Each winner takes back their own stake of that hand; the nearest takes the rest.",
            trade_words=_DOUBLE_RON_WORDS,
            needs=[is_off("wins.head_bump")],
        ),
    ] = False
    two_han_from: Annotated[
        Annotated[StrictInt, Field(ge=0, le=20)] | None,
        OrNone,
        about(
            "二翻縛り | Two-han minimum",
            "この本場から、ドラ以外に2翻ないとアガれません。0なら常に二翻縛りです。",
            "From this honba on, a win needs 2 han besides dora and coloured tiles.",
            unit="本場 | honba",
            trade_words="二翻縛り リャンシバ リャンハン縛り 1翻縛り",
        ),
    ] = None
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
            trade_words=_PAO_WORDS,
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
            trade_words=_PAO_WORDS,
            needs=[is_on("wins.pao")],
        ),
    ] = ("daisangen", "daisuushii")
    fed_kan_pays: Annotated[
        StrictBool,
        about(
            "大明槓の責任払い | A fed kan pays for rinshan",
            "大明槓からの嶺上開花は、鳴かせた人が1人で払います。",
            "Whoever fed an open kan pays its rinshan win alone.",
            trade_words=f"{_PAO_WORDS} 大明槓 ダイミンカン リンシャン",
        ),
    ] = False

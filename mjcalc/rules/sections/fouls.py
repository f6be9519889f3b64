"""Settings for chombo and penalties."""

from typing import Annotated, Literal

from pydantic import StrictBool

from mjcalc.rules.needs import is_on, is_unset
from mjcalc.rules.setting import POINTS, OrNone, ResultPoints, about
from mjcalc.validation import Model, Points

_CHOMBO_WORDS = "チョンボ 錯和 満貫払い 罰則 オール"
_PENALTY_WORDS = "罰符 誤ポン 誤チー 空ポン 誤発声"
_PAYS_CHOMBO = is_unset("fouls.result_deduction")


class FoulRules(Model):
    dealer_pays_each: Annotated[
        Points,
        about(
            "親のチョンボ | Dealer's chombo",
            "親が子の1人ずつに払う点数です。",
            "What the dealer pays each player.",
            unit=POINTS,
            trade_words=_CHOMBO_WORDS,
            needs=[_PAYS_CHOMBO],
        ),
    ] = 4000
    other_pays_dealer: Annotated[
        Points,
        about(
            "子のチョンボ（親へ） | Other's chombo, to the dealer",
            "子が親に払う点数です。",
            "What a non-dealer pays the dealer.",
            unit=POINTS,
            trade_words=_CHOMBO_WORDS,
            needs=[_PAYS_CHOMBO],
        ),
    ] = 4000
    other_pays_other: Annotated[
        Points,
        about(
            "子のチョンボ（子へ） | Other's chombo, to the rest",
            "子がほかの子の1人ずつに払う点数です。",
            "What a non-dealer pays each other non-dealer.",
            unit=POINTS,
            trade_words=_CHOMBO_WORDS,
            needs=[_PAYS_CHOMBO],
        ),
    ] = 2000
    result_deduction: Annotated[
        ResultPoints | None,
        OrNone,
        about(
            "チョンボを成績から減点 | Chombo as a deduction",
            "点棒は動かさず、精算時に成績から引きます。",
            "No points move; this comes off the offender's result instead.",
            trade_words=_CHOMBO_WORDS,
        ),
    ] = None
    dealer_chombo_passes: Annotated[
        StrictBool,
        about(
            "親のチョンボで親流れ | Dealer's chombo passes the deal",
            "オフなら同じ親でやり直します。",
            "Otherwise the hand is replayed.",
            trade_words=_CHOMBO_WORDS,
        ),
    ] = False
    other_chombo_passes: Annotated[
        StrictBool,
        about(
            "子のチョンボで親流れ | Other's chombo passes the deal",
            "オフなら同じ親でやり直します。",
            "Otherwise the hand is replayed.",
            trade_words=f"{_CHOMBO_WORDS} 親流れ",
        ),
    ] = False
    leader_chombo_replays: Annotated[
        StrictBool,
        about(
            "トップのオーラスのチョンボはやり直し | A leader's last chombo is replayed",
            "チョンボした人がトップのまま終わるなら、その局をやり直します。",
            "The last hand is replayed if the offender still leads after the chombo.",
            trade_words=_CHOMBO_WORDS,
            needs=[is_on("fouls.dealer_chombo_passes"), is_on("fouls.other_chombo_passes")],
        ),
    ] = False
    chombo_returns_stakes: Annotated[
        StrictBool,
        about(
            "チョンボの局のリーチ棒を戻す | A chombo returns the hand's stakes",
            "オフなら、その局のリーチ棒は供託に残ります。",
            "Otherwise they stay in the pot.",
            trade_words=f"{_CHOMBO_WORDS} リーチ棒返却",
        ),
    ] = True
    penalty: Annotated[
        Points,
        about(
            "罰符 | Penalty",
            "誤ポンなどの軽い反則で払う点数です。",
            "What a minor foul costs.",
            unit=POINTS,
            trade_words=_PENALTY_WORDS,
        ),
    ] = 1000
    penalty_to: Annotated[
        Literal["pot", "each"],
        about(
            "罰符の払い先 | Who is paid a penalty",
            "オールなら、ほかの1人ずつに罰符の点数を払います。",
            "The pot, or each other player in full.",
            {"pot": "供託 | The pot", "each": "1人ずつに（オール） | Each player"},
            trade_words=f"{_PENALTY_WORDS} 1000点オール 1000オール 供託",
            needs=[is_on("fouls.penalty")],
        ),
    ] = "pot"

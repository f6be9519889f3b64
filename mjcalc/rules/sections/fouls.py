"""Settings for chombo and penalties."""

from typing import Annotated

from pydantic import StrictBool

from mjcalc.rules.needs import is_on, is_unset
from mjcalc.rules.setting import POINTS, OrNone, ResultPoints, about
from mjcalc.validation import Model, Points

_CHOMBO_WORDS = "チョンボ 錯和 満貫払い 罰則 オール"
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
    leader_chombo_replays: Annotated[
        StrictBool,
        about(
            "トップのラス親のチョンボはやり直し | A leader's last chombo is replayed",
            "ラス親がチョンボ後もトップなら、その局をやり直します。",
            "A last dealer who still leads after a chombo replays the hand.",
            trade_words=_CHOMBO_WORDS,
            needs=[is_on("fouls.dealer_chombo_passes")],
        ),
    ] = False
    penalty: Annotated[
        Points,
        about(
            "罰符 | Penalty",
            "誤ポンなどで供託に出す点数です。",
            "What a minor foul puts into the pot.",
            unit=POINTS,
            trade_words="罰符 誤ポン 誤チー 空ポン 誤発声",
        ),
    ] = 1000

"""What a hand is worth before anyone pays: its base points and its limit."""

from dataclasses import dataclass
from typing import Literal

from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.payments import PaymentRules

Limit = Literal["mangan", "haneman", "baiman", "sanbaiman", "yakuman"]
LIMIT_BASE: dict[Limit, int] = {
    "mangan": 2000,
    "haneman": 3000,
    "baiman": 4000,
    "sanbaiman": 6000,
    "yakuman": 8000,
}
MANGAN_HAN = 5
# Only four kans reach past 110 fu below mangan, but a limit hand may be typed with up to 170.
FU_VALUES = (20, 25, *range(30, 180, 10))


@dataclass(frozen=True, slots=True)
class Worth:
    base: int
    limit: Limit | None = None
    han: int = 0
    fu: int = 0
    yakuman: int = 0
    """The number of true yakuman. It is 0 for a counted yakuman, which has only the limit."""


def limit_han(rules: PaymentRules) -> dict[Limit, int]:
    """The least han of each limit that the rules have, lowest limit first."""
    limits: dict[Limit, int] = {
        "mangan": MANGAN_HAN,
        "haneman": rules.haneman_from,
        "baiman": rules.baiman_from,
        "sanbaiman": rules.sanbaiman_from,
    }
    if rules.counted_yakuman_from:
        limits["yakuman"] = rules.counted_yakuman_from
    return limits


def limit_worth(limit: Limit, han: int = 0, fu: int = 0) -> Worth:
    return Worth(LIMIT_BASE[limit], limit, han, fu)


def yakuman_worth(multiple: int, rules: PaymentRules) -> Worth:
    """The worth of `multiple` true yakuman, capped as the rules say."""
    cap = (rules.yakuman_cap or multiple) if rules.yakuman_add_up else 1
    base = LIMIT_BASE["mangan"] * rules.yakuman_mangans
    return Worth(base, "yakuman", yakuman=min(multiple, cap))


def house_fu(fu: int, rules: PaymentRules) -> int:
    """The fu that the house scores for a hand that has `fu` under the standard count."""
    if rules.fu == "flat-30":
        return 30
    return rules.seven_pairs_fu if fu == 25 else fu


def counted_worth(han: int, fu: int, rules: PaymentRules, summer: bool = False) -> Worth:
    """The worth of so many han and fu. Summer raises it by one limit, or below mangan by han."""
    fu = house_fu(fu, rules)
    limit = _limit(han, fu, rules)
    if summer and limit is None:
        return counted_worth(han + rules.summer_han, fu, rules)
    if limit is None:
        return Worth(fu << (han + 2), None, han, fu)
    if summer:
        ladder = list(LIMIT_BASE)
        highest = len(ladder) - (1 if rules.counted_yakuman_from else 2)
        limit = ladder[min(ladder.index(limit) + 1, highest)]
    return limit_worth(limit, han, fu)


def _limit(han: int, fu: int, rules: PaymentRules) -> Limit | None:
    if han >= MANGAN_HAN:
        return next(limit for limit, least in reversed(limit_han(rules).items()) if han >= least)
    return "mangan" if fu << (han + 2) >= (1920 if rules.round_up_mangan else 2000) else None


def needs_fu(han: int, rules: PaymentRules) -> bool:
    return rules.fu == "counted" and han < MANGAN_HAN


def fu_choices(profile: Profile) -> list[int]:
    """The fu that a clerk can choose below mangan. The list is empty where fu are not counted."""
    rules, least = profile.payments, 20 if profile.yaku.pinfu_tsumo else 25
    told_apart = (fu for fu in FU_VALUES if least <= fu <= 110 and house_fu(fu, rules) == fu)
    return list(told_apart) if rules.fu == "counted" else []


def is_possible(han: int, fu: int, tsumo: bool, profile: Profile) -> bool:
    """Whether any hand can win this way with these han and fu."""
    fu = house_fu(fu, profile.payments)
    if fu == 20:  # only pinfu with tsumo
        return tsumo and han >= 2 and profile.yaku.pinfu_tsumo
    if fu == 25:  # only seven pairs, which is closed
        return han >= (3 if tsumo else 2)
    return fu in FU_VALUES


def check_fu(han: int, fu: int | None, tsumo: bool, profile: Profile) -> None:
    """Refuses a typed han and fu that no hand has, or a missing fu that is needed."""
    if fu is None:
        if needs_fu(han, profile.payments):
            raise Refusal("Fu is needed below 5 han.")
    elif not is_possible(han, fu, tsumo, profile):
        if tsumo:
            raise Refusal("No tsumo has {han} han and {fu} fu.", han=han, fu=fu)
        raise Refusal("No ron has {han} han and {fu} fu.", han=han, fu=fu)

"""Facts about yaku that need no tiles, shared by wins entered with and without them."""

from typing import NamedTuple

from mjcalc.hand.record import Situation
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.yaku import YakuRules

DORA = ("dora", "ura", "red", "gold", "rainbow", "blue", "north-dora", "flowers")
YAKUMAN_HAN = 13

_EVERYWHERE = (
    "kokushi",
    "suuankou",
    "daisangen",
    "shousuushii",
    "daisuushii",
    "tsuuiisou",
    "ryuuiisou",
    "chinroutou",
    "chuuren",
    "suukantsu",
)


class Yaku(NamedTuple):
    id: str
    han: int


def multiple_of(yakuman: str, rules: YakuRules) -> int:
    """The number of yakuman that the named hand counts as."""
    return 2 if yakuman in rules.double_yakuman else 1


def riichi_alone_han(rules: YakuRules) -> int | None:
    """The house's own han for a ron with riichi alone. None if it has none, or pays a yakuman."""
    return None if "riichi-only" in rules.local_yakuman else rules.riichi_alone_han


def least_han(honba: int, profile: Profile) -> int:
    """The han besides dora that a win needs at this honba."""
    start = profile.wins.two_han_from
    return 2 if start is not None and honba >= start else 1


def below_two_han(profile: Profile) -> Refusal:
    return Refusal(
        "From {count} honba a win needs 2 han besides dora.", count=profile.wins.two_han_from
    )


def named_yakuman(situation: Situation, in_riichi: bool, profile: Profile) -> list[str]:
    """The ids of the yakuman that a clerk may choose for a win entered without tiles."""
    rules = profile.yaku
    names: list[str] = [*_EVERYWHERE, *rules.double_yakuman, *rules.local_yakuman]
    if situation.tsumo:
        names.append("tenhou" if situation.is_dealer else "chiihou")
    elif rules.renhou == "yakuman" and not situation.is_dealer:
        names.append("renhou")
    riichi_ron = in_riichi and not situation.tsumo
    return [name for name in dict.fromkeys(names) if name != "riichi-only" or riichi_ron]

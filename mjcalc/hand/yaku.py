"""The ordinary yaku of one reading of a hand, with the han that the house gives them."""

from collections.abc import Iterator

from mahjong.hand_calculating.yaku_config import YakuConfig

from mjcalc.hand.readings import Reading
from mjcalc.hand.record import Flag, Situation
from mjcalc.hand.tiles import EAST, GREEN, NORTH, RED, WHITE
from mjcalc.hand.values import Yaku
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.yaku import YakuRules

# Only the conditions of the package's yaku are used. Their han come from the house's rules.
PACKAGE = YakuConfig()
WINDS = frozenset(range(EAST, NORTH + 1))

_ONE_HAN_FLAGS: tuple[Flag, ...] = ("ippatsu", "rinshan", "chankan", "haitei", "houtei")


def ordinary_yaku(
    reading: Reading, flags: frozenset[Flag], situation: Situation, profile: Profile
) -> list[Yaku]:
    rules = profile.yaku
    found = [*_from_play(reading, flags, situation, rules), *_from_suits(reading, rules)]
    if not reading.is_seven_pairs:
        found += _from_runs(reading, situation, rules)
        found += _from_triplets(reading, situation, profile)
    return [Yaku(*yaku) for yaku in found if yaku[1]]


def has_consecutive_triplets(triplets: set[int], length: int) -> bool:
    return any(
        first < EAST
        and first % 9 + length <= 9
        and triplets.issuperset(range(first, first + length))
        for first in triplets
    )


def _from_play(
    reading: Reading, flags: frozenset[Flag], situation: Situation, rules: YakuRules
) -> Iterator[tuple[str, int]]:
    if "riichi" in flags:
        yield ("double-riichi", 2) if "double-riichi" in flags else ("riichi", 1)
    if "open-riichi" in flags:
        yield "open-riichi", rules.open_riichi
    yield from ((flag, 1) for flag in _ONE_HAN_FLAGS if flag in flags)
    if situation.tsumo and not reading.is_open:
        yield "tsumo", 1
    if "renhou" in flags and rules.renhou == "adds":
        yield "renhou", rules.renhou_han


def _from_suits(reading: Reading, rules: YakuRules) -> Iterator[tuple[str, int]]:
    groups = reading.groups
    if (rules.open_tanyao or not reading.is_open) and PACKAGE.tanyao.is_condition_met(groups):
        yield "tanyao", 1
    found: dict[str, int] = {}
    if PACKAGE.honroto.is_condition_met(groups):
        found["honroutou"] = 2
    if reading.is_seven_pairs:
        found["chiitoitsu"] = 2
    if PACKAGE.honitsu.is_condition_met(groups):
        found["honitsu"] = 3 - reading.is_open
    elif PACKAGE.chinitsu.is_condition_met(groups):
        found["chinitsu"] = 6 - reading.is_open
    if not reading.is_seven_pairs:
        yield from found.items()
        return
    yield from _with_house_pairs(found, rules).items()
    yield "four-alike", (rules.four_alike_pairs or 0) * reading.counts.count(4)


def _with_house_pairs(found: dict[str, int], rules: YakuRules) -> dict[str, int]:
    """The yaku of a seven-pairs hand, with a house yaku in place of seven pairs and one other.

    Seven pairs is replaced only once, so of two house yaku the one that gives more han counts.
    """
    joined = [
        {each: found[each] for each in found if each not in ("chiitoitsu", other)} | {name: han}
        for name, other, han in (
            ("shousharin", "honitsu", rules.shousharin),
            ("terminal-pairs", "honroutou", rules.terminal_pairs),
        )
        if han and other in found
    ]
    return max(joined, key=lambda yaku: sum(yaku.values()), default=found)


def _from_runs(
    reading: Reading, situation: Situation, rules: YakuRules
) -> Iterator[tuple[str, int]]:
    groups, is_open = reading.groups, reading.is_open
    if not is_open:
        no_fu = all(reason in ("base", "closed_ron") for reason, _fu in reading.fu_parts)
        if no_fu and (rules.pinfu_tsumo or not situation.tsumo):
            yield "pinfu", 1
        if PACKAGE.ryanpeiko.is_condition_met(groups):
            yield "ryanpeikou", 3
        elif PACKAGE.iipeiko.is_condition_met(groups):
            yield "iipeikou", 1
    if PACKAGE.chantai.is_condition_met(groups):
        yield "chanta", rules.chanta[is_open]
    elif PACKAGE.junchan.is_condition_met(groups):
        yield "junchan", rules.junchan[is_open]
    if PACKAGE.ittsu.is_condition_met(groups):
        yield "ittsu", 2 - is_open
    if PACKAGE.sanshoku.is_condition_met(groups):
        yield "sanshoku", 2 - is_open


def _from_triplets(
    reading: Reading, situation: Situation, profile: Profile
) -> Iterator[tuple[str, int]]:
    triplets, rules = reading.triplets, profile.yaku
    valued = {
        "seat-wind": EAST + situation.seat_wind,
        "round-wind": EAST + situation.round_wind,
        "haku": WHITE,
        "hatsu": GREEN,
        "chun": RED,
    }
    if profile.tiles.north_yakuhai:
        valued["north"] = NORTH
    if rules.opposite_wind and situation.opposite_wind:
        valued["opposite-wind"] = EAST + situation.opposite_wind
    yield from ((name, 1) for name, kind in valued.items() if kind in triplets)
    if len(triplets) >= 2 and PACKAGE.shosangen.is_condition_met(reading.groups):
        yield "shousangen", 2
    if len(triplets) < 3:
        return
    if len(triplets) == 4:
        yield "toitoi", 2
    if reading.concealed_triplets == 3:
        yield "sanankou", 2
    if reading.kans == 3:
        yield "sankantsu", 2
    if PACKAGE.sanshoku_douko.is_condition_met(reading.groups):
        yield "sanshoku-doukou", 2
    if has_consecutive_triplets(triplets, 3):
        yield "sanrenkou", rules.sanrenkou or 0
    if len(triplets & WINDS) == 3:
        yield "sanfon", rules.sanfon or 0

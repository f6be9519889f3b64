"""The ways to read a hand's tiles as groups and a wait, each with its fu."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from mahjong.hand_calculating.divider import HandDivider
from mahjong.hand_calculating.fu import FuCalculator
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.hand_calculating.yaku_list.yakuman import KokushiMusou
from mahjong.meld import Meld as PackageMeld

from mjcalc.hand.holding import Holding
from mjcalc.hand.record import Flag, Situation
from mjcalc.hand.tile_set import kinds_in_set
from mjcalc.hand.tiles import EAST, GREEN, KINDS, NORTH, RED, WHITE
from mjcalc.rules.profile import Profile

Group = list[int]
FuPart = tuple[str, int]

_THIRTEEN_ORPHANS = KokushiMusou()


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to divide a hand into groups and a wait. Tiles are given by their kinds."""

    groups: list[Group]
    """Four sets and a pair, or seven pairs, or no groups for thirteen orphans."""
    counts: list[int]
    win: int
    is_open: bool
    concealed_triplets: int = 0
    fu_parts: tuple[FuPart, ...] = ()

    @property
    def triplets(self) -> set[int]:
        """The kinds that form a triplet or a kan."""
        return {group[0] for group in self.groups if len(group) > 2 and group[0] == group[1]}

    @property
    def kans(self) -> int:
        return sum(len(group) == 4 for group in self.groups)

    @property
    def is_seven_pairs(self) -> bool:
        return len(self.groups) == 7

    @property
    def fu(self) -> int:
        total = sum(fu for _reason, fu in self.fu_parts)
        return total if self.is_seven_pairs else -(-total // 10) * 10


@cache
def _fu_config(tsumo: bool) -> HandConfig:
    """A shared config, as one is costly to build. Sharing is safe as FuCalculator only reads it."""
    return HandConfig(is_tsumo=tsumo)


def _counts(holding: Holding, win: int) -> list[int]:
    counts = [0] * len(KINDS)
    for tile in holding.concealed:
        counts[tile.kind] += 1
    for meld in holding.melds:
        for tile in meld.tiles:
            counts[tile.kind] += 1
    counts[win] += 1
    return counts


def _package_melds(holding: Holding) -> list[PackageMeld]:
    return [
        PackageMeld(
            meld.kind.removeprefix("closed-"),
            [4 * tile.kind for tile in meld.tiles],
            meld.kind != "closed-kan",
        )
        for meld in holding.melds
    ]


def _divisions(counts: list[int], melds: list[PackageMeld], profile: Profile) -> list[list[Group]]:
    divisions = HandDivider.divide_hand(counts, melds)
    if melds:
        return divisions
    if profile.yaku.four_alike_pairs is not None and set(counts) - {2} == {0, 4}:
        return [*divisions, [[kind, kind] for kind in KINDS for _pair in range(counts[kind] // 2)]]
    if not divisions and _THIRTEEN_ORPHANS.is_condition_met(None, counts):
        return [[]]
    return divisions


def waits(holding: Holding, profile: Profile) -> list[int]:
    """The kinds that complete a hand of thirteen tiles, except any that would be a fifth copy."""
    melds, seen = _package_melds(holding), holding.copies_seen()
    return [
        kind
        for kind in kinds_in_set(profile.game.players)
        if seen[kind] < 4 and _divisions(_counts(holding, kind), melds, profile)
    ]


def readings(
    holding: Holding, win: int, flags: frozenset[Flag], situation: Situation, profile: Profile
) -> Iterator[Reading]:
    """Every reading of the holding with `win` as its winning tile."""
    counts, melds, is_open = _counts(holding, win), _package_melds(holding), holding.is_open
    called = [meld.tiles_34 for meld in melds if meld.opened]
    for groups in _divisions(counts, melds, profile):
        if len(groups) != 5:
            fu = (("seven_pairs", profile.payments.seven_pairs_fu),) if groups else ()
            yield Reading(groups, counts, win, is_open, 0, fu)
            continue
        own = list(groups)
        for group in called:
            own.remove(group)
        triplets = sum(len(group) > 2 and group[0] == group[1] for group in own)
        for won in dict.fromkeys(tuple(group) for group in own if win in group and len(group) < 4):
            details, _total = FuCalculator.calculate_fu(
                groups,
                4 * win,
                won,
                _fu_config(situation.tsumo),
                _valued_tiles(situation, profile),
                melds,
            )
            parts = [(detail["reason"], detail["fu"]) for detail in details]
            ron_on_triplet = not situation.tsumo and won == (win, win, win)
            yield Reading(
                groups,
                counts,
                win,
                is_open,
                triplets - ron_on_triplet,
                _house_parts(parts, flags, situation, profile),
            )


def _valued_tiles(situation: Situation, profile: Profile) -> list[int]:
    """The kinds whose pair earns fu. A kind that is listed twice makes a 4-fu pair."""
    valued = [WHITE, GREEN, RED, EAST + situation.seat_wind, EAST + situation.round_wind]
    if profile.tiles.north_yakuhai:
        valued.append(NORTH)
    if profile.yaku.opposite_wind and situation.opposite_wind:
        valued.append(EAST + situation.opposite_wind)
    return valued if profile.yaku.double_wind_fu == 4 else list(set(valued))


def _house_parts(
    parts: list[FuPart], flags: frozenset[Flag], situation: Situation, profile: Profile
) -> tuple[FuPart, ...]:
    """The `mahjong` package's parts of fu, adjusted to the house's rules, with the base first."""
    *extras, (_base, base) = parts
    if situation.tsumo and not extras and not profile.yaku.pinfu_tsumo:
        extras = [(FuCalculator.TSUMO, 2)]
    if "rinshan" in flags and not profile.yaku.rinshan_tsumo_fu:
        extras = [part for part in extras if part[0] != FuCalculator.TSUMO]
    return (("base", 20), *([("closed_ron", 10)] if base == 30 else []), *extras)

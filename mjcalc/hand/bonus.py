"""Dora and their like: han that make no yaku, and the chips that a hand earns."""

from collections import Counter
from typing import NamedTuple

from mjcalc.hand.holding import Holding
from mjcalc.hand.record import Flag
from mjcalc.hand.tile_set import dora_after
from mjcalc.hand.tiles import NORTH, Colour, Tile
from mjcalc.hand.values import Yaku
from mjcalc.rules.profile import Profile

_DOUBLED_IN_AUTUMN: tuple[Colour, ...] = ("red", "gold", "rainbow")


class Bonus(NamedTuple):
    dora: list[Yaku]
    chips: int


def bonus_of(
    holding: Holding, counts: list[int], flags: frozenset[Flag], profile: Profile
) -> Bonus:
    """`counts` includes what a wild tile became; `holding` does not, so it has no colour."""

    def pointed_at(indicators: tuple[Tile, ...]) -> int:
        kinds = (dora_after(tile.kind, profile.game.players) for tile in indicators)
        return sum(counts[kind] + holding.north * (kind == NORTH) for kind in kinds)

    tiles, rules = profile.tiles, profile.chips
    colours = Counter(tile.colour for tile in holding.tiles)
    ura = pointed_at(holding.ura) if "riichi" in flags else 0
    extracted = tiles.four_norths_han if holding.north == 4 else holding.north
    each = 2 if "autumn" in holding.flowers else 1
    han: dict[str, int] = {
        "dora": pointed_at(holding.dora),
        "ura": ura,
        **{str(colour): each * colours[colour] for colour in _DOUBLED_IN_AUTUMN},
        "blue": colours["blue"],
        "north-dora": extracted + counts[NORTH] * (tiles.north_dora == "always"),
        "flowers": 0 if tiles.flowers == "seasons" else len(holding.flowers),
    }
    chips = (
        rules.ippatsu * ("ippatsu" in flags)
        + rules.ura * ura
        + rules.red * colours["red"] * (rules.red_when_open or not holding.is_open)
        + rules.gold * (colours["gold"] + colours["rainbow"] + holding.flowers.count("gold"))
    )
    return Bonus([Yaku(name, count) for name, count in han.items() if count], chips)

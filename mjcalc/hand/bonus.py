"""A hand's bonuses: the han from dora, coloured tiles and flowers, and the chips that it earns."""

from collections import Counter
from typing import NamedTuple

from mjcalc.hand.holding import Holding
from mjcalc.hand.record import Flag
from mjcalc.hand.tile_set import dora_after
from mjcalc.hand.tiles import NORTH, Tile
from mjcalc.hand.values import Yaku
from mjcalc.rules.profile import Profile


class Bonus(NamedTuple):
    dora: list[Yaku]
    chips: int


def bonus_of(
    holding: Holding, counts: list[int], flags: frozenset[Flag], profile: Profile
) -> Bonus:
    """The hand's bonus han, and its chips from each payer.

    A wild tile is in `counts` but not in `holding`, so it can be a dora but has no colour.
    """
    tiles, rules, flowers = profile.tiles, profile.chips, holding.flowers

    def pointed_at(indicators: tuple[Tile, ...], turned_flowers: int) -> int:
        kinds = (dora_after(tile.kind, profile.game.players) for tile in indicators)
        held = sum(counts[kind] + holding.north * (kind == NORTH) for kind in kinds)
        return held + turned_flowers * len(flowers) * tiles.flower_indicator

    colours = Counter(tile.colour for tile in holding.tiles)
    ura = pointed_at(holding.ura, holding.ura_flowers) if "riichi" in flags else 0
    extracted = tiles.four_norths_han if holding.north == 4 else holding.north
    red, blue, gold, rainbow = tiles.colour_han
    autumn = 2 if "autumn" in flowers else 1
    han: dict[str, int] = {
        "dora": pointed_at(holding.dora, holding.dora_flowers),
        "ura": ura,
        "red": autumn * red * colours["red"],
        "gold": autumn * gold * colours["gold"],
        "rainbow": autumn * rainbow * colours["rainbow"],
        "blue": blue * colours["blue"],
        "north-dora": extracted + counts[NORTH] * (tiles.north_dora == "always"),
        "flowers": 0 if tiles.flowers == "seasons" else len(flowers),
    }
    chips = (
        rules.ippatsu * ("ippatsu" in flags)
        + rules.ura * ura
        + rules.red * colours["red"] * (rules.red_when_open or not holding.is_open)
        + rules.north * holding.north
        + rules.blue * (colours["blue"] + flowers.count("blue"))
        + rules.gold * (colours["gold"] + flowers.count("gold"))
        + (rules.gold if rules.rainbow is None else rules.rainbow) * colours["rainbow"]
    )
    return Bonus([Yaku(name, count) for name, count in han.items() if count], chips)

"""The tiles and flowers that a house plays with."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from mjcalc.hand.tiles import KINDS, Tile, special_tile, tile_of
from mjcalc.i18n import Words
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.tiles import FIVES, Flower, special_parts

FLOWER_NAMES: dict[Flower, Words] = {
    "plain": Words("花", "Flower"),
    "blue": Words("青花", "Blue flower"),
    "gold": Words("金花", "Gold flower"),
    "spring": Words("春", "Spring"),
    "summer": Words("夏", "Summer"),
    "autumn": Words("秋", "Autumn"),
    "winter": Words("冬", "Winter"),
}
_FLOWER_SETS: dict[str, dict[Flower, int]] = {
    "off": {},
    "plain": {"plain": 4},
    "one-blue": {"plain": 3, "blue": 1},
    "one-gold": {"plain": 3, "gold": 1},
    "seasons": {"spring": 1, "summer": 1, "autumn": 1, "winter": 1},
}


def flower_set(profile: Profile) -> Mapping[Flower, int]:
    return _FLOWER_SETS[profile.tiles.flowers]


def tile_set(profile: Profile) -> Mapping[Tile, int]:
    """The number of copies of each tile in the house's set, in the order of kinds."""
    return _tile_set(profile.game.players, profile.tiles.reds, profile.tiles.special)


def kinds_in_set(players: int) -> list[int]:
    """The tile kinds in play. Three players leave out 2m to 8m."""
    return [kind for kind in KINDS if players == 4 or not 1 <= kind <= 7]


@lru_cache(maxsize=64)
def _tile_set(players: int, reds: tuple[int, ...], special: tuple[str, ...]) -> dict[Tile, int]:
    coloured: Counter[Tile] = Counter()
    for colour, code, count in map(special_parts, dict.fromkeys(special)):
        coloured[special_tile(f"{colour}-{code}")] += count
    red_fives = {tile_of(code).kind: count for code, count in zip(FIVES, reds, strict=True)}
    counts: Counter[Tile] = Counter()
    for kind in kinds_in_set(players):
        own = {tile: count for tile, count in coloured.items() if tile.kind == kind}
        left = 4 - sum(own.values())
        red = min(red_fives.get(kind, 0), left)
        counts.update({Tile(kind): left - red, Tile(kind, "red"): red})
        counts.update(own)
    return dict(+counts)


def untold_colours(profile: Profile) -> Mapping[Tile, Tile]:
    """The coloured tile that a plain one stands for, where the set leaves no doubt.

    Where every five is red, a typed 5 is red. The same holds if all four copies share a colour.
    """
    return _untold_colours(profile.tiles.reds, profile.tiles.special)


@lru_cache(maxsize=64)
def _untold_colours(reds: tuple[int, ...], special: tuple[str, ...]) -> dict[Tile, Tile]:
    all_red = (code for code, count in zip(FIVES, reds, strict=True) if count == 4)
    alike = (tile for tile, count in _tile_set(4, reds, special).items() if count == 4)
    return {tile_of(code): tile_of(code, "red") for code in all_red} | {
        Tile(tile.kind): tile for tile in alike if tile.colour != "plain"
    }


def dora_after(indicator: int, players: int) -> int:
    """The kind that an indicator makes dora. With three players, 1m points to 9m."""
    if players == 3 and indicator == 0:
        return 8
    first, length = (
        (indicator - indicator % 9, 9) if indicator < 27 else (27, 4) if indicator < 31 else (31, 3)
    )
    return first + (indicator - first + 1) % length

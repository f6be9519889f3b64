"""The tiles and flowers that a house plays with."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from mjcalc.hand.tiles import KINDS, Tile, special_tile
from mjcalc.i18n import Words
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.tiles import Flower, SpecialTile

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
    """How many there are of each tile, in order."""
    return _tile_set(profile.game.players, profile.tiles.red_fives, profile.tiles.special)


def kinds_in_set(players: int) -> list[int]:
    return [kind for kind in KINDS if players == 4 or not 1 <= kind <= 7]


@lru_cache(maxsize=64)
def _tile_set(players: int, red_fives: int, special: tuple[SpecialTile, ...]) -> dict[Tile, int]:
    counts: Counter[Tile] = Counter()
    for kind in kinds_in_set(players):
        coloured = [tile for tile in map(special_tile, dict.fromkeys(special)) if tile.kind == kind]
        red = min(red_fives, 4 - len(coloured)) if Tile(kind).code in ("5m", "5p", "5s") else 0
        counts.update({Tile(kind): 4 - red - len(coloured), Tile(kind, "red"): red})
        counts.update(coloured)
    return dict(+counts)


def as_in_set(tile: Tile, profile: Profile) -> Tile:
    """Where every five is red, a typed 5 is one too."""
    if (
        profile.tiles.red_fives == 4
        and tile.colour == "plain"
        and tile.rank == 5
        and tile.suit != "z"
    ):
        return Tile(tile.kind, "red")
    return tile


def dora_after(indicator: int, players: int) -> int:
    if players == 3 and indicator == 0:
        return 8
    first, length = (
        (indicator - indicator % 9, 9) if indicator < 27 else (27, 4) if indicator < 31 else (31, 3)
    )
    return first + (indicator - first + 1) % length

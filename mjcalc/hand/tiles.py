"""Tiles, and their mpsz notation, in which 123m is a run of manzu and 0p a red five of pinzu."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from mjcalc.i18n import Words

Colour = Literal["plain", "red", "blue", "gold", "rainbow"]

SUITS = "mpsz"
KINDS = range(34)
EAST, NORTH, WHITE, GREEN, RED = 27, 30, 31, 32, 33
HONOUR_FACES = "東南西北白發中"
COLOUR_NAMES: dict[Colour, Words] = {
    "plain": Words("", ""),
    "red": Words("赤", "red "),
    "blue": Words("青", "blue "),
    "gold": Words("金", "gold "),
    "rainbow": Words("虹", "rainbow "),
}


class Tile(NamedTuple):
    kind: int
    """The tile's number from 0 to 33, as in the `mahjong` package."""
    colour: Colour = "plain"

    @property
    def suit(self) -> str:
        return SUITS[self.kind // 9]

    @property
    def rank(self) -> int:
        return self.kind % 9 + 1

    @property
    def code(self) -> str:
        return f"{self.rank}{self.suit}"

    @property
    def is_red_five(self) -> bool:
        return self.colour == "red" and self.kind in (4, 13, 22)

    def __str__(self) -> str:
        face = (
            HONOUR_FACES[self.rank - 1]
            if self.suit == "z"
            else f"{self.rank}{'萬筒索'[self.kind // 9]}"
        )
        colour = COLOUR_NAMES[self.colour]
        return str(Words(colour.ja + face, colour.en + self.code))


def tile_of(code: str, colour: Colour = "plain") -> Tile:
    """The tile for a code such as 7p."""
    return Tile(9 * SUITS.index(code[1]) + int(code[0]) - 1, colour)


def special_tile(name: str) -> Tile:
    """The tile for a name such as gold-7p."""
    colour, code = name.split("-")
    return tile_of(code, colour)  # type: ignore[arg-type]


def special_names(tiles: Iterable[Tile]) -> list[str]:
    """The names, such as gold-7p, of the coloured tiles that mpsz cannot write."""
    return [
        f"{tile.colour}-{tile.code}"
        for tile in tiles
        if tile.colour != "plain" and not tile.is_red_five
    ]


def notation(tiles: Iterable[Tile]) -> str:
    return "".join(
        "".join("0" if tile.is_red_five else str(tile.rank) for tile in run) + suit
        for suit, run in groupby(tiles, lambda tile: tile.suit)
    )

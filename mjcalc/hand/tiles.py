"""Tiles, and the mpsz notation for them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from mjcalc.i18n import Words
from mjcalc.refusal import Refusal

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

_FROM_KANJI = str.maketrans(
    {face: f"{rank}z" for rank, face in enumerate(HONOUR_FACES, 1)}
    | {"発": "6z", "萬": "m", "万": "m", "筒": "p", "索": "s"}
)


class Tile(NamedTuple):
    kind: int
    """0 to 33, as the `mahjong` package counts."""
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

    def __str__(self) -> str:
        face = (
            HONOUR_FACES[self.rank - 1]
            if self.suit == "z"
            else f"{self.rank}{'萬筒索'[self.kind // 9]}"
        )
        colour = COLOUR_NAMES[self.colour]
        return str(Words(colour.ja + face, colour.en + self.code))


def plain_notation(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().translate(_FROM_KANJI)


@lru_cache(maxsize=512)
def parse_tiles(text: str) -> tuple[Tile, ...]:
    plain = re.sub(r"[\s,、]", "", plain_notation(text))
    if stray := re.search(r"[^0-9mpsz]|(?<![0-9])[mpsz]", plain):
        raise Refusal("“{text}” does not belong here. Write tiles like 234p55z.", text=stray[0])
    if plain[-1:].isdigit():
        raise Refusal("The last tiles need their suit: m, p, s or z.")
    return tuple(
        _tile(digit, suit) for digits, suit in re.findall(r"([0-9]+)(.)", plain) for digit in digits
    )


@cache
def _tile(digit: str, suit: str) -> Tile:
    rank = int(digit)
    if suit == "z" and not 1 <= rank <= 7:
        raise Refusal("There is no tile {tile}: the honours are 1z to 7z.", tile=f"{rank}z")
    return Tile(9 * SUITS.index(suit) + (rank or 5) - 1, "plain" if rank else "red")


def special_tile(name: str) -> Tile:
    """From a name such as gold-7p."""
    colour, code = name.split("-")
    return Tile(parse_tiles(code)[0].kind, colour)  # type: ignore[arg-type]


def special_names(tiles: Iterable[Tile]) -> list[str]:
    return [f"{tile.colour}-{tile.code}" for tile in tiles if tile.colour not in ("plain", "red")]


def notation(tiles: Iterable[Tile]) -> str:
    return "".join(
        "".join("0" if tile.colour == "red" else str(tile.rank) for tile in run) + suit
        for suit, run in groupby(tiles, lambda tile: tile.suit)
    )

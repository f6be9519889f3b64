"""Parsing tiles as people write them: mpsz, kanji, paper notation and Unicode tiles, in any mix.

Paper notation has kanji numerals for manzu, circled digits for pinzu and bare digits for souzu.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from mjcalc.hand.tiles import HONOUR_FACES, Tile, tile_of
from mjcalc.refusal import Refusal

_NUMERALS = "一二三四五六七八九"
_CIRCLED = "①②③④⑤⑥⑦⑧⑨"
_SUIT_OF = {"萬": "m", "筒": "p", "索": "s", **{each: each.lower() for each in "mpszMPSZ"}}
_SUITS = "".join(_SUIT_OF)
_PICTURES = "".join(map(chr, range(0x1F000, 0x1F022)))
_PICTURED = ("1z", "2z", "3z", "4z", "7z", "6z", "5z", *(r + s for s in "msp" for r in "123456789"))
_WHOLE = dict(zip(_PICTURES, _PICTURED, strict=True)) | {
    face: f"{rank}z" for rank, face in enumerate(HONOUR_FACES, 1)
}
_EMOJI_MARKS = (0xFE0E, 0xFE0F)
_VARIANTS = str.maketrans("万発伍R,、・", "萬發五r   ") | dict.fromkeys(_EMOJI_MARKS)

_FIVE = f"[05五⑤{_PICTURES[11::9]}]"
_WRITTEN_FIVE = rf"{_FIVE}[{_SUITS}]?"
# A run takes the suit that follows it. A red mark may stand anywhere in it.
_RUN = re.compile(
    rf"(?P<ranks>[0-9][0-9 r赤]*|[{_NUMERALS}][{_NUMERALS} r赤]*|[{_CIRCLED}][{_CIRCLED} r赤]*)"
    rf"(?P<suit>[{_SUITS}])?|(?P<other>[^ r赤])"
)
_TWO_RUNS = re.compile(r"[^ r赤]{2,} +\S|[^ r赤] +[^ r赤]{2,}")
_STRAY = re.compile(f"[^0-9 r赤{_NUMERALS}{_CIRCLED}{_SUITS}{''.join(_WHOLE)}]")


class Style(NamedTuple):
    """The habits of notation seen across a whole hand, which decide how each part is read."""

    paper: bool = False
    """Whether the hand is in paper notation alone, so that bare digits are souzu."""
    numerals_take_suits: bool = False
    """Whether a kanji numeral is followed by pinzu or souzu, so a bare one need not be manzu."""
    capitals_mark_fives: bool = False
    """Whether capitals follow only fives, so that 5P may be meant as a red five."""
    mixed: bool = False
    """Whether paper notation and suit letters are mixed, so digits set apart are ambiguous."""


def tidied(text: str) -> str:
    """The text in one width and spelling. Circled digits, which NFKC would make plain, are kept."""
    if text.isascii() and text.isalnum():
        return text.replace("R", "r")
    text = "".join(
        each if unicodedata.category(each) == "No" else unicodedata.normalize("NFKC", each)
        for each in text
    )
    return re.sub(r"\s", " ", text.translate(_VARIANTS))


def style_of(texts: Iterable[str]) -> Style:
    whole = ".".join(texts)
    if whole.isascii() and whole.islower():
        return Style()
    whole = tidied(whole)
    has_paper = bool(re.search(f"[{_NUMERALS}{_CIRCLED}]", whole))
    has_letters = bool(re.search(f"[{_SUITS}]", whole))
    return Style(
        has_paper and not has_letters,
        bool(re.search(f"[{_NUMERALS}] *[筒索psPS]", whole)),
        bool(re.search("[mpsz]", whole)) and not re.search("(?<!5)[MPSZ]", whole),
        has_paper and has_letters,
    )


def as_first_read(text: str) -> str:
    """The text as the first release read it, circled digits as plain, so its games never change."""
    honours = {face: f"{rank}z" for rank, face in enumerate(HONOUR_FACES, 1)}
    return tidied(unicodedata.normalize("NFKC", text)).lower().translate(str.maketrans(honours))


@lru_cache(maxsize=512)
def parse_tiles(text: str, style: Style | None = None) -> tuple[Tile, ...]:
    """The tiles in a text. Ambiguous writing is refused rather than guessed at."""
    style, text = style or style_of([text]), tidied(text)
    if stray := _STRAY.search(text):
        raise _stray(stray[0])
    capital = re.search("5[MPS]", text)
    if capital and (style.capitals_mark_fives or re.search("[mpsz]", text)):
        raise Refusal(
            "“{text}” among small letters may mean a red five. Write 0 or 赤5 for red, "
            "or a small letter.",
            text=capital[0],
        )
    tiles = [tile for run in _RUN.findall(text) for tile in _read_run(*run, style)]
    for mark in re.finditer("[r赤]", text):
        five = _marked_five(text, mark.start())
        index = sum(character not in f" r赤{_SUITS}" for character in text[:five])
        if tiles[index].suit == "z":
            raise _not_a_five(text, mark.start())
        tiles[index] = Tile(tiles[index].kind, "red")
    return tuple(tiles)


@lru_cache(maxsize=8192)
def _read_run(ranks: str, letter: str, other: str, style: Style) -> tuple[Tile, ...]:
    if other:
        if other not in _WHOLE:
            raise _stray(other)
        return (tile_of(_WHOLE[other]),)
    suit = _suit_of(ranks, letter, style)
    return tuple(_tile(character, suit) for character in ranks if character not in " r赤")


@cache
def _tile(character: str, suit: str) -> Tile:
    rank = int(unicodedata.numeric(character))
    if suit == "z" and not 1 <= rank <= 7:
        raise Refusal("There is no tile {tile}: the honours are 1z to 7z.", tile=f"{rank}z")
    return tile_of(f"{rank or 5}{suit}", "plain" if rank else "red")


def _suit_of(ranks: str, letter: str, style: Style) -> str:
    stated, token = _SUIT_OF.get(letter), (ranks + letter).strip()
    if ranks[0] in _CIRCLED:
        if stated not in (None, "p"):
            raise Refusal("“{text}”: circled digits are pinzu, and no other suit.", text=token)
        return "p"
    if ranks[0] in _NUMERALS:
        # 二三四 五六七筒 may be manzu and then pinzu, or pinzu throughout.
        two_runs = stated not in (None, "m") and _TWO_RUNS.search(ranks)
        if not (two_runs or stated == "z" or (stated is None and style.numerals_take_suits)):
            return stated or "m"
        raise Refusal("The suit of “{text}” is unclear. Add 萬, 筒 or 索.", text=token)
    if style.mixed and stated != "s" and (first := _TWO_RUNS.search(ranks)):
        raise Refusal("“{text}” needs its suit: m, p, s or z.", text=first[0].split()[0])
    if stated or style.paper:
        return stated or "s"
    raise Refusal("“{text}” needs its suit: m, p, s or z.", text=token)


def _marked_five(text: str, mark: int) -> int:
    """The index of the five that the red mark at index `mark` belongs to.

    赤 marks the five after it. An r marks the five on either side, preferring one that it touches.
    """
    left, right = text[:mark], text[mark + 1 :]
    before = re.search(rf"{_WRITTEN_FIVE}( *)$", left) if text[mark] == "r" else None
    after = re.match(rf"( *){_FIVE}", right)
    if not left.endswith(" ") and left and right.startswith(" ") and text[mark] == "r":
        after = None
    if not right.startswith(" ") and right and left.endswith(" "):
        before = None
    if before and after:
        token = f"{before[0]}r{after[0]}"
        raise Refusal("The r in “{text}” could mark either five. Write 0 or 赤5.", text=token)
    if before:
        return before.start()
    if after:
        return mark + after.end()
    raise _not_a_five(text, mark)


def _not_a_five(text: str, mark: int) -> Refusal:
    token = text[max(mark - 2, 0) : mark + 3].strip()
    return Refusal("“{text}”: 赤 goes before a five, and r beside one.", text=token)


def _stray(text: str) -> Refusal:
    return Refusal("“{text}” does not belong here. Write tiles like 234p55z.", text=text)

import unicodedata

import pytest

from mjcalc.desk.games.drafts.typed_hand import read_typed
from mjcalc.hand.tiles import KINDS, Tile, notation
from mjcalc.hand.written import parse_tiles, style_of
from mjcalc.refusal import Refusal

PICTURES = [chr(code) for code in range(0x1F000, 0x1F022)]


@pytest.mark.parametrize(
    "text",
    [
        "234p0s15z",
        "２３４Ｐ ０Ｓ １５Ｚ",
        "2p3p4p,0s,1z5z",
        "234筒0索東白",
        "②③④赤5東白",
        "②③④p r5s 東白",
        "二三四筒・赤五索・東・白",
        "234p 5sr 15z",
        "234p5rs15z",
        "234p 赤 5s 15z",
        f"{''.join(PICTURES[26:29])}赤{PICTURES[20]}{PICTURES[0]}{PICTURES[6]}\ufe0f",
    ],
)
def test_as_people_write_them(text):
    assert notation(parse_tiles(text)) == "234p0s15z"


def test_each_unicode_tile_is_the_tile_of_its_name():
    words = ["ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"]
    names = [f"{word} OF {suit}" for suit in ("CHARACTERS", "CIRCLES", "BAMBOOS") for word in words]
    names += [f"{wind} WIND" for wind in ("EAST", "SOUTH", "WEST", "NORTH")]
    names += [f"{dragon} DRAGON" for dragon in ("WHITE", "GREEN", "RED")]
    text = "".join(unicodedata.lookup(f"MAHJONG TILE {name}") for name in names)
    assert parse_tiles(text) == tuple(map(Tile, KINDS))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("5m r5p", "5m0p"),
        ("5mr 5p", "0m5p"),
        ("5m赤5p", "5m0p"),
        ("二三四456p", "234m456p"),
        ("123 789p", "123789p"),
    ],
)
def test_spacing_and_script_settle_what_would_be_ambiguous(text, read):
    assert notation(parse_tiles(text)) == read


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("234", "234"),
        ("234m567東", "567"),
        ("234②③④p", "234"),
        ("一二三①②③ 123 789p 白白", "123"),
        ("一二三①②③⑦⑧⑨111 55z", "111"),
        ("12x", "x"),
        ("2²m", "²"),
        ("p1m", "p"),
        ("②③④s", "②③④s"),
        ("二三四 五六七筒", "二三四 五六七筒"),
        ("一筒二筒三", "三"),
        ("4p5P6p", "5P"),
        ("5mr5p", "5mr5"),
        ("5m r 5p", "5m r 5"),
        ("赤456p", "赤45"),
        ("5p赤", "5p赤"),
        ("r5z", "r5z"),
    ],
)
def test_what_is_unclear_is_refused_by_its_token(text, token):
    with pytest.raises(Refusal, match=f"“{token}”"):
        parse_tiles(text)


def test_there_are_seven_honours():
    with pytest.raises(Refusal, match="no tile 8z"):
        parse_tiles("8z")


def test_a_capital_five_is_judged_by_the_whole_hand():
    assert notation(parse_tiles("5P", style_of(["234M46P", "5P", "1z"]))) == "5p"
    with pytest.raises(Refusal, match="5P"):
        parse_tiles("5P", style_of(["234m46p", "5P"]))


def test_the_typed_line_takes_every_notation():
    plain = read_typed("234m78s11p r567p 9s p777z d6m")
    assert (plain.tiles, plain.win, plain.special) == ("234m78s11067p", "9s", ())
    assert read_typed("二三四78①① 赤⑤⑥⑦ 9 p中中中 d六") == read_typed("234m78s11p067p9s p777z d6m")
    assert read_typed("33p x3p").special == ("red-3p",)

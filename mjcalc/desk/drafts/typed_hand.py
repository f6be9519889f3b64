"""A whole hand on one line: 234p067p11s55z5z p777z d3p u7s g7p n2."""

import re
from typing import Any

from mjcalc.hand.holding import Holding
from mjcalc.hand.record import WILD, Hand, MeldKind
from mjcalc.hand.tiles import notation, parse_tiles, plain_notation, special_names
from mjcalc.refusal import Refusal

_MELDS: dict[str, MeldKind] = {"c": "chi", "p": "pon", "k": "kan", "a": "closed-kan"}
_INDICATORS = {"d": "dora", "u": "ura"}
_COLOURS = {"b": "blue", "g": "gold", "r": "rainbow"}


def read_typed(text: str) -> Hand:
    """The fourteenth tile, or *, is the winning one."""
    plain = plain_notation(text)
    record: dict[str, Any] = {"melds": [], "special": [], "dora": "", "ura": ""}
    concealed = ""
    for word in plain.replace("*", " ").split():
        letter, rest = word[0], word[1:]
        if letter in _MELDS:
            record["melds"].append({"kind": _MELDS[letter], "tiles": rest})
        elif letter in _INDICATORS:
            record[_INDICATORS[letter]] += rest
        elif letter in _COLOURS:
            record["special"] += [f"{_COLOURS[letter]}-{tile.code}" for tile in parse_tiles(rest)]
        elif re.fullmatch("n[0-4]", word):
            record["north"] = int(rest)
        else:
            concealed += word
    tiles = list(parse_tiles(concealed))
    size = len(tiles) + 3 * len(record["melds"]) + ("*" in plain)
    if size > 14:
        raise Refusal("That is {count} tiles; a hand has 14.", count=size)
    win = WILD if "*" in plain else notation([tiles.pop()] if size == 14 else [])
    return Hand.parse(record | {"tiles": notation(tiles), "win": win})


def as_typed(holding: Holding, wild: bool) -> str:
    letters = {meaning: letter for letter, meaning in (_MELDS | _COLOURS).items()}
    words = [
        notation(holding.concealed),
        "*" if wild else notation([holding.win] if holding.win else []),
    ]
    words += [letters[meld.kind] + notation(meld.tiles) for meld in holding.melds]
    words += [
        letter + notation(tiles)
        for letter, tiles in (("d", holding.dora), ("u", holding.ura))
        if tiles
    ]
    words += [letters[name.split("-")[0]] + name[-2:] for name in special_names(holding.tiles)]
    words.append(f"n{holding.north}" if holding.north else "")
    return " ".join(filter(None, words))

"""A whole hand on one line, in any notation: 234p067p11s55z5z p777z d3p u7s g7p n2."""

import re
from typing import Any

from mjcalc.hand.holding import Holding
from mjcalc.hand.record import WILD, Hand, MeldKind
from mjcalc.hand.tiles import notation, special_names
from mjcalc.hand.written import parse_tiles, style_of, tidied
from mjcalc.refusal import Refusal

_MELDS: dict[str, MeldKind] = {"c": "chi", "p": "pon", "k": "kan", "a": "closed-kan"}
_INDICATORS = {"d": "dora", "u": "ura"}
_COLOURS = {"b": "blue", "g": "gold", "w": "rainbow", "x": "red"}  # r already means a red five


def read_typed(text: str) -> Hand:
    """Parses a typed hand. The fourteenth tile, or * for the wild tile, is the winning one."""
    plain = tidied(text)
    record: dict[str, Any] = {"melds": [], "special": [], "dora": "", "ura": ""}
    concealed, marked = [], []
    for word in plain.replace("*", " ").split():
        letter, rest = word[0].lower(), word[1:]
        if re.fullmatch("[nN][0-4]", word):
            record["north"] = int(rest)
        elif letter in _MELDS | _INDICATORS | _COLOURS:
            marked.append((letter, rest))
        else:
            concealed.append(word)
    style = style_of([*concealed, *(rest for _letter, rest in marked)])
    for letter, rest in marked:
        found = parse_tiles(rest, style)
        if letter in _MELDS:
            record["melds"].append({"kind": _MELDS[letter], "tiles": notation(found)})
        elif letter in _INDICATORS:
            record[_INDICATORS[letter]] += notation(found)
        else:
            record["special"] += [f"{_COLOURS[letter]}-{tile.code}" for tile in found]
    tiles = list(parse_tiles(" ".join(concealed), style))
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

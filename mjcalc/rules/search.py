"""The search for settings, by their labels or by whatever a parlor's rule sheet calls them."""

import re
import unicodedata
from functools import cache

from mjcalc.rules.profile import settings

_SPELLINGS = (
    ("和了り", "あがり"), ("和了", "あがり"), ("上がり", "あがり"), ("止め", "やめ"),
    ("聴牌", "てんぱい"), ("立直", "りち"), ("自摸", "つも"), ("面前", "門前"),
    ("喰", "食"), ("食い", "くい"), ("食", "くい"), ("箱", "はこ"), ("飜", "翻"), ("はん", "翻"),
    ("付け", "づけ"), ("ずけ", "づけ"), ("槓", "かん"), ("ごっとう", "ごっと"),
)  # fmt: skip
_FOLDED = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)} | str.maketrans(
    "一二三四五−‐–ァィぁぃ", "12345---あいあい", "ー・ ,"
)
_ANSWER = re.compile("(あり|なし|有り?|無し?|です|るる)+$")


def _folded(text: str) -> str:
    """The text in one spelling, whichever kana, kanji, numerals and widths it was typed in."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_FOLDED)
    for written, folded in _SPELLINGS:
        text = text.replace(written, folded)
    return text


@cache
def _index() -> dict[str, tuple[str, list[str], str]]:
    """Each setting's label, trade words and other text (key, help, choices), folded for search."""
    index = {}
    for key, setting in settings().items():
        about, words = setting.about, list(map(_folded, setting.about.trade_words))
        shown = (key, *about.help, *(text for choice in about.choices.values() for text in choice))
        index[key] = _folded("\n".join(about.label)), words, _folded("\n".join(shown))
    return index


def _stands_out(word: str) -> bool:
    """Whether a word is distinctive inside a query. One character or two kana match too much."""
    return len(word) > 2 or not re.fullmatch("[ぁ-ゖ]+|.", word)


def find_settings(query: str) -> list[str]:
    """The keys of the settings that match a query, best match first.

    A whole phrase from a rule sheet works too, such as 3万点返し or 喰いタンなし.
    """
    whole = _folded(query)
    wanted = _ANSWER.sub("", whole) or whole
    ranks = {}
    for key, (name, words, shown) in _index().items():
        inside = max(
            (len(word) for word in words if _stands_out(word) and word in whole), default=0
        )
        rank = (
            wanted in words,
            wanted in name,
            inside,
            any(wanted in w for w in words),
            wanted in shown,
        )
        if any(rank):
            ranks[key] = rank
    return sorted(ranks, key=ranks.__getitem__, reverse=True)

"""Numbers as people type them."""

import re
import unicodedata
from functools import lru_cache

from mjcalc.refusal import Refusal

# A Japanese IME turns the minus key into a long-vowel mark; score sheets write △.
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−ー‐–—△▲", "-"))


def plain_digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)


@lru_cache(maxsize=64)  # a draft reads all its fields again at each key
def whole_number(text: str) -> int | None:
    """None for an empty field."""
    digits = re.sub(r"[\s,]", "", plain_digits(text))
    if not digits:
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits):
        raise Refusal("A whole number is needed, not {value}.", value=text[:40])
    return int(digits)

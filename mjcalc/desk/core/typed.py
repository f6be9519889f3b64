"""Parsing numbers and dates as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import lru_cache

from mjcalc.refusal import Refusal

DAYS = date(1970, 1, 1), date(2999, 1, 1)
# A Japanese IME turns the minus key into a long-vowel mark; score sheets write △.
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−ー‐–—△▲", "-"))


def plain_digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)


@lru_cache(maxsize=64)  # a draft reads all its fields again at each key
def whole_number(text: str) -> int | None:
    """Parses a typed whole number, or returns None for an empty field."""
    digits = re.sub(r"[\s,]", "", plain_digits(text))
    if not digits:
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits):
        raise Refusal("A whole number is needed, not {value}.", value=text[:40])
    return int(digits)


def typed_day(text: str, near: date, ahead: bool = False) -> date:
    """Parses a date typed as 2026/3/15, 20260315, 3/15 or 15.

    A missing year or month is that of `near`, or with `ahead` the next if that day has passed.
    """
    parts = re.findall("[0-9]+", plain_digits(text))
    if len(parts) == 1 and len(run := parts[0]) in (4, 8):
        parts = [part for part in (run[:-4], run[-4:-2], run[-2:]) if part]
    with suppress(ValueError, OverflowError):
        year, month, day = (*(near.year, near.month)[: 3 - len(parts)], *map(int, parts))
        if ahead and len(parts) < 3 and (month, day) < (near.month, near.day):
            year, month = (
                (year + 1, month) if len(parts) == 2 else (year + month // 12, month % 12 + 1)
            )
        if DAYS[0] <= (typed := date(year, month, day)) <= DAYS[1]:
            return typed
    raise Refusal("{value} is not a date such as 2026-12-24.", value=text[:40])

"""Figures and times, as people write them in a spreadsheet."""

import re
import unicodedata
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache

from mjcalc.documents.incoming.sheets import Cell
from mjcalc.refusal import Refusal

_NUMBER = re.compile(
    r"[+±]?(-?(?:\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.\d{1,9})?(?:[eE][+-]?0?\d)?)(?:点|pt)?"
)
_DATE_PART = re.compile(r"\d+ ?(?:[年月日時分秒TZ]|[AP]M)")
_MINUS = str.maketrans(dict.fromkeys("▲△−‐–—―ー", "-") | {" ": ""})


def is_missing(cell: Cell) -> bool:
    """Whether a cell holds what a program writes for no value."""
    return cell in ("NA", "N/A", "#N/A")


def plain(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", str(cell))


@lru_cache(maxsize=4096)
def number_in(cell: Cell) -> Decimal | None:
    """The number in a cell, or None. ▲ and △ are minus signs, and 点 or pt may follow."""
    found = _NUMBER.fullmatch(plain(cell).translate(_MINUS))
    return Decimal(found[1].replace(",", "")) if found else None


def is_words(cell: Cell) -> bool:
    """Whether a cell holds words, rather than a figure, a date, a time or a mark such as ○."""
    return number_in(cell) is None and any(map(str.isalpha, _DATE_PART.sub("", plain(cell))))


def figure_in(cell: Cell) -> Decimal | None:
    """The number in a cell, or None for a blank, a dash or NA. Anything else is refused."""
    if not cell or is_missing(cell) or plain(cell).translate(_MINUS) in ("", "-"):
        return None
    if (number := number_in(cell)) is None:
        raise Refusal("{value} is not a number.", value=str(cell)[:40])
    return number


def clock_in(cell: Cell) -> timedelta | None:
    """The time of day in a cell, or None. It only orders a day's games, so nothing is refused."""
    found = re.search(r"(\d{1,2})[:時](\d\d)", plain(cell))
    return timedelta(hours=int(found[1]), minutes=int(found[2])) if found else None

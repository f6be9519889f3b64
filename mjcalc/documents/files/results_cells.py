"""Figures, dates and times, as people write them in a results file."""

import re
import unicodedata
from datetime import datetime, timedelta
from decimal import Decimal

from mjcalc.documents.files.table_file import Cell
from mjcalc.game.record import YEARS
from mjcalc.refusal import Refusal
from mjcalc.validation import check_day_exists, iso_form

_NUMBER = re.compile(
    r"[+±]?(-?(?:\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.\d{1,9})?(?:[eE][+-]?0?\d)?)(?:点|pt)?"
)
_DATE_PART = re.compile(r"\d+ ?(?:[年月日時分秒TZ]|[AP]M)")
_MINUS = str.maketrans(dict.fromkeys("▲△−‐–—―ー", "-") | {" ": ""})


def plain(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", str(cell))


def number_in(cell: Cell) -> Decimal | None:
    """The number in a cell, or None. ▲ and △ are minus signs, and 点 or pt may follow."""
    found = _NUMBER.fullmatch(plain(cell).translate(_MINUS))
    return Decimal(found[1].replace(",", "")) if found else None


def is_words(cell: Cell) -> bool:
    """Whether a cell holds words, rather than a figure, a date, a time or a mark such as ○."""
    return number_in(cell) is None and any(map(str.isalpha, _DATE_PART.sub("", plain(cell))))


def figure_in(cell: Cell) -> Decimal | None:
    """The number in a cell, or None for a blank or a dash. Anything else is refused."""
    if plain(cell).translate(_MINUS) in ("", "-"):
        return None
    if (number := number_in(cell)) is None:
        raise Refusal("{value} is not a number.", value=str(cell)[:40])
    return number


def date_in(cell: Cell) -> datetime:
    if not cell:
        raise Refusal("This row has no date.")
    try:
        if (when := datetime.fromisoformat(iso_form(str(cell)))).year in YEARS:
            return when
    except ValueError:
        check_day_exists(str(cell))
    raise Refusal("{value} is not a date such as 2026-12-24.", value=str(cell)[:40])


def clock_in(cell: Cell) -> timedelta | None:
    """The time of day in a cell, or None. It only orders a day's games, so nothing is refused."""
    found = re.search(r"(\d{1,2})[:時](\d\d)", plain(cell))
    return timedelta(hours=int(found[1]), minutes=int(found[2])) if found else None

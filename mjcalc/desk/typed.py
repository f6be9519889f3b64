"""Numbers and notes as people type them."""

import re
import unicodedata

from mjcalc.refusal import Refusal
from mjcalc.validation import MAX_YEN, Model, Note

# A Japanese IME turns the minus key into a long-vowel mark; score sheets write △.
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−ー‐–—△▲", "-"))


def plain_digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)


def whole_number(text: str) -> int | None:
    """None for an empty field."""
    digits = re.sub(r"[\s,]", "", plain_digits(text))
    if not digits:
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits):
        raise Refusal("A whole number is needed, not {value}.", value=text[:40])
    return int(digits)


class _Reason(Model):
    reason: Note


def required_reason(text: str) -> str:
    if not (reason := _Reason.parse({"reason": text}).reason):
        raise Refusal("Please give a reason.")
    return reason


def positive_yen(yen: int | None) -> int:
    if yen is None or not 0 < yen <= MAX_YEN:
        raise Refusal("Please give an amount from ¥1 to ¥{limit:,}.", limit=MAX_YEN)
    return yen

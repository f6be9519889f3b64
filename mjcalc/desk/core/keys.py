"""The types of the keys that many actions take, each with its limits."""

from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt

from mjcalc.game.record import YEARS
from mjcalc.validation import MAX_YEN, Invalid, Note, check_day_exists, iso_form


def _some_yen(yen: int) -> int:
    if not 0 < yen <= MAX_YEN:
        raise Invalid("Please give an amount from ¥1 to ¥{limit:,}.", limit=MAX_YEN)
    return yen


def _signed_yen(yen: int) -> int:
    _some_yen(abs(yen))
    return yen


def _given(reason: str) -> str:
    if not reason:
        raise Invalid("Please give a reason.")
    return reason


def _pin_text(pin: object) -> str:
    """Validates a PIN's text, with a message that never repeats the value."""
    if not isinstance(pin, str) or len(pin) > 60 or not pin.isprintable():
        raise Invalid("A PIN is given as text, in quotes.")
    return pin


def _day(value: object) -> date:
    try:
        if (day := date.fromisoformat(iso_form(str(value)))).year in YEARS:
            return day
    except ValueError:
        check_day_exists(str(value))
    raise Invalid("{value} is not a date such as 2026-12-24.", value=repr(value)[:40])


Amount = Annotated[StrictInt, AfterValidator(_some_yen)]

SignedAmount = Annotated[StrictInt, AfterValidator(_signed_yen)]

Reason = Annotated[Note, AfterValidator(_given)]

Pin = Annotated[str, BeforeValidator(_pin_text)]

Day = Annotated[date, BeforeValidator(_day)]

Number = Annotated[StrictInt, Field(ge=1, le=2**53)]

Chair = Annotated[StrictInt, Field(ge=0, le=3)]

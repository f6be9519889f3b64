"""What the shop sells, and what takes yen off a game fee."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from mjcalc.shop.hours import Hours
from mjcalc.validation import Model, Name, Required, Yen

Weekday = Annotated[StrictInt, Field(ge=0, le=6)]


class Item(Model):
    name: Required
    yen: Yen
    reduced: bool = False
    tickets: Annotated[StrictInt, Field(ge=0, le=1000)] = 0
    """A book of prepaid game tickets holds this many."""
    open_price: StrictBool = False
    """Its price is given at each sale, and `yen` is only offered."""


class PriceClass(Model):
    name: Required
    less: Yen


class FeeBand(Hours):
    profile: Name = ""
    """Empty is every rule set."""
    days: Annotated[tuple[Weekday, ...], Field(min_length=1, max_length=7)] = (0, 1, 2, 3, 4, 5, 6)
    game_fee: Yen

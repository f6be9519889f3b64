"""Items for sale, and the price classes and time bands that change a game fee."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, StrictBool, StrictInt, model_validator

from mjcalc.refusal import Refusal
from mjcalc.shop.hours import Hours
from mjcalc.shop.offers import Pass
from mjcalc.validation import Model, Name, Required, Yen

Weekday = Annotated[StrictInt, Field(ge=0, le=6)]


class Item(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    name: Required
    yen: Yen
    reduced: bool = False
    tickets: Annotated[StrictInt, Field(ge=0, le=1000)] = 0
    """The number of prepaid game tickets, if the item is a book of them."""
    open_price: StrictBool = False
    """Whether the price is typed at each sale, with `yen` only as a suggestion."""
    pass_: Pass | None = Field(default=None, alias="pass")

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.tickets and self.pass_:
            raise Refusal("{name} cannot be both a pass and a book of tickets.", name=self.name)
        return self


class PriceClass(Model):
    name: Required
    less: Yen


class FeeBand(Hours):
    profile: Name = ""
    """The id of the rule set that the band applies to, or empty for all of them."""
    days: Annotated[tuple[Weekday, ...], Field(min_length=1, max_length=7)] = (0, 1, 2, 3, 4, 5, 6)
    game_fee: Yen

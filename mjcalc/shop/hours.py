"""A span of the day, for prices that change with the time."""

import re
from datetime import datetime
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import JAPAN
from mjcalc.validation import Invalid, Model


def _clock_time(text: str) -> str:
    found = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])|24:00", text)
    if not found:
        raise Invalid("{value} is not a time such as 23:00.", value=repr(text)[:40])
    return text.zfill(5)


ClockTime = Annotated[str, AfterValidator(_clock_time)]


class Hours(Model):
    """The clock times from `from` up to `to`. The span crosses midnight if `to` is earlier."""

    model_config = ConfigDict(serialize_by_alias=True)

    begins: ClockTime = Field(default="00:00", alias="from")
    ends: ClockTime = Field(default="24:00", alias="to")

    @model_validator(mode="after")
    def _is_a_stretch(self) -> Self:
        if self.begins == self.ends:
            raise Refusal("A time band cannot begin and end at {time}.", time=self.begins)
        return self

    def holds(self, instant: datetime) -> bool:
        time = f"{instant.astimezone(JAPAN):%H:%M}"
        if self.begins < self.ends:
            return self.begins <= time < self.ends
        return not self.ends <= time < self.begins

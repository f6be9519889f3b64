"""The prices of a private table (セット): by the hour, by time of day, and in packs."""

from datetime import datetime, timedelta
from math import lcm
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.shop.hours import Hours
from mjcalc.validation import Model, Required, Yen

_DAY = 24 * 60

# The legal cap for an hour at an automatic table, before tax (風営法施行規則36条).
_LEGAL_HOURLY = {"table": 2400, "person": 600}


class Band(Hours):
    hourly: Yen


class Pack(Model):
    minutes: Annotated[StrictInt, Field(ge=1, le=_DAY)]
    yen: Yen


class Plan(Model):
    name: Required
    per: Literal["table", "person"] = "table"
    hourly: Yen
    unit: Annotated[StrictInt, Field(ge=1, le=240)] = 30
    bands: Annotated[tuple[Band, ...], Field(max_length=8)] = ()
    packs: Annotated[tuple[Pack, ...], Field(max_length=8)] = ()
    rounds_once: StrictBool = False
    """Whether only the total is rounded down to a yen, instead of each unit."""

    def by_time(self, since: datetime, units: int) -> int:
        """Returns the price of `units` units of time from `since`, without any pack.

        Only one cycle of the bands is priced, so even a year under a wrong clock is quick.
        """
        cycle = lcm(self.unit, _DAY) // self.unit
        starts = (since + timedelta(minutes=self.unit * n) for n in range(min(units, cycle)))
        rates = (next((b.hourly for b in self.bands if b.holds(at)), self.hourly) for at in starts)
        sixtieths = [rate * self.unit for rate in rates]
        if not self.rounds_once:
            sixtieths = [each - each % 60 for each in sixtieths]
        return (units // cycle * sum(sixtieths) + sum(sixtieths[: units % cycle])) // 60

    @property
    def dearest_hour(self) -> int:
        return max([self.hourly, *(band.hourly for band in self.bands)])

    def over_the_legal_cap(self, tax_rate: int) -> int | None:
        """Returns the legal hourly cap, with tax, if any hour or pack costs more; else None."""
        cap = _LEGAL_HOURLY[self.per] * (100 + tax_rate) // 100
        is_over = self.dearest_hour > cap or any(
            60 * pack.yen > cap * pack.minutes for pack in self.packs
        )
        return cap if is_over else None

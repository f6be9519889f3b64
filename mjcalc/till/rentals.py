"""The price of a private table (セット)."""

from datetime import datetime, time, timedelta
from math import lcm
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, StrictBool, StrictInt, model_validator

from mjcalc.till.days import JAPAN, minutes_between
from mjcalc.till.hours import Hours
from mjcalc.validation import Model, Required, Yen

PLAUSIBLE_MINUTES = _DAY = 24 * 60
USUAL_PEOPLE = 4
MOST_PEOPLE = 12
SINGLE_RATE = "セット"
"""The plan that stands for `hourly_rate`, which was all that format 1 knew."""
# 風営法施行規則36条: an hour at an automatic table, before tax.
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
    """As format 1 did: the sum is rounded down to a yen, and not each unit."""

    def by_time(self, since: datetime, units: int) -> int:
        """The bands repeat, so even a year under a wrong clock is priced at once."""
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
        """The cap with tax, if some hour or pack costs more."""
        cap = _LEGAL_HOURLY[self.per] * (100 + tax_rate) // 100
        is_over = self.dearest_hour > cap or any(
            60 * pack.yen > cap * pack.minutes for pack in self.packs
        )
        return cap if is_over else None


def single_rate(keys: dict[str, Any]) -> dict[str, Any]:
    """Takes `hourly_rate` and `time_unit` out of the keys, and makes them a plan."""
    hourly, unit = keys.pop("hourly_rate", 0), keys.pop("time_unit", 30)
    return {"name": SINGLE_RATE, "hourly": hourly, "unit": unit, "rounds_once": True}


class Price(NamedTuple):
    yen: int
    minutes: int
    """That it pays for."""
    pack: Pack | None


class Rental(Model):
    """A private table, at the prices it started with."""

    visit: int
    since: datetime
    plan: Plan
    people: int = USUAL_PEOPLE

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, data: Any) -> Any:
        if isinstance(data, dict) and "hourly_rate" in data:
            data = dict(data)
            data["plan"] = single_rate(data)
        return data

    def start_meant(self, typed: time, now: datetime) -> datetime:
        """The one nearest to the present start, even if that is still to come and so refused."""
        today = datetime.combine(now.astimezone(JAPAN), typed, JAPAN)
        yesterday = today - timedelta(days=1)
        return min((today, yesterday), key=lambda each: abs(each - self.since))

    def price(self, now: datetime) -> Price:
        """The cheapest way, with a pack or without."""
        ways = (self._with(pack, now) for pack in (None, *self.plan.packs))
        return min(ways, key=lambda way: (way.yen, -way.minutes))

    def _with(self, pack: Pack | None, now: datetime) -> Price:
        plan, covered = self.plan, pack.minutes if pack else 0
        rest = minutes_between(self.since, now) - covered
        units = max(0 if pack else 1, -(-rest // plan.unit))
        yen = plan.by_time(self.since + timedelta(minutes=covered), units)
        payers = self.people if plan.per == "person" else 1
        return Price(payers * (yen + (pack.yen if pack else 0)), covered + units * plan.unit, pack)

    def pack_left(self, now: datetime) -> int | None:
        """The minutes left of the pack that is now the cheapest."""
        pack, played = self.price(now).pack, minutes_between(self.since, now)
        return pack.minutes - played if pack and played <= pack.minutes else None

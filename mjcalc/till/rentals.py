"""The price of a private table (セット)."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from mjcalc.shop.calendar import JAPAN, minutes_between
from mjcalc.shop.rental_plans import Pack, Plan
from mjcalc.validation import Model

PLAUSIBLE_MINUTES = 24 * 60
USUAL_PEOPLE = 4
MOST_PEOPLE = 12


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

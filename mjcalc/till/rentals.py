"""A running private table (セット), and its price so far."""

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
    """The minutes that the price pays for, which may be more than were played."""
    pack: Pack | None


class Rental(Model):
    """A running private table, with the price plan that it started on."""

    visit: int
    since: datetime
    plan: Plan
    people: int = USUAL_PEOPLE

    def start_meant(self, typed: time, now: datetime) -> datetime:
        """Returns the typed time today or yesterday, whichever is nearer to the current start.

        The result may lie in the future, so that it is refused rather than read as yesterday.
        """
        today = datetime.combine(now.astimezone(JAPAN), typed, JAPAN)
        yesterday = today - timedelta(days=1)
        return min((today, yesterday), key=lambda each: abs(each - self.since))

    def price(self, now: datetime) -> Price:
        """Returns the cheapest price for the time until `now`, with a pack or without."""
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
        """Returns the minutes left of the pack that is now cheapest, or None if none is running."""
        pack, played = self.price(now).pack, minutes_between(self.since, now)
        return pack.minutes - played if pack and played <= pack.minutes else None

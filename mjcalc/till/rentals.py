"""The price of a private table (セット)."""

from datetime import datetime

from mjcalc.till.days import minutes_between
from mjcalc.validation import Model

PLAUSIBLE_MINUTES = 24 * 60


class Rental(Model):
    """A private table, at the prices it started with."""

    visit: int
    since: datetime
    hourly_rate: int
    time_unit: int

    def charge(self, now: datetime) -> tuple[int, int]:
        """The minutes charged so far, rounded up to whole units, and their price."""
        units = max(1, -(-minutes_between(self.since, now) // self.time_unit))
        minutes = units * self.time_unit
        return minutes, self.hourly_rate * minutes // 60

"""Business days, periods of them, and the stamp that says on which day an entry counts."""

from calendar import monthrange
from collections.abc import Container
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from typing import Literal

from mjcalc.refusal import Refusal

JAPAN = timezone(timedelta(hours=9))
DEFAULT_DAY_START = 6
ONE_DAY = timedelta(days=1)
_CLOSING_LATE = timedelta(hours=6)


@dataclass(frozen=True)
class Stamp:
    """When an entry was made, the business day it counts for, and by whom and which action."""

    at: datetime
    day: date
    staff: int | None = None
    action: int | None = None


def aware(instant: datetime) -> datetime:
    """Returns the time with an offset, taking one that has none as Japan time."""
    return instant if instant.tzinfo else instant.replace(tzinfo=JAPAN)


def minutes_between(start: datetime, end: datetime) -> int:
    return max(0, (end - start) // timedelta(minutes=1))


def business_day(instant: datetime, day_starts: int) -> date:
    return (instant.astimezone(JAPAN) - timedelta(hours=day_starts)).date()


def day_to_close(
    now: datetime, day_starts: int, unclosed: Container[date], has_begun: bool
) -> date:
    """Returns the day that a close applies to by default.

    That is yesterday while it is unclosed, until today has had business and is six hours old.
    """
    today = business_day(now, day_starts)
    is_early = not has_begun or business_day(now - _CLOSING_LATE, day_starts) < today
    return today - ONE_DAY if is_early and today - ONE_DAY in unclosed else today


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise Refusal("The period ends before it begins.")

    @classmethod
    def month_of(cls, day: date) -> "Period":
        return cls(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def stepped(self, step: Literal[-1, 1]) -> "Period":
        """Returns the previous or next period: as many whole months, or else as many days."""
        if self.first.day != 1 or self.last != self.month_of(self.last).last:
            shift = timedelta(days=step * self.days)
            return Period(self.first + shift, self.last + shift)
        first, last = (12 * day.year + day.month - 1 for day in (self.first, self.last))
        begins, ends = (divmod(month + step * (last - first + 1), 12) for month in (first, last))
        return Period(
            date(begins[0], begins[1] + 1, 1), self.month_of(date(ends[0], ends[1] + 1, 1)).last
        )

    def until(self, today: date) -> "Period":
        """Returns the period cut off at `today`, if it is still running."""
        return Period(self.first, today) if self.first <= today < self.last else self

    def months_back(self, months: int) -> "Period":
        """Returns the same days, `months` earlier. An end on a month's last day stays on one."""

        def moved(day: date, is_end: bool) -> date:
            year, month = divmod(12 * day.year + day.month - 1 - months, 12)
            end = self.month_of(date(year, month + 1, 1)).last
            return end if is_end else end.replace(day=min(day.day, end.day))

        is_end = self.last == self.month_of(self.last).last
        return Period(moved(self.first, False), moved(self.last, is_end))

    def before(self, today: date) -> "Period":
        """Returns the previous period, cut to as many days as this one has had so far."""
        whole, so_far = self.stepped(-1), self.until(today)
        if so_far == self:
            return whole
        if whole.first.day == self.first.day == 1 and self.last == self.month_of(self.last).last:
            months = 12 * (self.first.year - whole.first.year) + self.first.month
            return so_far.months_back(months - whole.first.month)
        return Period(whole.first, whole.first + (so_far.last - so_far.first))

    def compared(self, today: date) -> "dict[str, Period]":
        """Returns two earlier periods to compare with, each cut as far as this one has run."""
        so_far = self.until(today)
        if self.is_in_one_month:
            return {"last_month": so_far.months_back(1), "last_year": so_far.months_back(12)}
        return {"before": self.before(today), "last_year": so_far.months_back(12)}

    @property
    def is_in_one_month(self) -> bool:
        return self.last <= self.month_of(self.first).last

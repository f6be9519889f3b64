"""Passes and offers: the ways in which a shop lets a game fee go without a clerk deciding it.

None of them may depend on a game's result, as the law forbids that.
"""

from datetime import datetime, time, timedelta
from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import JAPAN, ONE_DAY, business_day
from mjcalc.shop.hours import ClockTime
from mjcalc.validation import Model, Required

Games = Annotated[StrictInt, Field(ge=1, le=999)]
_OVERNIGHT = timedelta(hours=12)


class Pass(Model):
    """What an item covers: its holder's game fees until a time, for minutes, or for the day."""

    until: ClockTime | None = None
    minutes: Annotated[StrictInt, Field(ge=1, le=24 * 60)] | None = None
    profiles: Annotated[tuple[Required, ...], Field(max_length=100)] = ()
    """The ids of the rule sets that it covers, or empty for all of them."""

    @model_validator(mode="after")
    def _ends_one_way(self) -> Self:
        if self.until and self.minutes:
            raise Refusal("A pass ends either at a time or after some minutes, not both.")
        return self

    def ends(self, sold: datetime, day_starts: int) -> datetime:
        """Returns when a pass ends. One sold after that day's `until` may have ended already.

        A night pass runs into the next business day, if its end is within twelve hours.
        """
        if self.minutes:
            return sold + timedelta(minutes=self.minutes)
        opened = datetime.combine(business_day(sold, day_starts), time(day_starts), JAPAN)
        if self.until is None:
            return opened + ONE_DAY
        hour, minute = map(int, self.until.split(":"))
        end = opened + (timedelta(hours=hour - day_starts, minutes=minute) % ONE_DAY or ONE_DAY)
        return end + ONE_DAY if end <= sold and end + ONE_DAY - sold <= _OVERNIGHT else end


class GameOffer(Model):
    """Free games: a customer's first, those after so many in a visit, or one for so many stamps."""

    name: Required
    first_games: Games | None = None
    after_games: Games | None = None
    stamps: Games | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if sum(map(bool, (self.first_games, self.after_games, self.stamps))) != 1:
            raise Refusal(
                "Give {name} exactly one of first_games, after_games and stamps.", name=self.name
            )
        return self

    def is_earned(self, count: int) -> bool:
        """Whether a game is free, after `count` games ever, games in the visit, or stamps."""
        return count < self.first_games if self.first_games else self.games_to_go(count) == 0

    def games_to_go(self, count: int) -> int:
        return max(0, (self.after_games or self.stamps or 0) - count)

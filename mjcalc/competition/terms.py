"""What an organiser decides about a competition."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from mjcalc.competition.sums import Measure
from mjcalc.game.record import Key
from mjcalc.shop.calendar import Period
from mjcalc.validation import Invalid, Model, Required, Yen

Tie = Literal["tops", "place", "earlier"]
MAX_ENTRANTS = 500


class Terms(Model):
    name: Required
    profile: Key
    entry_fee: Yen = 0
    game_fees: StrictBool = False
    minutes: Annotated[StrictInt, Field(ge=1, le=600)] | None = None
    measure: Measure = "total"
    run: Annotated[StrictInt, Field(ge=1, le=100)] | None = None
    min_games: Annotated[StrictInt, Field(ge=0, le=10_000)] = 0
    ties: Annotated[tuple[Tie, ...], Field(max_length=3)] = ()
    first: date | None = None
    last: date | None = None
    monthly: StrictBool = False
    league: StrictBool = False
    """Whether the window and the phones offer it when a game is started."""
    hidden: StrictBool = False
    """Whether the room's board keeps the standings back."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if (self.measure == "best-run") != (self.run is not None):
            raise Invalid("The best run, and no other measure, needs a number of games.")
        if (self.last or self.monthly) and not self.first:
            raise Invalid("A race needs its first day.")
        if self.first and not (self.last or self.monthly):
            raise Invalid("A race needs its last day, unless it repeats each month.")
        if self.first and self.last and self.last < self.first:
            raise Invalid("The last day is before the first.")
        if self.first and (self.entry_fee or self.league or self.minutes):
            raise Invalid("A race counts ordinary games, so it has no entries and no clock.")
        return self

    @property
    def is_race(self) -> bool:
        return self.first is not None

    def periods(self, today: date) -> list[Period]:
        """Returns the days of each of a race's stages so far. A monthly race has one a month."""
        assert self.first
        if self.last and not self.monthly:
            return [Period(self.first, self.last)]
        months = [Period.month_of(self.first)]
        while months[-1].last < min(today, self.last or today):
            months.append(months[-1].stepped(1))
        return [Period(max(m.first, self.first), min(m.last, self.last or m.last)) for m in months]

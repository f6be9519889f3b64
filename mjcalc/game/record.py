"""A whole game in the public record format."""

import json
from datetime import date, datetime
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt, model_validator

from mjcalc.game.events import MAX_EVENTS, Events, Seat
from mjcalc.game.state import WINDS
from mjcalc.hand.record import Hand, Situation
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.validation import (
    Invalid,
    Model,
    Name,
    Note,
    Yen,
    check_day_exists,
    iso_form,
    whole_number_text,
)

YEARS = range(1970, 3000)

Wind = Literal["E", "S", "W", "N"]


def _instant(value: object) -> datetime:
    """Parses a date and time. A bare date is refused, since it does not tell the business day."""
    try:
        if isinstance(value, str) and len(text := iso_form(value)) > len("2026-12-24"):
            value = datetime.fromisoformat(text)
        if isinstance(value, datetime) and value.year in YEARS:
            return value
    except ValueError:
        check_day_exists(str(value))
    raise Invalid(
        "{value} is not a date and time such as 2026-12-24T21:30.", value=repr(value)[:40]
    )


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Instant = Annotated[datetime, BeforeValidator(_instant)]
Label = Annotated[Name, BeforeValidator(_number_as_text)]
Key = Annotated[str, Field(min_length=1, max_length=200), BeforeValidator(_number_as_text)]
Day = Annotated[
    date,
    Field(ge=date(YEARS[0], 1, 1), le=date(YEARS[-1], 1, 1)),
    BeforeValidator(lambda value: iso_form(value) if isinstance(value, str) else value),
]


class Identity(Model):
    """A person as an exported record names them."""

    id: Key
    name: Name = ""
    reading: Name = ""
    number: Annotated[Label, AfterValidator(whole_number_text)] = ""
    role: Literal["customer", "staff"] = "customer"
    guest: Annotated[StrictInt, Field(ge=0, le=10**9)] = 0


class SeatRecord(Model):
    person: Identity
    payer: Identity | None = None
    """The person who was charged, if that is not the player who finished the game."""
    staff: StrictBool = False
    fee: Yen = 0
    top_fee: Yen = 0


class Reversal(Model):
    at: Instant
    day: Day
    reason: Note = ""


class EarlierSettlement(Model):
    """A settlement that was reopened. It and its reversal stay in their days' figures."""

    events: Events
    previous_top: Seat | None = None
    day: Day
    abandoned: StrictBool = False
    charged: StrictBool = True
    reversal: Reversal


class OpenRecord(Model):
    """A record that ignores other programs' keys, but refuses a near miss of its own as a typo."""

    @model_validator(mode="before")
    @classmethod
    def _drop_foreign_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = cls.model_fields.keys()
        return {
            key: value
            for key, value in data.items()
            if key in known
            or get_close_matches(key[:60].strip().lower(), known - data.keys(), 1, 0.8)
        }


class GameRecord(OpenRecord):
    id: Key | None = None
    profile: Annotated[str, Field(min_length=1, max_length=4096)]
    rules: dict[str, Any] | None = None
    events: Events
    previous_top: Seat | None = None
    players: Annotated[tuple[Name | None, ...], Field(max_length=4)] | None = None
    table: Label | None = None
    ended_at: Instant | None = None
    day: Day | None = None
    played_on: Day | None = None
    """The day that the result counts for, if the fees were booked on another."""
    seats: Annotated[tuple[SeatRecord, ...], Field(max_length=4)] | None = None
    tax_rate: Annotated[StrictInt, Field(ge=0, le=100)] | None = None
    abandoned: StrictBool = False
    charged: StrictBool = True
    voided: StrictBool = False
    void: Reversal | None = None
    earlier: Annotated[tuple[EarlierSettlement, ...], Field(max_length=100)] = ()

    def own_rules(self) -> Profile | None:
        """The rules that the record carries, or None if it only names a profile."""
        try:
            return None if self.rules is None else rules_from_json(json.dumps(self.rules))
        except Refusal as refusal:
            raise refusal.within("rules") from None


@lru_cache(maxsize=256)
def rules_from_json(text: str) -> Profile:
    return Profile.of_played(json.loads(text))


class HandQuestion(OpenRecord):
    """A request to score one hand outside any game."""

    id: Key | None = None
    profile: Annotated[str, Field(min_length=1, max_length=4096)]
    seat_wind: Wind
    round_wind: Wind
    tsumo: StrictBool = False
    honba: Annotated[StrictInt, Field(ge=0, le=MAX_EVENTS)] = 0
    hand: Hand

    @property
    def situation(self) -> Situation:
        seat, round_ = WINDS.index(self.seat_wind), WINDS.index(self.round_wind)
        return Situation(seat, round_, self.tsumo, self.honba)

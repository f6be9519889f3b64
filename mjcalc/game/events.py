"""What can happen in a game, in the public record format."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt

from mjcalc.hand.record import Hand
from mjcalc.rules.sections.draws import AbortReason
from mjcalc.validation import MAX_POINTS, Model, Name, Note, Points, SignedPoints

MAX_EVENTS = 1000
MAX_CHIPS = 9999

Seat = Annotated[StrictInt, Field(ge=0, le=3)]
Seats = Annotated[tuple[Seat, ...], Field(max_length=4)]
Multiple = Annotated[StrictInt, Field(ge=1, le=9)]
DeductedPoints = Annotated[StrictInt, Field(ge=100, le=MAX_POINTS, multiple_of=100)]
SignedTenths = Annotated[StrictInt, Field(ge=-MAX_POINTS, le=MAX_POINTS)]
SignedChips = Annotated[StrictInt, Field(ge=-MAX_CHIPS, le=MAX_CHIPS)]


class Win(Model):
    """One winner's hand, given as han and fu, as a number of yakuman, or as tiles."""

    seat: Seat
    han: Annotated[StrictInt, Field(ge=1, le=200)] | None = None
    fu: Annotated[StrictInt, Field(ge=0, le=1000)] | None = None
    yakuman: Multiple | None = None
    hand: Hand | None = None
    name: Name = ""
    chips: Annotated[StrictInt, Field(ge=0, le=MAX_CHIPS)] = 0
    summer: StrictBool = False
    liable: Seat | None = None
    liable_yakuman: Multiple | None = None


class HandEnd(Model):
    """An event that ends a hand, with the seats that declared riichi or had the wareme in it."""

    riichi: Seats = ()
    open_riichi: Seats = ()
    wareme: Seat | None = None


class Ron(HandEnd):
    type: Literal["ron"] = "ron"
    loser: Seat
    wins: Annotated[tuple[Win, ...], Field(min_length=1, max_length=3)]


class Tsumo(HandEnd):
    type: Literal["tsumo"] = "tsumo"
    wins: Annotated[tuple[Win, ...], Field(min_length=1, max_length=1)]


class Draw(HandEnd):
    type: Literal["draw"] = "draw"
    tenpai: Seats = ()


class Nagashi(HandEnd):
    type: Literal["nagashi"] = "nagashi"
    seats: Annotated[Seats, Field(min_length=1)]
    tenpai: Seats = ()


class Abort(HandEnd):
    type: Literal["abort"] = "abort"
    reason: AbortReason


class Chombo(HandEnd):
    type: Literal["chombo"] = "chombo"
    seat: Seat


class Penalty(Model):
    type: Literal["penalty"] = "penalty"
    seat: Seat


class Adjust(Model):
    """A manual change of the scores, by seat, that sums to 0."""

    type: Literal["adjust"] = "adjust"
    deltas: Annotated[tuple[SignedPoints, ...], Field(max_length=4)]
    reason: Note = ""


class ChipPayment(Model):
    """Chips paid to `seat` outside a win, by `payer` or else by every other seat."""

    type: Literal["chips"] = "chips"
    seat: Seat
    count: Annotated[StrictInt, Field(ge=1, le=MAX_CHIPS)]
    payer: Seat | None = Field(default=None, alias="from")


class Stop(Model):
    """The last dealer's choice to end the game instead of repeating."""

    type: Literal["stop"] = "stop"


class Time(Model):
    """The end of a game because time is called."""

    type: Literal["time"] = "time"


class Deduction(Model):
    """Points taken off a seat's result at the settlement. The scores do not move."""

    type: Literal["deduction"] = "deduction"
    seat: Seat
    points: DeductedPoints
    reason: Note = ""


class Final(Model):
    """The end of a game by its result: either the final scores, or only the order of places."""

    type: Literal["final"] = "final"
    scores: Annotated[tuple[SignedPoints, ...], Field(max_length=4)] | None = None
    order: Seats | None = None
    tenths: Annotated[tuple[SignedTenths, ...], Field(max_length=4)] | None = None
    """Result points that were worked out elsewhere and are kept as given. They need `order`."""
    pot: Points = 0
    short: Points = 0
    """Points that are missing from a slip, and that nobody gets."""
    surplus: Points = 0
    """Points that a slip had too many. They are already off the score of `surplus_from`."""
    surplus_from: Seat | None = None
    chips: Annotated[tuple[SignedChips, ...], Field(max_length=4)] | None = None
    busted_by: Seat | None = None
    yakitori: Seats = ()
    time: StrictBool = False
    """Whether the game ended because time was called. It is shown, and changes no figure."""


HandEvent = Ron | Tsumo | Draw | Nagashi | Abort | Chombo
Event = HandEvent | Penalty | Adjust | ChipPayment | Deduction | Stop | Time | Final
Events = Annotated[
    tuple[Annotated[Event, Field(discriminator="type")], ...], Field(max_length=MAX_EVENTS)
]


class _EventList(Model):
    events: Events


def parse_events(data: object) -> tuple[Event, ...]:
    return _EventList.parse({"events": data}).events


def events_json(events: tuple[Event, ...]) -> list[dict[str, Any]]:
    return [{"type": event.type, **event.as_json()} for event in events]

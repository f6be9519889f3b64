"""A game as the list of its events, which are replayed to get its state and settlement."""

from dataclasses import dataclass, replace
from typing import Self

from mjcalc.game.checks import check_seats
from mjcalc.game.events import MAX_EVENTS, Event
from mjcalc.game.flow import Step, apply_event
from mjcalc.game.settlement import Settlement, settle
from mjcalc.game.state import State
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game: its rules, and a step for each event so far."""

    profile: Profile
    previous_top: int | None = None
    """The seat of whoever was first in the table's previous game, for streak chips."""
    steps: tuple[Step, ...] = ()

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(step.event for step in self.steps)

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else State.opening(self.profile)

    @property
    def settlement(self) -> Settlement | None:
        return settle(self.state, self.profile, self.previous_top) if self.state.finished else None

    def then(self, *events: Event) -> Self:
        """The game with these events added. A refusal carries the index of the event at fault."""
        steps, state = list(self.steps), self.state
        for event in events:
            try:
                if len(steps) >= MAX_EVENTS:
                    raise Refusal("A game holds at most {limit:,} entries.", limit=MAX_EVENTS)
                steps.append(apply_event(event, state, self.profile))
            except Refusal as refusal:
                raise refusal.at_event(len(steps)) from None
            state = steps[-1].after
        return type(self)(self.profile, self.previous_top, tuple(steps))

    def until(self, index: int) -> Self:
        """The game as it stood before the event at `index`."""
        return replace(self, steps=self.steps[:index])


def replay(profile: Profile, events: tuple[Event, ...], previous_top: int | None = None) -> Game:
    try:
        check_seats([previous_top], profile)
    except Refusal as refusal:
        raise refusal.at_field("previous_top") from None
    return Game(profile, previous_top).then(*events)


class EndsSooner(Refusal):
    """The refusal of a correction that ends the game early. The later events can be dropped."""


def corrected(game: Game, index: int, replacement: Event | None, drop_later: bool = False) -> Game:
    """The game with one event replaced or deleted, and everything after it re-scored.

    A refusal's `event` is an index into the game as it was before the correction.
    """
    result = game.until(index).then(*([replacement] if replacement else []))
    for later in range(index + 1, len(game.steps)):
        if result.state.finished:
            if drop_later:
                break
            raise EndsSooner(
                "The game would end sooner. Later entries to drop: {count}.",
                count=len(game.steps) - later,
            )
        try:
            result = result.then(game.steps[later].event)
        except Refusal as refusal:
            raise refusal.at_event(later) from None
    return result

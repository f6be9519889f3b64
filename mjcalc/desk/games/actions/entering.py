"""Entering and correcting a game's hands."""

from typing import Annotated, ClassVar

from pydantic import Field, StrictBool, StrictInt

from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.game.events import DeductedPoints, Deduction, Event, Final, Seat
from mjcalc.game.record import Key
from mjcalc.game.replay import Game, corrected
from mjcalc.ledger.play import games
from mjcalc.ledger.play.games import StoredGame
from mjcalc.refusal import Refusal
from mjcalc.validation import Note

AnyEvent = Annotated[Event, Field(discriminator="type")]


class Stepped(Answer):
    step: int


class OnGame(Action):
    answer: ClassVar[type[Answer]] = Stepped

    game: Key

    def open_game(self, context: ActionContext) -> StoredGame:
        if (stored := context.game(self.game)).status != "open":
            raise Refusal("Game No. {number} is already closed.", number=stored.number)
        return stored


def check_points_are_scored(stored: StoredGame, event: Event | None) -> None:
    """Refuses stated result points, which only a game imported from elsewhere may have."""
    if isinstance(event, Final) and event.tenths is not None and not stored.source:
        raise Refusal("Result points are worked out from the scores, and cannot be typed.")


def _edited(context: ActionContext, stored: StoredGame, game: Game) -> Stepped:
    games.log_edit(context.ledger, stored.id, stored.events, game.events, context.stamp())
    return Stepped(step=context.stepped(stored))


class Record(OnGame):
    """Adds an `event`, written as in [a game's record](formats.md#a-game)."""

    do = "record"
    from_phone = True

    event: AnyEvent

    def book(self, context: ActionContext) -> Stepped:
        stored = self.open_game(context)
        check_points_are_scored(stored, self.event)
        game = stored.game.then(self.event)
        context.doubt(doubts.of_event(self.event, stored.profile))
        return _edited(context, stored, game)


class Deduct(OnGame):
    """Records a `deduction`. It goes in before the last entry, if that ended the game."""

    do = "deduct"

    seat: Seat
    points: DeductedPoints
    reason: Note = ""

    def book(self, context: ActionContext) -> Stepped:
        stored = self.open_game(context)
        event = Deduction(seat=self.seat, points=self.points, reason=self.reason)
        place = len(stored.events) - stored.game.state.finished
        game = stored.game.until(place).then(event, *stored.events[place:])
        context.doubt(doubts.of_event(event, stored.profile))
        return _edited(context, stored, game)


class Correct(OnGame):
    """Replaces the entry at `index` (from 0), or without `event` deletes it. If the game then ends
    sooner, it needs `drop_later`.
    """

    do = "correct"

    index: Annotated[StrictInt, Field(ge=0)]
    event: AnyEvent | None = None
    drop_later: StrictBool = False

    def book(self, context: ActionContext) -> Stepped:
        stored = self.open_game(context)
        if self.index >= len(stored.events):
            raise Refusal("The game has no such entry.").at_field("index")
        check_points_are_scored(stored, self.event)
        game = corrected(stored.game, self.index, self.event, self.drop_later)
        context.doubt(doubts.of_event(self.event, stored.profile))
        return _edited(context, stored, game)


class Undo(OnGame):
    """Takes back the last change to a game's entries."""

    do = "undo"
    from_phone = True

    def book(self, context: ActionContext) -> Stepped:
        stored = self.open_game(context)
        if len(stored.versions) == 1:
            raise Refusal("There is nothing to undo.")
        games.log_step(context.ledger, stored.id, "undo", context.stamp())
        return Stepped(step=context.stepped(stored))


class Redo(OnGame):
    """Makes an undone change again."""

    do = "redo"

    def book(self, context: ActionContext) -> Stepped:
        stored = self.open_game(context)
        if not stored.undone:
            raise Refusal("There is nothing to redo.")
        games.log_step(context.ledger, stored.id, "redo", context.stamp())
        return Stepped(step=context.stepped(stored))

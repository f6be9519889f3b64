"""What all actions and answers share."""

from abc import abstractmethod
from datetime import date
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt, ValidationError

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.context import ActionContext
from mjcalc.game.record import YEARS
from mjcalc.validation import MAX_YEN, Invalid, Model, Note, check_day_exists, iso_form, refusal_of


def _some_yen(yen: int) -> int:
    if not 0 < yen <= MAX_YEN:
        raise Invalid("Please give an amount from ¥1 to ¥{limit:,}.", limit=MAX_YEN)
    return yen


def _signed_yen(yen: int) -> int:
    _some_yen(abs(yen))
    return yen


def _given(reason: str) -> str:
    if not reason:
        raise Invalid("Please give a reason.")
    return reason


def _pin_text(pin: object) -> str:
    """The message never repeats the value."""
    if not isinstance(pin, str) or len(pin) > 60 or not pin.isprintable():
        raise Invalid("A PIN is given as text, in quotes.")
    return pin


def _day(value: object) -> date:
    try:
        if (day := date.fromisoformat(iso_form(str(value)))).year in YEARS:
            return day
    except ValueError:
        check_day_exists(str(value))
    raise Invalid("{value} is not a date such as 2026-12-24.", value=repr(value)[:40])


Amount = Annotated[StrictInt, AfterValidator(_some_yen)]
SignedAmount = Annotated[StrictInt, AfterValidator(_signed_yen)]
Reason = Annotated[Note, AfterValidator(_given)]
Pin = Annotated[str, BeforeValidator(_pin_text)]
Day = Annotated[date, BeforeValidator(_day)]
Number = Annotated[StrictInt, Field(ge=1, le=2**53)]
Chair = Annotated[StrictInt, Field(ge=0, le=3)]
ByPerson = dict[int, int]


class Answer(Model):
    changes: Changes = Field(default_factory=Changes, exclude=True)
    notices: tuple[str, ...] = Field(default=(), exclude=True)


class Corrected(Answer):
    accounts: ByPerson
    """What is now due from each person whose account it changed."""


class Action(Model):
    do: ClassVar[str]
    writes: ClassVar[bool] = True
    answer: ClassVar[type[Answer]] = Answer

    reason: Note = ""

    def __init__(self, /, **keys: Any) -> None:
        try:
            super().__init__(**keys)
        except ValidationError as error:
            raise refusal_of(error) from None

    @abstractmethod
    def book(self, context: ActionContext) -> Answer:
        """Checks and books it, inside the door's transaction."""

    def note_for_owner(
        self, context: ActionContext, yen: int, game: int | None = None, person: int | None = None
    ) -> None:
        context.note(self.do, yen, self.reason, game, person)

    def content(self) -> dict[str, Any]:
        """What must be the same when a request is sent again, even after an upgrade adds a key.

        So defaults are left out, but for an event's type.
        """
        event = getattr(self, "event", None)
        return self.model_dump(exclude_defaults=True) | ({"type": event.type} if event else {})

"""Setting the manager's PIN, and replacing one that is forgotten."""

from datetime import datetime, timedelta
from typing import Any, ClassVar

from pydantic import Field

from mjcalc.desk.core import pin
from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Pin
from mjcalc.documents.figures import shown
from mjcalc.i18n import N_, _
from mjcalc.ledger import action_log
from mjcalc.ledger.shop.reminders import clear_news
from mjcalc.ledger.shop.secrets import ManagersPin, book_pin, pin_at, reset_due
from mjcalc.refusal import Refusal, WrongPin
from mjcalc.shop.safeguards import MANAGER

RESET_TAKES = timedelta(days=3)


class PinSet(Answer):
    recovery_code: str = Field(default="", exclude=True)
    """The new PIN's recovery code. It is told once, as a notice, and only its hash is kept."""


def set_pin(context: ActionContext, typed: str, since: datetime | None = None) -> str:
    """Books a new PIN, or none if `typed` is empty, and returns its recovery code."""
    if not typed:
        book_pin(context.ledger, context.stamp(), ManagersPin())
        return ""
    code = pin.new_recovery_code()
    hashed = ManagersPin(pin.new_hash(typed), pin.new_hash(code), since)
    book_pin(context.ledger, context.stamp(), hashed)
    context.tell(f"{_('Recovery code')}: {pin.in_groups(code)}")
    return code


def _keep_present_pin(context: ActionContext) -> None:
    held = pin_at(context.ledger, context.now)
    book_pin(context.ledger, context.stamp(), held._replace(since=None))


class ResetPin(Action):
    """Replaces a forgotten PIN: at once with its `recovery_code`, or else after three days. A
    later request takes the place of a pending one.
    """

    do = "reset-pin"
    listed_as = N_("PIN reset")
    unlogged = ("new_pin", "recovery_code")
    answer: ClassVar[type[Answer]] = PinSet

    new_pin: Pin = Field(repr=False)
    recovery_code: Pin = Field(default="", repr=False)

    def content(self) -> dict[str, Any]:
        return super().content() | {"new_pin": True, "recovery_code": bool(self.recovery_code)}

    def book(self, context: ActionContext) -> PinSet:
        held = pin_at(context.ledger, context.now)
        if held.hash is None:
            raise Refusal("There is no PIN to reset.")
        pin.check_form(self.new_pin)
        context.changed.everything = True
        if code := "".join(filter(str.isdigit, self.recovery_code)):
            if not context.permissions.is_right(code, held.recovery):
                raise WrongPin("That is not the recovery code.")
            context.permissions.approved = True
            context.note(self.do, 0, _("With the recovery code"))
            return PinSet(recovery_code=set_pin(context, self.new_pin))
        last = action_log.last_stamp(context.ledger)  # a clock set back must not shorten the wait
        since = max(context.now, last.at if last else context.now) + RESET_TAKES
        _keep_present_pin(context)
        context.note(self.do, 0, _("Takes effect at {time}").format(time=shown(since)))
        return PinSet(recovery_code=set_pin(context, self.new_pin, since))


class CallOffReset(Action):
    """Calls off a reset of the PIN that has not taken effect yet."""

    do = "call-off-reset"
    guard = MANAGER
    listed_as = N_("PIN reset called off")
    counts_against_clerk = False

    def book(self, context: ActionContext) -> Answer:
        if not reset_due(context.ledger, context.now):
            raise Refusal("No reset of the PIN is pending.")
        _keep_present_pin(context)
        self.note_for_owner(context, 0)
        context.changed.everything = True
        return Answer()


class ReadNews(Action):
    """Says that the notice of new safeguards, which follows an upgrade, has been read."""

    do = "read-news"

    def book(self, context: ActionContext) -> Answer:
        clear_news(context.ledger)
        return Answer()

"""Who is on duty, and the clerks' own codes."""

from typing import Any

from pydantic import Field

from mjcalc.desk.core import pin
from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Pin
from mjcalc.desk.core.who import Who
from mjcalc.ledger.shop import duty
from mjcalc.ledger.shop.secrets import book_code, load_pin
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import MANAGER


class OnDuty(Action):
    """Puts a member of staff on duty, or without `person` nobody."""

    do = "on-duty"

    person: Who | None = None

    def book(self, context: ActionContext) -> Answer:
        staff = context.staff_member(self.person) if self.person else None
        context.permissions.require_clerk(staff)
        duty.put_on_duty(context.ledger, context.stamp(), staff.id if staff else None)
        duty.note_confirmed(context.ledger, "clerk", context.business_day)
        context.changed.everything = True
        return Answer()


class SetCode(Action):
    """Sets the code that a clerk needs to go on duty: 4 to 12 digits, or empty to remove it."""

    do = "clerk-code"
    guard = MANAGER
    unlogged = ("new_code",)

    person: Who
    new_code: Pin = Field(repr=False)

    def content(self) -> dict[str, Any]:
        return super().content() | {"new_code": bool(self.new_code)}

    def book(self, context: ActionContext) -> Answer:
        clerk = context.staff_member(self.person).id
        if self.new_code and not load_pin(context.ledger, context.now):
            raise Refusal("Set the manager's PIN first, or anyone could change the codes.")
        code = pin.new_hash(self.new_code) if self.new_code else None
        book_code(context.ledger, context.stamp(), clerk, code)
        context.changed.everything = True
        return Answer()

"""Letting a phone or a board in, and shutting it out."""

from typing import Annotated

from pydantic import Field

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.ledger.shop.devices import Device, DeviceKind, load_devices, save_devices
from mjcalc.refusal import Refusal
from mjcalc.validation import Required

MAX_DEVICES = 50


class PairDevice(Action):
    """It takes the place of any device of that name."""

    do = "pair-device"

    name: Required
    kind: DeviceKind = "phone"
    staff: Who | None = None
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]

    def book(self, context: ActionContext) -> Answer:
        context.require_manager()
        others = [each for each in load_devices(context.ledger) if each.name != self.name]
        if len(others) >= MAX_DEVICES:
            raise Refusal("At most {limit} devices can be paired.", limit=MAX_DEVICES)
        staff = context.staff_member(self.staff).id if self.staff else None
        device = Device(
            name=self.name, kind=self.kind, staff=staff, sha256=self.sha256, paired_at=context.now
        )
        save_devices(context.ledger, [*others, device])
        context.changed.devices = True
        return Answer()


class RevokeDevice(Action):
    """Anyone may: a lost phone should not wait for the manager."""

    do = "revoke-device"

    name: Required

    def book(self, context: ActionContext) -> Answer:
        devices = load_devices(context.ledger)
        if all(each.name != self.name for each in devices):
            raise Refusal("No device is called “{name}”.", name=self.name)
        save_devices(context.ledger, (each for each in devices if each.name != self.name))
        context.changed.devices = True
        return Answer()

"""Pairing and revoking phones and boards."""

from typing import Annotated

from pydantic import Field

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.ledger.shop.devices import (
    DeviceKind,
    book_pairing,
    book_revocation,
    load_devices,
)
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import MANAGER
from mjcalc.validation import Required

MAX_DEVICES = 50


class PairDevice(Action):
    """Pairs a [phone or a board](phones.md) by the SHA-256 of its token. It replaces any device of
    that name.
    """

    do = "pair-device"
    guard = MANAGER
    unlogged = ("sha256",)

    name: Required
    kind: DeviceKind = "phone"
    staff: Who | None = None
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]

    def book(self, context: ActionContext) -> Answer:
        others = [each for each in load_devices(context.ledger) if each.name != self.name]
        if len(others) >= MAX_DEVICES:
            raise Refusal("At most {limit} devices can be paired.", limit=MAX_DEVICES)
        staff = context.staff_member(self.staff).id if self.staff else None
        book_pairing(context.ledger, context.stamp(), self.name, self.kind, staff, self.sha256)
        context.changed.devices = True
        return Answer()


class RevokeDevice(Action):
    """Shuts a device out. Anyone may, since a lost phone should not wait for the manager."""

    do = "revoke-device"

    name: Required

    def book(self, context: ActionContext) -> Answer:
        devices = {each.name: each for each in load_devices(context.ledger)}
        if self.name not in devices:
            raise Refusal("No device is called “{name}”.", name=self.name)
        book_revocation(context.ledger, context.stamp(), devices[self.name])
        context.changed.devices = True
        return Answer()

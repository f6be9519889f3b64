"""Invitations that are good once, and the tokens that they turn into."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.state import Clock
from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.management.actions.devices import PairDevice
from mjcalc.desk.records import Device, DeviceKind, PinHash
from mjcalc.i18n import _

GOOD_FOR = timedelta(minutes=5)


def _hashed(secret: str) -> str:
    """A quick hash will do: what is stored is random, and long."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def device_with(token: str, kind: DeviceKind, devices: Iterable[Device]) -> Device | None:
    digest = _hashed(token)
    return next((each for each in devices if (each.sha256, each.kind) == (digest, kind)), None)


def unused_name(kind: DeviceKind, devices: Iterable[Device]) -> str:
    stem, taken = _("Phone") if kind == "phone" else _("Room board"), {e.name for e in devices}
    return next(name for number in count(1) if (name := f"{stem} {number}") not in taken)


@dataclass(frozen=True)
class Invitation:
    kind: DeviceKind
    approval: PinHash | None
    """The PIN that whoever invites has shown that they know."""
    name: str = ""
    staff: Who | None = None

    def accept(self, desk: Desk) -> str:
        """Pairs a device, and returns its token."""
        token, name = (
            secrets.token_urlsafe(32),
            self.name or unused_name(self.kind, desk.state.devices),
        )
        action = PairDevice(name=name, kind=self.kind, staff=self.staff, sha256=_hashed(token))
        desk.perform(
            action, Actor(desk.state.now(), approval=self.approval, confirmed=True, on_phone=True)
        )
        return token


class Invitations:
    """They live in memory alone."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[str, tuple[Invitation, datetime]] = {}

    def issue(self, invitation: Invitation) -> str:
        """A TV has no camera, so a board's code is short enough for its remote control."""
        is_board = invitation.kind == "board"
        code = f"{secrets.randbelow(10**8):08}" if is_board else secrets.token_urlsafe(16)
        self._open[_hashed(code)] = invitation, self._clock()
        return code

    def is_open(self, code: str) -> bool:
        return self._is_fresh(self._open.get(_hashed(code)))

    def take(self, code: str) -> Invitation | None:
        found = self._open.pop(_hashed(code), None)
        return found[0] if found and self._is_fresh(found) else None

    def _is_fresh(self, found: tuple[Invitation, datetime] | None) -> bool:
        return found is not None and abs(self._clock() - found[1]) <= GOOD_FOR

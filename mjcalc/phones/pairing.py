"""Pairing a device: a one-time invitation is exchanged for a lasting token."""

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
    """Return a secret's SHA-256. A fast hash will do, as the stored tokens are long and random."""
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
    """The hash of the manager's PIN, as proof that whoever invites may pair a device."""
    name: str = ""
    staff: Who | None = None

    def accept(self, desk: Desk) -> str:
        """Pair a device, and return its token."""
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
    """The open invitations by code. They are kept only in memory, so a restart withdraws them."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[str, tuple[Invitation, datetime]] = {}

    def issue(self, invitation: Invitation) -> str:
        """Return a new code. A board's is 8 digits, to be typed on a TV's remote control."""
        is_board = invitation.kind == "board"
        code = f"{secrets.randbelow(10**8):08}" if is_board else secrets.token_urlsafe(16)
        self._open[_hashed(code)] = invitation, self._clock()
        return code

    def is_open(self, code: str) -> bool:
        return self._is_fresh(self._open.get(_hashed(code)))

    def take(self, code: str) -> Invitation | None:
        """Use up a code, and return its invitation unless it is unknown or too old."""
        found = self._open.pop(_hashed(code), None)
        return found[0] if found and self._is_fresh(found) else None

    def _is_fresh(self, found: tuple[Invitation, datetime] | None) -> bool:
        return found is not None and abs(self._clock() - found[1]) <= GOOD_FOR

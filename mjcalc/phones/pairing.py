"""Pairing a device: a one-time invitation is exchanged for a lasting token.

Opening a code only gets a token on offer. The first offer that is used wins, so a link's preview,
which opens the code and does nothing more, uses nothing up.
"""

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

    def accept(self, token: str, desk: Desk) -> None:
        name = self.name or unused_name(self.kind, desk.state.devices)
        action = PairDevice(name=name, kind=self.kind, staff=self.staff, sha256=_hashed(token))
        desk.perform(
            action, Actor(desk.state.now(), approval=self.approval, confirmed=True, on_phone=True)
        )


class Invitations:
    """The open invitations by code. They are kept only in memory, so a restart withdraws them."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[str, tuple[Invitation, datetime]] = {}
        self._offers: dict[str, str] = {}
        """The hash of the code that each token on offer was given for, by the token's hash."""

    def issue(self, invitation: Invitation) -> str:
        """Return a new code. A board's is 8 digits, to be typed on a TV's remote control."""
        is_board = invitation.kind == "board"
        code = f"{secrets.randbelow(10**8):08}" if is_board else secrets.token_urlsafe(16)
        self._open[_hashed(code)] = invitation, self._clock()
        return code

    def is_open(self, code: str) -> bool:
        return self._fresh(_hashed(code)) is not None

    def withdraw(self, code: str) -> None:
        self._open.pop(_hashed(code), None)

    def offer(self, code: str) -> tuple[DeviceKind, str] | None:
        """Return the kind of device that an open code invites, and a new token for it."""
        if (invitation := self._fresh(_hashed(code))) is None:
            return None
        token = secrets.token_urlsafe(32)
        offers = {key: own for key, own in list(self._offers.items()) if self._fresh(own)}
        self._offers = offers | {_hashed(token): _hashed(code)}
        return invitation.kind, token

    def offered(self, token: str, kind: DeviceKind) -> Invitation | None:
        invitation = self._fresh(self._offers.get(_hashed(token), ""))
        return invitation if invitation and invitation.kind == kind else None

    def use_up(self, token: str) -> None:
        self._open.pop(self._offers.get(_hashed(token), ""), None)

    def _fresh(self, digest: str) -> Invitation | None:
        found = self._open.get(digest)
        return found[0] if found and abs(self._clock() - found[1]) <= GOOD_FOR else None

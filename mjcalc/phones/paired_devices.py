"""Which device a request comes from, by its cookie, and letting a new one in."""

from functools import partial
from threading import Lock

from flask import abort, redirect, request
from werkzeug.wrappers import Response

from mjcalc.desk.core.lending import Desks
from mjcalc.desk.core.state import Clock
from mjcalc.desk.records import Device, DeviceKind
from mjcalc.phones.brake import Brake
from mjcalc.phones.host import Host
from mjcalc.phones.pairing import Invitations, device_with
from mjcalc.refusal import Refusal

HOMES: dict[DeviceKind, str] = {"phone": "/", "board": "/board"}
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that a browser keeps one


def _token(kind: DeviceKind) -> str:
    return request.cookies.get(f"mjcalc-{kind}", "")


def with_cookie(response: Response, kind: DeviceKind, token: str = "") -> Response:
    """Set a device's token, or without one renew the one that it sent."""
    # SameSite=Strict would drop the cookie when the camera app's link redirects.
    response.set_cookie(
        f"mjcalc-{kind}", token or _token(kind), _COOKIE_SECONDS, httponly=True, samesite="Lax"
    )
    return response


class PairedDevices:
    def __init__(self, host: Host, desks: Desks, invitations: Invitations, clock: Clock) -> None:
        self._host, self._desks, self._invitations = host, desks, invitations
        self._brake, self._pairing = Brake(clock), Lock()

    def paired(self, kind: DeviceKind) -> Device | None:
        with self._desks.borrowed() as desk:
            return device_with(_token(kind), kind, desk.state.devices)

    def is_invited(self, kind: DeviceKind) -> bool:
        return self._invitations.offered(_token(kind), kind) is not None

    def device(self, kind: DeviceKind) -> Device:
        """Return the request's device, pairing it if its token is on offer, or abort with 401."""
        if found := self.paired(kind):
            return found
        with self._pairing:
            if invitation := self._invitations.offered(token := _token(kind), kind):
                self._host.book(partial(invitation.accept, token))
                self._invitations.use_up(token)
        return self.paired(kind) or abort(401)

    def open_code(self, code: str) -> Response:
        # A TV starts up on the address that was typed, and a phone may have bookmarked it.
        kind: DeviceKind = "board" if code.isdigit() else "phone"
        if self.paired(kind) and not self._invitations.is_open(code):
            return redirect(HOMES[kind], 303)
        self._brake.attempt(sender := request.remote_addr or "")
        if (offer := self._invitations.offer(code)) is None:
            raise Refusal(
                "This code is used, or older than five minutes. Ask the desk for a new one."
            )
        self._brake.passed(sender)
        return with_cookie(redirect(HOMES[offer[0]], 303), *offer)

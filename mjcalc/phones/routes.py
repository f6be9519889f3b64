"""The HTTP routes, and the guards in front of them."""

import json
import logging
from collections.abc import Callable, Collection
from importlib.resources import files
from io import BytesIO
from threading import Lock
from typing import Any

from flask import Flask, Response, abort, redirect, render_template, request
from jinja2 import PackageLoader
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from mjcalc.desk.core.lending import Desks
from mjcalc.desk.core.state import Clock
from mjcalc.desk.desk import Desk
from mjcalc.desk.records import DeviceKind
from mjcalc.game.reading import read_entries
from mjcalc.i18n import _
from mjcalc.phones.acting import Acting, Revoked
from mjcalc.phones.board import Board
from mjcalc.phones.floor import floor, people
from mjcalc.phones.game import effect
from mjcalc.phones.host import Host
from mjcalc.phones.money import paid
from mjcalc.phones.paired_devices import HOMES, PairedDevices, with_cookie
from mjcalc.phones.pairing import Invitations
from mjcalc.refusal import Refusal, StorageRefusal, TooManyTries

MAX_BODY_BYTES = 64 * 1024
# Named here, as Windows' registry may call a script plain text.
_TYPES = {"css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with none at all, a browser sends no true Origin either
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
log = logging.getLogger("mjcalc")


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, mimetype="application/json")


def _body() -> object:
    entries = list(read_entries(BytesIO(request.get_data())))
    if len(entries) != 1:
        raise Refusal("Send one action at a time.")
    return entries[0].data()


class _Latest:
    """A cached JSON view that clients poll. It is rebuilt when the ledger or the minute changes."""

    def __init__(self, desks: Desks, show: Callable[[Desk], dict[str, Any]]) -> None:
        self._desks, self._show, self._lock = desks, show, Lock()
        self._known = "", ""

    @staticmethod
    def _revision(desk: Desk) -> str:
        return f"{desk.state.last_entry}-{desk.state.now():%d%H%M}"

    def since(self, seen: str | None) -> Response:
        """Return the view, or status 204 if the client has already seen this revision."""
        with self._desks.borrowed() as desk:
            if self._revision(desk) == seen:
                return Response(status=204)
        with self._lock, self._desks.reading() as desk:
            if (revision := self._revision(desk)) != self._known[0]:
                self._known = revision, json.dumps({"revision": revision, **self._show(desk)})
            return Response(self._known[1], mimetype="application/json")


class Routes:
    def __init__(
        self,
        host: Host,
        desks: Desks,
        invitations: Invitations,
        clock: Clock,
        names: Collection[str],
    ) -> None:
        self._desks, self._devices = desks, PairedDevices(host, desks, invitations, clock)
        self._acting, self._room = Acting(host, desks, clock), Board()
        self._floor, self._board = _Latest(desks, floor), _Latest(desks, self._room_json)
        self._pages = {
            each.name: each.read_text("utf-8")
            for each in files("mjcalc.phones.pages").iterdir()
            if each.name.rpartition(".")[2] in _TYPES
        }
        app = self.app = Flask(__name__, static_folder=None)
        app.jinja_loader = PackageLoader("mjcalc.phones", "pages")
        app.config.update(TRUSTED_HOSTS=list(names), MAX_CONTENT_LENGTH=MAX_BODY_BYTES)
        app.before_request(self._check_origin)
        app.after_request(self._with_headers)
        app.register_error_handler(Exception, self._refuse)
        app.get("/pair/<code>")(self._devices.open_code)
        app.get("/")(self._phone_page)
        app.get("/board")(self._board_page)
        app.get("/pages/<name>")(self._page)
        app.get("/api/floor")(self._show_floor)
        app.get("/api/board")(self._show_board)
        app.get("/api/people")(self._show_people)
        app.post("/api/effect")(self._show_effect)
        app.post("/api/money")(self._show_money)
        app.post("/api/act")(self._act)
        app.post("/api/print")(self._print)

    @staticmethod
    def _check_origin() -> None:
        own = f"http://{request.host}"  # Flask refuses an untrusted host when it is read
        if request.headers.get("Origin", own) != own:
            abort(403)

    @staticmethod
    def _with_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    def _refuse(self, error: Exception) -> Response:
        """Turn an error into JSON for the API, or into a notice page for a browser."""
        code, status = "refused", 200
        match error:
            case TooManyTries():
                message, status = error.cause(), 429
            case StorageRefusal():  # the phone keeps its entry, and sends it again
                message, status = error.cause(), 503
            case Refusal():
                code, message = error.code, str(error) if error.field else error.cause()
            case TimeoutError():
                message, status = _("The desk is busy."), 503
            case Revoked() | HTTPException(code=401):
                message, status = _("This device is not paired. Scan a new code at the desk."), 401
            case HTTPException():
                message, status = error.name, error.code or 400
            case _:
                log.error("A phone's request failed", exc_info=error)
                message, status = (
                    _(
                        "Something went wrong, and was written to the log. "
                        "Confirmed entries are safe."
                    ),
                    500,
                )
        if request.path.startswith("/api/"):
            return _json({"error": {"code": code, "message": message}}, status)
        page = render_template("notice.html", message=message)
        return Response(page, 403 if status == 200 else status)

    def _home(self, kind: DeviceKind, page: Callable[[], str]) -> AnyResponse:
        """Serve a device's page. One that is only invited is first asked, as a preview never is."""
        if self._devices.is_invited(kind) and "pair" not in request.args:
            message = _("Open this in the browser that you will use, and press the button.")
            link = f"{HOMES[kind]}?pair"
            return Response(render_template("notice.html", message=message, link=link))
        self._devices.device(kind)
        response = redirect(HOMES[kind], 303) if "pair" in request.args else Response(page())
        return with_cookie(response, kind)

    def _phone_page(self) -> AnyResponse:
        devices = self._devices
        if devices.paired("board") and not (devices.paired("phone") or devices.is_invited("phone")):
            return redirect(HOMES["board"], 303)
        return self._home("phone", lambda: render_template("phone.html"))

    def _board_page(self) -> AnyResponse:
        def page() -> str:
            with self._desks.reading() as desk:
                return render_template("board.html", **self._room.shown(desk))

        return self._home("board", page)

    def _room_json(self, desk: Desk) -> dict[str, Any]:
        return {"html": render_template("room.html", **self._room.shown(desk))}

    def _page(self, name: str) -> Response:
        if name not in self._pages:
            abort(404)
        return Response(self._pages[name], mimetype=_TYPES[name.rpartition(".")[2]])

    def _show_floor(self) -> Response:
        self._devices.device("phone")
        return self._floor.since(request.args.get("seen"))

    def _show_board(self) -> Response:
        self._devices.device("board")
        return self._board.since(request.args.get("seen"))

    def _show_people(self) -> Response:
        self._devices.device("phone")
        with self._desks.reading() as desk:
            return _json(people(desk, request.args.get("text", "")[:60]))

    def _show_effect(self) -> Response:
        self._devices.device("phone")
        with self._desks.reading() as desk:
            return _json(effect(desk, _body()))

    def _show_money(self) -> Response:
        self._devices.device("phone")
        with self._desks.reading() as desk:
            return _json(paid(desk, _body()))

    def _act(self) -> Response:
        return _json(self._acting.act(self._devices.device("phone"), _body()))

    def _print(self) -> Response:
        self._devices.device("phone")
        return _json(self._acting.print(_body()))

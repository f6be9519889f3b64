"""The phones' HTTP server, which listens on threads of its own until it is stopped."""

import logging
import socket
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from mjcalc.desk.core.lending import Desks
from mjcalc.desk.core.state import Clock
from mjcalc.phones.addresses import own_addresses
from mjcalc.phones.host import Host
from mjcalc.phones.pairing import Invitation, Invitations
from mjcalc.phones.routes import MAX_BODY_BYTES, Routes
from mjcalc.refusal import Refusal

EVERY_ADDRESS = "0.0.0.0"
THREADS = 6
MAX_CONNECTIONS = 100
IDLE_SECONDS = 20


def _bound(address: str, port: int) -> socket.socket:
    listener = socket.socket()
    # On Windows, SO_REUSEADDR would let another program share the port.
    listener.setsockopt(
        socket.SOL_SOCKET, getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR), 1
    )
    try:
        listener.bind((address, port))
        listener.listen()
    except OSError as error:
        listener.close()
        raise Refusal(
            "Phones cannot be served at {address}: {cause}",
            address=f"{address}:{port}",
            cause=error.strerror,
        ) from None
    return listener


class Server:
    def __init__(
        self,
        host: Host,
        ledger: Path,
        clock: Clock,
        address: str,
        port: int,
        names: Iterable[str] = (),
    ) -> None:
        """Start listening. `names` are further host names that requests may use."""
        reached_at = list(own_addresses()) if address == EVERY_ADDRESS else [address]
        self.invitations, self._desks = Invitations(clock), Desks(ledger, clock)
        routes = Routes(
            host, self._desks, self.invitations, clock, {*reached_at, *names, "localhost"}
        )
        listener = _bound(address, port)
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{reached_at[0]}:{self.port}"
        logging.getLogger("waitress").setLevel(logging.ERROR)  # it warns of every short queue
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            routes.app,
            map=self._channels,
            sockets=[listener],
            threads=THREADS,
            connection_limit=MAX_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=5,
            max_request_body_size=MAX_BODY_BYTES,
            max_request_header_size=16 * 1024,
            ident="mjcalc",
        )
        self._thread = Thread(target=self._server.run, name="phones", daemon=True)
        self._thread.start()

    def invite(self, invitation: Invitation) -> tuple[str, str]:
        """Issue an invitation, and return its code and the URL to open."""
        code = self.invitations.issue(invitation)
        return code, f"{self.url}/pair/{code}"

    def stop(self) -> None:
        self._server.task_dispatcher.shutdown()
        with suppress(OSError):  # a loop that was awake has already closed the trigger too
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join()
        self._desks.close()

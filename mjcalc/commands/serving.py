"""The `serve` command, which runs the phones' server without the window."""

import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Lock, Thread

import click

from mjcalc.commands.common import db_option
from mjcalc.commands.ledger_access import open_desk
from mjcalc.desk.core.lending import Desks
from mjcalc.desk.core.who import Who
from mjcalc.desk.demo import fill_demo
from mjcalc.desk.desk import Desk
from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.phones.host import T
from mjcalc.phones.pairing import Invitation
from mjcalc.phones.server import Server
from mjcalc.power import keep_awake
from mjcalc.refusal import Refusal
from mjcalc.shop.settings import Serving


class _Terminal:
    """The server's `Host` when there is no window.

    Actions run one at a time on the server's threads. Printing is queued in `errands` for the
    main thread, as Qt requires.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk, self._turn = desk, Lock()
        self.writers = Desks(desk.path, desk.state.now)
        self.errands: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def book(self, job: Callable[[Desk], T]) -> T:
        with self._turn, self.writers.borrowed() as desk:
            return job(desk)

    def print(self, document: Document) -> "Future[str]":
        outcome: Future[str] = Future()
        self.errands.put(lambda: self._deliver(document, outcome))
        return outcome

    def _deliver(self, document: Document, outcome: "Future[str]") -> None:
        from mjcalc.ui.printing.delivery import deliver, not_printed, tell  # late: these load Qt
        from mjcalc.ui.printing.pdf import start_without_window

        start_without_window()
        desk, printing = self._desk, self._desk.shop.printing
        try:
            done = deliver(
                document, printing.paper, printing, desk.path.parent / "printouts", desk.state.now()
            )
        except (Refusal, OSError) as fault:
            failure = not_printed(document, fault)
            click.echo(failure.cause(), err=True)
            outcome.set_exception(failure)
        else:
            click.echo(done.words)
            tell(outcome, done)


def _open(db: Path | None, demo: bool, cleanup: ExitStack) -> Desk:
    if not demo:
        return cleanup.enter_context(open_desk(db))
    if db:
        raise click.UsageError("--demo makes its own ledger, so it cannot go with --db.")
    folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="mjcalc-demo-")))
    desk = cleanup.enter_context(open_desk(folder / "ledger.sqlite", create=True))
    fill_demo(desk)
    return desk


@click.command("serve")
@db_option
@click.option("--demo", is_flag=True, help="Serve a throw-away shop with made-up games.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=Serving().port,
    show_default=True,
    help="0 takes any that is free.",
)
@click.option(
    "--clerk", help="Whose entries the phones paired now make. Default: whoever is on duty."
)
def serve_command(db: Path | None, demo: bool, host: str, port: int, clerk: str | None) -> None:
    """Serve staff phones and the room's board, until Ctrl+C."""
    with ExitStack() as cleanup, suppress(KeyboardInterrupt):
        desk = _open(db, demo, cleanup)
        staff = Who(name=clerk) if clerk else None
        if staff and desk.customers.find(staff) not in desk.customers.staff():
            raise Refusal("{name} is not on the staff.", name=clerk)
        terminal = _Terminal(desk)
        cleanup.callback(terminal.writers.close)
        server = Server(terminal, desk.path, desk.state.now, host, port)
        cleanup.callback(server.stop)
        signal.signal(signal.SIGTERM, signal.default_int_handler)

        def invite() -> None:
            # Whoever can open the ledger's file has no need of the PIN.
            phone, board = (
                Invitation("phone", desk.state.pin, staff=staff),
                Invitation("board", desk.state.pin),
            )
            click.echo(f"{_('Phone')}: {server.invite(phone)[1]}")
            click.echo(f"{_('Room board')}: {server.invite(board)[1]}")
            click.echo(
                _("Each is good once, for five minutes. Enter gives new ones; Ctrl+C stops.")
            )

        def follow_keys() -> None:
            with suppress(OSError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys:
                for _line in keys:
                    terminal.errands.put(invite)

        invite()
        Thread(target=follow_keys, daemon=True).start()
        keep_awake(True)
        while True:
            desk.upkeep.fold_when_idle()
            with suppress(Empty):  # on Windows, Ctrl+C does not break an endless wait
                terminal.errands.get(timeout=0.5)()

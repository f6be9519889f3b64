"""The app's start: it opens the ledger and the window, or says why it cannot."""

import gc
import logging
import sys
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from logging.handlers import RotatingFileHandler
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import shiboken6
from PySide6.QtCore import QLibraryInfo, QLocale, QTimer, QTranslator
from PySide6.QtWidgets import QApplication, QWidget

from mjcalc import __version__
from mjcalc.desk.core.state import system_clock
from mjcalc.desk.desk import Desk, open_desk
from mjcalc.desk.floor.actions.visits import SendHome
from mjcalc.desk.management.files import claim, default_path, is_lost, log_path, restore
from mjcalc.i18n import Language, _, language, set_language
from mjcalc.power import reopen_after_restart
from mjcalc.refusal import Refusal, StorageRefusal
from mjcalc.ui.garbage import collected_on_this_thread
from mjcalc.ui.management.managers_pin import show_recovery_code, tell_of_new_safeguards
from mjcalc.ui.shell import log
from mjcalc.ui.theme import apply_theme
from mjcalc.ui.upkeep.notices import UpgradeNotice
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.handlers import attempt
from mjcalc.ui.widgets.layout import label
from mjcalc.ui.window import MainWindow

_WARM_UP_MS = 300
_NEXT_SCREEN = "mjcalc.ui.floor.table_screen"  # loaded once the floor shows, so no tap waits for it
_CLOSING_SECONDS = 4  # a window that was just closed holds the ledger until its work is done


def warm_up() -> None:
    """Import the libraries that the start skipped, before the first action or slip needs them."""
    for library in ("sqlite_utils", "jinja2"):
        import_module(library)
    gc.freeze()  # or full collections would pause to scan the loaded modules


def _log_beside(ledger: Path, cleanup: ExitStack) -> None:
    handler = RotatingFileHandler(
        log_path(ledger),
        maxBytes=1_000_000,
        backupCount=2,
        encoding="utf-8",
        delay=True,
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.addHandler(handler)
    cleanup.callback(handler.close)


def _translate_qt(app: QApplication) -> None:
    for earlier in app.findChildren(QTranslator):  # the shop's language may differ from --lang
        app.removeTranslator(earlier)
    translator = QTranslator(app)
    if translator.load(
        QLocale(language()),
        "qtbase",
        "_",
        QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath),
    ):
        app.installTranslator(translator)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Turn any error into a `StorageRefusal`, so that all damage leads to the recovery dialog."""
    try:
        yield
    except StorageRefusal:
        raise
    except Exception as error:
        log.error("The ledger could not be read", exc_info=error)
        raise StorageRefusal("{path} cannot be read: {error}", path=path, error=error) from error


def _send_home_forgotten(desk: Desk) -> None:
    if desk.visitors.any_forgotten():
        desk.do(SendHome())


def _run_desk(app: QApplication, path: Path, restored: Path | None, anew: bool) -> Path | None:
    """Run the window until it closes. Return the backup that is to be restored, if any."""
    with ExitStack() as opened:
        with _reading(path), closing(UpgradeNotice()) as notice:
            opening = open_desk(
                path, create=True, claimed=True, upgrading=notice.show_percent, anew=anew
            )
            desk = opened.enter_context(opening)
        recovery_code = ""
        if not desk.management.is_set_up:
            _translate_qt(app)
            from mjcalc.ui.management.first_start.dialog import FirstStart  # late: needed once

            first = FirstStart(desk)
            if not first.exec():
                return first.restore_from
            recovery_code = first.recovery_code
        set_language(desk.shop.language)
        _translate_qt(app)
        with _reading(path):
            window = MainWindow(desk)
        sys.excepthook = lambda _kind, error, _trace: window.report_unexpected(error)
        opened.callback(shiboken6.delete, window)  # at exit, its parts would die in any order
        opened.callback(window.finish_work)
        window.resize(window.size().boundedTo(window.screen().availableSize()))
        window.showMaximized()
        if restored:
            words = _("Restored from {name}. Enter again whatever came after it.")
            window.warn(words.format(name=restored.name))
        if recovery_code:
            show_recovery_code(window, recovery_code)
        elif desk.management.has_news:
            tell_of_new_safeguards(window)
        for ending in (app.commitDataRequest, app.aboutToQuit):
            ending.connect(window.wrap_up)
        QTimer.singleShot(0, window, lambda: attempt(window, lambda: _send_home_forgotten(desk)))
        QTimer.singleShot(_WARM_UP_MS, window, lambda: window.worker.submit(warm_up, Future.result))
        QTimer.singleShot(_WARM_UP_MS, window, lambda: import_module(_NEXT_SCREEN))
        app.exec()
        sys.excepthook = sys.__excepthook__
        return window.restore_from


def _run(app: QApplication, path: Path) -> None:
    """Run the desk, and start it again after each restore or recovery."""
    backup, anew = None, False
    while True:
        try:
            if backup:
                restore(backup, path, system_clock())
            if (backup := _run_desk(app, path, backup, anew)) is None:
                return
        except StorageRefusal as refusal:
            click.echo(str(refusal), err=True)
            _translate_qt(app)
            from mjcalc.ui.upkeep.recovery import Recovery  # late: seldom needed

            owner = QWidget()
            recovery = Recovery(owner, path, str(refusal), is_lost(path))
            if not recovery.exec():
                sys.exit(1)
            backup, anew = recovery.chosen, recovery.chosen is None


def cannot_start(owner: QWidget, cause: str) -> Dialog:
    return Dialog(owner, _("mjcalc cannot start"), label(cause, wrap=True))


def _own_program() -> list[str]:
    """Return the interpreter's arguments that name this program, without the program's own."""
    return sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]


def _fill_demo(path: Path) -> None:
    from mjcalc.desk.demo import fill_demo  # late: a shop never needs it

    with open_desk(path, create=True) as desk:
        fill_demo(desk)


@click.command()
@click.option("--demo", is_flag=True, help="Open a throw-away shop with made-up games.")
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The ledger. Default: the app's own.",
)
@click.option(
    "--lang",
    type=click.Choice(["ja", "en"]),
    default="ja",
    help="The language of the first start and the demo.",
)
@click.version_option(__version__, prog_name="mjcalc")
def front_desk(demo: bool, db: Path | None, lang: Language) -> None:
    """Open the front desk."""
    if demo and db:
        raise click.UsageError("--demo makes its own ledger, so it cannot go with --db.")
    set_language(lang)
    app = QApplication(["mjcalc"])
    apply_theme(app)
    with collected_on_this_thread(), ExitStack() as cleanup:
        path = db or default_path()
        if demo:
            path = (
                Path(cleanup.enter_context(TemporaryDirectory(prefix="mjcalc-demo-"))) / path.name
            )
        try:
            cleanup.callback(claim(path, wait_seconds=_CLOSING_SECONDS).release)
            _log_beside(path, cleanup)
            if demo:
                _fill_demo(path)
            else:
                reopen_after_restart([*_own_program(), "--db", str(path.resolve())])
            _run(app, path)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            owner = QWidget()
            cannot_start(owner, str(refusal)).exec()
            sys.exit(1)

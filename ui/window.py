"""The main window: the rail of screens at the left, the bar of messages below, and their keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pkgutil import resolve_name

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QStackedWidget, QWidget
from shiboken6 import isValid

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.desk import Desk
from mjcalc.documents.figures import Money, long_day, shown
from mjcalc.i18n import N_, _
from mjcalc.power import keep_awake
from mjcalc.shop.safeguards import REPORTS
from mjcalc.ui import theme
from mjcalc.ui.cash.shifts import ask_to_open_day, staff_choices
from mjcalc.ui.checkout.differences import DifferenceBar
from mjcalc.ui.management.managers_pin import ask_to_call_off_reset, ask_to_reset
from mjcalc.ui.management.screen import PLACES
from mjcalc.ui.printing.spool import Spool
from mjcalc.ui.rail import RailButton
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.upkeep.caretaker import Caretaker
from mjcalc.ui.widgets.button import ENTER, Button, key_name, pop_menu, press_key
from mjcalc.ui.widgets.dialog import ask
from mjcalc.ui.widgets.handlers import Handler, attempt
from mjcalc.ui.widgets.layout import STRETCH, column, holder, label, narrow, row

TICK_MS = 20_000
# Each screen is imported and built when it is first opened, so that the desk starts quickly.
SCREENS = {
    "floor": "floor.screen:FloorScreen",
    "table": "floor.table_screen:TableScreen",
    "till": "checkout.screen:TillScreen",
    "sheet": "games.sheet_screen:SheetScreen",
    "daily": "cash.screen:DailyScreen",
    "management": "management.screen:ManagementScreen",
    "competitions": "competitions.screen:CompetitionsScreen",
    "reports": "reports.screen:ReportsScreen",
    "customers": "customers.screen:CustomersScreen",
    "calculator": "games.tiles.calculator:CalculatorScreen",
    "rules": "management.rules.screen:RulesScreen",
    "settings": "management.settings.screen:SettingsScreen",
}
_ON_THE_RAIL = {
    "floor": ("floor", N_("Floor"), "F1"),
    "till": ("yen", N_("Till"), "F2"),
    "sheet": ("sheet", N_("Sheet"), "F3"),
    "daily": ("bars", N_("Day"), "F4"),
    "management": ("menu", N_("Manage"), "Ctrl+0"),
}
_MESSAGE_BESIDE_DIFFERENCES = 340


class MainWindow(Shell):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.spool, self.caretaker = Spool(self), Caretaker(self)
        self.screens: dict[str, Screen] = {}
        self._stack = QStackedWidget()
        self._packs_ending: set[str] = set()
        self._read_at = self._announced = desk.revision
        """The desk's revision when a screen was last read whole, and when a change was applied."""
        self._trail: list[str] = []
        """The screen that was chosen on the rail, then any table or calculator opened from it."""
        self._tabs = {
            name: RailButton(icon, _(title), partial(self.open_screen, name), key)
            for name, (icon, title, key) in _ON_THE_RAIL.items()
        }
        self._today = narrow(label(role="muted"))
        self._today.setContentsMargins(12, 0, 0, 0)
        self._on_duty = RailButton("person", "", self._offer_staff, "F10")
        self._pin_reset = Button("", partial(ask_to_call_off_reset, self), role="danger")
        self._pin_reset.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._differences: DifferenceBar | None = None
        self._foot = row((self.banner, 1), (self._today, 1), self._pin_reset, gap=0)
        *desk_tabs, managing = self._tabs.values()
        rail = holder(column(*desk_tabs, STRETCH, managing, self._on_duty, gap=0), "rail")
        beside = column((self._stack, 1), holder(self._foot, "foot"), gap=0)
        whole = holder(row(rail, (beside, 1), gap=0))
        # Sizes shrink with the window, so the content's present size must not limit it.
        whole.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setCentralWidget(whole)
        self.setMinimumSize(theme.SMALLEST_WINDOW)
        self.resize(1366, 700)
        self.banner.appeared.connect(self._make_room)
        self.changed.connect(self._apply)
        self.changed_by_phone.connect(self._follow_phone)
        self.print_wanted.connect(self.spool.send)
        self.backup_wanted.connect(self.caretaker.back_up)
        self.check_wanted.connect(self.caretaker.check)
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self.tick)
        self._timer.start()
        self.open_screen("floor")
        self._first_tick = QTimer(self, singleShot=True)
        self._first_tick.timeout.connect(self._serve_phones)
        self._first_tick.start()

    @property
    def current(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def open_screen(self, name: str, subject: object = None) -> None:
        if self.screens and self.screens.get(name) is not self.current:
            if name == "reports":
                self.desk.require(REPORTS)
            self._warn_of_unsaved()
        if name not in self.screens:
            self.screens[name] = resolve_name(f"mjcalc.ui.{SCREENS[name]}")(self)
            self._stack.addWidget(self.screens[name])
        self._stack.setCurrentWidget(self.screens[name])
        self._follow_trail(name, subject)
        if subject is not None:
            self.current.present(subject)
        self.refresh()
        self.current.take_focus()

    def _follow_trail(self, name: str, subject: object) -> None:
        if name in self._trail:
            del self._trail[self._trail.index(name) + 1 :]
        elif name == "table" or (name == "calculator" and subject):
            self._trail.append(name)
        else:
            self._trail = [name]
        section = self._trail[0] if self._trail[0] in self._tabs else "management"
        for other, tab in self._tabs.items():
            tab.choose(other == section)

    def go_back(self) -> None:
        self.open_screen(self._trail[-2] if len(self._trail) > 1 else "management")

    def _warn_of_unsaved(self) -> None:
        if names := self.current.unsaved():
            self.alarm(_("Not saved, and so not in use: {names}").format(names=_(", ").join(names)))

    def focus_screen(self) -> None:
        self.current.take_focus()

    def ask_to_open_day(self, owner: QWidget, then: Handler) -> None:
        ask_to_open_day(owner, self.desk, then)

    def ask_to_reset_pin(self) -> None:
        ask_to_reset(self)

    @contextmanager
    def _keeping_focus(self) -> Iterator[None]:
        """Give the focus back to the screen if the widget that had it was hidden or rebuilt.

        Qt would move it to the next button, which the next Enter would then press.
        """
        before = self.focusWidget()
        yield
        is_lost = before and not (isValid(before) and before.isVisible())
        is_in_bar = self._differences and self._differences.isAncestorOf(self.focusWidget())
        if (
            is_lost
            and not is_in_bar
            and isinstance(self.focusWidget(), Button | None)
            and not QApplication.activeModalWidget()
        ):
            self.focus_screen()

    def perform(self, handler: Handler, source: QObject) -> None:
        with self._keeping_focus():
            super().perform(handler, source)

    def refresh(self) -> None:
        self._show_staff()
        self._show_money()
        self._read_at = self.desk.revision
        self.current.refresh()

    def _serve_phones(self) -> None:
        if self.phones is None and self.desk.shop.phones.on:
            from mjcalc.ui.phones.link import PhoneLink  # late: most shops never load a server

            self.phones = PhoneLink(self, self.spool)
        if self.phones:
            self.phones.follow_settings()
            serves = self.phones.server is not None  # the board may be on this PC's own screen
            keep_awake(serves, serves and any(d.kind == "board" for d in self.desk.state.devices))

    def _follow_phone(self) -> None:
        if changes := self.desk.take_changes():
            with self._keeping_focus():
                self._apply(changes)

    def _apply(self, changes: Changes) -> None:
        if changes.everything:
            self._show_staff()
            self._serve_phones()
            self.caretaker.owners_reports.send()
        if changes.devices:
            self.devices_changed.emit()
        if changes.opens_drawer:
            self.spool.open_drawer()
        # An action that ends by opening a screen has just had it read whole.
        is_shown = self._announced != self._read_at == self.desk.revision and not changes.everything
        self._announced = self.desk.revision
        if not is_shown and (self.current.follows_others or not changes.by_phone):
            self.current.apply(changes)
        if changes.everything or changes.money:
            self._show_money()

    def _show_staff(self) -> None:
        staff = {person.id: person.name for person in self.desk.customers.staff()}
        self._on_duty.setText(staff.get(self.desk.state.staff or 0, _("Clerk")))
        self._on_duty.setAccessibleName(_("Clerk"))
        theme.show_keys(self.desk.shop.key_hints)
        self._on_duty.setVisible(bool(staff))

    def _show_money(self) -> None:
        self._show_today()
        differences = self.desk.till.differences() if self.desk.state.has_differences else []
        if differences and self._differences is None:
            self._differences = DifferenceBar(self)
            self._foot.insertWidget(0, self._differences, 99)
        if self._differences:
            self._differences.show_differences(differences)
            self._make_room()

    def _make_room(self) -> None:
        """Share the foot. Differences keep their places whether or not a message shows."""
        differences = self._differences is not None and not self._differences.isHidden()
        self._today.setHidden(not self.banner.isHidden())
        for part in (self.banner, self._today):
            part.setMinimumWidth(_MESSAGE_BESIDE_DIFFERENCES * differences)

    def resizeEvent(self, event: QResizeEvent) -> None:
        theme.fit_to(self.size())

    def _offer_staff(self) -> None:
        pop_menu(self._on_duty, staff_choices(self))

    def tick(self) -> None:
        """Do the periodic work: other programs' changes, the clock, the phones and upkeep."""
        changes = self.desk.take_changes() if self.current.follows_others else Changes()
        if changes:
            with self._keeping_focus():
                self._apply(changes)
        if not changes.everything:
            self._show_today()  # the day may have turned
        self.current.tick()
        self._warn_of_packs()
        self._serve_phones()
        self.caretaker.tick()

    def _warn_of_packs(self) -> None:
        """Warn once for each private table whose pack is about to end, whichever screen is open."""
        ending = self.desk.tables.packs_ending()
        for table in ending.keys() - self._packs_ending:
            words = _("{table}: the pack ends in {minutes} min.")
            self.warn(words.format(table=table, minutes=ending[table]))
        self._packs_ending = set(ending)

    def _show_today(self) -> None:
        self.setWindowTitle(f"{self.desk.shop.name} — mjcalc")
        shop = self.desk.shop
        today = f"{long_day(self.desk.state.today())}　{shop.name}"
        if shop.shows_sales and not shop.controls.blind_counts:  # customers can see the screen
            today += f"　{_('Sales')} {Money(self.desk.state.sales_today())}"
        self._today.setText(today)
        if due := self.desk.state.pin_reset_due:
            self._pin_reset.setText(f"{_('PIN reset')} {shown(due)[5:]}")
        self._pin_reset.setVisible(due is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name != ENTER:
            self.typed_since_confirming()
        if name == "F11" and self._differences and self._differences.isVisible():
            self._differences.take_focus()
        elif managing := [screen for screen, (key, *_face) in PLACES.items() if key == name]:
            attempt(self, partial(self.open_screen, managing[0]))
        elif not press_key(self, event) and not self.current.handle_key(name):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Alt:
            theme.show_keys(self.desk.shop.key_hints)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self._timer.isActive():
            theme.show_keys(self.desk.shop.key_hints)  # Alt+Tab never reports Alt's release
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        names = [name for screen in self.screens.values() for name in screen.unsaved()]
        if names and event.spontaneous():
            event.ignore()
            words = _("Not saved, and so not in use: {names}").format(names=_(", ").join(names))
            ask(self, _("Close without saving?"), words, _("Discard and close"), self.close)
            return
        self._timer.stop()
        self._first_tick.stop()
        self.caretaker.stop()
        if self.phones:
            self.phones.stop()
        super().closeEvent(event)

    def finish_work(self) -> None:
        """Wait for background jobs. Call it after closing, so that nobody sees a frozen window."""
        for worker in (self.spool.worker, self.worker, self.caretaker.worker):
            worker.finish()

    def wrap_up(self) -> None:
        """Save all that must outlast the process, which a Windows shutdown ends without notice."""
        if not self.restore_from:  # a restore keeps the ledger, and rotation might take its backup
            self.caretaker.back_up_at_the_end()
        self.finish_work()

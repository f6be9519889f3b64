"""The main window: the bar of screens, and the keys that reach them."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from mjcalc.desk.desk import Desk
from mjcalc.documents.figures import Money, long_day
from mjcalc.i18n import N_, _
from mjcalc.ui.caretaker import Caretaker
from mjcalc.ui.printing.spool import Spool
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import ENTER, Button, key_name, pop_menu, press_key
from mjcalc.ui.widgets.layout import STRETCH, column, holder, label, row

TICK_MS = 20_000
# Each screen is loaded and built when it is first opened, so that the desk starts quickly.
SCREENS = {
    "tables": (N_("Tables"), "tables.screen.TablesScreen"),
    "floor": (N_("Floor"), "floor.screen.FloorScreen"),
    "till": (N_("Till"), "till.screen.TillScreen"),
    "daily": (N_("Day"), "daily.screen.DailyScreen"),
    "reports": (N_("Reports"), "reports.screen.ReportsScreen"),
    "customers": (N_("Customers"), "customers.screen.CustomersScreen"),
    "calculator": (N_("Calculator"), "tiles.calculator.CalculatorScreen"),
    "rules": (N_("Rules"), "rules.screen.RulesScreen"),
    "settings": (N_("Settings"), "settings.screen.SettingsScreen"),
}


class MainWindow(Shell):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.spool, self.caretaker = Spool(self), Caretaker(self)
        self.screens: dict[str, Screen] = {}
        self._stack = QStackedWidget()
        self._tabs = {
            name: Button(_(title), partial(self.open_screen, name), f"F{number}", "nav")
            for number, (name, (title, _path)) in enumerate(SCREENS.items(), 1)
        }
        self._today = label()
        self._today.setContentsMargins(8, 0, 14, 0)
        self._on_duty = Button("", self._offer_staff, "F10", "nav")
        bar = holder(row(*self._tabs.values(), STRETCH, self._on_duty, self._today, gap=0), "bar")
        self.setCentralWidget(holder(column(bar, (self._stack, 1), gap=0)))
        self.resize(1366, 700)
        self.changed.connect(self.refresh)
        self.print_wanted.connect(self.spool.send)
        self.backup_wanted.connect(self.caretaker.back_up)
        self.screen_wanted.connect(self.open_screen)
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self.tick)
        self._timer.start()
        self.open_screen("tables")

    @property
    def current(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def open_screen(self, name: str, subject: object = None) -> None:
        if name not in self.screens:
            module, screen_class = SCREENS[name][1].rsplit(".", 1)
            self.screens[name] = getattr(import_module(f"mjcalc.ui.{module}"), screen_class)(self)
            self._stack.addWidget(self.screens[name])
        self._stack.setCurrentWidget(self.screens[name])
        for other, tab in self._tabs.items():
            tab.choose(other == name)
        if subject is not None:
            self.current.present(subject)
        self.refresh()
        self.current.take_focus()

    def refresh(self) -> None:
        self._show_today()
        staff = {person.id: person.name for person in self.desk.customers.staff()}
        self._on_duty.setText(f"{_('Clerk')} {staff.get(self.desk.shift.staff or 0, '—')[:6]} ▾")
        self._on_duty.setVisible(bool(staff))
        self.current.refresh()

    def _offer_staff(self) -> None:
        pop_menu(
            self._on_duty,
            [
                (person.name, partial(self.desk.shift.put_on_duty, person.id))
                for person in self.desk.customers.staff()
            ],
        )

    def tick(self) -> None:
        self._show_today()
        self.current.tick()
        self.caretaker.tick()

    def _show_today(self) -> None:
        self.setWindowTitle(f"{self.desk.shop.name} — mjcalc")
        sales = Money(self.desk.papers.sales_today())
        self._today.setText(f"{long_day(self.desk.shift.today())}　{_('Sales')} {sales}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if name != ENTER:
            self.typed_since_confirming()
        if not press_key(self, event) and not self.current.handle_key(name):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        for worker in (self.spool.worker, self.worker, self.caretaker.worker):
            worker.finish()
        super().closeEvent(event)

"""The settings screen, which shows one page at a time and keeps unsaved edits."""

from functools import partial

from PySide6.QtWidgets import QLabel, QStackedWidget, QWidget

from mjcalc.i18n import N_, _
from mjcalc.refusal import Refusal
from mjcalc.ui import theme
from mjcalc.ui.management.settings.about_page import AboutPage
from mjcalc.ui.management.settings.accounting_page import AccountingPage
from mjcalc.ui.management.settings.backup_page import BackupPage
from mjcalc.ui.management.settings.controls_page import ControlsPage
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.management.settings.phones_page import PhonesPage
from mjcalc.ui.management.settings.planning import PricesPage, planned_list
from mjcalc.ui.management.settings.printing_page import PrintingPage
from mjcalc.ui.management.settings.shop_page import FeesPage, ShopPage
from mjcalc.ui.management.settings.staff_page import StaffPage
from mjcalc.ui.management.settings.till_page import TillPage
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.fields import NumberPad
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Slot,
    card,
    column,
    discard,
    label,
    row,
    scrolled,
)

PAGES: dict[str, type[SettingsPage]] = {
    N_("Shop"): ShopPage,
    N_("Rule sets and fees"): FeesPage,
    N_("Till and prices"): TillPage,
    N_("Staff and PIN"): StaffPage,
    N_("Safeguards"): ControlsPage,
    N_("Accounting"): AccountingPage,
    N_("Printing"): PrintingPage,
    N_("Backup"): BackupPage,
    N_("Phones"): PhonesPage,
    N_("About mjcalc"): AboutPage,
}
_CAPTION_WIDTH = 170


class SettingsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._name = next(iter(PAGES))
        self._tabs = {
            name: Button(_(name), partial(self._open, name), role="segment") for name in PAGES
        }
        self._pages: dict[str, tuple[QWidget, SettingsPage, list[object]]] = {}
        """The built pages by name, each with its scroll area and its fields' saved values."""
        self._body, self.message = QStackedWidget(), label(role="error", wrap=True)
        self._save = Button(_("Save"), self._save_page, ENTER, "primary")
        self._plan = Button(_("From a date…"), self._plan_page, "Ctrl+D")
        self._planned = Slot()
        page = card(self._planned, (self._body, 1), row((self.message, 1), self._plan, self._save))
        page.setMaximumWidth(1050)
        body = row((page, 99), column(STRETCH, NumberPad()), STRETCH)
        self.setLayout(column(row(*self._tabs.values(), gap=3), (body, 1), gap=6, margin=6))

    def take_focus(self) -> None:
        if not self._tabs[self._name].hasFocus():  # it has it after its page was rebuilt
            super().take_focus()

    def _open(self, name: str) -> None:
        self._name = name
        self.refresh()

    def _drop(self, name: str) -> None:
        area, _page, _saved = self._pages.pop(name)
        if area.isAncestorOf(self.window().focusWidget()):
            self._tabs[name].setFocus()  # Qt would move it out of the settings, and Enter with it
        self._body.removeWidget(area)
        discard(area)

    def refresh(self) -> None:
        """Rebuild the pages from the settings. One with unsaved edits is kept and marked."""
        for name, (_area, page, saved) in list(self._pages.items()):
            if page.entries() == saved:
                self._drop(name)
        for name, tab in self._tabs.items():
            tab.setText(_(name) + "*" * (name in self._pages))
            tab.choose(name == self._name)
        if self._name not in self._pages:
            page = PAGES[self._name](self.shell)
            for caption in page.findChildren(QLabel):
                if caption.property("role") == "caption":
                    caption.setMinimumWidth(_CAPTION_WIDTH)  # so that all pages line up
            self._pages[self._name] = scrolled(column(page)), page, page.entries()
            self._body.addWidget(self._pages[self._name][0])
        area, self.page, _saved = self._pages[self._name]
        self._body.setCurrentWidget(area)
        self._save.setVisible(self.page.saves)
        self._plan.setVisible(isinstance(self.page, PricesPage))
        planned = planned_list(self.shell) if isinstance(self.page, PricesPage) else []
        self._planned.put(scrolled(column(*planned, gap=2)))
        self._planned.setFixedHeight(min(len(planned), 2) * (theme.sizes.tap + 8))
        self._planned.setVisible(bool(planned))
        self.message.clear()

    def unsaved(self) -> list[str]:
        pages = self._pages.items()
        return [_(name) for name, (_area, page, saved) in pages if page.entries() != saved]

    def _save_page(self) -> None:
        self.page.save()
        self._read_again(_("Saved."))

    def _plan_page(self) -> None:
        assert isinstance(self.page, PricesPage)
        self.page.ask_from_when(partial(self._read_again, _("The change is planned.")))

    def _read_again(self, notice: str) -> None:
        self._drop(self._name)
        self.refresh()
        self.shell.notify(notice)

    def refuse(self, refusal: Refusal) -> None:
        self.message.setText(refusal.cause())

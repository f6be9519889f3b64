"""The one screen that a new shop fills in."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog

from mjcalc.desk.desk import Desk
from mjcalc.desk.management import table_names
from mjcalc.i18n import _, language
from mjcalc.refusal import Refusal
from mjcalc.ui.printing.system import printer_names
from mjcalc.ui.settings.rule_offers import RuleOffers
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import ENTER, Button, press_key
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Check, NumberField, NumberPad, TextField
from mjcalc.ui.widgets.layout import STRETCH, card, column, label, row, scrolled


class FirstStart(QDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setWindowTitle("mjcalc")
        self.name = TextField(hint=_("Mahjong parlor"))
        self.tables = NumberField(4)
        self.prints = Check(_("Print slips and session ledgers"), bool(printer_names()))
        self.offers = RuleOffers(desk.management)
        self.error = label(role="error", wrap=True)
        shop = card(
            form((_("Shop name"), self.name), (_("Number of tables"), self.tables)),
            self.prints,
            STRETCH,
            row(STRETCH, NumberPad(), STRETCH),
            width=400,
        )
        rules = card(
            label(_("Tick the rule sets that you offer, and type their fees with tax."), wrap=True),
            scrolled(column(self.offers)),
        )
        heading = row(
            label(_("Welcome to mjcalc"), "title"),
            label(_("You can change all of this later under Settings."), "muted"),
            STRETCH,
            gap=16,
        )
        finish = row((self.error, 1), Button(_("Open the desk"), self._finish, ENTER, "primary"))
        self.setLayout(
            column(heading, (row(shop, (rules, 1), gap=12), 1), finish, gap=12, margin=18)
        )
        self.resize(1040, 660)
        self.name.setFocus()

    def perform(self, action: Action, source: QObject) -> None:
        try:
            action()
        except Refusal as refusal:
            self.error.setText(refusal.cause())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_key(self, event):
            super().keyPressEvent(event)

    def _finish(self) -> None:
        prints = self.prints.isChecked()
        shop = self._desk.shop.changed(
            name=self.name.text().strip() or self.name.placeholderText(),
            language=language(),
            tables=table_names(self.tables.value() or 0),
            printing={"slip_on_settle": prints, "sheet_on_leave": prints},
        )
        self._desk.management.set_up(shop, self.offers.chosen())
        self.accept()

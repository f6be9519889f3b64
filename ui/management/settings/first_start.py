"""The dialog that sets up a new shop."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog

from mjcalc.desk.desk import Desk
from mjcalc.desk.management.actions.setup import Offer, Setup
from mjcalc.desk.management.files import check_backup
from mjcalc.desk.management.queries import table_names
from mjcalc.i18n import _, language
from mjcalc.refusal import Refusal, Unconfirmed
from mjcalc.ui import theme
from mjcalc.ui.management.settings.backup_page import ask_to_restore
from mjcalc.ui.management.settings.rule_offers import RuleOffers
from mjcalc.ui.printing.system import prints_on_paper
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.button import ENTER, Button, press_key
from mjcalc.ui.widgets.dialog import SURROUND, ask_to_confirm, form
from mjcalc.ui.widgets.fields import Check, NumberField, NumberPad, TextField
from mjcalc.ui.widgets.files import choose_file
from mjcalc.ui.widgets.layout import STRETCH, card, column, label, row, scrolled


class FirstStart(QDialog):
    """Asks for the shop's name, tables and rule sets.

    If it is rejected with `restore_from` set, that backup is to replace the new ledger.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.restore_from: Path | None = None
        self.setWindowTitle("mjcalc")
        self.name = TextField(hint=_("Mahjong parlor"))
        self.tables = NumberField(4)
        self.prints = Check(_("Print slips and session ledgers"), prints_on_paper(""))
        self.offers = RuleOffers(desk.management)
        self.error = label(role="error", wrap=True)
        shop = card(
            form((_("Shop name"), self.name), (_("Number of tables"), self.tables)),
            self.prints,
            STRETCH,
            row(STRETCH, NumberPad(), STRETCH),
            width=360,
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
        restore = Button(
            _("Restore from a backup…"),
            lambda: choose_file(self, "*.sqlite", self._restore),
            "Ctrl+R",
        )
        finish = row(
            restore, (self.error, 1), Button(_("Open the desk"), self._finish, ENTER, "primary")
        )
        self.setLayout(
            column(heading, (row(shop, (rules, 1), gap=12), 1), finish, gap=10, margin=14)
        )
        room = self.screen().availableSize().expandedTo(theme.SMALLEST_WINDOW) - SURROUND
        self.resize(QSize(1040, 660).boundedTo(room))
        self.name.setFocus()

    def perform(self, action: Action, source: QObject) -> None:
        try:
            action()
        except Unconfirmed as warning:
            ask_to_confirm(self, warning, partial(self._confirmed, action))
        except Refusal as refusal:
            self.error.setText(refusal.cause())

    def _confirmed(self, action: Action) -> None:
        with self._desk.vouching(replace(self._desk.vouched, confirmed=True)):
            action()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_key(self, event):
            super().keyPressEvent(event)

    def _restore(self, backup: Path) -> None:
        def restore() -> None:
            self.restore_from = backup
            self.reject()

        check_backup(backup)
        ask_to_restore(self, backup, restore)

    def _finish(self) -> None:
        desk, prints = self._desk, self.prints.isChecked()
        shop = {
            "name": self.name.text().strip() or self.name.placeholderText(),
            "language": language(),
            "tables": table_names(self.tables.value() or 0),
            "printing": {"slip_on_settle": prints, "sheet_on_leave": prints},
        }
        desk.do(Setup(shop=shop, rule_sets=Offer.each_of(self.offers.chosen())))
        self.accept()

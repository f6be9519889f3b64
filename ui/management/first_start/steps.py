"""The pages of the first start. Each adds its answers to the one `setup` that makes the shop."""

from dataclasses import dataclass, field
from typing import Any

from PySide6.QtWidgets import QWidget

from mjcalc.desk.desk import Desk
from mjcalc.desk.management.actions.setup import Offer
from mjcalc.desk.management.queries import table_names
from mjcalc.i18n import N_, _, language
from mjcalc.refusal import Refusal
from mjcalc.ui.management.managers_pin import NewPin
from mjcalc.ui.management.settings.backup_page import report_folder_field, second_folder_field
from mjcalc.ui.management.settings.rule_offers import RuleOffers
from mjcalc.ui.printing.system import prints_on_paper
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Check, NumberField, NumberPad, TextField
from mjcalc.ui.widgets.layout import STRETCH, card, column, grid, label, row, scrolled
from mjcalc.ui.widgets.rows_editor import Column, RowsEditor
from mjcalc.ui.widgets.segments import Segments


@dataclass
class Answers:
    shop: dict[str, Any] = field(default_factory=dict)
    keys: dict[str, Any] = field(default_factory=dict)
    """The keys of `setup` besides `shop`."""


class Step(QWidget):
    title: str

    def add_to(self, answers: Answers) -> None:
        """Add what was typed here, or refuse it."""
        raise NotImplementedError


class ShopStep(Step):
    title = N_("Shop and rules")

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.name = TextField(hint=_("Mahjong parlor"))
        self.tables = NumberField(4)
        self.prints = Check(_("Print slips and session ledgers"), prints_on_paper(""))
        self.offers = RuleOffers(desk.management)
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
        self.setLayout(row(shop, (rules, 1), gap=12))
        self.setFocusProxy(self.name)

    def add_to(self, answers: Answers) -> None:
        prints = self.prints.isChecked()
        answers.shop |= {
            "name": self.name.text().strip() or self.name.placeholderText(),
            "language": language(),
            "tables": table_names(self.tables.value() or 0),
            "printing": {
                # Without a printer, every receipt and day report would end in an error.
                "route": "system" if prints or prints_on_paper("") else "pdf",
                "slip_on_settle": prints,
                "sheet_on_leave": prints,
            },
        }
        if not (chosen := self.offers.chosen()):
            raise Refusal("Choose a rule set.")
        answers.keys["rule_sets"] = Offer.each_of(chosen)


class RoutineStep(Step):
    title = N_("How you work")

    def __init__(self, _desk: Desk) -> None:
        super().__init__()
        entries = {
            "scores": _("Final scores"),
            "places": _("Places only"),
            "hands": _("Hand by hand"),
        }
        times = {
            "after": _("After each game"),
            "before": _("Before each game"),
            "checkout": _("At checkout"),
        }
        self.entry, self.collect = (
            Segments().offer(entries, "scores"),
            Segments().offer(times, "after"),
        )
        self.staff = [TextField(hint=_("Name")) for _clerk in range(6)]
        self.setLayout(
            column(
                card(
                    label(_("What do you enter of each game?"), "heading"),
                    self.entry,
                    label("\n" + _("When do you collect the game fees?"), "heading"),
                    self.collect,
                    label("\n" + _("Who works at the desk?"), "heading"),
                    grid(self.staff, 3),
                    label(
                        _("Each entry records who was on duty. You can leave this empty."), "muted"
                    ),
                    STRETCH,
                )
            )
        )

    def add_to(self, answers: Answers) -> None:
        answers.shop |= {"entry": self.entry.value(), "collect": self.collect.value()}
        answers.keys["staff"] = [name for field in self.staff if (name := field.text().strip())]


class SalesStep(Step):
    title = N_("What else you sell")

    def __init__(self, _desk: Desk) -> None:
        super().__init__()
        self.tenders = {name: Check(name) for name in ("PayPay", _("Card"), _("Transit card"))}
        self.other_tender = TextField(hint=_("Another"))
        self.hourly, self.students = NumberField(hint=_("None")), NumberField(hint=_("None"))
        columns = [
            Column(_("Item name"), TextField, "", 2),
            Column(_("Yen, with tax"), NumberField),
        ]
        self.items = RowsEditor(columns, [("", None)] * 4)
        paying = card(
            label(_("Tenders besides cash"), "heading"),
            *self.tenders.values(),
            self.other_tender,
            label(_("A private table, yen an hour"), "heading"),
            row((self.hourly, 1), label(_("by the half hour"), "muted")),
            label(_("Yen off a game for students"), "heading"),
            self.students,
            STRETCH,
            width=280,
        )
        drinks = card(
            label(_("Drinks and food"), "heading"),
            scrolled(column(self.items, STRETCH)),
            label(_("All of this can be left empty."), "muted"),
        )
        self.setLayout(row(paying, (drinks, 1), column(STRETCH, NumberPad()), gap=12))

    def add_to(self, answers: Answers) -> None:
        tenders = [name for name, check in self.tenders.items() if check.isChecked()]
        items = []
        for name, yen in self.items.value():
            if yen is None:
                raise Refusal("Give {name} a price, or 0 if it is free.", name=name)
            items.append({"name": name, "yen": yen})
        hourly, less = self.hourly.value(), self.students.value()
        answers.shop |= {
            "tenders": [*tenders, *filter(None, [self.other_tender.text().strip()])],
            "items": items,
            "price_classes": [{"name": _("Student"), "less": less}] if less else [],
            "rental_plans": [{"name": _("Private"), "hourly": hourly}] if hourly else [],
        }


class SafetyStep(Step):
    title = N_("PIN and backups")

    def __init__(self, _desk: Desk) -> None:
        super().__init__()
        self.new, self.alone = NewPin(), Check(_("I work alone, and need no PIN"))
        self.alone.toggled.connect(self.new.setDisabled)
        self.second, self.reports = second_folder_field(), report_folder_field()
        pin = card(
            label(_("Manager's PIN"), "heading"),
            label(
                _("Voids, refunds and prices need it. Only the manager should know it."), wrap=True
            ),
            self.new,
            self.alone,
            STRETCH,
            row(STRETCH, NumberPad(), STRETCH),
            width=400,
        )
        folders = card(
            label(_("A second place for backups"), "heading"),
            label(
                _("If this PC breaks, its own backups go with it. Choose a second folder."),
                wrap=True,
            ),
            self.second,
            label("\n" + _("The day report, at home"), "heading"),
            label(_("Each close saves it as a PDF here, without customers' names."), wrap=True),
            self.reports,
            STRETCH,
            label(_("Both can be left empty."), "muted"),
        )
        self.setLayout(row(pin, (folders, 1), gap=12))
        self.setFocusProxy(self.new.pin)

    def add_to(self, answers: Answers) -> None:
        if not self.alone.isChecked():
            if not self.new.pin.text():
                raise Refusal("Set the manager's PIN, or tick that you work alone.")
            answers.keys["new_pin"] = self.new.typed()
        answers.shop |= {
            "second_backup_folder": self.second.folder(),
            "report_folder": self.reports.folder(),
        }

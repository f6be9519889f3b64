"""The settings page for printers, and for the cash drawer that the roll printer opens."""

from mjcalc.documents.figures import shown
from mjcalc.documents.papers.sample import print_sample
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.printing import Paper, Printing
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.printing import system
from mjcalc.ui.printing.preview import paper_choices
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Check, Field, LatinField, NumberField, Picker
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


def _printers(saved: str, blank: str) -> Picker:
    names = dict.fromkeys(["", *system.printer_names(), saved])
    return Picker(((name, name or blank) for name in names), saved)


class PrintingPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        saved = self.desk.shop.printing
        routes = [
            ("system", _("The system's printer")),
            ("escpos", _("A network receipt printer (ESC/POS)")),
            ("pdf", _("PDF files, beside the ledger")),
        ]
        models = [
            *((model, f"Epson {model}") for model in ("TM-T88", "TM-T20", "TM-m30")),
            ("other", _("Another model")),
        ]
        drawers = [
            ("none", _("None")),
            ("escpos", _("Opens when cash moves: Epson and other ESC/POS")),
            ("star", _("Opens when cash moves: Star")),
        ]
        rows: dict[str, tuple[str, Field]] = {
            "route": (_("Print to"), Picker(routes, saved.route)),
            "printer": (_("Printer"), _printers(saved.printer, _("The default printer"))),
            "host": (_("Address"), LatinField(saved.host, _("Its IP address"))),
            "port": (_("Port"), NumberField(saved.port, width=120)),
            "model": (
                _("Model"),
                Picker(((id_.lower(), name) for id_, name in models), saved.model),
            ),
            "paper": (_("Paper"), Picker(paper_choices(), saved.paper)),
            "a4_printer": (_("Printer for A4"), _printers(saved.a4_printer, _("Not chosen"))),
            "drawer": (_("Cash drawer"), Picker(drawers, saved.drawer)),
        }
        checks = {
            "slip_on_settle": _("Print the slip at each settlement"),
            "sheet_on_leave": _("Print a player's session ledger when they leave"),
            "day_report_on_roll": _("Print the day report on the roll, not on A4"),
            "day_report_with_sheet": _("Add the game sheet to the day report"),
        }
        ticks = {key: Check(text, getattr(saved, key)) for key, text in checks.items()}
        self.fields = {key: field for key, (_caption, field) in rows.items()} | ticks
        self._form = form(*rows.values())
        self._star = label(
            _(
                "Star's TSP100, TSP143, mC-Print and mPOP cannot use this route. "
                "Install Star's driver, and choose the system's printer."
            ),
            "muted",
            wrap=True,
        )
        self._test_a4 = Button(_("Test print on A4"), lambda: self._test("a4"))
        tests = row(Button(_("Test print"), lambda: self._test(None)), self._test_a4, STRETCH)
        self.setLayout(column(tests, self._form, self._star, *ticks.values(), STRETCH, gap=4))
        for key, field in self.fields.items():
            if isinstance(field, Picker):
                field.on_pick(self._choose_printer if key == "printer" else self._show_rows)
        self._show_rows()

    def _choose_printer(self) -> None:
        """Turn automatic printing off if the chosen printer only makes files."""
        if not system.prints_on_paper(str(self.fields["printer"].value())):
            for field in (self.fields["slip_on_settle"], self.fields["sheet_on_leave"]):
                assert isinstance(field, Check)
                field.setChecked(False)

    def _show_rows(self) -> None:
        route, paper = self.fields["route"].value(), self.fields["paper"].value()
        on_roll = route != "pdf" and paper != "a4"
        has_a4 = route != "pdf" and bool(self.fields["a4_printer"].value())
        for key, visible in {
            "printer": route == "system",
            **dict.fromkeys(("host", "port", "model"), route == "escpos"),
            "a4_printer": on_roll or has_a4 or route == "escpos",
            "drawer": route != "pdf",
        }.items():
            self._form.setRowVisible(self.fields[key], visible)
        self.fields["day_report_on_roll"].setVisible(on_roll and has_a4)
        self._test_a4.setVisible(on_roll and has_a4)
        self._star.setVisible(route == "escpos")

    def _typed(self) -> Printing:
        typed = {key: field.value() for key, field in self.fields.items()}
        if (typed["route"], typed["paper"]) == ("escpos", "a4"):
            raise Refusal("A receipt printer holds a roll. Choose its width as the paper.")
        return Printing.parse(typed | {"port": typed["port"] or 0})

    def _test(self, paper: Paper | None) -> None:
        sample = print_sample(self.desk.shop.name, shown(self.desk.state.now()))
        self.shell.print(sample, paper, self._typed())

    def save(self) -> None:
        self.save_shop(printing=self._typed())

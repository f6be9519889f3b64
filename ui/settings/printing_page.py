"""Where printouts go."""

from mjcalc.documents.figures import Money, shown
from mjcalc.documents.model import Document, Grid, Text
from mjcalc.i18n import _
from mjcalc.till.shop import Printing
from mjcalc.ui.printing.preview import paper_choices
from mjcalc.ui.printing.system import printer_names
from mjcalc.ui.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Check, NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, column, row


class PrintingPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        saved = self.desk.shop.printing
        routes = [
            ("system", _("The system's printer")),
            ("escpos", _("A network receipt printer (ESC/POS)")),
            ("pdf", _("PDF files, beside the ledger")),
        ]
        self.route, self.paper = Picker(routes, saved.route), Picker(paper_choices(), saved.paper)
        names = dict.fromkeys(["", *printer_names(), saved.printer])
        self.printer = Picker(
            ((name, name or _("The default printer")) for name in names), saved.printer
        )
        self.host, self.port = (
            TextField(saved.host, _("Its IP address")),
            NumberField(saved.port, width=120),
        )
        self.slip = Check(_("Print the slip at each settlement"), saved.slip_on_settle)
        self.sheet = Check(
            _("Print a player's session ledger when they leave"), saved.sheet_on_leave
        )
        self._form = form(
            (_("Print to"), self.route),
            (_("Printer"), self.printer),
            (_("Address"), self.host),
            (_("Port"), self.port),
            (_("Paper"), self.paper),
        )
        self.setLayout(
            column(
                self._form,
                self.slip,
                self.sheet,
                row(Button(_("Test print"), self._test), STRETCH),
                STRETCH,
            )
        )
        self.route.on_pick(self._show_route)
        self._show_route()

    def _show_route(self) -> None:
        self._form.setRowVisible(self.printer, self.route.value() == "system")
        for field in (self.host, self.port):
            self._form.setRowVisible(field, self.route.value() == "escpos")

    def _typed(self) -> Printing:
        return Printing.parse(
            {
                "route": self.route.value(),
                "paper": self.paper.value(),
                "printer": self.printer.value(),
                "host": self.host.text(),
                "port": self.port.value() or 0,
                "slip_on_settle": self.slip.isChecked(),
                "sheet_on_leave": self.sheet.isChecked(),
            }
        )

    def _test(self) -> None:
        edges = Grid([(_("|← left edge"), Money(1234567))], total=("髙﨑𠮷 ABC", Money(890)))
        blocks: list[Text | Grid] = [
            Text(shown(self.desk.shift.now()), centred=True),
            edges,
            Text(_("If both edges are whole, the paper is set correctly.")),
        ]
        self.shell.print(
            Document(_("Test print"), self.desk.shop.name, blocks, "test"), printing=self._typed()
        )

    def save(self) -> None:
        self.save_shop(printing=self._typed())

"""The shop's printers, their paper and the cash drawer."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from mjcalc.validation import Model, Name, Note

Paper = Literal["80mm", "58mm", "a4"]

PrinterModel = Literal["tm-t88", "tm-t20", "tm-m30", "other"]


class Printing(Model):
    route: Literal["system", "escpos", "pdf"] = "system"
    paper: Paper = "80mm"
    printer: Note = ""
    a4_printer: Note = ""
    model: PrinterModel = "other"
    host: Name = ""
    port: Annotated[StrictInt, Field(ge=1, le=65535)] = 9100
    slip_on_settle: bool = False
    sheet_on_leave: bool = False
    day_report_on_roll: bool = False
    day_report_with_sheet: bool = False
    drawer: Literal["none", "escpos", "star"] = "none"

    @property
    def day_report_paper(self) -> Paper:
        has_a4 = self.a4_printer and self.route != "pdf"
        return "a4" if has_a4 and not self.day_report_on_roll else self.paper

    def printer_for(self, paper: Paper) -> str:
        """Returns the system printer's name for this paper, or "" for the system's default."""
        if paper == "a4" and (self.a4_printer or self.paper != "a4"):
            return self.a4_printer
        return self.printer if self.route == "system" else ""

    @property
    def has_drawer(self) -> bool:
        return self.drawer != "none" and self.route != "pdf"

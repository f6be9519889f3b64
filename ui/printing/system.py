"""Printing through the operating system's spooler."""

from mjcalc.documents.model import Document
from mjcalc.refusal import Refusal
from mjcalc.till.shop import Paper
from mjcalc.ui.printing.paper import Layout


def printer_names() -> list[str]:
    from PySide6.QtPrintSupport import QPrinterInfo  # late: it slows the start

    return QPrinterInfo.availablePrinterNames()


def send_to_spooler(document: Document, paper: Paper, name: str) -> None:
    """An empty name is the system's default printer."""
    from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

    info = QPrinterInfo.printerInfo(name) if name else QPrinterInfo.defaultPrinter()
    if info.isNull():
        raise Refusal("The printer was not found. Check the printing settings.")
    layout = Layout(document, paper)
    printer = QPrinter(info, QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.title)
    printer.setPageSize(layout.page_layout().pageSize())
    printer.setFullPage(True)
    if not layout.paint_onto(printer) or printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("The printer {name} did not take the job.", name=info.printerName())

"""Printing through the system's spooler. QtPrintSupport is imported late, as it slows the start."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize

from mjcalc.documents.model import Document
from mjcalc.refusal import Refusal
from mjcalc.shop.printing import Paper
from mjcalc.ui.printing import queues
from mjcalc.ui.printing.paper import DOTS_PER_MM, Layout, usual_dots

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinterInfo

_WIDEST_ROLL_MM = 90
_MAKES_FILES = re.compile(r"pdf|xps|onenote|fax", re.IGNORECASE)
_MM = QPageLayout.Unit.Millimeter


def printer_names() -> list[str]:
    from PySide6.QtPrintSupport import QPrinterInfo

    return QPrinterInfo.availablePrinterNames()


def default_printer_name() -> str:
    from PySide6.QtPrintSupport import QPrinterInfo

    return QPrinterInfo.defaultPrinterName()


def prints_on_paper(name: str) -> bool:
    """Whether the printer uses paper, unlike "Microsoft Print to PDF", which asks for a name."""
    name = name or default_printer_name()
    return bool(name) and not _MAKES_FILES.search(name)


def _find(name: str) -> "QPrinterInfo":
    """Return the printer of this name, or the system's default if the name is empty."""
    from PySide6.QtPrintSupport import QPrinterInfo

    info = QPrinterInfo.printerInfo(name) if name else QPrinterInfo.defaultPrinter()
    if info.isNull():
        raise Refusal("The printer was not found. Check the printing settings.")
    return info


def _is_stopped(info: "QPrinterInfo") -> bool:
    from PySide6.QtPrintSupport import QPrinter

    return queues.is_stopped(info.printerName(), info.state() == QPrinter.PrinterState.Error)


def _millimetres(size: QPageSize) -> tuple[int, int]:
    whole = size.size(QPageSize.Unit.Millimeter).toSize()
    return whole.width(), whole.height()


def _on_page(device: QPagedPaintDevice, document: Document, paper: Paper) -> Layout:
    device.setPageMargins(
        QMarginsF(device.pageLayout().minimumMargins()), device.pageLayout().units()
    )
    area = device.pageLayout().paintRect(_MM)
    dots = min(usual_dots(paper), round(area.width() * DOTS_PER_MM))
    return Layout(document, paper, dots, int(area.height() * DOTS_PER_MM))


def lay_out(
    device: QPagedPaintDevice, sizes: list[QPageSize], document: Document, paper: Paper
) -> Layout:
    """Lay a document out within the driver's printable area: an 80 mm roll prints 72 mm."""
    width, height = _millimetres(device.pageLayout().pageSize())
    is_roll = width <= _WIDEST_ROLL_MM
    if paper == "a4":
        if is_roll:
            raise Refusal("This printer holds a roll. Choose one for A4 in the printing settings.")
        if (width, height) != _millimetres(a4 := QPageSize(QPageSize.PageSizeId.A4)):
            device.setPageSize(a4)
    device.setPageOrientation(QPageLayout.Orientation.Portrait)
    layout = _on_page(device, document, paper)
    # A roll's driver cuts after each page, so a long receipt needs a longer one.
    for size in sorted(sizes, key=_millimetres):
        across, along = _millimetres(size)
        if is_roll and len(layout.pages) > 1 and across == width and along > height:
            device.setPageSize(size)
            layout = _on_page(device, document, paper)
    return layout


def send_to_spooler(document: Document, paper: Paper, name: str) -> bool:
    """Print a document. Return False if the queue took it but is not printing."""
    from PySide6.QtPrintSupport import QPrinter

    info = _find(name)
    printer = QPrinter(info, QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.title)
    printer.setPageSize(info.defaultPageSize())  # with CUPS, Qt would begin from A4
    layout = lay_out(printer, info.supportedPageSizes(), document, paper)
    if not layout.paint_onto(printer) or queues.refused_last_job():
        raise Refusal("The printer {name} did not take the job.", name=info.printerName())
    return not _is_stopped(info)


def send_raw(data: bytes, name: str) -> Callable[[], None]:
    """Queue raw bytes, unless the queue is stopped. Return a function that withdraws the job."""
    info = _find(name)
    name = info.printerName()
    if _is_stopped(info) or not (job := queues.put_raw(name, data)):
        raise Refusal("The printer {name} did not take the job.", name=name)
    return partial(queues.withdraw, name, job)

"""Sending one print job or drawer pulse by the shop's route: PDF, ESC/POS or the system."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import JAPAN
from mjcalc.shop.printing import Paper, Printing
from mjcalc.ui.printing import escpos, system
from mjcalc.ui.printing.faults import MayHavePrinted
from mjcalc.ui.printing.pdf import write_pdf

_STAR_OPEN_DRAWER = b"\x07"


class Delivered(NamedTuple):
    """The outcome of a print job. `is_held` means that it waits in a stopped queue."""

    words: str
    """The message for the clerk. It never says "printed", since sent does not mean printed."""
    is_held: bool = False


def deliver(
    document: Document, paper: Paper, printing: Printing, folder: Path, now: datetime
) -> Delivered:
    if printing.route == "pdf":
        path = folder / f"{now.astimezone(JAPAN):%Y%m%d-%H%M%S}-{document.file_name}.pdf"
        folder.mkdir(exist_ok=True)
        write_pdf(document, path, paper)
        return Delivered(_("Saved as {path}").format(path=path))
    if printing.route == "escpos" and paper != "a4":
        job = escpos.raster_job(document, paper, printing.model)
        escpos.send_to_network(job, printing.host, printing.port)
    elif not system.send_to_spooler(document, paper, printing.printer_for(paper)):
        words = _("The printer is stopped or has a fault. {title} waits in its queue.")
        return Delivered(words.format(title=document.title), is_held=True)
    return Delivered(_("Sent to the printer: {title}").format(title=document.title))


def not_printed(document: Document, fault: Exception) -> Refusal:
    if isinstance(fault, MayHavePrinted):
        return Refusal("{title} may not have printed. {cause}", title=document.title, cause=fault)
    return Refusal("{title} was not printed. {cause}", title=document.title, cause=fault)


def tell(outcome: "Future[str]", delivered: Delivered) -> None:
    """Pass a job's end on to whoever waits for it. To them, a held job is a failure."""
    if delivered.is_held:
        outcome.set_exception(Refusal("{warning}", warning=delivered.words))
    else:
        outcome.set_result(delivered.words)


def open_drawer(printing: Printing) -> Callable[[], None] | None:
    """Pulse the cash drawer through the roll printer.

    Return a function that withdraws the pulse from the system's queue, or None if none is used.
    """
    pulse = _STAR_OPEN_DRAWER if printing.drawer == "star" else escpos.OPEN_DRAWER
    if printing.route == "escpos":
        escpos.send_to_network(pulse, printing.host, printing.port)
        return None
    return system.send_raw(pulse, printing.printer)

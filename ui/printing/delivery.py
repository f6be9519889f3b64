"""One job, sent by the route that the shop has chosen."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.shop.calendar import JAPAN
from mjcalc.shop.printing import Paper, Printing
from mjcalc.ui.printing import escpos, system
from mjcalc.ui.printing.pdf import write_pdf

_STAR_OPEN_DRAWER = b"\x07"


class Delivered(NamedTuple):
    words: str
    """What can honestly be said: a printer that took a job may still not print it."""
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


def open_drawer(printing: Printing) -> Callable[[], None] | None:
    """The drawer hangs on the roll printer. Returns what withdraws a pulse that is queued."""
    pulse = _STAR_OPEN_DRAWER if printing.drawer == "star" else escpos.OPEN_DRAWER
    if printing.route == "escpos":
        escpos.send_to_network(pulse, printing.host, printing.port)
        return None
    return system.send_raw(pulse, printing.printer)

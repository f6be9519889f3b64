"""One job, sent by the route that the shop has chosen."""

from datetime import datetime
from pathlib import Path

from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.till.days import JAPAN
from mjcalc.till.shop import Paper, Printing
from mjcalc.ui.printing.escpos import send_raster
from mjcalc.ui.printing.pdf import write_pdf
from mjcalc.ui.printing.system import send_to_spooler


def deliver(
    document: Document, paper: Paper, printing: Printing, folder: Path, now: datetime
) -> str:
    """Returns what can honestly be said: a printer that took a job may still not print it."""
    if printing.route == "pdf":
        path = folder / f"{now.astimezone(JAPAN):%Y%m%d-%H%M%S}-{document.file_name}.pdf"
        folder.mkdir(exist_ok=True)
        write_pdf(document, path, paper)
        return _("Saved as {path}").format(path=path)
    if printing.route == "escpos" and paper != "a4":
        send_raster(document, paper, printing.host, printing.port)
    else:
        # A report on A4 goes to the office printer, when the desk's own holds a roll.
        send_to_spooler(document, paper, printing.printer if paper == printing.paper else "")
    return _("Sent to the printer: {title}").format(title=document.title)

"""Printing on a network receipt printer. Pages go as pictures, since its fonts may lack kanji."""

import select
import socket
import time

from PySide6.QtGui import QImage

from mjcalc.documents.model import Document
from mjcalc.refusal import Refusal
from mjcalc.shop.printing import Paper, PrinterModel
from mjcalc.ui.printing.faults import MayHavePrinted, Unreachable
from mjcalc.ui.printing.paper import Layout

# How long the printer may do nothing. With drawing the job, a fault shows within 5 seconds.
PATIENCE_SECONDS = 2.5
OPEN_DRAWER = b"\x1bp\x00\x32\x32"  # pin 2, for 100 ms
_BAND_DOTS = 256
_CHUNK_BYTES = 8192
_ASK_STATUS = b"\x10\x04\x01"
_OFFLINE = 0x08
_LONGEST_TALK_SECONDS = 30
# On 80 mm and on 58 mm paper. A picture is whole bytes wide, so 420 dots become 416.
_DOTS: dict[PrinterModel, tuple[int, int]] = {
    "tm-t88": (512, 360),
    "tm-t20": (576, 416),
    "tm-m30": (576, 416),
    "other": (576, 384),
}


def raster_dots(model: PrinterModel, paper: Paper) -> int:
    return _DOTS[model][paper == "58mm"]


def raster_job(document: Document, paper: Paper, model: PrinterModel) -> bytes:
    from escpos.printer import Dummy  # late: it is slow to load
    from PIL import Image

    layout, printer = Layout(document, paper, raster_dots(model, paper)), Dummy()
    printer.profile.profile_data["media"]["width"]["pixels"] = layout.dots
    printer.hw("INIT")
    for page in layout.pages:
        grey = layout.image(page).convertToFormat(QImage.Format.Format_Grayscale8)
        picture = Image.frombytes(
            "L",
            (grey.width(), grey.height()),
            bytes(grey.constBits()),
            "raw",
            "L",
            grey.bytesPerLine(),
        )
        # A threshold keeps small kanji crisp, where the library would dither them.
        printer.image(picture.point(lambda level: 255 * (level > 160)), fragment_height=_BAND_DOTS)
    printer.cut()
    return bytes(printer.output)


def send_to_network(job: bytes, host: str, port: int) -> None:
    """Send a job, and raise a refusal unless the printer seems to have taken it.

    The connection in python-escpos is not used: it waits a minute, and takes silence for success.
    """
    if not host:
        raise Refusal("The printer was not found. Check the printing settings.")
    try:
        connection = socket.create_connection((host, port), PATIENCE_SECONDS)
    except (OSError, UnicodeError):
        raise Unreachable(
            "The printer at {host} cannot be reached. Is it switched on?", host=host
        ) from None
    with connection:
        try:
            status = _deliver(connection, job)
        except TimeoutError:
            raise MayHavePrinted(
                "The printer has stopped answering. Check its paper and cover."
            ) from None
        except OSError:
            raise MayHavePrinted("The printer dropped the connection.") from None
    if status is not None and status & _OFFLINE:
        raise MayHavePrinted("The printer is offline. Check its paper and cover.")


def _deliver(connection: socket.socket, job: bytes) -> int | None:
    """Send the job. Return the printer's status, or None if it read all and hung up without one.

    All that it says is read: closing with bytes unread resets the connection, and cuts the job off.
    """
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _CHUNK_BYTES)
    for start in range(0, len(job), _CHUNK_BYTES):
        connection.sendall(job[start : start + _CHUNK_BYTES])
    if select.select([connection], [], [], 0)[0]:
        connection.recv(_CHUNK_BYTES)  # said before the question, and so no answer to it
    connection.sendall(_ASK_STATUS)
    connection.shutdown(socket.SHUT_WR)
    status, deadline = None, time.monotonic() + _LONGEST_TALK_SECONDS
    try:
        while said := connection.recv(_CHUNK_BYTES):
            status = next((byte for byte in reversed(said) if byte & 0x93 == 0x12), status)
            if time.monotonic() > deadline:
                raise TimeoutError
    except TimeoutError:
        if status is None:  # some printers answer, but never hang up
            raise
    if error := connection.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
        raise ConnectionError(error)
    return status

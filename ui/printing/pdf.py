"""Saving a document as PDF."""

import os
import re
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QGuiApplication, QPdfWriter, QRawFont, QTextDocument

from mjcalc.documents.files.saving import save_file
from mjcalc.documents.model import Document
from mjcalc.shop.printing import Paper
from mjcalc.ui.printing.paper import DPI, Layout

_CHARACTER_MAP = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)
_RADICAL = re.compile(rb"<(2[EF][0-9A-F]{2})>")


def _with_true_characters(pdf: bytes, text: QTextDocument) -> bytes:
    """Return the PDF with its character map corrected, so that its kanji can be searched for.

    Qt maps a glyph to its lowest code point, which turns 木 into the radical ⽊.
    """
    glyphs = QRawFont.fromFont(text.defaultFont()).glyphIndexesForString
    written = {
        glyphs(character)[0]: character
        for character in sorted(set(text.toRawText()))
        if ord(character) <= 0xFFFF
    }

    def restore(code: re.Match[bytes]) -> bytes:
        radical = chr(int(code[1], 16))
        return b"<%04X>" % ord(written.get(glyphs(radical)[0], radical))

    return _CHARACTER_MAP.sub(lambda found: _RADICAL.sub(restore, found[0]), pdf)


def pdf_bytes(document: Document, paper: Paper) -> bytes:
    layout = Layout(document, paper)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setTitle(document.title)
    writer.setCreator("mjcalc")
    writer.setPageLayout(layout.page_layout())
    layout.paint_onto(writer)
    return _with_true_characters(bytes(buffer.data().data()), layout.text)


def write_pdf(document: Document, path: Path, paper: Paper) -> None:
    save_file(path, pdf_bytes(document, paper))


def start_without_window() -> None:
    """Start an offscreen Qt application if none runs, since fonts need one."""
    if QGuiApplication.instance() is None:
        if os.name == "nt":  # or Qt warns that it has no folder of fonts
            os.environ.setdefault("QT_QPA_FONTDIR", sys.prefix)
        QGuiApplication(["mjcalc", "-platform", "offscreen"])

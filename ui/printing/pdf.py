"""Saving a document as PDF."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QGuiApplication, QPdfWriter

from mjcalc.documents.model import Document
from mjcalc.documents.saving import save_file
from mjcalc.ledger.shop import Paper
from mjcalc.ui.printing.paper import DPI, Layout


def write_pdf(document: Document, path: Path, paper: Paper) -> None:
    layout = Layout(document, paper)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setTitle(document.title)
    writer.setCreator("mjcalc")
    writer.setPageLayout(layout.page_layout())
    layout.paint_onto(writer)
    save_file(path, bytes(buffer.data().data()))


def write_pdf_without_window(document: Document, path: Path, paper: Paper) -> None:
    """Qt needs an application for its fonts, but no screen."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["mjcalc", "-platform", "offscreen"])
    write_pdf(document, path, paper)

"""The print preview: a document as it will come out, with buttons to print or save it."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from mjcalc.desk.customers.actions.people import ExportCustomers
from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.shop.printing import Paper
from mjcalc.ui.printing.paper import Layout
from mjcalc.ui.printing.pdf import write_pdf
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.files import choose_save_path
from mjcalc.ui.widgets.layout import STRETCH, Slot, column, label, row, scrolled

_PAGES_SHOWN = 8


def paper_choices() -> list[tuple[Paper, str]]:
    return [("80mm", _("80 mm roll")), ("58mm", _("58 mm roll")), ("a4", "A4")]


def _sheet(layout: Layout, page: int, parent: QWidget) -> QLabel:
    image, ratio = layout.image(page), parent.devicePixelRatioF()
    width = min(image.width() * 3 // 4, 620)
    picture = QPixmap.fromImage(
        image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
    )
    picture.setDevicePixelRatio(ratio)
    sheet = label()
    sheet.setPixmap(picture)
    sheet.setStyleSheet("background: white; padding: 16px; border: 1px solid #ccc")
    return sheet


class Preview(Dialog):
    def __init__(self, shell: Shell, document: Document, paper: Paper | None = None) -> None:
        self._shell, self.document = shell, document
        self._paper = Picker(paper_choices(), paper or shell.desk.shop.printing.paper)
        self._pages = Slot()
        super().__init__(
            shell,
            document.title,
            (scrolled(column(self._pages)), 1),
            confirm=(_("Print"), self._print),
            others=[self._paper, Button(_("Save PDF"), self._choose_file, "S")],
            width=720,
            tall=True,
        )
        self._paper.on_pick(self._draw)
        self._draw()

    def _draw(self) -> None:
        layout = Layout(self.document, self._paper.value())
        sheets = [
            row(STRETCH, _sheet(layout, page, self), STRETCH)
            for page in layout.pages[:_PAGES_SHOWN]
        ]
        more = (
            _("{count} pages in all").format(count=len(layout.pages))
            if len(layout.pages) > 1
            else ""
        )
        self._pages.put(column(*sheets, label(more, "muted"), STRETCH))

    def _choose_file(self) -> None:
        choose_save_path(self, f"{self.document.file_name}.pdf", self._save)

    def _guard_saving(self) -> None:
        if self.document.lists_customers:
            self._shell.desk.do(ExportCustomers())

    def _print(self) -> None:
        if self._shell.desk.shop.printing.route == "pdf":
            self._guard_saving()
        self._shell.print(self.document, self._paper.value())

    def _save(self, path: Path) -> None:
        self._guard_saving()
        write_pdf(self.document, path, self._paper.value())
        self._shell.notify(_("Saved as {path}").format(path=path))
        self.accept()

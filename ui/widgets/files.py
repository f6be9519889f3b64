"""The system's file dialogs. They do not block, and pass the chosen path to a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from mjcalc.documents.files.saving import suggested_file_name
from mjcalc.i18n import _
from mjcalc.ui.widgets.handlers import attempt

Chosen = Callable[[Path], object]


def _dialog(
    parent: QWidget, chosen: Chosen, patterns: str, folder: Path | None = None
) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, "", str(folder or documents), patterns)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own dialog, which stands in where the system has none, lacks these in Japanese.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Type of file"))
    dialog.fileSelected.connect(lambda name: attempt(parent, lambda: chosen(Path(name))))
    return dialog


def choose_save_path(parent: QWidget, name: str, chosen: Chosen) -> None:
    name = suggested_file_name(name)
    suffix = Path(name).suffix
    dialog = _dialog(parent, chosen, f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()


def choose_file(parent: QWidget, patterns: str, chosen: Chosen, folder: Path | None = None) -> None:
    dialog = _dialog(parent, chosen, patterns, folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_folder(parent: QWidget, chosen: Chosen) -> None:
    dialog = _dialog(parent, chosen, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()

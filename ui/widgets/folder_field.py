"""A field for a folder, with a button that opens the system's chooser."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import TextField
from mjcalc.ui.widgets.files import choose_folder
from mjcalc.ui.widgets.layout import row


class FolderField(QWidget):
    def __init__(self, folder: str, hint: str) -> None:
        super().__init__()
        self._saved = folder
        self.field = TextField(folder, hint)
        self.choose = Button(
            _("Choose…"), lambda: choose_folder(self, lambda path: self.field.setText(str(path)))
        )
        self.setLayout(row((self.field, 1), self.choose))

    def folder(self) -> str:
        """Return the folder, or "" for none. A new one must be there; a saved one may be away."""
        typed = self.field.text().strip().strip('"')
        if typed not in ("", self._saved) and not (
            Path(typed).is_absolute() and Path(typed).is_dir()
        ):
            raise Refusal("There is no folder {path}.", path=typed)
        return typed

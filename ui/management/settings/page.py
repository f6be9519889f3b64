"""The base class of the settings pages."""

from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.actions.setup import shop_change
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.fields import Field


class SettingsPage(QWidget):
    """A page that is built from the saved settings. What is typed takes effect on `save`."""

    saves = True

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell, self.desk = shell, shell.desk

    def entries(self) -> list[object]:
        """Return every field's value, for telling whether any has been edited."""
        fields = (each for each in self.findChildren(QWidget) if isinstance(each, Field))
        return [each.value() for each in fields] if self.saves else []

    def save(self) -> None:
        raise NotImplementedError

    def save_shop(self, **changes: object) -> None:
        self.desk.do(shop_change(self.desk.shop, **changes))

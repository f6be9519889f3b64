"""One page of the settings."""

from PySide6.QtWidgets import QWidget

from mjcalc.desk.actions.management import shop_change
from mjcalc.ui.shell import Shell


class SettingsPage(QWidget):
    """Built from the saved settings; nothing changes until `save`."""

    saves = True

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell, self.desk = shell, shell.desk

    def save(self) -> None:
        raise NotImplementedError

    def save_shop(self, **changes: object) -> None:
        self.desk.do(shop_change(self.desk.shop, **changes))

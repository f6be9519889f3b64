"""Opens a desk on the ledger that `--db` names, or on the app's own."""

from contextlib import AbstractContextManager
from pathlib import Path

from mjcalc.commands.common import show_upgrade
from mjcalc.desk import desk
from mjcalc.desk.management.files import default_path


def open_desk(db: Path | None, create: bool = False) -> AbstractContextManager[desk.Desk]:
    return desk.open_desk(db or default_path(), create=create, upgrading=show_upgrade)

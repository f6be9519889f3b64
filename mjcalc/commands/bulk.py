"""Ledger access for commands that pass over the whole ledger and need no desk."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mjcalc.commands.common import show_upgrade
from mjcalc.desk.core.state import DeskState, system_clock
from mjcalc.desk.management.upkeep import Upkeep
from mjcalc.ledger.file.opening import default_path, open_ledger
from mjcalc.ledger.file.store import Ledger

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def open_in_bulk(db: Path | None, create: bool = False) -> Iterator[Ledger]:
    """Open the ledger with garbage collected less often, which trades a few megabytes for speed."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with open_ledger(db or default_path(), create, upgrading=show_upgrade) as ledger:
            Upkeep(DeskState(ledger, system_clock)).check_settings()
            yield ledger
    finally:
        gc.set_threshold(*usual)

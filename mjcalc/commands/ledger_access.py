"""Opening the ledger that --db names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mjcalc.desk.desk import Desk
from mjcalc.ledger.file.opening import default_path, open_ledger


@contextmanager
def open_desk(db: Path | None, create: bool = False) -> Iterator[Desk]:
    with open_ledger(db or default_path(), create) as ledger:
        yield Desk(ledger)

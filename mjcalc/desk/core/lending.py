"""A pool of desks on one ledger for a server's threads. Each desk serves one thread at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mjcalc.desk.core.state import Clock
from mjcalc.desk.desk import Desk
from mjcalc.ledger.file.opening import open_ledger


class Desks:
    def __init__(self, path: Path, clock: Clock) -> None:
        self._path, self._clock = path, clock
        self._idle: list[Desk] = []

    @contextmanager
    def borrowed(self) -> Iterator[Desk]:
        try:
            desk = self._idle.pop()
        except IndexError:
            desk = Desk(open_ledger(self._path, any_thread=True), self._clock)
        try:
            yield desk
        finally:
            self._idle.append(desk)

    @contextmanager
    def reading(self) -> Iterator[Desk]:
        """Lends a desk whose reads all see the same state of the ledger."""
        with self.borrowed() as desk, desk.ledger.snapshot():
            yield desk

    def close(self) -> None:
        while self._idle:
            self._idle.pop().ledger.close()

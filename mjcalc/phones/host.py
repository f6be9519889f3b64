"""What the server asks of the program that runs it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from mjcalc.desk.desk import Desk
from mjcalc.documents.model import Document

T = TypeVar("T")


class Host(Protocol):
    """All are called on the server's threads."""

    def book(self, job: Callable[[Desk], T]) -> T:
        """Runs it on the desk that owns the ledger. TimeoutError: try again later."""

    def print(self, document: Document) -> None:
        """Queues it for the roll printer."""

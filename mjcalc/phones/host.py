"""What the server asks of the program that runs it."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from mjcalc.desk.desk import Desk
from mjcalc.documents.model import Document

T = TypeVar("T")
LONGEST_WAIT_SECONDS = 5


class Host(Protocol):
    """The window or terminal that runs the server. Its methods are called on server threads."""

    def book(self, job: Callable[[Desk], T]) -> T:
        """Run `job` on the desk that owns the ledger. `TimeoutError` means: try again later."""

    def print(self, document: Document) -> "Future[str]":
        """Queue a document for the roll printer. It ends in words for the clerk, or a `Refusal`."""

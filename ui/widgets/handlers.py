"""Running what a button or key asks for, so that a refusal reaches the person who asked."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QObject

from mjcalc.ui.widgets.composing import commit_composing

Handler = Callable[[], object]


@runtime_checkable
class Performer(Protocol):
    """A top-level window that runs its widgets' handlers and shows their refusals."""

    def perform(self, handler: Handler, source: QObject) -> None: ...


def lineage(start: QObject) -> list[QObject]:
    """Return an object and its ancestors, nearest first."""
    chain = [start]
    while parent := chain[-1].parent():
        chain.append(parent)
    return chain


def attempt(source: QObject, handler: Handler) -> None:
    """Commit any text still being typed, and then run `handler` through the source's window."""
    if not commit_composing():
        return
    top = lineage(source)[-1]
    if isinstance(top, Performer):
        top.perform(handler, source)
    else:
        handler()

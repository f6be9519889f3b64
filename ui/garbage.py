"""Collecting garbage on the window's thread alone.

Left to itself, Python collects on whichever thread is allocating, and a Qt object that is
destroyed on a worker's or a phone's thread can bring the app down.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer

_EVERY_MS = 250


def _collect_what_is_due() -> None:
    counted = enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
    if due := [generation for generation, (count, most) in counted if count > most]:
        gc.collect(max(due))


@contextmanager
def collected_on_this_thread() -> Iterator[None]:
    timer = QTimer(interval=_EVERY_MS)
    timer.timeout.connect(_collect_what_is_due)
    gc.disable()
    timer.start()
    try:
        yield
    finally:
        timer.stop()
        gc.enable()

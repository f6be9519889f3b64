"""Requests to Windows about sleep, shutdown and restarts. Other systems ignore them."""

import ctypes
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

CONTINUOUS, SYSTEM_REQUIRED, DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2
_NOT_AFTER_A_CRASH_OR_HANG = 0x1 | 0x2


def _call(library: str, function: str, *arguments: object) -> int | None:
    if sys.platform == "win32":
        return int(getattr(ctypes.WinDLL(library), function)(*arguments))
    return None


def keep_awake(pc: bool, screen: bool = False) -> int | None:
    """Keeps the PC, and its screen, from sleeping while this thread lives or until told otherwise.

    Returns the state before, as Windows gives it.
    """
    state = CONTINUOUS | SYSTEM_REQUIRED * pc | DISPLAY_REQUIRED * screen
    return _call("kernel32", "SetThreadExecutionState", ctypes.c_uint(state))


def reopen_after_restart(arguments: Sequence[str]) -> int | None:
    """Asks to be run again with these arguments after an update. Returns 0 if Windows agrees."""
    line = subprocess.list2cmdline(arguments)
    return _call("kernel32", "RegisterApplicationRestart", line, _NOT_AFTER_A_CRASH_OR_HANG)


@contextmanager
def delaying_shutdown(window: int, reason: str) -> Iterator[None]:
    """Makes a shutdown wait for the block, showing `reason`. `window` is a window's handle."""
    _call("user32", "ShutdownBlockReasonCreate", ctypes.c_void_p(window), reason)
    try:
        yield
    finally:
        _call("user32", "ShutdownBlockReasonDestroy", ctypes.c_void_p(window))

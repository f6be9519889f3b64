"""The `mjcalc` program's entry point, which imports the app in the quickest order."""

import gc
import os
from collections.abc import Callable
from importlib import import_module


def load() -> Callable[[], object]:
    """Import the app, and return the command that runs it."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it scans every package
    gc.disable()
    # Once PySide is in, it reads the source of every module that is imported after it.
    for module in ("mjcalc.desk.desk", "click", "importlib.metadata", "logging.handlers"):
        import_module(module)
    from mjcalc.ui.app import front_desk

    gc.freeze()  # what is loaded stays, so no later collection need pause to look through it
    gc.enable()
    return front_desk


def main() -> None:
    load()()

"""Finds every action and report, so that declaring one in its subject's folder is enough."""

import pkgutil
from importlib import import_module

from mjcalc import desk


def load_catalogue() -> None:
    """Imports each module in an `actions` or `books` folder, which registers what it declares."""
    for module in pkgutil.walk_packages(desk.__path__, "mjcalc.desk."):
        if module.name.split(".")[-2] in ("actions", "books"):
            import_module(module.name)

"""What loads at its first use, for a quick start: screens, and the actions that the first sends."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

__all__ = ["chairs", "customers", "games", "management", "rentals", "settling", "tables", "visits"]


def screen_class(path: str) -> Any:
    """By its module under `ui`, and its name."""
    module, name = path.rsplit(".", 1)
    return getattr(import_module(f"mjcalc.ui.{module}"), name)


if TYPE_CHECKING:
    from mjcalc.desk.actions import (
        chairs,
        customers,
        games,
        management,
        rentals,
        settling,
        tables,
        visits,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"mjcalc.desk.actions.{name}")

"""The modules of actions that the first screen sends, each loaded when it is first used."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["customers", "games", "management", "rentals", "settling", "tables", "visits"]

if TYPE_CHECKING:
    from mjcalc.desk.actions import customers, games, management, rentals, settling, tables, visits
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"mjcalc.desk.actions.{name}")

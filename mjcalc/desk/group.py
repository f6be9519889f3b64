"""Other shops' ledgers or backups, read without changing them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from mjcalc.desk.desk import Desk
from mjcalc.desk.views.shift import Clock
from mjcalc.ledger.file.opening import open_untouched
from mjcalc.refusal import Refusal

_T = TypeVar("_T")


def refuse_twice(paths: Sequence[Path]) -> None:
    files = [path.resolve() for path in paths]
    if twice := next((file for file in files if files.count(file) > 1), None):
        raise Refusal("{name} appears twice.", name=twice)


def read_one(path: Path, clock: Clock, read: Callable[[Desk], _T]) -> tuple[str, _T]:
    """With the shop's name."""
    with open_untouched(path) as ledger:
        desk = Desk(ledger, clock)
        return desk.shop.name, read(desk)


def read_each(
    paths: Sequence[Path],
    clock: Clock,
    read: Callable[[Desk], _T],
    progress: Callable[[int], object] = int,
) -> list[tuple[str, _T]]:
    refuse_twice(paths)
    shops = []
    for path in paths:
        shops.append(read_one(path, clock, read))
        progress(1)
    return shops

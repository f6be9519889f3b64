"""Comparing several shops' ledgers or backups, read-only, and counting no entry twice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Generic, TypeVar

from mjcalc.desk.core.state import Clock
from mjcalc.desk.desk import Desk
from mjcalc.ledger.figures.overlap import Fingerprint, fingerprint
from mjcalc.ledger.file.opening import open_untouched
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period

_T = TypeVar("_T")


@dataclass(frozen=True)
class Member(Generic[_T]):
    path: Path
    name: str
    figures: _T
    entries: Fingerprint


class Group(Generic[_T]):
    """The shops that are compared for one period. `read` works out one shop's figures."""

    def __init__(self, period: Period, read: Callable[[Desk], _T]) -> None:
        self._period, self._read = period, read
        self.members: list[Member[_T]] = []

    def add_file(self, path: Path, clock: Clock) -> None:
        if any(path.resolve() == member.path.resolve() for member in self.members):
            raise Refusal("{name} appears twice.", name=path.resolve())
        with open_untouched(path) as ledger:
            self.add(Desk(ledger, clock), path)

    def add(self, desk: Desk, path: Path) -> None:
        entries = fingerprint(desk.ledger, self._period)
        for member in self.members:
            if entries.overlaps(member.entries):
                raise Refusal(
                    "{path} and {other} hold the same entries in this period, because one is a "
                    "backup or copy of the other. They would be counted twice.",
                    path=path,
                    other=member.path,
                )
        self.members.append(Member(path, desk.shop.name, self._read(desk), entries))


def counted_once(shops: Sequence[tuple[Fingerprint, _T]]) -> list[_T] | None:
    """Returns shops' figures without exact copies, or None if two share only some entries."""
    distinct: dict[Fingerprint, _T] = {}
    for entries, figures in shops:
        distinct.setdefault(entries, figures)
    if any(one.overlaps(other) for one, other in combinations(distinct, 2)):
        return None
    return list(distinct.values())

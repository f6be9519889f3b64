"""One visit's share of an account."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mjcalc.till.allocation import Allocation, Charge, Part
from mjcalc.till.entries import Entry, owed


@dataclass(frozen=True)
class OpenGame:
    payers: frozenset[int]
    reopened_by: int | None
    """The outcome that reopened it; None while it is being played for the first time."""


def waits(entry: Entry, open_games: Mapping[int, OpenGame]) -> bool:
    """Whether it stays off the account until its game ends."""
    game = open_games.get(entry.line.game or 0)
    if game is None:
        return False
    if game.reopened_by is None:
        return entry.line.visit in game.payers  # a fee taken in advance
    return entry.action is None and entry.id > game.reopened_by  # format 1 reversed on reopening


@dataclass(frozen=True)
class Tab:
    visit: int
    entries: Sequence[Entry]
    link: Callable[[Sequence[Entry]], Sequence[Entry]] = list
    """Restates the entries so that each names its charge, where an older format named none."""

    @cached_property
    def due(self) -> int:
        """Negative when the house owes it."""
        return owed(self.entries)

    @cached_property
    def allocation(self) -> Allocation:
        return Allocation(self.link(self.entries))

    @property
    def charges(self) -> list[Charge]:
        """Those that stand, oldest first."""
        return [charge for charge in self.allocation.charges.values() if not charge.entry.reversed]

    @property
    def credit(self) -> list[Part]:
        return self.allocation.credit

    def entry(self, entry: int) -> Entry:
        return next(each for each in self.entries if each.id == entry)

    @cached_property
    def held(self) -> Counter[int]:
        """By payment, the yen that have not gone back, or on to another visit."""
        found: Counter[int] = Counter()
        paid = (part for charge in self.allocation.charges.values() for part in charge.paid)
        for part in (*self.credit, *paid):
            found[part.payment] += part.yen
        return found

    def held_of(self, payment: int) -> int:
        return self.held[payment]

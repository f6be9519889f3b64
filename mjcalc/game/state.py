"""Where a game stands between two events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from mjcalc.rules.profile import Profile

WINDS = "ESWN"


@dataclass(frozen=True)
class State:
    """A game's scores and progress. Seats are numbered from 0 for the first dealer."""

    scores: tuple[int, ...]
    chips: tuple[int, ...]
    deductions: tuple[int, ...]
    """The points to take off each seat's result."""
    winless: frozenset[int]
    deals: int = 0
    """The number of times the deal has passed."""
    round: int = 0
    """The round's wind, from 0 for East. An extra round may be East again."""
    honba: int = 0
    pot: int = 0
    may_stop: bool = False
    """Whether the last dealer may now choose to end the game."""
    finished: bool = False
    chombos: tuple[int, ...] = ()
    busts: tuple[tuple[int, int | None], ...] = ()
    """Each bust seat, with the seat that caused it. With None, first place takes the prize."""
    order: tuple[int, ...] | None = None
    """The seats from first to last, if the game ended without scores."""
    tenths: tuple[int, ...] | None = None
    """Each seat's result points, if they were stated rather than worked out."""

    @classmethod
    def opening(cls, profile: Profile) -> Self:
        players = profile.game.players
        zeros = (0,) * players
        return cls((profile.game.start_score,) * players, zeros, zeros, frozenset(profile.seats))

    def changed(self, **changes: Any) -> Self:
        """A copy with these changes. `dataclasses.replace` is too slow to replay years of games."""
        assert changes.keys() <= vars(self).keys(), changes
        state = object.__new__(type(self))
        vars(state).update(vars(self), **changes)
        return state

    @property
    def dealer(self) -> int:
        return self.deals % len(self.scores)

    @property
    def is_east_again(self) -> bool:
        return not self.round and self.deals >= len(self.scores)

    def wind_of(self, seat: int) -> int:
        return (seat - self.dealer) % len(self.scores)


def by_place(scores: Sequence[int]) -> list[int]:
    """The seats from first to last. A tie goes to the seat nearer the first dealer."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat])


def added(values: Iterable[int], changes: Iterable[int]) -> tuple[int, ...]:
    return tuple(value + change for value, change in zip(values, changes, strict=True))


def transfer(totals: list[int], payer: int, receiver: int, amount: int) -> None:
    totals[payer] -= amount
    totals[receiver] += amount

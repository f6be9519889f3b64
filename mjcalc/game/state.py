"""Where a game stands between two events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from mjcalc.rules.profile import Profile

WINDS = "ESWN"


@dataclass(frozen=True)
class State:
    scores: tuple[int, ...]
    chips: tuple[int, ...]
    deals: int = 0
    """How often the deal has passed."""
    honba: int = 0
    pot: int = 0
    may_stop: bool = False
    finished: bool = False
    chombos: tuple[int, ...] = ()
    busted: tuple[int, ...] = ()
    busted_by: int | None = None
    order: tuple[int, ...] | None = None
    """The places, when a game ended without scores."""

    @classmethod
    def opening(cls, profile: Profile) -> Self:
        players = profile.game.players
        return cls((profile.game.start_score,) * players, (0,) * players)

    def changed(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, which is too slow to replay years of games."""
        assert changes.keys() <= vars(self).keys(), changes
        state = object.__new__(type(self))
        vars(state).update(vars(self), **changes)
        return state

    @property
    def dealer(self) -> int:
        return self.deals % len(self.scores)

    @property
    def round(self) -> int:
        return self.deals // len(self.scores)

    def wind_of(self, seat: int) -> int:
        return (seat - self.dealer) % len(self.scores)


def by_place(scores: Sequence[int]) -> list[int]:
    """Seats from first to last; a tie goes to the seat nearer the first dealer."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat])


def added(values: Iterable[int], changes: Iterable[int]) -> tuple[int, ...]:
    return tuple(value + change for value, change in zip(values, changes, strict=True))


def transfer(totals: list[int], payer: int, receiver: int, amount: int) -> None:
    totals[payer] -= amount
    totals[receiver] += amount

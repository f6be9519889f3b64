"""What a run of games adds up to, by each measure, and the ranks that follow."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

Measure = Literal["total", "average", "place", "top", "avoid-last", "best-run"]
Value = int | Fraction


class Played(NamedTuple):
    """One person's part in one game."""

    place: int
    seats: int
    points: int | None
    """In tenths, or None for a game that gave no result."""
    round: int = 0
    """The round's number, in a tournament."""


@dataclass(frozen=True)
class Sums:
    games: int
    scored: int
    """The number of games that gave result points."""
    points: int
    rank_sum: int
    firsts: int
    lasts: int
    best_run: int | None

    def value(self, measure: Measure) -> Value | None:
        """Returns the figure for a measure, with points in tenths, or None if there is none yet."""
        if measure in ("total", "best-run"):
            return self.points if measure == "total" else self.best_run
        above, below = {
            "average": (self.points, self.scored),
            "place": (self.rank_sum, self.games),
            "top": (self.firsts, self.games),
            "avoid-last": (self.games - self.lasts, self.games),
        }[measure]
        return Fraction(above, below) if below else None

    def merit_by(self, measure: Measure) -> Value | None:
        """Returns that figure, signed so that higher is better."""
        value = self.value(measure)
        return -value if value is not None and measure == "place" else value


def summed(games: Sequence[Played], extra: int = 0, run: int | None = None) -> Sums:
    """Adds up games in the order played. `extra` points come on top, and count in no run."""
    points = [game.points for game in games if game.points is not None]
    runs = (sum(points[at : at + run]) for at in range(len(points) - run + 1)) if run else ()
    places = [game.place for game in games]
    return Sums(
        len(games),
        len(points),
        sum(points) + extra,
        sum(places),
        places.count(1),
        sum(game.place == game.seats for game in games),
        max(runs, default=None),
    )


def shared_ranks(merits: Sequence[object]) -> list[int | None]:
    """Ranks merits that are in order, best first. Equals share a rank (1, 1, 3); None has none."""
    ranks: list[int | None] = []
    for at, merit in enumerate(merits):
        is_tied = at > 0 and merit == merits[at - 1]
        ranks.append(None if merit is None else ranks[-1] if is_tied else at + 1)
    return ranks

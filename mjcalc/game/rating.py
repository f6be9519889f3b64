"""Players' ratings by the formula in Tenhou's manual, kept in hundredths."""

from collections import Counter
from collections.abc import Iterable, Sequence

START = 150_000
_BY_PLACE = {4: (30, 10, -10, -30), 3: (30, 0, -30)}
_SETTLED_AFTER = 400


def next_rating(rating: int, played: int, rank: int, table: Sequence[int]) -> int:
    """A player's rating after a game, rounded up. `table` holds everyone's rating before it."""
    players = len(table)
    thousandths = 1000 - 2 * min(played, _SETTLED_AFTER)
    above_own = max(START * players, sum(table)) - players * rating
    gain = thousandths * (4000 * players * _BY_PLACE[players][rank - 1] + above_own)
    return rating - (-gain // (40_000 * players))


def ratings(games: Iterable[Sequence[tuple[int, int]]]) -> dict[int, int]:
    """Each person's rating after these games: lists of (person, place), oldest game first."""
    held: dict[int, int] = {}
    played: Counter[int] = Counter()
    for seats in games:
        table = [held.get(person, START) for person, _rank in seats]
        for (person, rank), rating in zip(seats, table, strict=True):
            held[person] = next_rating(rating, played[person], rank, table)
            played[person] += 1
    return held

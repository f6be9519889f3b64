"""The search for tables at which as few people as possible meet again.

Players are numbers from 0. The search is seeded and counts its work, so it gives the same tables
on any machine.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import exp
from random import Random

Tables = list[list[int]]
Pair = tuple[int, int]
Progress = Callable[[int], object]
"""Takes the percent done. It may raise an exception to stop the search."""

# Each cost outweighs any number of those below it that one swap can bring.
_REPEAT, _KEPT_APART, _THIRD_MEETING = 10**8, 10**6, 10**4
_HEAT = 0.2 * _REPEAT
_SWAPS_WEIGHED = 2_400_000
_REPORTS = 50
_RELABELLINGS = 3000


class Mixer:
    """Knows how often each pair has met, and what it would cost to seat them together."""

    def __init__(
        self, players: int, played: Iterable[Sequence[int]], apart: Iterable[Pair], by_rank: bool
    ) -> None:
        """Sets up a search. With `by_rank`, players with near numbers should sit together."""
        everyone = range(players)
        self._dice = Random(players)
        self._met = [[0] * players for _player in everyone]
        self._fixed = [[abs(a - b) * by_rank for b in everyone] for a in everyone]
        for a, b in apart:
            self._fixed[a][b] = self._fixed[b][a] = self._fixed[a][b] % _KEPT_APART + _KEPT_APART
        self._joining = [row[:] for row in self._fixed]
        """What one more meeting of each pair would cost."""
        self._parting = [[0] * players for _player in everyone]
        """What one meeting fewer would save."""
        self._planned: dict[Pair, list[int]] = {}
        """The rounds of the plan in which each pair meets."""
        self._faults: dict[Pair, None] = {}
        """The pairs of the plan who meet again, or should be kept apart."""
        for table in played:
            for a, b in combinations(table, 2):
                self._count(a, b, 1)

    def _cost(self, a: int, b: int, earlier: int) -> int:
        return self._fixed[a][b] + _REPEAT * (earlier > 0) + _THIRD_MEETING * max(0, earlier - 1)

    def _count(self, a: int, b: int, change: int) -> None:
        met = self._met[a][b] = self._met[b][a] = self._met[a][b] + change
        self._joining[a][b] = self._joining[b][a] = self._cost(a, b, met)
        self._parting[a][b] = self._parting[b][a] = self._cost(a, b, met - 1)

    def _plan(self, a: int, b: int, round_: int, change: int) -> None:
        self._count(a, b, change)
        rounds = self._planned.setdefault(pair := (min(a, b), max(a, b)), [])
        rounds.append(round_) if change > 0 else rounds.remove(round_)
        if rounds and self._parting[a][b] >= _KEPT_APART:
            self._faults[pair] = None
        else:
            self._faults.pop(pair, None)

    def relabelled(self, rounds: Sequence[Tables], players: Sequence[int]) -> list[Tables]:
        """Gives the places of a ready-made design to `players`, in the way that costs least."""
        mates: list[list[int]] = [[] for _place in players]
        for table in (table for tables in rounds for table in tables):
            for place in table:
                mates[place] += (other for other in table if other != place)
        holder = list(players)

        def cost(*places: int) -> int:
            return sum(self._joining[holder[p]][holder[mate]] for p in places for mate in mates[p])

        for _try in range(_RELABELLINGS if cost(*range(len(holder))) else 0):
            one, other = self._dice.sample(range(len(holder)), 2)
            before = cost(one, other)
            holder[one], holder[other] = holder[other], holder[one]
            if cost(one, other) > before:
                holder[one], holder[other] = holder[other], holder[one]
        return [[[holder[place] for place in table] for table in tables] for tables in rounds]

    def mixed(self, rounds: list[Tables], progress: Progress) -> list[Tables]:
        """Swaps people within these rounds, and returns the best rounds that it came upon."""
        for index, tables in enumerate(rounds):
            for a, b in (pair for table in tables for pair in combinations(table, 2)):
                self._plan(a, b, index, 1)
        seated = sum(map(len, rounds[0]))
        steps = _SWAPS_WEIGHED // (2 * seated + 40) if len(rounds[0]) > 1 else 0
        best: list[Tables] | None = None
        above_best = 0
        for step in range(steps):
            if not self._faults:
                break
            if step % (steps // _REPORTS) == 0:
                progress(100 * step // steps)
            pair = self._dice.choice([*self._faults])
            index = self._dice.choice(self._planned[pair])
            change, _luck, a, b = min(s for p in pair for s in self._swaps(rounds[index], p))
            if change > 0 and self._dice.random() >= exp(-change / _HEAT):
                continue
            if change > 0 and above_best == 0:
                best = [[table[:] for table in tables] for tables in rounds]
            self._swap(rounds[index], index, a, b)
            above_best = max(0, above_best + change)
        return best if best and above_best else rounds

    def settled(self, tables: Tables) -> Tables:
        """Makes every swap that improves a single round, until none is left."""
        for a, b in (pair for table in tables for pair in combinations(table, 2)):
            self._plan(a, b, 0, 1)
        is_better = len(tables) > 1
        while is_better:
            is_better = False
            for player in [player for table in tables for player in table]:
                change, _luck, a, b = min(self._swaps(tables, player))
                if change < 0:
                    self._swap(tables, 0, a, b)
                    is_better = True
        return tables

    def _swaps(self, tables: Tables, a: int) -> Iterator[tuple[int, float, int, int]]:
        """Yields the swaps of `a` that are the best so far: the change in cost, a lot, and who."""
        joining, parting = self._joining, self._parting
        own = next(table for table in tables if a in table)
        mates = [mate for mate in own if mate != a]
        joins_a, saved = joining[a], sum(parting[a][mate] for mate in mates)
        least = _REPEAT * 100
        for table in tables:
            if table is own:
                continue
            there = sum(map(joins_a.__getitem__, table)) - saved
            for b in table:
                change = there - joins_a[b] + sum(map(joining[b].__getitem__, mates))
                change -= sum(map(parting[b].__getitem__, table))
                if change <= least:
                    least = change
                    yield change, self._dice.random(), a, b

    def _swap(self, tables: Tables, index: int, a: int, b: int) -> None:
        one, other = (next(table for table in tables if each in table) for each in (a, b))
        for table, leaver, comer in ((one, a, b), (other, b, a)):
            table.remove(leaver)
            for mate in table:
                self._plan(leaver, mate, index, -1)
                self._plan(comer, mate, index, 1)
            table.append(comer)

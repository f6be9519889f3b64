"""Where those who play together sit: at which table, and in which wind."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

from mjcalc.competition.mixing import Tables

_End = tuple[int, int]
"""A player and a batch of their games, or a round as a negative number and a table."""


def moved_about(rounds: Sequence[Tables], before: Mapping[int, int]) -> list[Tables]:
    """Orders each round's tables so that few stay where they were, or often come back to one.

    `before` is the table at which each player last sat.
    """
    last, been, ordered = dict(before), Counter(before.items()), []
    for tables in map(list, rounds):
        costs = [
            [sum(100 * (last.get(p) == at) + been[p, at] for p in own) for at in range(len(tables))]
            for own in tables
        ]
        is_better = True
        while is_better:
            is_better = False
            for i, j in combinations(range(len(tables)), 2):
                if costs[i][j] + costs[j][i] < costs[i][i] + costs[j][j]:
                    tables[i], tables[j], costs[i], costs[j] = (
                        tables[j],
                        tables[i],
                        costs[j],
                        costs[i],
                    )
                    is_better = True
        last = {player: at for at, table in enumerate(tables) for player in table}
        been.update(last.items())
        ordered.append(tables)
    return ordered


def with_even_winds(rounds: Sequence[Tables]) -> list[Tables]:
    """Orders each table from East, so that everyone has each wind equally often, give or take one.

    A player's games are split into batches of one table's size. In a graph of batches and tables,
    the edges can be coloured with the winds so that none repeats at either end (Konig's theorem).
    """
    seats = len(rounds[0][0])
    games: Counter[int] = Counter()
    ends: dict[_End, dict[int, _End]] = {}
    for r, tables in enumerate(rounds):
        for t, players in enumerate(tables):
            table = (-1 - r, t)
            for player in players:
                batch = (player, games[player] // seats)
                games[player] += 1
                wind, spare = (
                    min({*range(seats)} - ends.setdefault(end, {}).keys()) for end in (table, batch)
                )
                _free_wind(ends, batch, wind, spare)
                ends[table][wind], ends[batch][wind] = batch, table
    return [
        [[ends[-1 - r, t][wind][0] for wind in range(seats)] for t in range(len(tables))]
        for r, tables in enumerate(rounds)
    ]


def _free_wind(
    ends: dict[_End, dict[int, _End]],
    start: _End,
    wind: int,
    spare: int,
) -> None:
    """Frees `wind` at one end of the graph, by exchanging it with `spare` along their path."""
    end, taken, other = start, wind, spare
    while True:
        own = ends[end]
        onward, back = own.pop(taken, None), own.pop(other, None)
        own.update({w: e for w, e in ((other, onward), (taken, back)) if e is not None})
        if onward is None:
            return
        end, taken, other = onward, other, taken


def with_rarest_winds(tables: Tables, played: Sequence[Sequence[int | None]]) -> Tables:
    """Orders each table from East, giving people the winds that they have had least."""
    had = Counter((player, wind) for table in played for wind, player in enumerate(table))
    return [
        list(min(permutations(table), key=lambda o: sum(had[p, w] ** 2 for w, p in enumerate(o))))
        for table in tables
    ]

"""Find the seating designs of mjcalc/competition/designs.json. It takes some minutes.

For each head count, it looks for the largest group in which one round has no two pairs that a
shift maps onto each other. The shifted rounds then repeat no meeting.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import exp
from pathlib import Path
from random import Random

from mjcalc.competition.designs import shifts
from mjcalc.competition.mixing import Tables

TARGET = Path(__file__).parents[1] / "mjcalc/competition/designs.json"
HEAD_COUNTS = {4: range(16, 65, 4), 3: range(15, 37, 3)}
SWAPS = 400_000
MORE_SWAPS = {28: 30_000_000}
"""In nine rounds of 28 everyone meets everyone, which leaves the search no slack."""
HEAT = 0.22


def groups(size: int) -> Iterator[list[int]]:
    yield [size]
    yield from ([a, size // a] for a in (2, 3, 4) if size % (a * a) == 0)
    if size == 8:
        yield [2, 2, 2]


def base_round(players: int, seats: int, moduli: Sequence[int]) -> Tables | None:
    moves, dice = shifts(players, moduli), Random(players)
    kind = [[0] * players for _player in range(players)]
    """For each pair, a number that it shares with the pairs that it can be shifted onto."""
    used = [0] * players**2
    for a, b in combinations(range(players), 2):
        images = {tuple(sorted((moved[a], moved[b]))) for moved in moves}
        low, high = min(images)
        kind[a][b] = kind[b][a] = low * players + high
        used[kind[a][b]] = int(len(images) < len(moves))  # such a pair would meet again anyway

    def count(player: int, mates: Sequence[int], change: int) -> int:
        """Counts a player in or out, and returns the change in the number of clashes."""
        clashes = 0
        for mate in mates:
            own = kind[player][mate]
            clashes += change * (used[own] > (change < 0))
            used[own] += change
        return clashes

    order = dice.sample(range(players), players)
    tables = [order[at : at + seats] for at in range(0, players, seats)]
    clashes = sum(count(p, table[:at], 1) for table in tables for at, p in enumerate(table))
    for _swap in range(MORE_SWAPS.get(players, SWAPS)):
        if not clashes:
            return sorted(map(sorted, tables))
        one, other = dice.sample(tables, 2)
        a, b = one.pop(dice.randrange(seats)), other.pop(dice.randrange(seats))
        change = count(a, one, -1) + count(b, other, -1) + count(b, one, 1) + count(a, other, 1)
        if change <= 0 or dice.random() < exp(-change / HEAT):
            a, b, clashes = b, a, clashes + change
        else:
            for player, table, back in ((b, one, -1), (a, other, -1), (a, one, 1), (b, other, 1)):
                count(player, table, back)
        one.append(a)
        other.append(b)
    return None


def best_design(players: int, seats: int) -> tuple[list[int], Tables] | None:
    for rounds in range((players - 1) // (seats - 1), 3, -1):
        # Those who stay put each need a table of their own, with one from each of three orbits.
        staying = players % rounds
        if staying and (staying > players // seats or players // rounds < seats - 1):
            continue
        for moduli in groups(rounds):
            if tables := base_round(players, seats, moduli):
                return moduli, tables
    return None


if __name__ == "__main__":
    lines = []
    for seats, counts in HEAD_COUNTS.items():
        for players in counts:
            if found := best_design(players, seats):
                print(f"{players} players in {seats}s: {found[0]}", flush=True)
                lines.append(f'"{players}/{seats}": {json.dumps(found)}')
    TARGET.write_text("{\n" + ",\n".join(lines) + "\n}\n")

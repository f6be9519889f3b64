"""Ready-made rounds without a repeated meeting, for the head counts that a search finds hard.

Each is stored as one round. Shifting its players through a group gives the others: player
`orbit * size + element` becomes `orbit * size + (element + shift)`, and those beyond the last whole
orbit stay. `scripts/find_designs.py` found them.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import product

from mjcalc.competition.mixing import Tables


def shifts(players: int, moduli: Sequence[int]) -> list[list[int]]:
    """Returns where each element of the product of these cyclic groups takes each player."""
    elements = list(product(*map(range, moduli)))
    size = len(elements)

    def moved(player: int, shift: Sequence[int]) -> int:
        orbit, element = divmod(player, size)
        if orbit == players // size:
            return player
        parts = zip(elements[element], shift, moduli, strict=True)
        return orbit * size + elements.index(tuple((a + b) % modulus for a, b, modulus in parts))

    return [[moved(player, shift) for player in range(players)] for shift in elements]


@cache
def _stored() -> dict[str, tuple[list[int], Tables]]:
    return dict(json.loads(files("mjcalc.competition").joinpath("designs.json").read_bytes()))


def design(players: int, seats: int) -> list[Tables]:
    """Returns the rounds stored for so many players, or none."""
    moduli, tables = _stored().get(f"{players}/{seats}", ([], []))
    moves = shifts(players, moduli) if tables else []
    return [[[moved[player] for player in table] for table in tables] for moved in moves]

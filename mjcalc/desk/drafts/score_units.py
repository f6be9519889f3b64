"""Scores are typed in hundreds (324) or in full (32400). This tells which was meant."""

from collections.abc import Sequence
from itertools import product

HUNDREDS, FULL = 100, 1
_TOO_MANY_HUNDREDS = 10_000
_THOUSAND = 1000


def pot_unit(pot: int) -> int:
    return FULL if pot >= _THOUSAND else HUNDREDS


def score_units(typed: Sequence[int | None], total: int) -> tuple[int, ...]:
    """What to multiply each by. A blank gets the unit in which its remainder is shown."""
    choices = [(HUNDREDS,) if (value or 0) % 100 else (HUNDREDS, FULL) for value in typed]
    in_full = any(
        FULL in own and abs(value or 0) >= _TOO_MANY_HUNDREDS
        for value, own in zip(typed, choices, strict=True)
    )
    likely = tuple(own[-1] if in_full else own[0] for own in choices)
    if None in typed:
        return likely
    fitting = {
        points: units
        for units in (*product(*choices), likely)
        if sum(points := _points(typed, units)) == total
    }
    if len(fitting) == 1:
        return next(iter(fitting.values()))
    return likely


def is_ambiguous(typed: Sequence[int | None], units: Sequence[int]) -> bool:
    """Beside 32400, 300 may be either. Only the total can tell, so no remainder is offered."""
    read = zip(typed, units, strict=False)
    return any(unit == FULL and 0 < abs(value or 0) < _THOUSAND for value, unit in read)


def _points(typed: Sequence[int | None], units: Sequence[int]) -> tuple[int, ...]:
    return tuple((value or 0) * unit for value, unit in zip(typed, units, strict=True))

"""How many points a typed score means.

A score is typed in the rules' own unit: 58 for 58,000 where they move only thousands, and
otherwise 324 for 32,400. A figure too long for that is read in hundreds or in full.
The phone's `units.js` follows the same rules.
"""

from collections.abc import Sequence
from itertools import product

from mjcalc.points.units import HUNDREDS, THOUSANDS

FULL = 1
_TOO_MANY_HUNDREDS = 10_000
_TOO_LARGE_A_POT = 100_000

Typed = Sequence[int | None]


def typed_pot_unit(pot: int, unit: int) -> int:
    return FULL if pot * unit >= _TOO_LARGE_A_POT else unit


def pot_text(points: int, unit: int) -> str:
    """Returns the text that a clerk would type for this pot."""
    in_full = points % unit or points >= _TOO_LARGE_A_POT
    return str(points if in_full else points // unit) if points else ""


def zeros(unit: int) -> str:
    """Returns the zeros shown beside a field that is read in this unit."""
    return str(unit)[1:]


def score_units(typed: Typed, total: int, unit: int) -> tuple[int, ...]:
    """Returns the multiplier of each typed score. A blank gets the unit of its shown remainder."""
    likely = _beside_thousands(typed, total) if unit == THOUSANDS else _beside_hundreds(typed)
    if None in typed or set(likely) == {THOUSANDS}:
        return likely
    choices = [
        [each for each in {unit, HUNDREDS, FULL} if (value or 0) * each % HUNDREDS == 0]
        for value in typed
    ]
    fitting = [units for units in product(*choices) if sum(_points(typed, units)) == total]
    if alike := [units for units in fitting if len(set(units)) == 1]:
        return alike[0]
    if likely in fitting or len({_points(typed, units) for units in fitting}) != 1:
        return likely
    return max(fitting)


def _is_full(value: int) -> bool:
    return value % HUNDREDS == 0 and abs(value) >= _TOO_MANY_HUNDREDS


def _beside_hundreds(typed: Typed) -> tuple[int, ...]:
    in_full = any(_is_full(value or 0) for value in typed)
    return tuple(FULL if in_full and (value or 0) % HUNDREDS == 0 else HUNDREDS for value in typed)


def _beside_thousands(typed: Typed, total: int) -> tuple[int, ...]:
    def own(value: int) -> int:
        if abs(value) * THOUSANDS <= total * 3 // 2:
            return THOUSANDS
        return FULL if _is_full(value) or value % THOUSANDS == 0 else HUNDREDS

    finest = min(own(value or 0) for value in typed)
    return tuple(own(value) if value else finest for value in typed)


def is_ambiguous(typed: Typed, units: Sequence[int]) -> bool:
    """Whether a score could be in either of two units: 300 beside 32400, or 30 beside 580.

    Only the total can tell, so no remainder is offered.
    """
    for value, unit in zip(typed, units, strict=True):
        if value and unit == THOUSANDS and HUNDREDS in units and value % 10 == 0:
            return True
        if value and unit != THOUSANDS and FULL in units and _is_short_and_round(value):
            return True
    return False


def _is_short_and_round(value: int) -> bool:
    return abs(value) < THOUSANDS and value % HUNDREDS == 0


def score_texts(scores: Sequence[int], unit: int) -> list[str]:
    """Returns scores as a clerk would type them: in the rules' unit, unless one is finer."""
    common = HUNDREDS if any(score % unit for score in scores) else unit
    return [str(score // common) for score in scores]


def _points(typed: Typed, units: Sequence[int]) -> tuple[int, ...]:
    return tuple((value or 0) * unit for value, unit in zip(typed, units, strict=True))

"""Notes that a sum of results leaves out games, as one entered by places alone may have none."""

from collections.abc import Sequence
from dataclasses import replace

from mjcalc.documents.figures import NOTHING, Cell, Count, Tenths
from mjcalc.documents.model import Grid
from mjcalc.i18n import _


def result_words(points: int | None, games: int, scored: int) -> str:
    """A sum of results as text, noting when only `scored` of the `games` gave a result."""
    if points is None or not scored:
        return NOTHING
    if scored == games:
        return str(Tenths(points))
    return _("{points} ({count} with scores)").format(points=Tenths(points), count=scored)


def with_unscored(grid: Grid, counts: Sequence[tuple[int, int]]) -> Grid:
    """The grid with a count of games without a result after its Games column, if a sum is partial.

    `counts` holds the games and the scored games of each row, and then of the total if it has one.
    """
    if not any(0 < scored < games for games, scored in counts):
        return grid
    at = grid.heads.index(_("Games")) + 1
    rows: list[Sequence[Cell]] = [
        (*row[:at], Count(games - scored), *row[at:])
        for row, (games, scored) in zip(filter(None, (*grid.rows, grid.total)), counts, strict=True)
    ]
    total = rows.pop() if grid.total else ()
    heads = (*grid.heads[:at], _("Of them, no scores"), *grid.heads[at:])
    return replace(grid, rows=rows, heads=heads, total=total)

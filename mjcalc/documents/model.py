"""A document is a few kinds of block. Paper, screen and spreadsheet all start from these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Self

from mjcalc.documents.figures import Cell, shown
from mjcalc.i18n import _


@dataclass(frozen=True)
class Text:
    text: str
    centred: bool = False
    strong: bool = False
    large: bool = False


@dataclass(frozen=True)
class Grid:
    """A table. Without `heads` it is a list of labels and values."""

    rows: Sequence[Sequence[Cell]]
    heads: Sequence[str] = ()
    title: str = ""
    total: Sequence[Cell] = ()
    ruled: bool = False
    paired: bool = False
    """Whether each row is a shaded topic beside its text, in small type."""
    starts_page: bool = False
    whole_rows: bool = False
    """Whether a row that the page's end would cut moves to the next page instead."""
    links: Sequence[object] = ()
    """The object that each row opens on the screen."""

    def is_figures(self, column: int) -> bool:
        """Whether the column holds figures, and so is set flush right."""
        cells = (row[column] for row in (*self.rows, self.total) if len(row) > column)
        return any(cell is None or isinstance(cell, int) for cell in cells)

    def without_empty_columns(self) -> Self:
        """The grid without the columns that hold only blanks and zeros."""
        kept = [at for at in range(len(self.heads)) if any(row[at] for row in self.rows)]

        def cut(row: Sequence[Any]) -> list[Any]:
            return [row[at] for at in kept] if row else []

        cut_down = replace(
            self, rows=list(map(cut, self.rows)), heads=cut(self.heads), total=cut(self.total)
        )
        return cut_down if kept else self

    def broken_before(self, row: int) -> list[Self]:
        """The grid in parts, such that this row starts a page. The title stays with the first."""
        if row == 0:
            return [replace(self, starts_page=True)]
        return [
            replace(self, rows=self.rows[:row], total=()),
            replace(self, rows=self.rows[row:], title="", starts_page=True),
        ]

    def narrowed(self) -> Self:
        """The grid for a paper roll, with three or more leading columns of words joined in one.

        Left apart, each of those columns would be only a few letters wide.
        """
        words = len(list(takewhile(lambda at: not self.is_figures(at), range(len(self.heads)))))
        if not 3 <= words < len(self.heads) or self.ruled:
            return self

        def joined(row: Sequence[Cell]) -> tuple[Cell, ...]:
            return " ".join(filter(None, map(shown, row[:words]))), *row[words:]

        return replace(
            self,
            rows=[joined(row) for row in self.rows],
            heads=(" / ".join(self.heads[:words]), *self.heads[words:]),
            total=self.total and joined(self.total),
        )


@dataclass(frozen=True)
class StampBox:
    """A box that leaves room for a revenue stamp."""

    label: str


@dataclass(frozen=True)
class Edges:
    """A frame around the whole printable width, with a word inside each end."""

    left: str
    right: str


Block = Text | Grid | StampBox | Edges


@dataclass(frozen=True)
class Document:
    title: str
    shop: str
    blocks: Sequence[Block]
    file_name: str = "mjcalc"
    lists_customers: bool = False
    """Whether it has customers' details, so that saving it is guarded and listed."""
    is_secret: bool = False
    """Whether a failed print of it must not be kept for another try, which anyone could take."""

    def as_reprint(self) -> Self:
        mark = Text(f"【{_('Reprint')}】", centred=True, strong=True)
        return self if mark in self.blocks[:1] else replace(self, blocks=[mark, *self.blocks])

    def narrowed(self) -> Self:
        blocks = [each.narrowed() if isinstance(each, Grid) else each for each in self.blocks]
        return replace(self, blocks=blocks)

    @property
    def grids(self) -> list[Grid]:
        return [block for block in self.blocks if isinstance(block, Grid)]

"""A document is a few kinds of block. Paper, screen and spreadsheet all start from these."""

from collections.abc import Sequence
from dataclasses import dataclass

from mjcalc.documents.figures import Cell


@dataclass(frozen=True)
class Text:
    text: str
    centred: bool = False
    strong: bool = False


@dataclass(frozen=True)
class Grid:
    """A table. Without `heads` it is a list of labels and values."""

    rows: Sequence[Sequence[Cell]]
    heads: Sequence[str] = ()
    title: str = ""
    total: Sequence[Cell] = ()
    ruled: bool = False
    paired: bool = False
    """Small type, with labels and their values in turn."""
    links: Sequence[object] = ()
    """For the screen: what each row opens."""

    def is_figures(self, column: int) -> bool:
        """Whether the column is set flush right."""
        kinds = {type(row[column]) for row in (*self.rows, self.total) if len(row) > column}
        return any(issubclass(kind, int | None) for kind in kinds)


@dataclass(frozen=True)
class StampBox:
    """Room for a revenue stamp."""

    label: str


Block = Text | Grid | StampBox


@dataclass(frozen=True)
class Document:
    title: str
    shop: str
    blocks: Sequence[Block]
    file_name: str = "mjcalc"

    @property
    def grids(self) -> list[Grid]:
        return [block for block in self.blocks if isinstance(block, Grid)]

"""Rendering documents and tables as aligned text, for a terminal."""

from unicodedata import east_asian_width

from mjcalc.documents.figures import shown
from mjcalc.documents.model import Document, Grid, Text


def text_width(text: str) -> int:
    """The text's width in columns, where a wide character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def grid_text(grid: Grid) -> str:
    lines = [[shown(cell) for cell in row] for row in (grid.heads, *grid.rows, grid.total) if row]
    widths = [max(map(text_width, column)) for column in zip(*lines, strict=True)]
    flush_right = [grid.is_figures(column) for column in range(len(widths))]

    def padded(text: str, column: int) -> str:
        gap = " " * (widths[column] - text_width(text))
        return gap + text if flush_right[column] else text + gap

    body = [
        "  ".join(padded(text, column) for column, text in enumerate(line)).rstrip()
        for line in lines
    ]
    return "\n".join(filter(None, [grid.title, *body]))


def as_text(document: Document) -> str:
    parts = [
        block.text if isinstance(block, Text) else grid_text(block)
        for block in document.blocks
        if isinstance(block, Text | Grid)
    ]
    return "\n\n".join([document.title, *parts])

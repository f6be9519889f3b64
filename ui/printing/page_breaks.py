"""Page breaks that Qt does not make by itself: it cuts a table's row between any two lines."""

from dataclasses import replace

from PySide6.QtGui import QTextCursor, QTextDocument, QTextFormat, QTextTable

from mjcalc.documents.model import Document, Grid, Text


def keep_headings_with_their_tables(text: QTextDocument, room: int) -> None:
    """Move each heading to the next page if fewer than `room` dots are left under its top."""
    page_height = text.pageSize().height()
    for table in text.rootFrame().childFrames():
        heading = text.findBlock(table.firstPosition() - 1)
        top = text.documentLayout().blockBoundingRect(heading).top()
        if heading.text() and page_height - top % page_height < room:
            form = heading.blockFormat()
            form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(heading).setBlockFormat(form)
            text.markContentsDirty(0, text.characterCount())  # or Qt paints no later paragraph


def with_next_break(document: Document, text: QTextDocument) -> Document | None:
    """Return the document with a break before the first row that `text`, its layout, cuts.

    Only grids that ask for whole rows count. Return None if no break would help.
    """
    blocks = list(document.blocks)
    tabled = [at for at, block in enumerate(blocks) if not isinstance(block, Text)]
    tables = (each for each in text.rootFrame().childFrames() if isinstance(each, QTextTable))
    for at, table in zip(tabled, tables, strict=False):
        grid = blocks[at]
        if not (isinstance(grid, Grid) and grid.whole_rows):
            continue
        # A row that starts a page and still overruns it is longer than any page.
        for row in range(int(grid.starts_page), len(grid.rows)):
            if len(_pages_of(table, row + bool(grid.heads), text)) > 1:
                blocks[at : at + 1] = grid.broken_before(row)
                return replace(document, blocks=blocks)
    return None


def _pages_of(table: QTextTable, row: int, text: QTextDocument) -> set[float]:
    """Return the pages on which the cells of a table's row start and end."""
    pages = set()
    for column in range(table.columns()):
        cell = table.cellAt(row, column)
        first, last = (
            text.documentLayout().blockBoundingRect(text.findBlock(position))
            for position in (cell.firstPosition(), cell.lastPosition())
        )
        pages |= {edge // text.pageSize().height() for edge in (first.top(), last.bottom())}
    return pages

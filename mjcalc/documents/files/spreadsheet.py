"""Writing a document as xlsx or CSV. Numbers and dates are real ones, and text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import islice
from typing import Any

from mjcalc.documents.figures import Cell, Count, shown
from mjcalc.documents.files.saving import cause_of, plain_name
from mjcalc.documents.model import Document, Grid, Text
from mjcalc.documents.plain import text_width
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import JAPAN

Progress = Callable[[int], object]

# Text that Excel would take from a CSV file as a formula, a number or a date.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠].*|\d[\d\-/.:,eE]*", re.DOTALL)
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_SHEET_TITLE = 31


def count_rows(document: Document) -> int:
    return sum(len(grid.rows) for grid in document.grids)


def unguarded(text: str) -> str:
    """The text without the apostrophe that `as_csv` adds to keep Excel from interpreting it."""
    return text[1:] if text[:1] == "'" and _NOT_TAKEN_AS_TEXT.fullmatch(text[1:]) else text


def _heading(document: Document) -> list[Cell]:
    return [
        document.title,
        document.shop,
        *(block.text for block in document.blocks if isinstance(block, Text)),
    ]


def _rows(grid: Grid, progress: Progress) -> Iterator[Sequence[Cell]]:
    for row in grid.rows:
        yield row
        progress(1)
    if grid.total:
        yield grid.total


def _csv_value(cell: Cell) -> str:
    if isinstance(cell, Count):
        return str(cell.exact)
    if isinstance(cell, date):
        return shown(cell) if isinstance(cell, datetime) else f"{cell:%Y/%m/%d}"
    return f"'{cell}" if cell and _NOT_TAKEN_AS_TEXT.fullmatch(cell) else cell or ""


def as_csv(document: Document, progress: Progress = int) -> bytes:
    """The document as CSV. One table stands alone, for programs to read; several get headings."""
    text = io.StringIO()
    writer, several = csv.writer(text), len(document.grids) > 1
    if several:
        writer.writerow(map(_csv_value, _heading(document)))
    for grid in document.grids:
        if several:
            writer.writerows([[], [_csv_value(grid.title)]])
        if grid.heads:
            writer.writerow(map(_csv_value, grid.heads))
        writer.writerows(map(_csv_value, row) for row in _rows(grid, progress))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads Shift_JIS


def _xlsx_cell(sheet: Any, cell: Cell, font: Any = None) -> Any:
    from openpyxl.cell import WriteOnlyCell

    made: Any = WriteOnlyCell(sheet)
    if isinstance(cell, Count):
        made.value, made.number_format = cell.exact, cell.excel_format
    elif isinstance(cell, datetime):
        made.value, made.number_format = (
            cell.astimezone(JAPAN).replace(tzinfo=None),
            "yyyy/mm/dd hh:mm",
        )
    elif isinstance(cell, date):
        made.value, made.number_format = cell, "yyyy/mm/dd"
    elif cell:
        made.value, made.data_type = _NOT_IN_XML.sub("\ufffd", cell), "s"
    if font:
        made.font = font
    return made


def as_xlsx(document: Document, progress: Progress = int) -> bytes:
    """The document as a workbook, with a sheet for each table."""
    from openpyxl import Workbook  # late: it is slow to load

    book, content = Workbook(write_only=True), io.BytesIO()
    try:
        for grid in document.grids:
            sheet = book.create_sheet(_sheet_title(grid.title, book.sheetnames))
            _fill_sheet(sheet, document, grid, progress)
        book.save(content)
    except OSError as error:
        raise Refusal(
            "The workbook was not saved, because its temporary files cannot be written: {error}",
            error=cause_of(error),
        ) from None
    finally:
        for sheet in book.worksheets:
            _discard_temporary_file(sheet)
    return content.getvalue()


def _sheet_title(wanted: str, taken: Sequence[str]) -> str:
    """A valid, unused title for a sheet. Excel ignores case, and reserves the title History."""
    used = {"history", *(title.lower() for title in taken)}
    title, copies = plain_name(wanted, _LONGEST_SHEET_TITLE) or _("Summary"), 1
    while title.lower() in used:
        copies += 1
        mark = f" ({copies})"
        title = plain_name(title.removesuffix(f" ({copies - 1})"), _LONGEST_SHEET_TITLE - len(mark))
        title += mark
    return title


def _fill_sheet(sheet: Any, document: Document, grid: Grid, progress: Progress) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    bold = Font(bold=True)
    sample = [row for row in (grid.heads, *islice(grid.rows, 200), grid.total) if row]
    for number, column in enumerate(zip(*sample, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(
            60, 3 + max(text_width(shown(cell)) for cell in column)
        )
    sheet.freeze_panes = "A4" if grid.heads else None
    sheet.append([_xlsx_cell(sheet, "　".join(map(str, _heading(document))))])
    sheet.append([])
    sheet.append([_xlsx_cell(sheet, head, bold) for head in grid.heads])
    for row in _rows(grid, progress):
        sheet.append([_xlsx_cell(sheet, cell, bold if row is grid.total else None) for cell in row])
    sheet.close()


def _discard_temporary_file(sheet: Any) -> None:
    """Removes a sheet's temporary file, which openpyxl would keep until the program ends.

    openpyxl has no public way to give up a sheet.
    """
    if writer := sheet._writer:
        for stream in filter(None, (sheet._rows, writer)):
            with suppress(Exception):  # a half-written stream fails in many ways as it closes
                stream.close()
        with suppress(OSError):  # saving has removed it
            writer.cleanup()

"""Reading an xlsx or CSV file into its sheets of cells, within the limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from mjcalc.documents.files.spreadsheet import unguarded
from mjcalc.documents.incoming.choices import LAST_HEADING_ROW, Encoding
from mjcalc.documents.incoming.workbook_size import (
    MAX_COLUMNS,
    check_extent,
    extents,
    too_many_columns,
)
from mjcalc.i18n import _
from mjcalc.refusal import Refusal

Cell = str | date

Cells = list[Cell]

Fit = Callable[[Sequence[Cell]], int]
"""A function that scores a row as a table's headings. A row that scores 0 cannot be them."""
WORKBOOKS = (".xlsx", ".xlsm")

MAX_BYTES = 20 * 1024 * 1024

MAX_ROWS = 100_000

_MOST_READ = MAX_ROWS + LAST_HEADING_ROW + 1
_MAX_UNPACKED = 10 * MAX_BYTES


class Sheet(NamedTuple):
    name: str
    rows: list[Cells]


def read_sheets(path: Path, encoding: Encoding, fit: Fit) -> list[Sheet]:
    """A workbook's visible sheets that hold anything, or a CSV file as one sheet without a name."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("The file cannot be read: {error}", error=error.strerror) from None
    if len(content) > MAX_BYTES:
        raise Refusal("The file is larger than {limit:,} bytes.", limit=MAX_BYTES)
    if path.suffix.lower() == ".xls":
        raise Refusal("Save the list as .xlsx or CSV first.")
    if path.suffix.lower() in WORKBOOKS:
        return _workbook_sheets(content) or [Sheet("", [])]
    return [Sheet("", _csv_rows(content, encoding, fit))]


def _limited(rows: Iterable[Cells]) -> list[Cells]:
    """The rows up to just past the limit, without the blank ones at the end."""
    kept = list(islice(rows, _MOST_READ))
    while kept and not any(kept[-1]):
        kept.pop()
    return kept


def _text(typed: str) -> str:
    """A cell's trimmed text, without guards such as the ="0012" that keeps a number's zeros."""
    text = re.sub(r"\r+\n?", "\n", typed).strip()
    return text[2:-1].strip() if re.fullmatch(r'="[^"]*"', text) else unguarded(text)


def _csv_rows(content: bytes, encoding: Encoding, fit: Fit) -> list[Cells]:
    name = "UTF-8" if encoding == "utf-8" else "Shift_JIS"
    wrong = Refusal(
        "This is not {name} text. Choose the other encoding, {other}.",
        name=name,
        other="Shift_JIS (cp932)" if encoding == "utf-8" else "UTF-8",
    )
    try:
        text = content.decode("utf-8-sig" if encoding == "utf-8" else encoding)
    except UnicodeDecodeError:
        raise wrong from None
    # Some UTF-8 passes as Shift_JIS, and would be stored garbled.
    if "\0" in text or (
        encoding == "cp932"
        and not content.isascii()
        and "\ufffd" not in content.decode("utf-8", "replace")
    ):
        raise wrong
    head = text.splitlines()[:LAST_HEADING_ROW]

    def merit(mark: str) -> tuple[int, int]:
        rows = [line.split(mark)[:MAX_COLUMNS] for line in head]
        return max(map(fit, rows), default=0), sum(len(cells) > 1 for cells in rows)

    delimiter = max("\t;,", key=lambda mark: (*merit(mark), mark == ","))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return _limited(_within_limit([_text(cell) for cell in cells]) for cells in reader)
    except csv.Error as error:
        place = _("line {number}").format(number=reader.line_num)
        raise Refusal("This is not valid CSV: {error}", error=error).within(place) from None


def _within_limit(cells: Cells) -> Cells:
    if any(cells[MAX_COLUMNS:]):
        raise too_many_columns()
    return cells[:MAX_COLUMNS]


def _cell(cell: Any) -> Cell:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, date):
        return value
    if isinstance(value, float):
        value = round(value, 6)  # a formula's 8.3 may be stored as 8.299999999999997
    if isinstance(value, int | float) and value == int(value):
        # A format such as 0000 shows zeros that the number lacks.
        return str(int(value)).zfill(
            len(cell.number_format) if not cell.number_format.strip("0") else 0
        )
    return "" if value is None else _text(unescape(str(value)))


def _workbook_sheets(content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook  # late: it is slow to load

    sheets = []
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
            raise Refusal("The file is larger than {limit:,} bytes.", limit=_MAX_UNPACKED)
        sizes = extents(archive)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                rows, columns = size = sizes[sheet._worksheet_path]
                if sheet.sheet_state != "visible" or not rows:
                    continue
                check_extent(size._replace(rows=min(rows, MAX_ROWS)))
                filled = sheet.iter_rows(max_row=rows, max_col=columns)
                if held := _limited([_cell(cell) for cell in cells] for cells in filled):
                    sheets.append(Sheet(sheet.title, held))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise Refusal(
            "This is not an xlsx workbook that can be read: {error}", error=error
        ) from None
    return sheets

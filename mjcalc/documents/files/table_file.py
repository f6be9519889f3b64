"""Reading a table from xlsx or CSV as an office saves it, with its headings near the top."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from mjcalc.documents.files.spreadsheet import unguarded
from mjcalc.documents.files.workbook_size import (
    MAX_COLUMNS,
    check_extent,
    extents,
    too_many_columns,
)
from mjcalc.i18n import _
from mjcalc.ledger.people.people import search_key
from mjcalc.refusal import Refusal

Encoding = Literal["utf-8", "cp932"]
Cell = str | date
Cells = list[Cell]
Fit = Callable[[Sequence[Cell]], int]
"""A function that scores a row as the table's headings. A row that scores 0 cannot be them."""

WORKBOOKS = (".xlsx", ".xlsm")
MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = 100_000
_MAX_UNPACKED = 10 * MAX_BYTES
_ROWS_BEFORE_HEADINGS = 50
_LONGEST_HEADING = 200
_TOTAL = re.compile(
    r"(?:[小合総日月]?計|総合計|(?:sub|grand)?total)(?:人数|件数)?(?:\d+[名人件]?)?|以上"
)
REMARK = re.compile(r"[(\[【〔（［][^(\[【〔（［]*[)\]】〕）］]\W*$")


@dataclass(frozen=True)
class Table:
    headings: Cells
    rows: list[tuple[int, Cells]]
    """Each row's line number and a cell for every heading. Blank and total rows are left out."""


def heading_keys(cell: Cell) -> list[str]:
    """A heading's normalised spellings: whole, then with each remark in brackets cut off."""
    texts = [search_key(str(cell)[:_LONGEST_HEADING])]
    while (shorter := REMARK.sub("", texts[-1])) not in (texts[-1], ""):
        texts.append(shorter)
    return [re.sub(r"[\W_]|必須|任意|全角|半角", "", text) for text in texts]


def is_total(cell: Cell) -> bool:
    """Whether a cell labels a row that sums up others, such as 合計 or 計 12名."""
    return bool(_TOTAL.fullmatch(heading_keys(cell)[-1]))


def _is_footnote(cells: Cells) -> bool:
    return sum(map(bool, cells)) == 1 and any(str(cell).startswith("※") for cell in cells)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Adds the line number to any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(_("line {number}").format(number=number)) from None


def same_meaning(one: Cell, other: Cell) -> Refusal:
    return Refusal(
        "The columns “{one}” and “{other}” mean the same. Rename one.", one=one, other=other
    )


def read_table(path: Path, encoding: Encoding, fit: Fit) -> Table | None:
    """The file's table under the row that fits best as its headings, or None if no row fits."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("The file cannot be read: {error}", error=error.strerror) from None
    if len(content) > MAX_BYTES:
        raise Refusal("The file is larger than {limit:,} bytes.", limit=MAX_BYTES)
    if path.suffix.lower() == ".xls":
        raise Refusal("Save the list as .xlsx or CSV first.")
    table = (
        _workbook_table(content, fit)
        if path.suffix.lower() in WORKBOOKS
        else _csv_table(content, encoding, fit)
    )
    if (at := _headings_at(table, fit)) is None:
        return None
    if len(table) > MAX_ROWS:
        raise Refusal("The list has more than {limit:,} rows.", limit=MAX_ROWS)
    return Table(table[at], list(_body(table, at)))


def _headings_at(table: list[Cells], fit: Fit) -> int | None:
    fits = list(map(fit, table[:_ROWS_BEFORE_HEADINGS]))
    return fits.index(max(fits)) if any(fits) else None


def _body(table: list[Cells], at: int) -> Iterator[tuple[int, Cells]]:
    width = len(table[at])
    for number, cells in enumerate(table[at + 1 :], at + 2):
        first = next(filter(None, cells), "")
        if first and cells != table[at] and not is_total(first) and not _is_footnote(cells):
            if any(cells[width:]):
                with at_line(number):
                    raise Refusal("This row has more cells than there are headings.")
            yield number, [*cells[:width], *[""] * (width - len(cells))]


def _limited(rows: Iterable[Cells]) -> list[Cells]:
    return list(islice(rows, MAX_ROWS + 1))


def _text(typed: str) -> str:
    """A cell's trimmed text, without guards such as the ="0012" that keeps a number's zeros."""
    text = re.sub(r"\r+\n?", "\n", typed).strip()
    return text[2:-1].strip() if re.fullmatch(r'="[^"]*"', text) else unguarded(text)


def _csv_table(content: bytes, encoding: Encoding, fit: Fit) -> list[Cells]:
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
    head = text.splitlines()[:_ROWS_BEFORE_HEADINGS]
    delimiter = max(
        ",\t;",
        key=lambda mark: max((fit(line.split(mark)[:MAX_COLUMNS]) for line in head), default=0),
    )
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return _limited(_within_limit([_text(cell) for cell in cells]) for cells in reader)
    except csv.Error as error:
        with at_line(reader.line_num):
            raise Refusal("This is not valid CSV: {error}", error=error) from None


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


def _workbook_table(content: bytes, fit: Fit) -> list[Cells]:
    from openpyxl import load_workbook  # late: it is slow to load

    tables: dict[str, list[Cells]] = {}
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
                table = _limited([_cell(cell) for cell in cells] for cells in filled)
                while table and not any(table[-1]):
                    table.pop()
                if _headings_at(table, fit) is not None:
                    tables[sheet.title] = table
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise Refusal(
            "This is not an xlsx workbook that can be read: {error}", error=error
        ) from None
    if len(tables) > 1:
        raise Refusal("Several sheets hold a list: {names}. Keep one.", names=", ".join(tables))
    return next(iter(tables.values()), [])

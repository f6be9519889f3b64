"""Reading a customer list as an office saves it: xlsx or CSV, with headings somewhere on top."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from mjcalc.documents.files.spreadsheet import unguarded
from mjcalc.i18n import _
from mjcalc.ledger.people.people import Details, search_key
from mjcalc.refusal import Refusal

Encoding = Literal["utf-8", "cp932"]
Cells = list[str | date]

MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = 100_000
_MAX_COLUMNS = 100
_MAX_UNPACKED = 10 * MAX_BYTES
_ROWS_BEFORE_HEADINGS = 50

# As `_heading_key` leaves them. "No." is missing on purpose: it is usually the row's number.
_HEADINGS = {
    "name": "名前 お名前 氏名 顧客名 会員名 お客様名 name customername fullname",
    "reading": "ふりがな よみがな 読みがな 読み仮名 よみ 読み かな 氏名かな 名前かな "
    "reading kana furigana",
    "number": "会員番号 会員no 会員id 会員こーど 顧客番号 顧客こーど number membernumber memberno",
    "note": "めも 備考 note notes",
    "surname": "姓",
    "given_name": "名",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
_TOTAL_ROWS = {"計", "合計", "総計", "total"}


@dataclass(frozen=True)
class CustomerFile:
    rows: list[tuple[int, Details]]
    unused_columns: list[str]


def read_customer_file(path: Path, encoding: Encoding) -> CustomerFile:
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
        _workbook_table(content)
        if path.suffix.lower() in (".xlsx", ".xlsm")
        else _csv_table(content, encoding)
    )
    if (at := _headings_at(table)) is None:
        raise Refusal("No row of headings has a 名前 or name column.")
    if len(table) > MAX_ROWS:
        raise Refusal("The list has more than {limit:,} rows.", limit=MAX_ROWS)
    columns = _columns(table[at])
    unused = [
        str(cell) for index, cell in enumerate(table[at]) if cell and index not in columns.values()
    ]
    return CustomerFile(list(_customers(table, at, columns)), unused)


def _heading_key(cell: str | date) -> str:
    return re.sub(r"[\W_]|必須|任意", "", search_key(str(cell)))


def _field(cell: str | date) -> str | None:
    """氏名(ふりがな) is a reading, but 氏名(漢字) is a name."""
    before, _bracket, within = search_key(str(cell)).partition("(")
    return _FIELDS.get(_heading_key(within)) or _FIELDS.get(_heading_key(before))


def _headings_at(table: list[Cells]) -> int | None:
    rows = [set(map(_field, cells)) - {None} for cells in table[:_ROWS_BEFORE_HEADINGS]]
    named = [index for index, fields in enumerate(rows) if fields & {"name", "surname"}]
    return max(named, key=lambda index: len(rows[index]), default=None)


def _columns(headings: Cells) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if (field := _field(heading)) in columns:
            raise Refusal(
                "The columns “{one}” and “{other}” mean the same. Rename one.",
                one=headings[columns[field]],
                other=heading,
            )
        if field:
            columns[field] = index
    return columns


def _customers(
    table: list[Cells], at: int, columns: dict[str, int]
) -> Iterator[tuple[int, Details]]:
    for number, cells in enumerate(table[at + 1 :], at + 2):
        try:
            if any(cells[len(table[at]) :]):
                raise Refusal("This row has more cells than there are headings.")
            typed = {
                field: cells[index]
                for field, index in columns.items()
                if index < len(cells) and cells[index]
            }
            is_total = _heading_key(next(filter(None, cells), "")) in _TOTAL_ROWS
            if typed and cells != table[at] and not is_total:
                yield number, _details(typed)
        except Refusal as refusal:
            raise refusal.within(_("line {number}").format(number=number)) from None


def _details(typed: dict[str, str | date]) -> Details:
    text = {field: unguarded(str(cell)) for field, cell in typed.items()}
    if isinstance(typed.get("number"), date) or re.fullmatch(
        r"\d\.\d+E\+\d+", text.get("number", "")
    ):
        raise Refusal(
            "Excel has turned the member number into {value}. Format it as text.",
            value=text["number"],
        )
    parts = " ".join(filter(None, [text.pop("surname", ""), text.pop("given_name", "")]))
    plain = {
        field: unicodedata.normalize("NFKC", text.get(field, "")) for field in ("reading", "number")
    }
    details = Details.parse({"name": parts} | text | plain)
    if not details.name:
        raise Refusal("This row has no name.")
    return details


def _limited(rows: Iterable[Cells]) -> list[Cells]:
    return list(islice(rows, MAX_ROWS + 1))


def _csv_table(content: bytes, encoding: Encoding) -> list[Cells]:
    name = "UTF-8" if encoding == "utf-8" else "Shift_JIS"
    wrong = Refusal(
        "This is not {name} text. Choose the other encoding (UTF-8, or Shift_JIS: cp932).",
        name=name,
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
        key=lambda mark: max(
            (sum(bool(_field(cell[:40])) for cell in line.split(mark)) for line in head), default=0
        ),
    )
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return _limited([cell.strip() for cell in cells] for cells in reader)
    except csv.Error as error:
        raise Refusal("This is not valid CSV: {error}", error=error).within(
            _("line {number}").format(number=reader.line_num)
        ) from None


def _cell(cell: Any) -> str | date:
    value = cell.value
    if isinstance(value, date):
        return value
    if isinstance(value, int | float) and value == int(value):
        # A format such as 0000 shows zeros that the number lacks.
        return str(int(value)).zfill(
            len(cell.number_format) if not cell.number_format.strip("0") else 0
        )
    return "" if value is None else str(value).strip()


def _workbook_table(content: bytes) -> list[Cells]:
    from openpyxl import load_workbook  # late: it is slow to load

    tables: dict[str, list[Cells]] = {}
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > _MAX_UNPACKED
        ):
            raise Refusal("The file is larger than {limit:,} bytes.", limit=_MAX_UNPACKED)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                table = _limited(
                    [_cell(cell) for cell in cells]
                    for cells in sheet.iter_rows(max_col=_MAX_COLUMNS)
                )
                while table and not any(table[-1]):
                    table.pop()
                if sheet.sheet_state == "visible" and _headings_at(table) is not None:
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

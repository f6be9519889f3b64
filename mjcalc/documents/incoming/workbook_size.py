"""Measuring a workbook's parts in one quick pass, so that an outsize one is refused unread."""

import zipfile
from typing import IO, NamedTuple
from xml.parsers import expat

from mjcalc.refusal import Refusal

MAX_COLUMNS = 1000
MAX_CELLS = 3_000_000
_MAX_ELEMENTS = 5_000_000
_EXCELS_COLUMNS = 16_384


class Extent(NamedTuple):
    """The last row and column that hold a value. Cells with only a style do not count."""

    rows: int
    columns: int


def too_many_columns() -> Refusal:
    return Refusal("The list has more than {limit:,} columns.", limit=MAX_COLUMNS)


def _too_many_cells() -> Refusal:
    return Refusal("The workbook has too many cells. Copy just the list into a new one.")


def _column_of(place: str) -> int:
    from openpyxl.utils.cell import coordinate_to_tuple  # late: it is slow to load

    return int(coordinate_to_tuple(place)[1])


class _Scan:
    """A pass over a workbook's XML that keeps nothing but counts."""

    def __init__(self) -> None:
        self._elements = 0

    def extent(self, part: IO[bytes]) -> Extent:
        self._row = self._column = self._last_row = self._last_column = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(part)
        return Extent(self._last_row, self._last_column)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        match tag.rpartition(":")[2]:
            case "row":
                self._row, self._column = int(float(attributes.get("r", self._row + 1))), 0
            case "c":
                self._place = attributes.get("r")
                self._column += 1
            case "v" | "is" if self._column:
                if self._place:
                    self._column = max(self._column, _column_of(self._place))
                self._last_row = max(self._last_row, self._row)
                self._last_column = max(self._last_column, self._column)
        if self._elements > _MAX_ELEMENTS or (self._row and self._column > _EXCELS_COLUMNS):
            raise _too_many_cells()


def extents(workbook: zipfile.ZipFile) -> dict[str, Extent]:
    """Returns each XML part's extent by its name, or refuses a workbook beyond the limits."""
    scan, found = _Scan(), {}
    for name in workbook.namelist():
        if name.endswith((".xml", ".rels")):
            with workbook.open(name) as part:
                found[name] = scan.extent(part)
    return found


def check_extent(extent: Extent) -> None:
    if extent.columns > MAX_COLUMNS:
        raise too_many_columns()
    if extent.rows * extent.columns > MAX_CELLS:
        raise _too_many_cells()

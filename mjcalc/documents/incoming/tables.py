"""A sheet as a table: its row of headings, the rows below, and what was chosen of its columns."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from mjcalc.documents.incoming.cells import is_words
from mjcalc.documents.incoming.choices import LAST_HEADING_ROW, SKIP, Choices
from mjcalc.documents.incoming.sheets import MAX_ROWS, Cell, Cells, Fit, Sheet
from mjcalc.i18n import _
from mjcalc.ledger.people.people import search_key
from mjcalc.refusal import BadRow, Refusal

_Row = TypeVar("_Row")
_LONGEST_HEADING = 200
_TOTAL = re.compile(
    r"(?:[小合総日月]?計|総合計|(?:sub|grand)?total)(?:人数|件数)?(?:\d+[名人件]?)?|以上"
)
REMARK = re.compile(r"[(\[【〔（［][^(\[【〔（［]*[)\]】〕）］]\W*$")
Meanings = Mapping[int, str | None]
"""Columns' meanings by index. None is one that a person has to choose, and the rest are unused."""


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
    return sum(map(bool, cells)) == 1 and any(str(cell).startswith(("※", "```")) for cell in cells)


def column_letter(index: int) -> str:
    more, letter = divmod(index, 26)
    return (column_letter(more - 1) if more else "") + chr(ord("A") + letter)


def same_meaning(one: Cell, other: Cell) -> Refusal:
    return Refusal(
        "The columns “{one}” and “{other}” mean the same. Choose what each is.",
        one=one,
        other=other,
    ).at_field("column")


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    heading_row: int
    """The number of the row of headings, or 0 if there is none."""
    choices: Choices
    only: Container[int] | None = None
    """The columns of one list among several side by side. The others then read as blank."""

    def _own(self, cells: Cells) -> Cells:
        if self.only is None:
            return cells
        return [cell if at in self.only else "" for at, cell in enumerate(cells)]

    @cached_property
    def headings(self) -> Cells:
        if 0 < self.heading_row <= len(self.sheet.rows):
            return self._own(self.sheet.rows[self.heading_row - 1])
        return [""] * max(map(len, self.sheet.rows), default=0)

    @cached_property
    def _body(self) -> tuple[list[tuple[int, Cells]], list[int]]:
        width, rows, too_wide = len(self.headings), [], []
        below = map(self._own, self.sheet.rows[self.heading_row :])
        for line, cells in enumerate(below, self.heading_row + 1):
            first = next(filter(None, cells), "")
            if not first or cells == self.headings or is_total(first) or _is_footnote(cells):
                continue
            if any(cells[width:]):
                too_wide.append(line)
            else:
                rows.append(
                    (line, cells if len(cells) == width else [*cells, *[""] * width][:width])
                )
        return rows, too_wide

    @property
    def rows(self) -> list[tuple[int, Cells]]:
        """Each row's line number and a cell for every heading, without blank and total rows."""
        return self._body[0]

    @property
    def too_wide(self) -> list[int]:
        return self._body[1]

    @cached_property
    def keys(self) -> list[str]:
        """The name under which each column is chosen: its heading, if no other column has that."""
        folded = [search_key(str(heading)) for heading in self.headings]
        return [
            str(heading) if key and folded.count(key) == 1 else f"@{column_letter(at)}"
            for at, (heading, key) in enumerate(zip(self.headings, folded, strict=True))
        ]

    def columns_named(self, key: str) -> list[int]:
        wanted = search_key(key)
        return [
            at
            for at, heading in enumerate(self.headings)
            if wanted in (search_key(str(heading)), f"@{column_letter(at).lower()}")
            and (self.only is None or at in self.only)
        ]

    @cached_property
    def chosen(self) -> dict[int, str]:
        picks = self.choices.columns.items()
        return {at: meaning for key, meaning in picks for at in self.columns_named(key)}

    def title(self, index: int) -> str:
        return str(self.headings[index]) or column_letter(index)


def fitting_row(sheet: Sheet, fit: Fit) -> int | None:
    """The number of the row that fits best as headings, or None if none fits."""
    fits = list(map(fit, sheet.rows[:LAST_HEADING_ROW]))
    return fits.index(max(fits)) + 1 if any(fits) else None


def table_of(sheet: Sheet, choices: Choices, fit: Fit) -> Table:
    """The table under the chosen row, or else the best fitting, or else the first row of words."""
    if (row := choices.heading_row) is None and (row := fitting_row(sheet, fit)) is None:
        words = [sum(map(is_words, cells)) for cells in sheet.rows[:LAST_HEADING_ROW]]
        row = next((at for at, count in enumerate(words, 1) if 5 * count >= 3 * max(words)), 0)
    return Table(sheet, row, choices)


def chosen_tables(tables: Sequence[Table], names: Sequence[str]) -> list[Table]:
    known = [table.sheet.name for table in tables]
    for name in (name for name in names if name not in known):
        raise Refusal(
            "{value} is not one of {expected}.", value=name[:60], expected=_(", ").join(known)
        ).at_field("sheet")
    if not names:
        raise Refusal("Choose the sheets to read.").at_field("sheet")
    return [table for table in tables if table.sheet.name in names]


def several_sheets(tables: Sequence[Table]) -> Refusal:
    return Refusal(
        "Several sheets hold a list: {names}. Choose the ones to read.",
        names=_(", ").join(table.sheet.name for table in tables),
    ).at_field("sheet")


@dataclass
class Reading(Generic[_Row]):
    """What was made of a file. With a `refusal` it has no rows, but can still be shown."""

    tables: list[Table]
    meanings: list[Meanings]
    """What the columns of each table are taken for."""
    read: list[Table] = field(default_factory=list)
    rows: list[_Row] = field(default_factory=list)
    bad: list[BadRow] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    has_date_order: bool = False
    """Whether any date is written so that the order of its parts can be chosen."""

    def read_only(self, tables: list[Table]) -> None:
        if sum(len(each.sheet.rows) - each.heading_row for each in tables) > MAX_ROWS:
            raise Refusal("The list has more than {limit:,} rows.", limit=MAX_ROWS)
        self.read = tables

    def place(self, table: Table) -> str:
        """The name by which messages cite a table's sheet: none, if no other is read."""
        return table.sheet.name if len(self.read) > 1 else ""

    def in_order(self, rows: Iterable[BadRow]) -> list[BadRow]:
        sheets = {self.place(table): number for number, table in enumerate(self.read)}
        return sorted(rows, key=lambda row: (sheets[row.sheet], row.line))

    def note_too_wide(self, table: Table) -> None:
        cause = _("This row has more cells than there are headings.")
        self.bad += [BadRow(self.place(table), line, cause) for line in table.too_wide]

    @contextmanager
    def trying(self, table: Table, line: int) -> Iterator[None]:
        """Lists the row as a bad one if the block refuses it, and goes on."""
        try:
            yield
        except Refusal as refusal:
            self.bad.append(BadRow(self.place(table), line, refusal.cause()))

    @contextmanager
    def unless_refused(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refusal, self.rows, self.bad = refusal, [], []

    @property
    def unused_columns(self) -> list[str]:
        unused = (
            str(heading)
            for table, meanings in zip(self.tables, self.meanings, strict=True)
            for at, heading in enumerate(table.headings)
            if heading and meanings.get(at, SKIP) == SKIP and any(table is e for e in self.read)
        )
        return list(dict.fromkeys(unused))

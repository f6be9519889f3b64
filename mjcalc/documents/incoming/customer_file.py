"""Reading a customer list, as registers, address books and clubs keep one."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path

from mjcalc.documents.incoming.choices import LAST_HEADING_ROW, Choices, Encoding
from mjcalc.documents.incoming.customer_cells import MemberCells
from mjcalc.documents.incoming.customer_columns import (
    NAME_PARTS,
    NUMBERS,
    WHOLE_NAME,
    columns_by_meaning,
    fit,
    lists_in,
    meanings_of,
    mostly,
)
from mjcalc.documents.incoming.results_headings import game_field
from mjcalc.documents.incoming.sheets import Sheet, read_sheets
from mjcalc.documents.incoming.tables import (
    Reading,
    Table,
    chosen_tables,
    column_letter,
    fitting_row,
    heading_keys,
    several_sheets,
    table_of,
)
from mjcalc.i18n import _
from mjcalc.ledger.people.customer_import import ListedMember
from mjcalc.ledger.people.people import Details, search_key
from mjcalc.refusal import Refusal

_NO_NAME = re.compile(r"[\W\d]+|\S+@\S+\.\w+")
# Headings that cannot be anyone's name. かな and めい can, so they are left out.
_ONLY_HEADINGS = re.compile(f"{WHOLE_NAME}|姓|苗字|名字|ふりがな|よみがな|{'|'.join(NUMBERS)}")
_TITLE = re.compile(r"名簿|一覧|リスト|会員|参加者|メンバー|現在|\b(?:members?|list)\b", re.I)
_FEW_ROWS = 6
_LONG_FOR_A_NAME = 24
Columns = dict[str, list[int]]


def open_customers(path: Path, encoding: Encoding) -> list[Sheet]:
    return read_sheets(path, encoding, fit)


def read_customers(
    sheets: Sequence[Sheet], choices: Choices, progress: Callable[[int], object] = int
) -> Reading[ListedMember]:
    """Reads the customers. Rows are different people unless they share a number."""
    tables = [table_of(sheet, choices, fit) for sheet in sheets]
    if not any(fitting_row(sheet, fit) for sheet in sheets):
        tables = list(map(_as_bare_list, tables))
    lists = {
        table.sheet.name: [(own, meanings_of(own)) for own in lists_in(table)] for table in tables
    }
    meanings = [{at: m for _own, its in own for at, m in its.items()} for own in lists.values()]
    reading: Reading[ListedMember] = Reading(tables, [*meanings])
    with reading.unless_refused():
        if choices.sheets is None:
            reading.read_only(_only_list(reading))
        else:
            reading.read_only(chosen_tables(tables, choices.sheets))
        for table, own in (pair for each in reading.read for pair in lists[each.sheet.name]):
            try:
                _read_list(reading, table, columns_by_meaning(table, own), progress)
            except Refusal as refusal:
                raise (
                    refusal.within(table.sheet.name) if reading.place(table) else refusal
                ) from None
    return reading


def _as_bare_list(table: Table) -> Table:
    """The table as a list of names without a heading, if it is one column of short words."""
    rows, choices = table.sheet.rows, table.choices
    filled = {at for cells in rows for at, cell in enumerate(cells) if cell}
    if len(filled) != 1:
        return table
    (index,) = filled
    lines = [str(cells[index]) if any(cells) else "" for cells in rows[:LAST_HEADING_ROW]]
    above = takewhile(lambda line: not line or _TITLE.search(line), lines)
    titles = max((number for number, line in enumerate(above, 1) if line), default=0)
    bare = Table(
        table.sheet,
        titles if choices.heading_row is None else choices.heading_row,
        choices.changed(columns={f"@{column_letter(index)}": "name"} | choices.columns),
    )
    is_names = index < len(bare.headings) and mostly(bare, index, _may_be_a_name)
    return bare if is_names else table


def _may_be_a_name(text: str) -> bool:
    return len(text) < _LONG_FOR_A_NAME and not _NO_NAME.fullmatch(text)


def _only_list(reading: Reading[ListedMember]) -> list[Table]:
    named = [
        table
        for table, meanings in zip(reading.tables, reading.meanings, strict=True)
        if table.rows and set(NAME_PARTS) & set(meanings.values())
    ]
    if named[1:]:
        raise several_sheets(named)
    return named or [max(reading.tables, key=lambda table: fit(table.headings))]


def _read_list(
    reading: Reading[ListedMember],
    table: Table,
    columns: Columns,
    progress: Callable[[int], object],
) -> None:
    """Adds a list's customers, skipping rows that repeat another in all but their "No."."""
    _check_names(table, columns)
    reading.note_too_wide(table)
    cells_of, seen, found = MemberCells(table, columns), set(), []
    telling = [at for at, heading in enumerate(table.headings) if heading_keys(heading)[-1] != "no"]
    for line, cells in table.rows:
        progress(1)
        row = tuple(search_key(str(cells[index])) for index in telling)
        if row not in seen and any(cells[at] for indexes in columns.values() for at in indexes):
            seen.add(row)
            with reading.trying(table, line):
                found.append(ListedMember(reading.place(table), line, cells_of.member(cells)))
    _check_is_no_log(table, [each.member for each in found])
    reading.rows += found
    reading.has_date_order |= cells_of.has_date_order
    if cells_of.kept_as_notes:
        words = _("Dates of birth that could not be read, and go into the note: {count}.")
        reading.remarks.append(words.format(count=cells_of.kept_as_notes))


def _check_names(table: Table, columns: Columns) -> None:
    """Refuses a column that is headed as names, but holds something else or only half of each."""
    indexes = [index for part in NAME_PARTS for index in columns.get(part, ())]
    for index in indexes:
        if mostly(table, index, _NO_NAME.fullmatch):
            raise Refusal(
                "The column “{heading}” holds numbers, dates or addresses, not names. "
                "Choose what each column is.",
                heading=table.title(index),
            ).at_field("column")
        for line, cells in table.rows:
            if _ONLY_HEADINGS.fullmatch(search_key(str(cells[index]))):
                refusal = Refusal(
                    "“{value}” is a heading, not a name. "
                    "Choose the row of headings that has a row for each person below it.",
                    value=cells[index],
                )
                raise refusal.within(_("line {number}").format(number=line)).at_field("heading-row")
    if len(indexes) == 1 and _runs_into_next_column(table, indexes[0]):
        raise Refusal(
            "The column after “{heading}” has no heading, and may hold the rest of each name. "
            "Choose what each column is.",
            heading=table.title(indexes[0]),
        ).at_field("column")


def _runs_into_next_column(table: Table, index: int) -> bool:
    """Whether the names seem to go on in the next column, which has no heading.

    A heading that is merged over two columns is saved above the first alone.
    """
    if table.headings[index + 1 : index + 2] != [""] or {index, index + 1} & {*table.chosen}:
        return False
    pairs = [(str(cells[index]), str(cells[index + 1])) for _line, cells in table.rows]
    return 2 * sum(one.isalpha() and other.isalpha() for one, other in pairs) > len(pairs)


def _check_is_no_log(table: Table, customers: Sequence[Details]) -> None:
    """Refuses a dated list of games or visits, each of whose rows would become another namesake."""
    people = {(search_key(each.name), each.number) for each in customers}
    unnumbered = sum(not each.number for each in customers)
    if unnumbered >= max(_FEW_ROWS, 2 * len(people)) and "date" in map(game_field, table.headings):
        raise Refusal(
            "The same names come again and again, so this seems to list games or visits. "
            "A customer list has one row for each person."
        )

"""Reading a customer list, as registers and address books export one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from mjcalc.documents.files.results_headings import game_field
from mjcalc.documents.files.table_file import (
    Cell,
    Cells,
    Encoding,
    Table,
    at_line,
    heading_keys,
    read_table,
    same_meaning,
)
from mjcalc.ledger.people.people import Details, search_key
from mjcalc.refusal import Refusal
from mjcalc.validation import whole_number_text

# Headings are spelled here as `heading_keys` returns them.
_SOUND = "ふりがな|振り仮名|よみがな|読みがな|読み仮名|かたかな|ひらがな|よみ|読み|かな"
_SOUND += "|phonetic|yomi|kana|furigana|reading"
_WHOLE = "お?名前|ご?氏名|姓名|顧客名|会員名|お客様名|customername|fullname|name"
_NAME = re.compile(
    f"(?P<before>{_SOUND})?(?P<whole>{_WHOLE})?(?P<between>{_SOUND})?"
    "(?:(?P<family>姓|氏|苗字|名字|みょうじ|せい|last(?:name)?|family(?:name)?|surname)"
    "|(?P<given>名|下の名前|めい|forename|first(?:name)?|given(?:name)?))?"
    f"(?P<after>{_SOUND})?"
)
# Headings of member numbers, best first. "No." is left out, as it is usually the row's number.
_NUMBERS = (
    *("会員番号", "会員no", "顧客番号", "お客様番号", "会員こーど", "顧客こーど", "referenceid"),
    *("会員id", "membernumber", "memberno", "number"),
)
_NOTES = ("めも", "備考", "note", "notes", "memo")
_PHONE_NUMBER = re.compile(r"(?:\+\d{1,3}[ -]?|0)\d{1,4}[ -]\d{2,4}[ -]\d{3,4}|0[5789]0\d{8}")
_NO_NAME = re.compile(r"[\W\d]+|\S+@\S+\.\w+")
# Headings that cannot be anyone's name. かな and めい can, so they are left out.
_ONLY_HEADINGS = re.compile(f"{_WHOLE}|姓|苗字|名字|ふりがな|よみがな|{'|'.join(_NUMBERS)}")
_FEW_ROWS = 6
_PARTS = ("", " family", " given")


@dataclass(frozen=True)
class CustomerFile:
    rows: list[tuple[int, Details]]
    """Each customer's line and details. Rows are different people unless they share a number."""
    unused_columns: list[str]


def read_customer_file(path: Path, encoding: Encoding) -> CustomerFile:
    if (table := read_table(path, encoding, _fit)) is None:
        raise Refusal("No row of headings has a 名前 or name column.")
    columns = _columns(table)
    used = {index for indexes in columns.values() for index in indexes}
    unused = [str(cell) for index, cell in enumerate(table.headings) if cell and index not in used]
    _check_names(table, columns)
    customers = list(_customers(table, columns))
    _check_is_no_log(table, [details for _line, details in customers])
    return CustomerFile(customers, unused)


def _field_of(key: str) -> str | None:
    if key in _NUMBERS:
        return key
    if key in _NOTES:
        return "note"
    if not key or not (found := _NAME.fullmatch(key)):
        return None
    is_sound = any(found.group("before", "between", "after")) or key.endswith(("せい", "めい"))
    part = " family" if found["family"] else " given" if found["given"] else ""
    return ("reading" if is_sound else "name") + part


def _field(heading: Cell) -> str | None:
    """The field that a heading names: 氏名(ふりがな) is a reading, but 氏名(漢字) a name."""
    return next(filter(None, map(_field_of, heading_keys(heading))), None)


def _fields(headings: Sequence[Cell]) -> list[str | None]:
    """The field of each heading, or None for a column that is not used.

    A word in brackets, as in お客様(氏名), counts only if no plainer heading names that field,
    since the column might be 紹介者(氏名).
    """
    fields = list(map(_field, headings))
    stated = {field.split()[0] for field in fields if field}
    for index, heading in enumerate(headings):
        within = _field(search_key(str(heading)).partition("(")[2])
        if not fields[index] and within in ("name", *_NUMBERS) and within not in stated:
            fields[index] = within
    return fields


def _fit(cells: Sequence[Cell]) -> int:
    """The number of fields that a row names as headings, or 0 if none of them is a name."""
    fields = set(filter(None, _fields(cells)))
    return len(fields) * any(field.startswith("name") for field in fields)


def _columns(table: Table) -> dict[str, list[int]]:
    """The indexes of each field's columns. Only the note may have several."""
    columns: dict[str, list[int]] = defaultdict(list)
    for index, field in enumerate(_fields(table.headings)):
        if field in columns and field != "note":
            raise same_meaning(table.headings[columns[field][0]], table.headings[index])
        if field:
            columns[field].append(index)
    if any(_mostly(table, index, _PHONE_NUMBER.fullmatch) for index in columns.get("number", ())):
        del columns["number"]  # the heading Number may also stand over phone numbers
    for field in ("name", "reading"):
        _find_other_part(table, columns, field)
    numbers = [columns.pop(heading) for heading in _NUMBERS if heading in columns]
    filled = [each for each in numbers if any(cells[each[0]] for _line, cells in table.rows)]
    columns["number"] = next(iter(filled or numbers), [])
    return columns


def _mostly(table: Table, index: int, test: Callable[[str], object]) -> bool:
    """Whether most of a column's cells pass, blanks aside."""
    filled = [str(cells[index]) for _line, cells in table.rows if cells[index]]
    return 2 * sum(bool(test(unicodedata.normalize("NFKC", cell))) for cell in filled) > len(filled)


def _find_other_part(table: Table, columns: dict[str, list[int]], field: str) -> None:
    """Takes a 名前 beside a lone 姓 or 名 for the other half, unless it holds whole names."""
    for part, other in ((" family", " given"), (" given", " family")):
        if field in columns and field + part in columns and field + other not in columns:
            (whole,), (known,) = columns[field], columns[field + part]
            holds = [
                search_key(str(cells[known])) in search_key(str(cells[whole]))
                for _line, cells in table.rows
                if cells[known] and cells[whole]
            ]
            if 2 * sum(holds) < len(holds):
                columns[field + other] = columns.pop(field)


def _check_names(table: Table, columns: dict[str, list[int]]) -> None:
    """Refuses a column that is headed as names, but holds something else or only half of each."""
    indexes = [index for part in _PARTS for index in columns.get("name" + part, ())]
    for index in indexes:
        if _mostly(table, index, _NO_NAME.fullmatch):
            raise Refusal(
                "The column “{heading}” holds numbers, dates or addresses, not names. "
                "Check that each heading stands above its column.",
                heading=table.headings[index],
            )
        for line, cells in table.rows:
            if _ONLY_HEADINGS.fullmatch(search_key(str(cells[index]))):
                with at_line(line):
                    raise Refusal(
                        "“{value}” is a heading, not a name. "
                        "A list needs one row of headings, and then a row for each person.",
                        value=cells[index],
                    )
    if len(indexes) == 1 and _runs_into_next_column(table, indexes[0]):
        raise Refusal(
            "The column after “{heading}” has no heading, and may hold the rest of each name. "
            "Head the two as 姓 and 名, or give it a heading of its own.",
            heading=table.headings[indexes[0]],
        )


def _runs_into_next_column(table: Table, index: int) -> bool:
    """Whether the names seem to go on in the next column, which has no heading.

    A heading that is merged over two columns is saved above the first alone.
    """
    if table.headings[index + 1 : index + 2] != [""]:
        return False
    pairs = [(str(cells[index]), str(cells[index + 1])) for _line, cells in table.rows]
    return 2 * sum(one.isalpha() and other.isalpha() for one, other in pairs) > len(pairs)


def _check_is_no_log(table: Table, customers: Sequence[Details]) -> None:
    """Refuses a dated list of games or visits, each of whose rows would become another namesake."""
    people = {(search_key(each.name), each.number) for each in customers}
    unnumbered = sum(not each.number for each in customers)
    if unnumbered >= max(_FEW_ROWS, 2 * len(people)) and "day" in map(game_field, table.headings):
        raise Refusal(
            "The same names come again and again, so this seems to list games or visits. "
            "A customer list has one row for each person."
        )


def _customers(table: Table, columns: dict[str, list[int]]) -> Iterator[tuple[int, Details]]:
    """Each row's line and details, skipping rows that repeat another in all but their "No."."""
    telling = [at for at, heading in enumerate(table.headings) if heading_keys(heading)[-1] != "no"]
    seen = set()
    for line, cells in table.rows:
        row = tuple(search_key(str(cells[index])) for index in telling)
        if row not in seen and any(cells[at] for indexes in columns.values() for at in indexes):
            seen.add(row)
            with at_line(line):
                details = _details(cells, columns)
            yield line, details


def _details(cells: Cells, columns: dict[str, list[int]]) -> Details:
    def typed(field: str) -> str:
        return "\n".join(str(cells[index]) for index in columns.get(field, ()) if cells[index])

    def joined(field: str) -> str:
        whole, *parts = (typed(field + part) for part in _PARTS)
        return whole or " ".join(filter(None, parts))

    number = unicodedata.normalize("NFKC", typed("number"))
    is_date = any(isinstance(cells[index], date) for index in columns["number"])
    if is_date or re.fullmatch(r"\d\.\d+E\+\d+", number):
        raise Refusal(
            "Excel has turned the member number into {value}. Format it as text.", value=number
        )
    details = Details.parse(
        {
            "name": joined("name"),
            "reading": unicodedata.normalize("NFKC", joined("reading")),
            "number": whole_number_text(number),
            "note": typed("note"),
        }
    )
    if not details.name:
        raise Refusal("This row has no name.")
    return details

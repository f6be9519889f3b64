"""Reading a customer list, as registers and address books export one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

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

# All as `heading_keys` leaves them.
_SOUND = "ふりがな|振り仮名|よみがな|読みがな|読み仮名|かたかな|ひらがな|よみ|読み|かな"
_SOUND += "|phonetic|yomi|kana|furigana|reading"
_WHOLE = "お?名前|ご?氏名|姓名|顧客名|会員名|お客様名|customername|fullname|name"
_NAME = re.compile(
    f"(?P<before>{_SOUND})?(?P<whole>{_WHOLE})?(?P<between>{_SOUND})?"
    "(?:(?P<family>姓|せい|last(?:name)?|family(?:name)?|surname)"
    "|(?P<given>名|めい|first(?:name)?|given(?:name)?))?"
    f"(?P<after>{_SOUND})?"
)
# The first that holds a value is used. "No." is missing on purpose: it is usually the row's number.
_NUMBERS = (
    *("会員番号", "会員no", "顧客番号", "お客様番号", "会員こーど", "顧客こーど", "referenceid"),
    *("会員id", "membernumber", "memberno", "number"),
)
_NOTES = ("めも", "備考", "note", "notes", "memo")
_PARTS = ("", " family", " given")


@dataclass(frozen=True)
class CustomerFile:
    rows: list[tuple[int, Details]]
    """Each is another person, unless two share a number."""
    unused_columns: list[str]


def read_customer_file(path: Path, encoding: Encoding) -> CustomerFile:
    if (table := read_table(path, encoding, _fit)) is None:
        raise Refusal("No row of headings has a 名前 or name column.")
    columns = _columns(table)
    used = {index for indexes in columns.values() for index in indexes}
    unused = [str(cell) for index, cell in enumerate(table.headings) if cell and index not in used]
    return CustomerFile(list(_customers(table, columns)), unused)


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
    """氏名(ふりがな) is a reading, but 氏名(漢字) is a name."""
    return next(filter(None, map(_field_of, heading_keys(heading))), None)


def _fields(headings: Sequence[Cell]) -> list[str | None]:
    """お客様(氏名) is the name, unless a plainer heading is: it might be 紹介者(氏名)."""
    fields = list(map(_field, headings))
    stated = {field.split()[0] for field in fields if field}
    for index, heading in enumerate(headings):
        within = _field(search_key(str(heading)).partition("(")[2])
        if not fields[index] and within in ("name", *_NUMBERS) and within not in stated:
            fields[index] = within
    return fields


def _fit(cells: Sequence[Cell]) -> int:
    fields = set(filter(None, _fields(cells)))
    return len(fields) * any(field.startswith("name") for field in fields)


def _columns(table: Table) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = defaultdict(list)
    for index, field in enumerate(_fields(table.headings)):
        if field in columns and field != "note":
            raise same_meaning(table.headings[columns[field][0]], table.headings[index])
        if field:
            columns[field].append(index)
    numbers = [columns.pop(heading) for heading in _NUMBERS if heading in columns]
    filled = [each for each in numbers if any(cells[each[0]] for _line, cells in table.rows)]
    columns["number"] = next(iter(filled or numbers), [])
    return columns


def _customers(table: Table, columns: dict[str, list[int]]) -> Iterator[tuple[int, Details]]:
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

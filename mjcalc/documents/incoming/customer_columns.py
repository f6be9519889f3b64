"""What each column of a customer list means: as a person chose, and otherwise as guessed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from mjcalc.documents.incoming.choices import SKIP
from mjcalc.documents.incoming.sheets import Cell
from mjcalc.documents.incoming.tables import (
    Meanings,
    Table,
    column_letter,
    heading_keys,
    same_meaning,
)
from mjcalc.ledger.people.people import search_key
from mjcalc.refusal import Refusal

# Headings are spelled here as `heading_keys` returns them.
_SOUND = "ふりがな|振り仮名|よみがな|読みがな|読み仮名|かたかな|ひらがな|よみ|読み|かな"
_SOUND += "|phonetic|yomi|kana|furigana|reading"
WHOLE_NAME = "お?名前|ご?氏名|姓名|顧客名|会員名|お客様名|customername|fullname|name"

_NAME = re.compile(
    f"(?P<before>{_SOUND})?(?P<whole>{WHOLE_NAME})?(?P<between>{_SOUND})?"
    "(?:(?P<family>姓|氏|苗字|名字|みょうじ|せい|last(?:name)?|family(?:name)?|surname)"
    "|(?P<given>名|下の名前|めい|forename|first(?:name)?|given(?:name)?))?"
    f"(?P<after>{_SOUND})?"
)

# Headings of member numbers, best first. "No." is left out, as it is usually the row's number.
NUMBERS = (
    *("会員番号", "会員no", "顧客番号", "お客様番号", "会員こーど", "顧客こーど", "referenceid"),
    *("会員id", "membernumber", "memberno", "number"),
)

_OTHERS = {
    "note": "めも 備考 note notes memo",
    "nickname": "雀ねーむ nickname",
    "phone": "電話番号 電話 携帯 携帯電話 携帯番号 tel telephone phone",
    "born": "生年月日 dateofbirth",
    "price-class": "区分 料金区分 priceclass",
    "barred": "出禁 出入り禁止 出入禁止 barred",
    "tickets": "回数券残 回数券残数 回数券の残り ticketsheld",
}
_OTHER_FIELDS = {key: field for field, keys in _OTHERS.items() for key in keys.split()}
_MAY_REPEAT = ("note", "phone", SKIP)
NAME_PARTS = ("name", "family-name", "given-name")

_PHONE_NUMBER = re.compile(r"(?:\+\d{1,3}[ -]?|0)\d{1,4}[ -]\d{2,4}[ -]\d{3,4}|0[5789]0\d{8}")


def _field_of(key: str) -> str | None:
    if key in NUMBERS:
        return key
    if key in _OTHER_FIELDS:
        return _OTHER_FIELDS[key]
    if not key or not (found := _NAME.fullmatch(key)):
        return None
    is_sound = any(found.group("before", "between", "after")) or key.endswith(("せい", "めい"))
    part = "family-" if found["family"] else "given-" if found["given"] else ""
    return part + ("reading" if is_sound else "name")


def _field(heading: Cell) -> str | None:
    """The field that a heading names: 氏名(ふりがな) is a reading, but 氏名(漢字) a name."""
    return next(filter(None, map(_field_of, heading_keys(heading))), None)


def _fields(headings: Sequence[Cell]) -> list[str | None]:
    """The field of each heading, or None for a column that is not used.

    A word in brackets, as in お客様(氏名), counts only if no plainer heading names that field,
    since the column might be 紹介者(氏名).
    """
    fields = list(map(_field, headings))
    stated = {field.rpartition("-")[2] for field in fields if field}
    for index, heading in enumerate(headings):
        within = _field(search_key(str(heading)).partition("(")[2])
        if not fields[index] and within in ("name", *NUMBERS) and within not in stated:
            fields[index] = within
    return fields


def fit(cells: Sequence[Cell]) -> int:
    """The number of fields that a row names as headings, or 0 if none of them is a name."""
    fields = set(filter(None, _fields(cells)))
    return len(fields) * any(field in NAME_PARTS for field in fields)


def meanings_of(table: Table) -> dict[int, str | None]:
    """Each used column's meaning. A second column that seems to mean the same is left open."""
    columns: dict[str, list[int]] = defaultdict(list)
    for index, field in enumerate(_fields(table.headings)):
        if field and index not in table.chosen:
            columns[field].append(index)
    if any(mostly(table, index, _PHONE_NUMBER.fullmatch) for index in columns.get("number", ())):
        del columns["number"]  # the heading Number may also stand over phone numbers
    for field in ("name", "reading"):
        _find_other_part(table, columns, field)
    numbers = [columns.pop(heading) for heading in NUMBERS if heading in columns]
    filled = [each for each in numbers if any(cells[each[0]] for _line, cells in table.rows)]
    columns["number"] = next(iter(filled or numbers), [])
    meanings: dict[int, str | None] = {}
    for field, indexes in columns.items():
        picked = [at for at, meaning in table.chosen.items() if meaning == field]
        if field in _MAY_REPEAT:
            meanings |= dict.fromkeys(indexes, field)
        elif picked:  # the chosen column takes their place, but for a list beside its own
            titles = [table.headings[at] for at in picked]
            meanings |= {at: field for at in indexes if table.headings[at] in titles}
        elif indexes:
            others = () if field in _OTHERS else indexes[1:]
            meanings |= {indexes[0]: field} | dict.fromkeys(others)
    return meanings | table.chosen


def lists_in(table: Table) -> list[Table]:
    """The table's lists: itself, or several side by side if two columns were chosen as names."""
    meanings = meanings_of(table)
    names = max(([at for at in sorted(meanings) if meanings[at] == p] for p in NAME_PARTS), key=len)
    if len(names) < 2:
        return [table]
    first = min(at for at, heading in enumerate(table.headings) if heading or at in meanings)
    starts = [0, *(max(after - (names[0] - first), at + 1) for at, after in pairwise(names))]
    repeats = {f"@{column_letter(at)}": meanings[at] for at in names}
    choices = table.choices.changed(columns=table.choices.columns | repeats)
    return [
        replace(table, choices=choices, only=range(*ends))
        for ends in pairwise([*starts, len(table.headings)])
    ]


def columns_by_meaning(table: Table, meanings: Meanings) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = defaultdict(list)
    guessed = _fields(table.headings)
    for at, meaning in sorted(meanings.items()):
        if meaning is None:
            raise same_meaning(table.title(guessed.index(guessed[at])), table.title(at))
        if meaning in columns and meaning not in _MAY_REPEAT:
            raise same_meaning(table.title(columns[meaning][0]), table.title(at))
        if meaning != SKIP:
            columns[meaning].append(at)
    if not any(part in columns for part in NAME_PARTS):
        raise Refusal(
            "No row of headings has a 名前 or name column. Choose the column of names."
        ).at_field("column")
    return dict(columns)


def mostly(table: Table, index: int, test: Callable[[str], object]) -> bool:
    """Whether most of a column's cells pass, blanks aside."""
    filled = [str(cells[index]) for _line, cells in table.rows if cells[index]]
    return 2 * sum(bool(test(unicodedata.normalize("NFKC", cell))) for cell in filled) > len(filled)


def _find_other_part(table: Table, columns: dict[str, list[int]], field: str) -> None:
    """Takes a 名前 beside a lone 姓 or 名 for the other half, unless it holds whole names."""
    for part, other in (("family-", "given-"), ("given-", "family-")):
        if field in columns and part + field in columns and other + field not in columns:
            whole, known = columns[field][0], columns[part + field][0]
            holds = [
                search_key(str(cells[known])) in search_key(str(cells[whole]))
                for _line, cells in table.rows
                if cells[known] and cells[whole]
            ]
            if 2 * sum(holds) < len(holds):
                columns[other + field] = columns.pop(field)

"""A customer's details, ban and tickets, as a list's cells give them."""

import re
from contextlib import suppress
from datetime import date

from mjcalc.documents.incoming.cells import is_missing, number_in, plain
from mjcalc.documents.incoming.choices import DateOrder
from mjcalc.documents.incoming.customer_columns import NAME_PARTS
from mjcalc.documents.incoming.dates import date_in, open_to_choice, order_shown
from mjcalc.documents.incoming.sheets import Cell, Cells
from mjcalc.documents.incoming.tables import Table
from mjcalc.documents.noted_details import note_line
from mjcalc.ledger.people.customer_import import MOST_TICKETS, Member
from mjcalc.ledger.people.people import BIRTH_YEARS, search_key
from mjcalc.refusal import Refusal
from mjcalc.validation import MAX_NAME, MAX_NOTE, whole_number_text

_YES = re.compile(r"[○◯〇●◎✓\u2714\u2611■れ1y]|yes|true|はい|あり|有り?|出禁|出入り?禁止")
_NO = re.compile("[-ー―−0n□]?|no|false|いいえ|なし|無し?|解除(?:済み?)?|可|ok")
_CROSS = re.compile(r"[×\u2715\u2716x]")


class MemberCells:
    """Reads the rows of one list. A detail that cannot be read goes into the note, as written."""

    def __init__(self, table: Table, columns: dict[str, list[int]]) -> None:
        self._columns, self.kept_as_notes = columns, 0

        def column(meaning: str) -> list[Cell]:
            return [cells[at] for at in columns.get(meaning, ()) for _line, cells in table.rows]

        dates = open_to_choice(column("born"))
        self.has_date_order = bool(dates)
        self._order: DateOrder | None = table.choices.date_order
        with suppress(Refusal):
            self._order = self._order or order_shown(dates)
        self._ticks_bans = any(_YES.fullmatch(search_key(str(c))) for c in {*column("barred")})

    def member(self, cells: Cells) -> Member:
        def each(meaning: str) -> list[str]:
            own = (cells[at] for at in self._columns.get(meaning, ()))
            is_name = meaning in NAME_PARTS
            return [str(cell) for cell in own if cell and (is_name or not is_missing(cell))]

        def typed(meaning: str) -> str:
            return "\n".join(each(meaning))

        def joined(meaning: str) -> str:
            return typed(meaning) or " ".join(each(f"family-{meaning}") + each(f"given-{meaning}"))

        name, note = joined("name"), typed("note")
        if not name:
            raise Refusal("This row has no name.")
        phone, *other_phones = each("phone") or [""]
        ban, price_class = typed("barred"), typed("price-class")
        is_class_a_ban = price_class in ("出禁", "出入禁止", "出入り禁止")
        born, is_barred = self._born(typed("born")), self._is_barred(ban)
        unread = {
            "phone": " ".join([phone] * (len(phone) > MAX_NAME) + other_phones),
            "born": "" if born else typed("born"),
            "barred": ban if is_barred and not _YES.fullmatch(search_key(ban)) else "",
        }
        notes = [note_line(key, text) for key, text in unread.items() if text]
        self.kept_as_notes += bool(unread["born"])
        return Member.parse(
            {
                "name": name,
                "reading": plain(joined("reading")),
                "number": self._number(cells),
                "nickname": typed("nickname"),
                "phone": _phone(phone) if len(phone) <= MAX_NAME else "",
                "born": born,
                "price_class": "" if is_class_a_ban else price_class,
                "note": "\n".join(filter(None, [note, *notes]))[: max(MAX_NOTE, len(note))],
                "barred": is_barred or is_class_a_ban,
                "tickets": _tickets(typed("tickets")),
            }
        )

    def _number(self, cells: Cells) -> str:
        cell = next((cells[at] for at in self._columns.get("number", ())), "")
        if isinstance(cell, date) or re.fullmatch(r"\d\.\d+E\+\d+", plain(cell)):
            raise Refusal(
                "Excel has turned the member number into {value}. Format it as text.", value=cell
            )
        return whole_number_text(plain(cell))

    def _born(self, text: str) -> str:
        with suppress(Refusal):
            return date_in(whole_number_text(text), self._order, BIRTH_YEARS).date().isoformat()
        return ""

    def _is_barred(self, text: str) -> bool:
        """Whether a cell says that someone is barred. Words, such as a reason or a date, do."""
        key = search_key(whole_number_text(text))
        if _CROSS.fullmatch(key) and not self._ticks_bans:
            raise Refusal("{value} could mean barred or not. Write ○, or nothing.", value=text)
        return not (_NO.fullmatch(key) or _CROSS.fullmatch(key))


def _phone(text: str) -> str:
    """A telephone number, with the leading zero that a spreadsheet drops."""
    return re.sub(r"^[1-9]\d{8,9}$", r"0\g<0>", whole_number_text(plain(text)))


def _tickets(text: str) -> int:
    if _NO.fullmatch(key := search_key(text)):
        return 0
    count = number_in(key.removesuffix("枚").removesuffix("回"))
    if count is None or count not in range(MOST_TICKETS + 1):
        raise Refusal(
            "{value} is not a number of tickets from 0 to {limit:,}.",
            value=text[:40],
            limit=MOST_TICKETS,
        )
    return int(count)

"""Keeping what was chosen for a file, and offering it again for one with like headings."""

from collections.abc import Sequence
from typing import Any

from mjcalc.documents.incoming.choices import LAST_HEADING_ROW, Choices, Encoding
from mjcalc.documents.incoming.sheets import Cells, Sheet
from mjcalc.documents.incoming.tables import Reading
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import kept_choices
from mjcalc.ledger.people.people import search_key
from mjcalc.validation import Model


class _Kept(Model):
    choices: Choices
    left_out: tuple[str, ...] | None
    """If sheets were chosen, the others, so that one which is added later is read too."""


def _keys(cells: Cells) -> list[str]:
    return [search_key(str(cell)) for cell in cells]


def keep_choices(ledger: Ledger, kind: str, reading: Reading[Any], choices: Choices) -> None:
    """Keeps all but what is about this file alone: its date, bad rows and new customers."""
    others = [
        each.sheet.name for each in reading.tables if each.sheet.name not in (choices.sheets or ())
    ]
    matched = {name: uid for name, uid in choices.names.items() if uid}
    kept = _Kept(
        choices=choices.changed(sheets=None, day=None, skip_bad_rows=False, names=matched),
        left_out=None if choices.sheets is None else tuple(others),
    )
    kept_choices.keep(ledger, kind, _keys(reading.read[-1].headings), kept.as_json())


def last_encoding(ledger: Ledger, kind: str) -> Encoding:
    kept = kept_choices.latest_first(ledger, kind)
    return _Kept.parse(kept[0][1]).choices.encoding if kept else "utf-8"


def recall(
    ledger: Ledger, kind: str, sheets: Sequence[Sheet], encoding: Encoding
) -> Choices | None:
    """Returns the choices made for the latest file that had most of these headings, if any.

    Columns that were chosen by their letter are kept only if all headings are the same.
    """
    rows = [
        (number, keys)
        for sheet in sheets
        for number, cells in enumerate([_blank(sheet), *sheet.rows[:LAST_HEADING_ROW]])
        if any(keys := _keys(cells)) or not number
    ]
    for headings, body in kept_choices.latest_first(ledger, kind):
        for number, keys in (row for row in rows if _are_alike(headings, row[1])):
            choices, left_out = (kept := _Kept.parse(body)).choices, kept.left_out
            columns = choices.columns.items()
            names = [sheet.name for sheet in sheets if sheet.name not in (left_out or ())]
            return choices.changed(
                encoding=encoding,
                sheets=None if left_out is None else names,
                heading_row=None if choices.heading_row is None else number,
                columns={key: own for key, own in columns if keys == headings or key[0] != "@"},
            )
    return None


def _blank(sheet: Sheet) -> Cells:
    return [""] * max(map(len, sheet.rows), default=0)


def _are_alike(kept: list[str], keys: list[str]) -> bool:
    one, other = set(kept) - {""}, set(keys) - {""}
    return kept == keys or 2 * len(one & other) > len(one | other)


def matched_names(ledger: Ledger, kind: str) -> dict[str, str]:
    """Returns whom each name was last said to mean, in any of the kept files."""
    bodies = (body for _headings, body in reversed(kept_choices.latest_first(ledger, kind)))
    return {name: uid for body in bodies for name, uid in _Kept.parse(body).choices.names.items()}

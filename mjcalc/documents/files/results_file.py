"""Reading past results: a row for each game, by seat or by player, or a row for each result."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

from mjcalc.documents.files.table_file import (
    REMARK,
    Cell,
    Cells,
    Encoding,
    Table,
    at_line,
    heading_keys,
    read_table,
    same_meaning,
)
from mjcalc.game.record import YEARS
from mjcalc.ledger.play.past_results import PastGame
from mjcalc.refusal import Refusal
from mjcalc.validation import check_day_exists, iso_form

# All as `heading_keys` leaves them.
_ABOUT_THE_GAME = {
    "day": "日付 対局日 対戦日 date",
    "round": "回戦",
    "id": "対局id gameid",
    "table": "卓",
    "time": "対局時刻 対戦時刻",
    "pot": "供託",
    "skipped": "合計 計 total めも 備考 memo no たいむすたんぷ",
}
_FIELDS = {key: field for field, keys in _ABOUT_THE_GAME.items() for key in keys.split()}
_WINDS = {f"{wind}家": str(seat) for seat, wind in enumerate("東南西北", 1)}
_NAME = "名前|氏名|ぷれ[いー]やー?(?:名前?)?|player(?:name)?|name"
_FIGURE = re.compile(f"(?:{_NAME})?の?(?:点数|素点|持ち点|ぽいんと|score|points?)")
_NUMBER = re.compile(
    r"[+±]?(-?(?:\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?:\.\d{1,9})?(?:[eE][+-]?0?\d)?)(?:点|pt)?"
)
_MINUS = str.maketrans(dict.fromkeys("▲△−‐–—―ー", "-") | {" ": ""})

Results = list[tuple[str, Decimal]]


@dataclass(frozen=True)
class ResultsFile:
    games: list[PastGame]
    unused_columns: list[str]
    headings: dict[str, str]
    """Where a player has a column, its heading as it is written."""


def read_results_file(path: Path, encoding: Encoding) -> ResultsFile:
    if (table := read_table(path, encoding, _fit)) is None:
        raise Refusal("No row of headings has a 日付 or Date column. Each game needs its day.")
    sheet = _Sheet(table)
    if not (games := list(sheet.games())):
        raise Refusal("The file holds no results.")
    return ResultsFile(games, sheet.unused, sheet.headings)


def _field_of(key: str) -> str | None:
    """Such as "day", "name", or with its seat "figure2"."""
    if key in _FIELDS:
        return _FIELDS[key]
    for wind, number in _WINDS.items():
        key = key.replace(wind, number) + "名前" * (key in (wind, f"{wind}名"))
    rest, seat = re.sub(r"\d", "", key), re.sub(r"\D", "", key)
    if seat not in ("", *_WINDS.values()):
        return None
    if re.fullmatch(f"名?(?:{_NAME})", rest):
        return f"name{seat}"
    return f"figure{seat}" if _FIGURE.fullmatch(rest) else None


def _field(heading: Cell) -> str | None:
    return next(filter(None, map(_field_of, heading_keys(heading))), None)


def _fit(cells: Sequence[Cell]) -> int:
    return sum(map(bool, cells)) * ("day" in map(_field, cells))


def _plain(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", str(cell))


def _number_in(cell: Cell) -> re.Match[str] | None:
    return _NUMBER.fullmatch(_plain(cell).translate(_MINUS))


def _figure(cell: Cell) -> Decimal | None:
    if _plain(cell).translate(_MINUS) in ("", "-"):
        return None
    if not (found := _number_in(cell)):
        raise Refusal("{value} is not a number.", value=str(cell)[:40])
    return Decimal(found[1].replace(",", ""))


def _when(cell: Cell) -> datetime:
    if not cell:
        raise Refusal("This row has no date.")
    try:
        if (when := datetime.fromisoformat(iso_form(str(cell)))).year in YEARS:
            return when
    except ValueError:
        check_day_exists(str(cell))
    raise Refusal("{value} is not a date such as 2026-12-24.", value=str(cell)[:40])


def _clock(cell: Cell) -> timedelta | None:
    """It only orders a day's games, so what is not a time is let be."""
    found = re.search(r"(\d{1,2})[:時](\d\d)", _plain(cell))
    return timedelta(hours=int(found[1]), minutes=int(found[2])) if found else None


class _Sheet:
    def __init__(self, table: Table) -> None:
        self._table, fields = table, list(map(_field, table.headings))
        self._columns: dict[str, int] = {}
        self._seats = [seat for seat in _WINDS.values() if f"figure{seat}" in fields]
        if not self._seats and "name" in fields and "figure" in fields:
            self._seats = [""]
        wanted = {*_ABOUT_THE_GAME} - {"skipped"}
        wanted |= {kind + seat for kind in ("name", "figure") for seat in self._seats}
        for index, field in enumerate(fields):
            if field in self._columns:
                raise same_meaning(table.headings[self._columns[field]], table.headings[index])
            if field and field in wanted:
                self._columns[field] = index
        others = [
            index
            for index, field in enumerate(fields)
            if field not in _ABOUT_THE_GAME
            and any(_number_in(row[index]) for _line, row in table.rows)
        ]
        self._players = {} if self._seats else self._named(others)
        self.headings = {name: str(table.headings[at]) for at, name in self._players.items()}
        used = {*self._columns.values(), *self._players}
        self.unused = [str(c) for index, c in enumerate(table.headings) if c and index not in used]

    def _named(self, columns: list[int]) -> dict[int, str]:
        """A remark in brackets stays only where it tells two players apart."""
        whole = {index: str(self._table.headings[index]) for index in columns}
        short = {index: REMARK.sub("", name).strip() or name for index, name in whole.items()}
        names = list(short.values())
        return {at: whole[at] if names.count(name) > 1 else name for at, name in short.items()}

    def _cell(self, cells: Cells, field: str) -> Cell:
        return cells[self._columns[field]] if field in self._columns else ""

    def _results(self, cells: Cells) -> Results:
        results = []
        for seat in self._seats:
            name = str(self._cell(cells, f"name{seat}"))
            figure = _figure(self._cell(cells, f"figure{seat}"))
            if name and figure is None:
                raise Refusal("{name} has no figure.", name=name[:60])
            if figure is not None and (name or figure):
                results.append((name, figure))
        for index, name in self._players.items():
            if (figure := _figure(cells[index])) is not None:
                results.append((name, figure))
        if not all(name for name, _figure in results):
            raise Refusal("A figure has no name.")
        return results

    def _rows(self) -> Iterator[PastGame]:
        for line, cells in self._table.rows:
            day = self._cell(cells, "day")
            if sum(map(bool, cells)) == 1 and not any(
                _number_in(cells[at]) for at in self._players
            ):
                continue  # a title, or a date that nobody played on
            with at_line(line):
                if not (results := self._results(cells)):
                    continue
                when = _when(day)
                game = PastGame(
                    line,
                    when.date(),
                    tuple(results),
                    _figure(self._cell(cells, "pot")) or Decimal(0),
                    " ".join(_plain(self._cell(cells, field)) for field in ("round", "id")),
                    str(self._cell(cells, "table")),
                    _clock(self._cell(cells, "time") or (day if when.hour or when.minute else "")),
                )
            yield game

    def games(self) -> Iterator[PastGame]:
        if self._seats != [""]:
            yield from self._rows()
            return
        by_game: dict[object, list[PastGame]] = defaultdict(list)
        for row in self._rows():
            by_game[row.day, row.mark, row.table].append(row)
        for rows in by_game.values():
            results = tuple(result for row in rows for result in row.results)
            yield replace(rows[0], results=results, pot=max(row.pot for row in rows))

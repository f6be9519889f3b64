"""Reading past results from a file's sheets: which of them to read, and their games."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from mjcalc.documents.incoming.cells import plain
from mjcalc.documents.incoming.choices import Choices, Encoding
from mjcalc.documents.incoming.dates import open_to_choice, order_shown
from mjcalc.documents.incoming.results_guess import player_names
from mjcalc.documents.incoming.results_headings import game_field, is_seat
from mjcalc.documents.incoming.results_layout import Layout, find_layout
from mjcalc.documents.incoming.results_rows import games_in
from mjcalc.documents.incoming.sheets import Cell, Sheet, read_sheets
from mjcalc.documents.incoming.tables import (
    Reading,
    Table,
    chosen_tables,
    several_sheets,
    table_of,
)
from mjcalc.ledger.play.past_games import PastGame
from mjcalc.refusal import Refusal

_RELATIVE_SEAT = re.compile(r"上家|下家|対面|対家|自分|自家|親|子\d?|相手\d?|(?:席|seat ?)\d", re.I)
_EXAMPLE = re.compile("例|見本|サンプル|sample|example", re.I)


def _fit(cells: Sequence[Cell]) -> int:
    """The number of filled cells in a row of headings, or 0 if none of them is the date's."""
    return sum(map(bool, cells)) * ("date" in map(game_field, cells))


def open_results(path: Path, encoding: Encoding) -> list[Sheet]:
    return read_sheets(path, encoding, _fit)


def read_results(
    sheets: Sequence[Sheet], choices: Choices, progress: Callable[[int], object] = int
) -> Reading[PastGame]:
    tables = [table_of(sheet, choices, _fit) for sheet in sheets]
    layouts = {table.sheet.name: find_layout(table) for table in tables}
    reading: Reading[PastGame] = Reading(tables, [each.meanings for each in layouts.values()])
    with reading.unless_refused():
        if choices.sheets is None:
            reading.read_only(_likely(tables, layouts))
        else:
            reading.read_only(chosen_tables(tables, choices.sheets))
        own = [(table, layouts[table.sheet.name]) for table in reading.read]
        for table, layout in own:
            if refusal := layout.refusal or _undated(layout, choices):
                raise refusal.within(table.sheet.name) if reading.place(table) else refusal
        dates = open_to_choice(
            cells[at]
            for table, layout in own
            for at in layout.columns_of("date")
            for _line, cells in table.rows
        )
        reading.has_date_order = bool(dates)
        order = choices.date_order or order_shown(dates)
        for table, layout in own:
            reading.rows += games_in(reading, table, layout, order, progress)
        if choices.sheets is None and own[1:] and not _continue_each_other(reading.rows):
            unsure, reading.read = reading.read, []
            raise several_sheets(unsure)
        _check_has_players(reading)
    return reading


def _likely(tables: list[Table], layouts: dict[str, Layout]) -> list[Table]:
    """The sheets with a column of dates, or failing that with results, or else the first."""
    dated = [each for each in tables if layouts[each.sheet.name].columns_of("date")]
    played = [each for each in tables if layouts[each.sheet.name].result_columns]
    likely = [each for each in dated or played if each.rows] or dated[:1] or tables[:1]
    is_unclear = not dated or any(_EXAMPLE.search(each.sheet.name) for each in likely)
    if likely[1:] and is_unclear:
        raise several_sheets(likely)
    return likely


def _undated(layout: Layout, choices: Choices) -> Refusal | None:
    if "date" in layout.about or choices.day:
        return None
    return Refusal(
        "No column is headed 日付 or Date. Choose the column of dates, or one date for all games."
    ).at_field("date")


def _continue_each_other(games: Sequence[PastGame]) -> bool:
    """Whether sheets read as one record: no day is on two, and each shares a player with another.

    A summary would repeat days, and an example would have players of its own.
    """
    days = Counter(day for day, _sheet in {(game.day, game.sheet) for game in games})
    seen = {(name, game.sheet) for game in games for name, _figure in game.results}
    names = Counter(name for name, _sheet in seen)
    linked = {sheet for name, sheet in seen if names[name] > 1}
    sheets = {game.sheet for game in games}
    return len(sheets) < 2 or (max(days.values()) == 1 and linked == sheets)


def _check_has_players(reading: Reading[PastGame]) -> None:
    if not reading.rows and not reading.bad:
        raise Refusal("The file holds no results.")
    names = dict.fromkeys(name for game in reading.rows for name, _figure in game.results)
    if names and all(map(_is_a_seat, names)):
        raise Refusal(
            "The file names seats such as {name}, but no players.", name=next(iter(names))
        )


def _is_a_seat(name: str) -> bool:
    return (is_seat(name) and not name.isdigit()) or bool(_RELATIVE_SEAT.fullmatch(plain(name)))


def player_headings(reading: Reading[PastGame]) -> dict[str, str]:
    """The heading as it is written, for each player who has a column of their own."""
    found: dict[str, str] = {}
    for table, meanings in zip(reading.tables, reading.meanings, strict=True):
        headings = [str(table.headings[at]) for at, own in meanings.items() if own == "player"]
        found |= zip(player_names(headings), headings, strict=True)
    return found

"""Reading past results: a row for each game, by seat or by player, or a row for each result."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from mjcalc.documents.files.results_cells import clock_in, date_in, figure_in, number_in, plain
from mjcalc.documents.files.results_headings import game_field, is_seat
from mjcalc.documents.files.results_layout import MOST_PLAYERS, Layout, find_layout
from mjcalc.documents.files.table_file import (
    Cell,
    Cells,
    Encoding,
    Table,
    at_line,
    heading_keys,
    is_total,
    read_table,
)
from mjcalc.ledger.play.past_results import PastGame
from mjcalc.refusal import Refusal
from mjcalc.validation import whole_number_text

_RELATIVE_SEAT = re.compile(r"上家|下家|対面|対家|自分|自家|親|子\d?|相手\d?|(?:席|seat ?)\d", re.I)
# Labels of rows whose figures may sum to 0 like a game's, but are not a game.
_NO_GAME = {"ちっぷ", "chip", "chips", "祝儀", "ご祝儀", "累計", "平均", "収支"}


@dataclass(frozen=True)
class ResultsFile:
    games: list[PastGame]
    unused_columns: list[str]
    headings: dict[str, str]
    """The heading as it is written, for each player who has a column of their own."""


def read_results_file(path: Path, encoding: Encoding) -> ResultsFile:
    if (table := read_table(path, encoding, _fit)) is None:
        raise Refusal("No row of headings has a 日付 or Date column. Each game needs its day.")
    layout = find_layout(table)
    games = list(_rows(table, layout))
    if len(layout.seats) == 1:
        games = list(_joined(games))
    if not games:
        raise Refusal("The file holds no results.")
    names = dict.fromkeys(name for game in games for name, _figure in game.results)
    if all(_is_a_seat(name) for name in names):
        raise Refusal(
            "The file names seats such as {name}, but no players.", name=next(iter(names))
        )
    used = {*layout.about.values(), *layout.result_columns}
    return ResultsFile(
        games,
        [str(cell) for index, cell in enumerate(table.headings) if cell and index not in used],
        {name: str(table.headings[index]) for index, name in layout.players.items()},
    )


def _is_a_seat(name: str) -> bool:
    return (is_seat(name) and not name.isdigit()) or bool(_RELATIVE_SEAT.fullmatch(plain(name)))


def _fit(cells: Sequence[Cell]) -> int:
    """The number of filled cells in a row of headings, or 0 if none of them is the date's."""
    return sum(map(bool, cells)) * ("day" in map(game_field, cells))


def _results(cells: Cells, layout: Layout) -> list[tuple[str, Decimal]]:
    results = []
    for names, figures in layout.seats:
        name, figure = whole_number_text(str(cells[names])), figure_in(cells[figures])
        if not any(map(str.isalnum, name)) and not figure:
            continue  # an empty seat, which some mark with a dash
        if figure is None:
            raise Refusal("{name} has no figure.", name=name[:60])
        results.append((name, figure))
    for index, name in layout.players.items():
        if (figure := figure_in(cells[index])) is not None:
            results.append((name, figure))
    if not all(name for name, _figure in results):
        raise Refusal("A figure has no name.")
    return results


@lru_cache(maxsize=1024)
def _labels_no_game(cell: Cell) -> bool:
    return is_total(cell) or heading_keys(cell)[-1] in _NO_GAME


def _rows(table: Table, layout: Layout) -> Iterator[PastGame]:
    for line, cells in table.rows:
        about: dict[str, Cell] = defaultdict(
            str, {key: cells[at] for key, at in layout.about.items()}
        )
        if sum(map(bool, cells)) == 1 and all(
            number_in(cells[at]) is None for at in layout.players
        ):
            continue  # a title, or a date that nobody played on
        leading = cells[: min(layout.result_columns, default=0)]
        if any(map(_labels_no_game, [*leading, about["round"], about["id"]])):
            continue
        with at_line(line):
            if not (results := _results(cells, layout)):
                continue
            when = date_in(about["day"])
            game = PastGame(
                line,
                when.date(),
                tuple(results),
                figure_in(about["pot"]) or Decimal(0),
                " ".join(whole_number_text(plain(about[field])) for field in ("round", "id")),
                str(about["table"]),
                clock_in(about["time"] or (about["day"] if when.hour or when.minute else "")),
                _places(about["place"], layout, len(results)),
            )
        yield game


def _places(stated: Cell, layout: Layout, count: int) -> tuple[int, ...]:
    if layout.is_by_place:
        return tuple(range(1, count + 1))
    found = re.fullmatch(r"([1-4])(?:\.0|位|着|st|nd|rd|th)?", plain(stated))
    return (int(found[1]),) if found else ()


def _grouped(rows: Iterable[PastGame], key: Callable[[PastGame], object]) -> list[list[PastGame]]:
    groups: dict[object, list[PastGame]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return list(groups.values())


def _joined(rows: Iterable[PastGame]) -> Iterator[PastGame]:
    """The games made by joining rows that each hold one player's result."""
    for alike in _grouped(rows, lambda row: (row.day, row.mark, row.table)):
        is_one_game = len(alike) <= MOST_PLAYERS
        for game in [alike] if is_one_game else _grouped(alike, lambda row: row.clock):
            if len(game) > MOST_PLAYERS:
                with at_line(game[0].line):
                    raise Refusal(
                        "{count} rows seem to be one game. "
                        "Tell a day's games apart by a 回戦 column.",
                        count=len(game),
                    )
            first, pot = game[0], max(row.pot for row in game)
            is_placed = all(row.places for row in game)
            if is_placed:  # rows have no seats, so the stated place breaks a tie
                game.sort(key=lambda row: row.places)
            results = tuple(result for row in game for result in row.results)
            places = tuple(row.places[0] for row in game if is_placed)
            yield replace(first, results=results, pot=pot, places=places)

"""The games in a table's rows: a row for each game, for each result, or for a player's day."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from mjcalc.documents.incoming.cells import clock_in, figure_in, is_missing, number_in, plain
from mjcalc.documents.incoming.choices import DateOrder
from mjcalc.documents.incoming.dates import date_in
from mjcalc.documents.incoming.results_guess import MOST_PLAYERS
from mjcalc.documents.incoming.results_layout import Layout
from mjcalc.documents.incoming.sheets import Cell, Cells
from mjcalc.documents.incoming.tables import Reading, Table, heading_keys, is_total
from mjcalc.game.record import YEARS
from mjcalc.ledger.play.past_games import PastGame, Results
from mjcalc.refusal import Refusal
from mjcalc.validation import whole_number_text

# Labels of rows whose figures may sum to 0 like a game's, but are not a game.
_NO_GAME = {"ちっぷ", "chip", "chips", "祝儀", "ご祝儀", "累計", "平均", "収支"}
_About = dict[str, Cell]


def games_in(
    reading: Reading[PastGame],
    table: Table,
    layout: Layout,
    order: DateOrder,
    progress: Callable[[int], object],
) -> list[PastGame]:
    """Returns a table's games, and lists its bad rows in `reading`."""
    reading.note_too_wide(table)
    games: list[PastGame] = []
    sums = _RunningSums()
    for line, cells, about, is_dated in _rows(table, layout):
        progress(1)
        with reading.trying(table, line):
            for mark, at_table, results in _parts(cells, about, layout):
                if results and not (layout.players and sums.is_total(results, is_dated)):
                    when = _when(about, table, layout, order)
                    clock = about["time"] or (about["date"] if when.hour or when.minute else "")
                    pot, places = figure_in(about["pot"]), _places(about, layout, len(results))
                    place = reading.place(table), line
                    games.append(
                        PastGame(
                            *place,
                            when.date(),
                            results,
                            pot or Decimal(0),
                            mark,
                            at_table,
                            clock_in(clock),
                            places,
                        )
                    )
    return [*_joined(reading, table, games)] if len(layout.seats) == 1 or layout.rounds else games


@lru_cache(maxsize=1024)
def _labels_no_game(cell: Cell) -> bool:
    return is_total(cell) or heading_keys(cell)[-1] in _NO_GAME


def _written_once(table: Table, layout: Layout) -> list[str]:
    """The meanings whose cells are left blank until they change, as under a merged cell."""
    meanings = ("date", "round", "id", "table") if len(layout.seats) == 1 else ("date",)
    return [
        meaning
        for meaning, at in layout.about.items()
        if meaning in meanings
        and not any(one[1][at] and one[1][at] == two[1][at] for one, two in pairwise(table.rows))
    ]


def _rows(table: Table, layout: Layout) -> Iterator[tuple[int, Cells, _About, bool]]:
    """Each row that may hold results, with what it says of its game, and whether it has a date."""
    above: _About = dict.fromkeys(_written_once(table, layout), "")
    first_result = min(layout.result_columns, default=0)
    for line, cells in table.rows:
        about: _About = defaultdict(str, {key: cells[at] for key, at in layout.about.items()})
        if any(map(_labels_no_game, [*cells[:first_result], about["round"], about["id"]])):
            continue
        is_dated = bool(about["date"])
        above = {key: about[key] or held for key, held in above.items()}
        about.update(above)
        # A lone cell is a title, or a date for the rows below.
        if sum(map(bool, cells)) > 1 or any(number_in(cells[at]) for at in layout.players):
            yield line, cells, about, is_dated


class _RunningSums:
    """Each player's figures so far, by which a total that has no label is told from a game."""

    def __init__(self) -> None:
        self._spans: dict[str, tuple[int, Counter[str]]] = {}

    def is_total(self, results: Results, is_dated: bool) -> bool:
        tenths = {name: int(10 * figure) for name, figure in results if figure}
        if is_dated:
            self._spans.pop("day", None)
        for span, (games, sums) in self._spans.items():
            if not is_dated and games > 1 and tenths == {n: own for n, own in sums.items() if own}:
                del self._spans[span]
                return True
        for span in ("day", "all"):
            games, sums = self._spans.get(span) or (0, Counter())
            sums.update(tenths)
            self._spans[span] = games + 1, sums
        return False


def _when(about: _About, table: Table, layout: Layout, order: DateOrder) -> datetime:
    if about["date"]:
        return date_in(about["date"], order, YEARS)
    if "date" in layout.about or table.choices.day is None:
        raise Refusal("This row has no date.")
    return datetime.combine(table.choices.day, time())


def _parts(cells: Cells, about: _About, layout: Layout) -> list[tuple[str, str, Results]]:
    """The row's results, with their game's mark and table: one lot, or one for each round."""
    if layout.rounds:
        return [
            (
                str(number),
                "" if table is None else whole_number_text(str(cells[table])),
                _seated(cells, [(name, at)]),
            )
            for number, (name, at, table) in enumerate(layout.rounds, 1)
            if figure_in(cells[at]) is not None
        ]
    own = ((name, figure_in(cells[at])) for at, name in layout.players.items())
    results = tuple((name, figure) for name, figure in own if figure is not None)
    if not all(name for name, _figure in results):
        raise Refusal("A figure has no name.")
    mark = " ".join(whole_number_text(plain(about[key])) for key in ("round", "id"))
    return [(mark, str(about["table"]), results or _seated(cells, layout.seats))]


def _seated(cells: Cells, seats: Sequence[tuple[int, int]]) -> Results:
    results = []
    for names, figures in seats:
        name, figure = whole_number_text(str(cells[names])), figure_in(cells[figures])
        if (is_missing(name) or not any(map(str.isalnum, name))) and not figure:
            continue  # an empty seat, which some mark with a dash
        if figure is None and not is_missing(cells[figures]):
            raise Refusal("{name} has no figure.", name=name[:60])
        if not name:
            raise Refusal("A figure has no name.")
        if figure is not None:
            results.append((name, figure))
    return tuple(results)


def _places(about: _About, layout: Layout, count: int) -> tuple[int, ...]:
    if layout.is_by_place:
        return tuple(range(1, count + 1))
    found = re.fullmatch(r"([1-4])(?:\.0|位|着|st|nd|rd|th)?", plain(about["place"]))
    return (int(found[1]),) if found else ()


def _grouped(rows: Iterable[PastGame], key: Callable[[PastGame], object]) -> list[list[PastGame]]:
    groups: dict[object, list[PastGame]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return list(groups.values())


def _joined(reading: Reading[PastGame], table: Table, rows: list[PastGame]) -> Iterator[PastGame]:
    """The games made by joining rows that each hold one player's result."""
    for alike in _grouped(rows, lambda row: (row.day, row.mark, row.table)):
        is_one_game = len(alike) <= MOST_PLAYERS
        for game in [alike] if is_one_game else _grouped(alike, lambda row: row.clock):
            with reading.trying(table, game[0].line):
                yield _one_game(game)


def _one_game(rows: list[PastGame]) -> PastGame:
    if len(rows) > MOST_PLAYERS:
        raise Refusal(
            "{count} rows seem to be one game. Tell a day's games apart by a 回戦 or 卓 column.",
            count=len(rows),
        )
    first, is_placed = rows[0], all(row.places for row in rows)
    if is_placed:  # rows have no seats, so the stated place breaks a tie
        rows.sort(key=lambda row: row.places)
    return replace(
        first,
        results=tuple(result for row in rows for result in row.results),
        pot=max(row.pot for row in rows),
        places=tuple(row.places[0] for row in rows if is_placed),
    )

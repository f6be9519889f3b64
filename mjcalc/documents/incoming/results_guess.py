"""Guessing which columns of a results file hold names and figures, by headings and by cells.

A file is read by seat if names and figures pair up, and else by a row for each player's result.
Only when no column could hold the players' names are the headings taken for the players.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from mjcalc.documents.incoming.cells import is_missing, is_words, number_in
from mjcalc.documents.incoming.results_headings import (
    Heading,
    Numbering,
    Says,
    Seat,
    owner_and_kind,
    read_heading,
)
from mjcalc.documents.incoming.tables import REMARK, Table, same_meaning
from mjcalc.i18n import _
from mjcalc.ledger.people.people import search_key
from mjcalc.refusal import Refusal

FEWEST_PLAYERS, MOST_PLAYERS = 3, 4
# Names by wind never pair with figures by place: those are sorted differently.
_PAIRINGS: tuple[tuple[Numbering, Numbering], ...] = (
    *(("wind", "wind"), ("number", "number"), ("place", "place")),
    *(("wind", "number"), ("number", "wind"), ("place", "number")),
)
_BETWEEN_NAMES = re.compile(r"[・･、,，/／|｜]")


@dataclass(frozen=True)
class Guess:
    seats: list[tuple[int, int]]
    """Each seat's columns of names and of figures. With one pair, a row is one player's result."""
    players: list[int]
    """The columns that are headed by a player."""


@dataclass(frozen=True)
class _Column:
    index: int
    title: str
    heading: Heading
    cells: Counter[str]
    """How often each cell that is not blank occurs."""

    @cached_property
    def numbers(self) -> int:
        return sum(count for cell, count in self.cells.items() if number_in(cell) is not None)

    @cached_property
    def words(self) -> Counter[str]:
        return Counter({cell: count for cell, count in self.cells.items() if is_words(cell)})

    @property
    def holds_words(self) -> bool:
        return self.words.total() > self.numbers

    @property
    def fit_as_names(self) -> int:
        """The column's score as one of names. Under a name's heading, member numbers will do."""
        return 2 * self.holds_words + self.heading.says_name

    @cached_property
    def fit_as_figures(self) -> int:
        """The column's score as one of players' figures, or 0 if it cannot be one.

        Under a heading that says nothing, only scores or decimals count: small whole numbers
        could be chips or places.
        """
        says = self.heading.says_figure
        if says == Says.PLAINLY:
            return says
        if self.holds_words:
            return 0
        figures = [figure for cell in self.cells if (figure := number_in(cell))]
        are_scores = bool(figures) and not any(figure % 100 for figure in figures)
        are_told = are_scores or any(figure % 1 for figure in figures)
        return says if says == Says.LOOSELY or are_told else 0


def guess_columns(table: Table, among: Iterable[int]) -> Guess:
    """Finds the names and the figures among these columns, or refuses if that is unclear."""
    columns = [
        _Column(
            at,
            str(table.headings[at]),
            read_heading(table.headings[at]),
            Counter(
                str(row[at]) for _line, row in table.rows if row[at] and not is_missing(row[at])
            ),
        )
        for at in among
    ]
    if seats := _by_seat(columns) or _by_repeated_headings(columns) or _by_row(columns):
        return Guess([(name.index, figure.index) for name, figure in seats], [])
    players = [column for column in columns if column.numbers]
    _check_no_names_are_left(players, [column for column in columns if not column.numbers])
    _check_headings_are_names(players)
    return Guess([], [column.index for column in players])


def _best(fits: Iterable[tuple[int, _Column]]) -> list[_Column]:
    """The columns that fit best, if any fits at all."""
    rated = [(fit, column) for fit, column in fits if fit]
    most = max((fit for fit, _column in rated), default=0)
    return [column for fit, column in rated if fit == most]


_Choices = tuple[list[_Column], list[_Column]]
_Pair = tuple[_Column, _Column]


def _choices(for_names: Sequence[_Column], for_figures: Sequence[_Column]) -> _Choices:
    """The likeliest columns of names, and of figures."""
    figures = _best((column.fit_as_figures, column) for column in for_figures)
    taken = {column.index for column in figures}
    names = _best((each.fit_as_names, each) for each in for_names if each.index not in taken)
    return names, figures


def _only_pair(choices: _Choices) -> _Pair:
    for columns in choices:
        if len(columns) > 1:
            raise same_meaning(columns[0].title, columns[1].title)
    return choices[0][0], choices[1][0]


def _by_seat(columns: Sequence[_Column]) -> list[_Pair]:
    """The pairs of columns whose headings name a seat, such as 名前1 and 点数1."""

    def of(numbering: Numbering, index: int) -> list[_Column]:
        return [column for column in columns if column.heading.seat == Seat(numbering, index)]

    for of_names, of_figures in _PAIRINGS:
        seats = [_choices(of(of_names, at), of(of_figures, at)) for at in range(MOST_PLAYERS)]
        if len(paired := list(filter(all, seats))) >= FEWEST_PLAYERS:
            return list(map(_only_pair, paired))
    return []


def _by_repeated_headings(columns: Sequence[_Column]) -> list[_Pair]:
    """The pairs of columns, taken in order, under headings such as 東家, 点数, 南家, 点数."""
    names = [column for column in columns if column.heading.says_name]
    figures = _best(
        (column.fit_as_figures, column)
        for column in columns
        if not column.heading.seat and column.heading.says_figure > Says.NOTHING
    )
    are_alike = len({column.heading.words[-1] for column in figures}) == 1
    if not are_alike or not FEWEST_PLAYERS <= len(names) == len(figures) <= MOST_PLAYERS:
        return []
    pairs = zip(names, figures, strict=True)
    return sorted(pairs, key=lambda pair: seat.index if (seat := pair[0].heading.seat) else 0)


def _by_row(columns: Sequence[_Column]) -> list[_Pair]:
    """The lone pair of columns of names and figures, if at least one of them is headed as such."""
    unseated = [column for column in columns if not column.heading.seat]
    headed = [column for column in unseated if column.heading.says_name]
    names, figures = choices = _choices(headed or unseated, unseated)
    if not names or not figures:
        return []
    says_figure = figures[0].heading.says_figure > Says.NOTHING
    is_lone_pair = (
        len(names) == len(figures) == 1 and sum(bool(c.numbers) for c in columns) < FEWEST_PLAYERS
    )
    if (headed and says_figure) or (is_lone_pair and (headed or says_figure)):
        return [_only_pair(choices)]
    return []


def _listed(columns: Iterable[_Column]) -> str:
    return _(", ").join(column.title[:20] or _("(no heading)") for column in columns)


def _check_no_names_are_left(players: Sequence[_Column], others: Sequence[_Column]) -> None:
    """Refuses columns of words that seem to hold names, when headings are taken for the players.

    A remark such as the weather, or the name of the winner among `players`, is allowed.
    """
    headed = {search_key(name) for name in player_names([each.title for each in players])}
    worded = [each for each in others if set(map(search_key, each.words)) - headed]
    if not players:
        suspects = worded if len(worded) >= FEWEST_PLAYERS else []
    else:
        suspects = _columns_of_names(worded, players)
    if suspects:
        raise Refusal(
            "These columns seem to hold players' names, but it is not clear which figures are "
            "theirs: {columns}. Choose what each column is.",
            columns=_listed(suspects),
        )


def _columns_of_names(worded: Sequence[_Column], players: Sequence[_Column]) -> list[_Column]:
    """The columns that seem to hold names. One sign is enough: a wrong ranking costs more."""
    games = max(column.numbers for column in players)
    filled = [column for column in worded if 2 * column.words.total() > games]
    one_for_each_figure = sum(each.words.total() for each in worded) >= sum(
        each.numbers for each in players
    )
    among_figures = [each for each in filled if players[0].index < each.index < players[-1].index]
    change_seats = any(one.words & other.words for one, other in combinations(filled, 2))
    if one_for_each_figure or change_seats or len(among_figures) > 1:
        return list(worded)
    return [
        column
        for column in filled
        if column.heading.says_name
        or all(len(_BETWEEN_NAMES.split(cell)) >= FEWEST_PLAYERS for cell in column.words)
    ]


def _check_headings_are_names(players: Sequence[_Column]) -> None:
    """Refuses headings that name seats or figures. One player may be called 東, but not three."""
    seated = [each for each in players if each.heading.seat]
    wordings = {each.heading.words[-1] for each in seated}
    differ_only_in_seat = (
        len({each.heading.seat for each in seated}) == len(players) and len(wordings) == 1
    )
    of_figures = [each for each in players if each.heading.says_figure > Says.NOTHING]
    of_seats = [each for each in seated if each.heading.says_name]
    for wrong in (seated if differ_only_in_seat else [], of_figures, of_seats):
        if len(wrong) >= FEWEST_PLAYERS:
            raise Refusal(
                "These headings are not players' names, and no column says whose figures they "
                "are: {columns}. Choose what each column is.",
                columns=_listed(wrong),
            )


def player_names(headings: Sequence[str]) -> list[str]:
    """The name in each player's heading, without a word such as 点数 that all of them end with.

    A remark in brackets is left out too, unless two names would then be alike.
    """
    parts = [owner_and_kind(heading) for heading in headings]
    if all(kind for _owner, kind in parts):
        headings = [owner for owner, _kind in parts]
    short = [REMARK.sub("", heading).strip() or heading for heading in headings]
    pairs = zip(headings, short, strict=True)
    return [heading if short.count(name) > 1 else name for heading, name in pairs]

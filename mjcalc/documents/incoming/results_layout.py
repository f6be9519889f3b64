"""What each column of a results table means: as a person chose, and otherwise as guessed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from mjcalc.documents.incoming.choices import SKIP
from mjcalc.documents.incoming.results_guess import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Guess,
    guess_columns,
    player_names,
)
from mjcalc.documents.incoming.results_headings import game_field, owner_and_kind, read_heading
from mjcalc.documents.incoming.tables import Table, is_total, same_meaning
from mjcalc.refusal import Refusal

_OF_RESULTS = ("name", "figure", "player")


@dataclass
class Layout:
    meanings: dict[int, str | None] = field(default_factory=dict)
    about: dict[str, int] = field(default_factory=dict)
    """The columns that are about the whole game, by meaning."""
    seats: list[tuple[int, int]] = field(default_factory=list)
    """Each seat's columns of names and of figures. With one pair, a row is one player's result."""
    rounds: list[tuple[int, int, int | None]] = field(default_factory=list)
    """Where a row is one player's whole day: each game's columns of name, figure and table."""
    players: dict[int, str] = field(default_factory=dict)
    """The player's name for each column that is headed by one."""
    is_by_place: bool = False
    """Whether the seats are headed by their places, first place first."""
    refusal: Refusal | None = None

    def columns_of(self, *meanings: str) -> list[int]:
        return sorted(at for at, meaning in self.meanings.items() if meaning in meanings)

    @property
    def result_columns(self) -> list[int]:
        return self.columns_of(*_OF_RESULTS)


def find_layout(table: Table) -> Layout:
    chosen = _with_like_columns(table)
    layout = Layout({**_about_the_game(table, chosen), **chosen})
    others = [
        at for at in range(len(table.headings)) if layout.meanings.get(at, "name") in _OF_RESULTS
    ]
    try:
        guess = guess_columns(table, others)
    except Refusal as refusal:
        guess = Guess([], [])
        if not layout.result_columns:
            layout.refusal = refusal.at_field("column")
    _fill_in(layout, guess)
    try:
        _find_results(layout, table, guess)
        _find_about(layout, table)
    except Refusal as refusal:
        layout.refusal = layout.refusal or refusal.at_field("column")
    return layout


def _with_like_columns(table: Table) -> dict[int, str]:
    """The chosen meanings. One chosen for 青木 点数 holds for 石田 点数 too, and so on."""
    parts = [owner_and_kind(heading) for heading in table.headings] if table.chosen else []
    like = {
        at: meaning
        for picked, meaning in table.chosen.items()
        for at, (owner, kind) in enumerate(parts)
        if kind and kind == parts[picked][1] and not is_total(owner)
        if meaning != SKIP or not read_heading(kind).says_figure
    }
    return like | table.chosen


def _about_the_game(table: Table, chosen: dict[int, str]) -> dict[int, str]:
    """The guessed meanings of the columns that are about the whole game, unless one was chosen."""
    open_ = {at: title for at, title in enumerate(table.headings) if at not in chosen}
    plainly = {at: SKIP if title == "#" else game_field(title) for at, title in open_.items()}
    found = {at: SKIP if own in chosen.values() else own for at, own in plainly.items() if own}
    for at, title in open_.items():
        if at not in found and (own := game_field(title, loosely=True)):
            found[at] = SKIP if own in (*found.values(), *chosen.values()) else own
    return found


def _fill_in(layout: Layout, guess: Guess) -> None:
    """Adds the guessed names and figures, unless columns were chosen for another kind of table."""
    guessed: dict[int, str | None] = {}
    if not layout.columns_of("player"):
        guessed |= {
            at: own for seat in guess.seats for at, own in zip(seat, _OF_RESULTS, strict=False)
        }
    if not layout.columns_of("name", "figure"):
        guessed |= dict.fromkeys(guess.players, "player")
    layout.meanings = guessed | layout.meanings


def _by_seat(table: Table, columns: Sequence[int]) -> list[int]:
    """The columns in the order of the seats that their headings name, or else as they stand."""
    seats = {at: seat.index for at in columns if (seat := read_heading(table.headings[at]).seat)}
    return sorted(columns, key=seats.__getitem__) if len(seats) == len(columns) else [*columns]


def _find_results(layout: Layout, table: Table, guess: Guess) -> None:
    names, figures, players = map(layout.columns_of, _OF_RESULTS)
    if players and (names or figures):
        raise Refusal("Choose either columns headed by players, or columns of names and figures.")
    if players:
        headings = [str(table.headings[at]) for at in players]
        layout.players = dict(zip(players, player_names(headings), strict=True))
    elif sorted(at for seat in guess.seats for at in seat) == sorted(names + figures):
        layout.seats = guess.seats
    elif len(names) == 1 < len(figures):
        tables: Sequence[int | None] = layout.columns_of("table") or [None]
        if len(tables) not in (1, len(figures)):
            raise Refusal("Choose one column of tables for each column of figures.")
        layout.rounds = [(names[0], at, tables[n % len(tables)]) for n, at in enumerate(figures)]
    elif len(names) == len(figures) and len(names) in (1, FEWEST_PLAYERS, MOST_PLAYERS):
        layout.seats = list(zip(_by_seat(table, names), _by_seat(table, figures), strict=True))
    else:
        raise Refusal(
            "Columns of names: {names}. Columns of figures: {figures}. A seat needs one of each.",
            names=len(names),
            figures=len(figures),
        )
    first = read_heading(table.headings[layout.seats[0][0]]).seat if layout.seats else None
    layout.is_by_place = first is not None and first.numbering == "place"


def _find_about(layout: Layout, table: Table) -> None:
    columns: dict[str, list[int]] = defaultdict(list)
    for at, meaning in sorted(layout.meanings.items()):
        if meaning == "place" and len(layout.seats) != 1:
            layout.meanings[at] = SKIP
        elif meaning and meaning not in (*_OF_RESULTS, SKIP, *["table"] * bool(layout.rounds)):
            columns[meaning].append(at)
    layout.about = {meaning: own[0] for meaning, own in columns.items()}
    for first, second, *_more in (own for own in columns.values() if own[1:]):
        layout.meanings[second] = table.chosen.get(second)
        raise same_meaning(table.title(first), table.title(second))

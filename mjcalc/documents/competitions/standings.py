"""A competition's standings as tables, and each player's results to take home."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from mjcalc.competition.course import Course
from mjcalc.competition.standings import Row, Standings
from mjcalc.competition.sums import Measure, Played, Sums
from mjcalc.competition.terms import Terms
from mjcalc.documents.competitions.names import Naming
from mjcalc.documents.competitions.seating import round_name
from mjcalc.documents.figures import (
    NOTHING,
    Average,
    Cell,
    Count,
    MeanResult,
    Rate,
    Tenths,
    period_name,
)
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.narration import place_name
from mjcalc.documents.unscored import with_unscored
from mjcalc.i18n import _
from mjcalc.shop.calendar import Period

_GAMES_ACROSS = 6
"""The most games that the standings show one by one."""


def measure_names() -> dict[Measure, str]:
    return {
        "total": _("Total result"),
        "average": _("Result a game"),
        "place": _("Average place"),
        "top": _("Top rate"),
        "avoid-last": _("Not-last rate"),
        "best-run": _("Best run"),
    }


def value_cell(sums: Sums, measure: Measure) -> Count | None:
    if (value := sums.value(measure)) is None:
        return None
    if measure in ("total", "best-run"):
        return Tenths(int(value))
    kinds: dict[Measure, type[Average]] = {"average": MeanResult, "place": Average}
    kind = kinds.get(measure, Rate)
    return kind.of(value.numerator, value.denominator * (10 if measure == "average" else 1))


def _named_games(row: Row[Any]) -> dict[tuple[int, str], Played]:
    """Returns someone's games by number and name: the round's, or else their own count."""
    return {
        (
            own.round or at,
            round_name(own.round) if own.round else _("Game {number}").format(number=at),
        ): own
        for at, own in enumerate(row.games, 1)
    }


def standings_grid(
    terms: Terms, rows: Sequence[Row[Any]], name: Callable[[Any], str], title: str = ""
) -> Grid:
    by_game = [_named_games(row) if isinstance(row.who, int) else {} for row in rows]
    games = dict(sorted({key: None for own in by_game for key in own}.items()))
    across = games if len(games) <= _GAMES_ACROSS and not terms.is_race else {}

    def game(row: Row[Any], key: tuple[int, str]) -> Cell:
        played = _named_games(row).get(key)
        return None if played is None or played.points is None else Tenths(played.points)

    columns: dict[str, Callable[[Row[Any]], Cell]] = {
        _("Rank"): lambda row: Count(row.rank) if row.rank else None,
        _("Name"): lambda row: name(row.who) + _(" (withdrawn)") * row.withdrawn,
    }
    if any(row.team for row in rows):
        columns[_("Team")] = lambda row: row.team
    columns[_("Games")] = lambda row: Count(row.sums.games)
    if any(row.carried for row in rows):
        columns[_("Carried in")] = lambda row: Tenths(row.carried)
    for key in across:
        columns[key[1]] = partial(game, key=key)
    if any(row.penalty for row in rows):
        columns[_("Penalty points")] = lambda row: Tenths(-row.penalty) if row.penalty else ""
    measures: list[Measure] = ["total", terms.measure]
    for measure in measures:
        columns[measure_names()[measure]] = partial(_value, measure=measure)
    cells = [[cell(row) for cell in columns.values()] for row in rows]
    grid = Grid(cells, [*columns], title, links=[row.who for row in rows])
    return with_unscored(grid, [(row.sums.games, row.sums.scored) for row in rows])


def _value(row: Row[Any], measure: Measure) -> Cell:
    return value_cell(row.sums, measure)


def stage_words(course: Course, standings: Standings, period: Period | None) -> str:
    if period:
        return period_name(period.first, period.last)
    return _("Stage {number}").format(number=standings.stage) if len(course.stages) > 1 else ""


def stage_grids(course: Course, standings: Standings, name: Naming, title: str = "") -> list[Grid]:
    terms, teams = course.terms, standings.teams
    return [
        *[standings_grid(terms, teams, str, f"{title} {_('Teams')}".strip())] * bool(teams),
        standings_grid(terms, standings.players, name, title or _("Players") * bool(teams)),
    ]


def _document(shop: str, course: Course, name: Naming, blocks: Sequence[Block]) -> Document:
    title = f"{course.title}　{_('Standings')}"
    return Document(title, shop, blocks, "standings", lists_customers=name.agreed is None)


def standings_document(
    shop: str, course: Course, standings: Standings, name: Naming, period: Period | None
) -> Document:
    least = course.terms.min_games
    about = [
        stage_words(course, standings, period),
        _("At least {count} games").format(count=least) if least else "",
    ]
    heading = [Text(words, centred=True) for words in ["　".join(filter(None, about))] if words]
    return _document(shop, course, name, [*heading, *stage_grids(course, standings, name)])


def final_document(
    shop: str, course: Course, stages: Sequence[Standings], name: Naming
) -> Document:
    """Everyone by how far they came: each stage, from the last, less those who went on."""
    blocks: list[Block] = []
    players: set[int] = set()
    teams: set[str] = set()
    for own in reversed(stages):
        left = own._replace(
            players=[row for row in own.players if row.who not in players],
            teams=[row for row in own.teams if row.who not in teams],
        )
        blocks += stage_grids(course, left, name, stage_words(course, own, None))
        players |= {row.who for row in own.players}
        teams |= {row.who for row in own.teams}
    return _document(shop, course, name, blocks)


def take_home_document(
    shop: str, course: Course, stages: Sequence[Standings], name: Naming
) -> Document:
    """A page for each player, with their own games. It names nobody else."""
    blocks: list[Block] = []
    for person in dict.fromkeys(row.who for own in reversed(stages) for row in own.players):
        grids = [
            _own_games(row, f"{name(person)}　{stage_words(course, own, None)}", len(own.players))
            for own in stages
            for row in own.players
            if row.who == person
        ]
        first = replace(grids[0], title=f"{course.title}　{grids[0].title}")
        blocks += [replace(first, starts_page=bool(blocks)), *grids[1:]]
    return Document(_("Your results"), shop, blocks, "results", lists_customers=True)


def _own_games(row: Row[int], heading: str, among: int) -> Grid:
    rows: list[Sequence[Cell]] = [(_("Carried in"), "", Tenths(row.carried))] * bool(row.carried)
    rows += (
        (
            title,
            place_name(game.place),
            None if game.points is None else Tenths(game.points),
        )
        for (_number, title), game in _named_games(row).items()
    )
    rows += [(_("Penalty points"), "", Tenths(-row.penalty))] * bool(row.penalty)
    rank = _("Rank {rank} of {count}").format(rank=row.rank or NOTHING, count=among)
    total = (_("Total"), rank, Tenths(row.sums.points))
    return Grid(rows, ("", _("Place"), _("Result")), heading.strip(), total)

"""The pages that the room's board turns to while competitions are under way."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from mjcalc.competition.course import Course
from mjcalc.competition.standings import Row
from mjcalc.desk.competitions.progress import clock_words
from mjcalc.desk.desk import Desk
from mjcalc.documents.competitions.seating import round_name, winds_of
from mjcalc.documents.competitions.standings import measure_names, value_cell
from mjcalc.documents.figures import shown
from mjcalc.i18n import _

ROWS_IN_A_COLUMN = 12
MOST_OF_A_RACE = 2 * ROWS_IN_A_COLUMN


class Page(NamedTuple):
    title: str
    clock: str
    heads: Sequence[str]
    columns: Sequence[Sequence[Sequence[str]]]
    kind: str


def _paged(page: Page, rows: Sequence[Sequence[str]], across: int) -> Iterator[Page]:
    columns = [rows[at : at + ROWS_IN_A_COLUMN] for at in range(0, len(rows), ROWS_IN_A_COLUMN)]
    for at in range(0, len(columns), across):
        yield page._replace(columns=columns[at : at + across])


def pages_of(desk: Desk, course: Course) -> Iterator[Page]:
    view, terms, now = desk.competitions, course.terms, desk.state.now()
    name = view.naming(course, public=True)
    rounds = [] if course.end else view.rounds_to_come(course)
    clock = clock_words(rounds[0], terms.minutes, now) if rounds else ""
    for own in rounds[:1]:
        rows = [
            [
                f"{table} {more:+}" if (more := own.more_minutes.get(table)) else table,
                *map(name, players),
            ]
            for table, players in own.tables.items()
        ]
        rows += [[_("Sits out"), *map(name, own.out)]] * bool(own.out)
        title = f"{terms.name}　{round_name(own.number)}"
        yield from _paged(Page(title, clock, ["", *winds_of(own)], [], "seating"), rows, 1)
    if terms.hidden:
        return
    standings = view.standings(course)
    heads = ["", "", _("Games"), measure_names()[terms.measure]]
    page = Page(f"{terms.name}　{_('Standings')}", clock, heads, [], "standings")
    lists: list[tuple[Sequence[Row[Any]], Callable[[Any], str]]]
    lists = [(standings.teams, str), (standings.players, name)]
    for listed, call in lists:
        ranked = [
            [
                str(row.rank),
                call(row.who),
                str(row.sums.games),
                shown(value_cell(row.sums, terms.measure)),
            ]
            for row in listed
            if row.rank and (row.sums.games or standings.stage > 1)
        ]
        yield from _paged(page, ranked[: MOST_OF_A_RACE if terms.is_race else None], 2)

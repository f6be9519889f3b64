"""The commands for competitions: a seating plan, and the standings."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import db_option, json_option, print_json
from mjcalc.commands.ledger_access import open_desk
from mjcalc.commands.output import deliver, file_options, save_pdf
from mjcalc.competition.course import Round
from mjcalc.competition.seating import MAX_ROUNDS, MAX_SEATED, Field, repeats, seat
from mjcalc.competition.standings import Row
from mjcalc.competition.sums import Measure
from mjcalc.documents.competitions.seating import seating_document
from mjcalc.documents.competitions.standings import value_cell
from mjcalc.documents.figures import Tenths


@click.command("seating")
@click.option("--players", type=click.IntRange(3, MAX_SEATED), required=True)
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), required=True)
@click.option("--seats", type=click.IntRange(3, 4), default=4, show_default=True)
@json_option
@file_options
def seating_command(players: int, rounds: int, seats: int, as_json: bool, **files: Any) -> None:
    """Seat numbered players so that as few as possible meet again. It needs no ledger."""
    found = seat(Field(range(1, players + 1), seats), "fresh", rounds)
    plan = [
        Round(number, {str(at): table for at, table in enumerate(own.tables, 1)}, own.out)
        for number, own in enumerate(found, 1)
    ]
    deliver(seating_document("", "", plan, str), files, quiet=as_json)
    if as_json:
        tables = [table for own in found for table in own.tables]
        print_json({"rounds": [own.as_json() for own in plan], "repeats": repeats(tables)})


def _rows_json(
    rows: Sequence[Row[Any]], name: Callable[[Any], str], measure: Measure
) -> list[dict[str, Any]]:
    values = (value_cell(row.sums, measure) for row in rows)
    return [
        {
            "name": name(row.who),
            "rank": row.rank,
            "games": row.sums.games,
            "points": Tenths(row.sums.points).exact,
            "value": None if value is None else value.exact,
        }
        for row, value in zip(rows, values, strict=True)
    ]


@click.command("standings")
@click.argument("competition")
@click.option("--stage", type=int, help="An earlier stage, or month of a race, from 1.")
@json_option
@file_options
@db_option
def standings_command(
    competition: str,
    stage: int | None,
    as_json: bool,
    db: Path | None,
    pdf: Path | None,
    **files: Any,
) -> None:
    """Show a competition's standings. The PDF is for the wall, and names only those who agreed."""
    with open_desk(db) as desk, desk.ledger.snapshot():
        view = desk.competitions
        course = view.meant_by(competition)
        if pdf:
            save_pdf(view.standings_sheet(course, True, stage), pdf, "a4")
        if any(files.values()) or not (pdf or as_json):
            deliver(view.standings_sheet(course, False, stage), files | {"pdf": None})
        if as_json:
            own, name = view.standings(course, stage), view.naming(course, public=False)
            players = _rows_json(own.players, name, course.terms.measure)
            teams = _rows_json(own.teams, str, course.terms.measure)
            print_json({"stage": own.stage, "players": players, "teams": teams})

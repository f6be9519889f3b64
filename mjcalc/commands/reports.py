"""The commands that report on a ledger: tallies, entries, rankings and a game's slip."""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, get_args

import click

from mjcalc.commands.common import db_option, json_option, print_json, progress_bar
from mjcalc.commands.ledger_access import open_desk
from mjcalc.commands.output import OUT, deliver, deliver_report, file_options, save_pdf
from mjcalc.commands.periods import DAY, chosen_period, period_options
from mjcalc.desk.core.state import system_clock
from mjcalc.desk.desk import Desk
from mjcalc.desk.reports.books.entries import Entries
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.desk.reports.books.tallies import DayTally, PeriodTally
from mjcalc.desk.reports.group import Group, counted_once
from mjcalc.documents.plain import as_text
from mjcalc.documents.reports.group import group_document
from mjcalc.documents.reports.player_sheets import ON_THE_WALL
from mjcalc.ledger.figures.overlap import Fingerprint, fingerprint
from mjcalc.ledger.figures.players import Measure
from mjcalc.ledger.figures.reports import Summary
from mjcalc.shop.calendar import DEFAULT_DAY_START, business_day
from mjcalc.shop.printing import Paper


def _added(values: list[Any]) -> Any:
    """Add up several shops' JSON reports, key by key.

    Tax is summed as each shop rounded it. Players are listed and never merged, since namesakes
    in two shops may be two people.
    """
    if isinstance(values[0], dict):
        keys = dict.fromkeys(key for value in values for key in value)
        return {
            key: values[0][key] if key == "rate" else _added([v[key] for v in values if key in v])
            for key in keys
        }
    if isinstance(values[0], list):
        rows = [row for value in values for row in value]
        rates = sorted({row["rate"] for row in rows if "rate" in row})
        return [_added([row for row in rows if row["rate"] == rate]) for rate in rates] or rows
    return values[0] if isinstance(values[0], str) else sum(values)


class _ShopReport(NamedTuple):
    """One shop's part of a group report: its summary, and in `said` its report as JSON."""

    summary: Summary
    said: dict[str, Any]
    compared: dict[str, Fingerprint]
    """A fingerprint of the entries behind each earlier period in `said`."""


def _total_json(shops: list[_ShopReport]) -> dict[str, Any]:
    """Return the group's total.

    A ledger that began as a copy of another shares its earlier periods. Such a period counts
    once, or is null if the two share only some of its entries.
    """
    total: dict[str, Any] = _added([shop.said for shop in shops])
    for key in shops[0].compared:
        distinct = counted_once([(shop.compared[key], shop.said[key]) for shop in shops])
        total[key] = distinct and _added(distinct)
    return total


@click.command("tally")
@click.option("--date", "day", type=DAY, help="A business day. Default: today.")
@json_option
@file_options
@db_option
def tally_command(day: datetime | None, as_json: bool, db: Path | None, **files: Any) -> None:
    """Show a business day's games, sales and players."""
    with open_desk(db) as desk:
        tally = DayTally(desk.state, day.date() if day else desk.state.today())
        deliver_report(tally, files, as_json)


@click.command("report")
@period_options
@json_option
@file_options
@db_option
def report_command(
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    as_json: bool,
    db: Path | None,
    **files: Any,
) -> None:
    """Tally a month or any range, beside the same days of last month and last year."""
    with open_desk(db) as desk:
        period = chosen_period(desk.state.today(), month, first, last)
        with progress_bar(PeriodTally.STEPS) as advance:
            tally = PeriodTally.of(desk.state, period, advance)
        deliver_report(tally, files, as_json)


@click.command("group-report")
@click.argument("ledgers", nargs=-1, required=True, type=click.Path(dir_okay=False, path_type=Path))
@period_options
@json_option
@file_options
def group_report_command(
    ledgers: tuple[Path, ...],
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    as_json: bool,
    **files: Any,
) -> None:
    """Put several shops' ledgers or backups side by side. None of them is changed."""
    period = chosen_period(business_day(system_clock(), DEFAULT_DAY_START), month, first, last)

    def read(desk: Desk) -> _ShopReport:
        tally = PeriodTally.of(desk.state, period)
        if not as_json:
            return _ShopReport(tally.figures.now, {}, {})
        spans = period.compared(desk.state.today())
        compared = {key: fingerprint(desk.ledger, span) for key, span in spans.items()}
        return _ShopReport(tally.figures.now, tally.as_json(), compared)

    group = Group(period, read)
    with progress_bar(len(ledgers)) as advance:
        for path in ledgers:
            group.add_file(path, system_clock)
            advance(1)
    sums = [(shop.name, shop.figures.summary) for shop in group.members]
    deliver(group_document(period, sums, ledgers), files, quiet=as_json)
    if as_json:
        print_json(
            {
                "shops": [{"name": shop.name, **shop.figures.said} for shop in group.members],
                "total": _total_json([shop.figures for shop in group.members]),
            }
        )


@click.command("entries")
@period_options
@file_options
@db_option
def entries_command(
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    db: Path | None,
    **files: Any,
) -> None:
    """List every yen of a period: sales, payments and cash moved."""
    with open_desk(db) as desk:
        period = chosen_period(desk.state.today(), month, first, last)
        deliver(Entries(desk.state, period).document(), files)


@click.command("ranking")
@period_options
@click.option(
    "--min-games",
    type=click.IntRange(1, 10**6),
    default=1,
    show_default=True,
    help="Leave out those with fewer games.",
)
@click.option("--by", type=click.Choice(get_args(Measure)), default="total", show_default=True)
@click.option(
    "--top",
    type=click.IntRange(1, 10**6),
    default=ON_THE_WALL,
    show_default=True,
    help="How many places the PDF has.",
)
@click.option("--rules", help="Count only the games of the rule set with this id.")
@file_options
@db_option
def ranking_command(
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    min_games: int,
    by: Measure,
    top: int,
    rules: str | None,
    db: Path | None,
    pdf: Path | None,
    **files: Any,
) -> None:
    """Rank a period's players. The PDF is for the wall, and names only those who have agreed."""
    with open_desk(db) as desk:
        period = chosen_period(desk.state.today(), month, first, last)
        if pdf:
            save_pdf(Ranking(desk.state, period, min_games, by, top, rules).document(), pdf, "a4")
        if any(files.values()) or not pdf:
            whole = Ranking(desk.state, period, min_games, by, None, rules)
            deliver(whole.document(), files | {"pdf": None})


@click.command("receipt")
@click.argument("game_id")
@click.option("--pdf", type=OUT, help="Save it here. Default: print it as text.")
@click.option(
    "--paper", type=click.Choice(["80mm", "58mm", "a4"]), default="80mm", show_default=True
)
@db_option
def receipt_command(game_id: str, pdf: Path | None, paper: Paper, db: Path | None) -> None:
    """Make the end-of-game slip for the game whose record has this id."""
    with open_desk(db) as desk:
        slip = desk.papers.slip_by_id(game_id)
    if pdf:
        save_pdf(slip, pdf, paper)
    else:
        click.echo(as_text(slip))

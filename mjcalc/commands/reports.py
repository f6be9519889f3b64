"""Figures and printouts from the ledger."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import db_option, json_option, print_json, progress_bar
from mjcalc.commands.ledger_access import open_desk
from mjcalc.commands.output import OUT, deliver, file_options, save_pdf
from mjcalc.desk.desk import Desk
from mjcalc.desk.views.reports import REPORT_STEPS
from mjcalc.documents.figures import Tenths
from mjcalc.documents.plain import as_text
from mjcalc.documents.reports.daily import day_tally
from mjcalc.documents.reports.report import report_document
from mjcalc.game.record import YEARS
from mjcalc.ledger.figures.reports import Summary
from mjcalc.ledger.figures.tally import PlayerTotals, Totals
from mjcalc.till.days import Period
from mjcalc.till.shop import Paper
from mjcalc.till.tax import tax_within

DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])
MONTH = click.DateTime(["%Y-%m", "%Y/%m"])


def _period_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--to", "last", type=DAY, help="The last business day. Default: the first."),
        click.option("--from", "first", type=DAY, help="The first business day."),
        click.option("--month", type=MONTH, help="Such as 2026-12. Default: this month."),
    ):
        command = option(command)
    return command


def _period(
    desk: Desk, month: datetime | None, first: datetime | None, last: datetime | None
) -> Period:
    if (month and first) or (last and not first):
        raise click.UsageError("Give --month, or --from with an optional --to.")
    if any(day and day.year not in YEARS for day in (month, first, last)):
        raise click.UsageError(f"A year is from {YEARS[0]} to {YEARS[-1]}.")
    if first:
        return Period(first.date(), (last or first).date())
    return Period.month_of(month.date() if month else desk.shift.today())


def _totals_json(totals: Totals) -> dict[str, int]:
    return {
        "games": totals.games,
        "fees": totals.yen["fee"],
        "top_fees": totals.yen["top_fee"],
        "sales": totals.sales,
    }


def _players_json(players: Iterable[PlayerTotals]) -> list[dict[str, Any]]:
    return [
        {
            "name": p.person.shown,
            "games": p.games,
            "points": Tenths(p.points).exact,
            "chips": p.chips,
            "fees": p.fees,
            "top_fees": p.top_fees,
        }
        for p in players
    ]


def _summary_json(period: Period, summary: Summary) -> dict[str, Any]:
    totals = summary.totals
    return {
        "from": period.first.isoformat(),
        "to": period.last.isoformat(),
        **_totals_json(totals),
        "visitors": summary.visitors,
        "new_customers": summary.new_customers,
        "table_time": totals.yen["table_time"],
        "items": totals.yen["item"],
        "discounts": totals.yen["discount"],
        "tickets": totals.yen["ticket"] + totals.yen["redeemed"],
        "ticket_sales": totals.yen["redeemed"],
        "books_sold": totals.yen["book"],
        "debts_written_off": -totals.yen["write_off"],
        "credits_written_off": -totals.yen["forfeit"],
        "staff_seats": totals.staff_seats,
        "tax": [
            {"rate": rate, "sales": yen, "tax": tax_within(yen, rate)}
            for rate, yen in sorted(totals.by_rate.items())
        ],
        "tenders": dict(totals.tenders),
        "cash_difference": summary.cash_difference,
        "corrections": totals.corrections,
    }


@click.command("tally")
@click.option("--date", "day", type=DAY, help="A business day. Default: today.")
@json_option
@file_options
@db_option
def tally_command(day: datetime | None, as_json: bool, db: Path | None, **files: Any) -> None:
    """Show a business day's games, sales and players."""
    with open_desk(db) as desk, desk.ledger.snapshot():
        shop = desk.shop
        tally = desk.papers.day(day.date() if day else desk.shift.today())
    deliver(day_tally(shop.name, tally), files, quiet=as_json)
    if as_json:
        print_json(
            {
                "date": tally.date.isoformat(),
                **_totals_json(tally.totals),
                "players": _players_json(tally.players),
            }
        )


@click.command("report")
@_period_options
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
    """Tally a month or any range, beside the period before."""
    with open_desk(db) as desk, progress_bar(REPORT_STEPS) as advance:
        shop, period = desk.shop, _period(desk, month, first, last)
        report = desk.reports.report(period, advance)
    deliver(report_document(shop.name, report), files, quiet=as_json)
    if as_json:
        before = _summary_json(period.stepped(-1), report.before)
        print_json(
            _summary_json(period, report.now)
            | {"before": before, "players": _players_json(report.players)}
        )


@click.command("entries")
@_period_options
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
        deliver(desk.reports.journal(_period(desk, month, first, last)), files)


@click.command("ranking")
@_period_options
@click.option(
    "--min-games",
    type=click.IntRange(1, 10**6),
    default=1,
    show_default=True,
    help="Leave out those with fewer games.",
)
@file_options
@db_option
def ranking_command(
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    min_games: int,
    db: Path | None,
    **files: Any,
) -> None:
    """Rank a period's players by their results."""
    with open_desk(db) as desk:
        deliver(desk.reports.ranking(_period(desk, month, first, last), min_games), files)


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

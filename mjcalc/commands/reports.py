"""Figures and printouts from the ledger."""

from datetime import datetime
from pathlib import Path

import click

from mjcalc.commands.common import db_option, json_option, print_json
from mjcalc.commands.ledger_access import open_desk
from mjcalc.documents.daily import day_tally
from mjcalc.documents.figures import Tenths
from mjcalc.documents.model import Document
from mjcalc.documents.plain import as_text
from mjcalc.ledger.shop import Paper

DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])
OUT = click.Path(dir_okay=False, path_type=Path)


def save_pdf(document: Document, path: Path, paper: Paper) -> None:
    from mjcalc.ui.printing.pdf import write_pdf_without_window  # late: only a PDF needs Qt

    write_pdf_without_window(document, path, paper)


@click.command("tally")
@click.option("--date", "day", type=DAY, help="A business day. Default: today.")
@json_option
@db_option
def tally_command(day: datetime | None, as_json: bool, db: Path | None) -> None:
    """Show a business day's games, sales and players."""
    with open_desk(db) as desk, desk.ledger.snapshot():
        tally = desk.papers.day(day.date() if day else desk.shift.today())
    if not as_json:
        click.echo(as_text(day_tally(desk.shop.name, tally)))
        return
    players = [
        {
            "name": p.person.shown,
            "games": p.games,
            "points": Tenths(p.points).exact,
            "chips": p.chips,
            "fees": p.fees,
            "top_fees": p.top_fees,
        }
        for p in tally.players
    ]
    totals = tally.totals
    print_json(
        {
            "date": tally.date.isoformat(),
            "games": totals.games,
            "fees": totals.yen["fee"],
            "top_fees": totals.yen["top_fee"],
            "sales": totals.sales,
            "players": players,
        }
    )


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

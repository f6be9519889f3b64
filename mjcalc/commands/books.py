"""The owner's and the accountant's books."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import db_option, json_option, print_json
from mjcalc.commands.ledger_access import open_desk
from mjcalc.commands.output import OUT, deliver, file_options
from mjcalc.commands.periods import chosen_period, period_options
from mjcalc.desk.core.who import Who
from mjcalc.desk.reports.books import TITLES, Book
from mjcalc.documents.figures import Cell, Count
from mjcalc.documents.files.journal_file import PROGRAMS
from mjcalc.documents.files.saving import save_file
from mjcalc.documents.model import Grid
from mjcalc.refusal import Refusal
from mjcalc.shop.accounting import Program
from mjcalc.shop.calendar import JAPAN


@click.command("exceptions")
@period_options
@json_option
@file_options
@db_option
def exceptions_command(
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    as_json: bool,
    db: Path | None,
    **files: Any,
) -> None:
    """List voids, corrections, discounts, payouts, cash differences and the like, by clerk."""
    with open_desk(db) as desk:
        period = chosen_period(desk.state.today(), month, first, last)
        if any(files.values()) or not as_json:
            deliver(desk.books.document("exceptions", period), files)
        if as_json:
            print_json(
                [
                    {
                        "at": noted.at.astimezone(JAPAN).isoformat(timespec="seconds"),
                        "clerk": clerk,
                        "kind": noted.kind,
                        "yen": noted.yen,
                        "reason": noted.reason,
                    }
                    for noted, clerk, _about in desk.books.exceptions(period)
                ]
            )


@click.command("journal")
@period_options
@click.option("--format", "program", type=click.Choice(list(PROGRAMS)), required=True)
@click.option("--csv", type=OUT, required=True, help="Save it here.")
@db_option
def journal_command(
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    program: Program,
    csv: Path,
    db: Path | None,
) -> None:
    """Write balanced daily entries for an accounting program."""
    with open_desk(db) as desk:
        period = chosen_period(desk.state.today(), month, first, last)
        save_file(csv, desk.books.journal(period, program))


@click.command("book")
@click.argument("book", type=click.Choice([book for book in TITLES if book != "exceptions"]))
@period_options
@click.option("--staff", metavar="NAME", help="With staff: this person's statement, day by day.")
@json_option
@file_options
@db_option
def book_command(
    book: Book,
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    staff: str | None,
    as_json: bool,
    db: Path | None,
    **files: Any,
) -> None:
    """Show one of the owner's books. Unpaid accounts and tickets are as of the last day."""
    if staff is not None and book != "staff":
        raise click.UsageError("--staff goes with the book staff.")
    with open_desk(db) as desk:
        person = desk.customers.find(Who.parse(staff or ""))
        if staff is not None and not person:
            raise Refusal("Nobody is called “{name}”.", name=staff)
        period = chosen_period(desk.state.today(), month, first, last)
        with desk.ledger.snapshot():
            document = desk.books.document(book, period, person.id if person else None)
            cash = desk.books.cash_book(period) if book == "cash" else None
        deliver(document, files, quiet=as_json)
        if as_json:
            sums = cash and {
                "opening": cash.opening,
                "in": cash.paid_in,
                "out": cash.paid_out,
                "closing": cash.closing,
            }
            tables = list(map(_table_json, document.grids))
            print_json(
                {
                    "from": str(period.first),
                    "to": str(period.last),
                    **(sums or {}),
                    "tables": tables,
                }
            )


def _table_json(grid: Grid) -> dict[str, object]:
    def cells(row: Sequence[Cell]) -> list[object]:
        return [
            cell.exact
            if isinstance(cell, Count)
            else cell.isoformat()
            if isinstance(cell, date)
            else cell or None
            for cell in row
        ]

    rows = list(map(cells, grid.rows))
    return {"title": grid.title, "heads": grid.heads, "rows": rows, "total": cells(grid.total)}

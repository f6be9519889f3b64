"""The commands for the owner and the accountant: `exceptions`, `journal` and `book`."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import db_option, json_option, print_json
from mjcalc.commands.ledger_access import list_export, open_desk
from mjcalc.commands.output import OUT, deliver, deliver_report, file_options
from mjcalc.commands.periods import chosen_period, period_options
from mjcalc.desk.core.who import Who
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.desk.reports.report import BOOKS, books_in_order
from mjcalc.documents.files.journal_file import PROGRAMS
from mjcalc.documents.files.saving import save_file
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
            deliver(Exceptions(desk.state, period).document(), files)
        if as_json:
            print_json(
                [
                    {
                        "at": noted.at.astimezone(JAPAN).isoformat(timespec="seconds"),
                        "clerk": clerk,
                        "kind": noted.kind,
                        "yen": noted.yen,
                        "reason": f"{noted.reason} {noted.aside}".strip(),
                    }
                    for noted, clerk, _about in Exceptions(desk.state, period).listed()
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
        save_file(csv, journal_file(desk.state, period, program))


@click.command("book")
@click.argument("book", type=click.Choice([report.name for report in books_in_order()]))
@period_options
@click.option("--staff", metavar="NAME", help="With staff: this person's statement, day by day.")
@json_option
@file_options
@db_option
def book_command(
    book: str,
    month: datetime | None,
    first: datetime | None,
    last: datetime | None,
    staff: str | None,
    as_json: bool,
    db: Path | None,
    **files: Any,
) -> None:
    """Show one of the owner's books. Unpaid accounts and tickets are as of the last day."""
    if staff is not None and not BOOKS[book].is_by_staff:
        raise click.UsageError("--staff goes with the book staff.")
    with open_desk(db) as desk:
        person = desk.customers.find(Who.parse(staff or ""))
        if staff is not None and not person:
            raise Refusal("Nobody is called “{name}”.", name=staff)
        period = chosen_period(desk.state.today(), month, first, last)
        report = BOOKS[book](desk.state, period, person.id if person else None)
        if any(files.values()) and book == "customers":
            list_export(desk)
        deliver_report(report, files, as_json)

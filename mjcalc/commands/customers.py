"""The commands that list customers, and import customers or their past results."""

from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import (
    db_option,
    encoding_option,
    json_option,
    preview_option,
    print_json,
    progress_bar,
)
from mjcalc.commands.ledger_access import list_export, open_desk
from mjcalc.commands.output import deliver, file_options
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.customers.actions.people import ImportCustomers
from mjcalc.desk.customers.moving_in import import_results, preview_results
from mjcalc.documents.files.customer_file import read_customer_file
from mjcalc.documents.files.results_file import read_results_file
from mjcalc.documents.files.table_file import Encoding
from mjcalc.documents.plain import grid_text
from mjcalc.documents.reports.past_results import results_grid, results_words
from mjcalc.documents.reports.player_sheets import customer_document, import_grid, import_words
from mjcalc.i18n import _
from mjcalc.refusal import Refusal


@click.command("customers")
@json_option
@file_options
@db_option
def customers_command(as_json: bool, db: Path | None, **files: Any) -> None:
    """List the customers, in the order in which they were registered."""
    with open_desk(db) as desk:
        shop, customers = desk.shop, sorted(desk.customers.everyone(), key=lambda each: each.id)
        if any(files.values()):
            list_export(desk)
    deliver(customer_document(shop.name, customers), files, quiet=as_json)
    if as_json:
        print_json(
            [person.model_dump(include={"name", "reading", "number"}) for person in customers]
        )


@click.command("import-customers")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@encoding_option
@preview_option
@db_option
def import_customers_command(
    file: Path, encoding: Encoding, preview: bool, db: Path | None
) -> None:
    """Add the customers in FILE (xlsx or CSV), all or none, and none twice."""
    with open_desk(db, create=True) as desk:
        try:
            listed = read_customer_file(file, encoding)
            plan = desk.customers.preview_import(listed)
            if not preview:
                desk.do(ImportCustomers(rows=tuple(listed.rows)))
        except Refusal as refusal:
            raise refusal.within(file.name).within(_("Nothing was imported")) from None
    if preview:
        click.echo(grid_text(import_grid(plan)))
    click.echo(import_words(plan, listed.unused_columns))


@click.command("import-results")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--profile", required=True, help="The rules that they were played by: an id or a file."
)
@encoding_option
@preview_option
@db_option
def import_results_command(
    file: Path, profile: str, encoding: Encoding, preview: bool, db: Path | None
) -> None:
    """Add the past results in FILE (xlsx or CSV), all or none, and none twice."""
    with open_desk(db, create=True) as desk:
        try:
            listed = read_results_file(file, encoding)
            with progress_bar(len(listed.games) * (1 if preview else 2)) as advance:
                plan = preview_results(desk, listed, profile, advance)
                if not preview:
                    import_results(desk, plan, Actor(desk.state.now(), by_hand=False), advance)
        except Refusal as refusal:
            raise refusal.within(file.name).within(_("Nothing was imported")) from None
    if preview:
        click.echo(grid_text(results_grid(plan)))
    click.echo(results_words(plan, listed.unused_columns))

"""The customer list, in and out."""

from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import db_option, json_option, print_json
from mjcalc.commands.ledger_access import open_desk
from mjcalc.commands.output import deliver, file_options
from mjcalc.desk.actions.customers import ImportCustomers
from mjcalc.documents.files.customer_file import Encoding, read_customer_file
from mjcalc.documents.plain import grid_text
from mjcalc.documents.reports.player_sheets import customer_document, import_grid, import_words
from mjcalc.i18n import _
from mjcalc.refusal import Refusal

_ENCODINGS: dict[str, Encoding] = {
    "utf-8": "utf-8",
    "utf8": "utf-8",
    "utf-8-sig": "utf-8",
    "cp932": "cp932",
    "shift_jis": "cp932",
    "shift-jis": "cp932",
    "sjis": "cp932",
}


@click.command("customers")
@json_option
@file_options
@db_option
def customers_command(as_json: bool, db: Path | None, **files: Any) -> None:
    """List the customers, in the order in which they were registered."""
    with open_desk(db) as desk:
        shop, customers = desk.shop, sorted(desk.customers.everyone(), key=lambda each: each.id)
    deliver(customer_document(shop.name, customers), files, quiet=as_json)
    if as_json:
        print_json(
            [person.model_dump(include={"name", "reading", "number"}) for person in customers]
        )


@click.command("import-customers")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--encoding",
    type=click.Choice(list(_ENCODINGS), case_sensitive=False),
    default="utf-8",
    show_default=True,
    help="Of a CSV file. Japanese Excel saves cp932.",
)
@click.option("--preview", is_flag=True, help="Show what would be done, and store nothing.")
@db_option
def import_customers_command(file: Path, encoding: str, preview: bool, db: Path | None) -> None:
    """Add the customers in FILE (xlsx or CSV), all or none, and none twice."""
    with open_desk(db, create=True) as desk:
        try:
            listed = read_customer_file(file, _ENCODINGS[encoding])
            plan = desk.customers.preview_import(listed)
            if not preview:
                desk.do(ImportCustomers(rows=tuple(listed.rows)))
        except Refusal as refusal:
            raise refusal.within(file.name).within(_("Nothing was imported")) from None
    if preview:
        click.echo(grid_text(import_grid(plan)))
    click.echo(import_words(plan, listed.unused_columns))

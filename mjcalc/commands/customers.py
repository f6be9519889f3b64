"""The command that lists the customers."""

from pathlib import Path
from typing import Any

import click

from mjcalc.commands.common import (
    db_option,
    json_option,
    print_json,
)
from mjcalc.commands.ledger_access import list_export, open_desk
from mjcalc.commands.output import deliver, file_options
from mjcalc.desk.core.actor import Actor
from mjcalc.i18n import _

_DETAILS = ("nickname", "phone", "born", "price_class", "note")


@click.command("customers")
@click.option(
    "--details",
    is_flag=True,
    help="Add nicknames, telephones, dates of birth, price classes, bans, tickets and notes. "
    "It asks for the PIN, if the shop has one.",
)
@json_option
@file_options
@db_option
def customers_command(details: bool, as_json: bool, db: Path | None, **files: Any) -> None:
    """List the customers, in the order in which they were registered."""
    with open_desk(db) as desk:
        if details and desk.state.pin:
            typed = click.prompt(_("Manager's PIN"), hide_input=True, err=True)
            desk.with_pin(Actor(desk.state.now()), typed)
        customers = sorted(desk.customers.everyone(), key=lambda each: each.id)
        document = desk.customers.listing(customers, details)
        if details or any(files.values()):
            list_export(desk)
    deliver(document, files, quiet=as_json)
    if as_json:
        keys = {"name", "reading", "number", *_DETAILS * details}
        print_json([person.model_dump(include=keys) for person in customers])

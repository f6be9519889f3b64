"""Looking after the ledger's file."""

from pathlib import Path

import click

from mjcalc.commands.common import db_option, progress_bar
from mjcalc.commands.ledger_access import open_desk
from mjcalc.i18n import _
from mjcalc.ledger.verify import verify, work_to_verify


@click.command("verify")
@db_option
def verify_command(db: Path | None) -> None:
    """Check the whole ledger, and exit 1 naming what is wrong."""
    faults = 0
    with open_desk(db) as desk, progress_bar(work_to_verify(desk.ledger)) as advance:
        for finding in verify(desk.ledger, advance):
            faults += finding.is_fault
            click.echo(f"{_('Fault') if finding.is_fault else _('Notice')}: {finding.message}")
    if faults:
        raise click.exceptions.Exit(1)
    click.echo(_("The ledger is sound."))

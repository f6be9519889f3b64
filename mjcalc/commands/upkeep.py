"""The commands that look after the ledger's file: `verify`, `backup` and `restore`."""

from contextlib import ExitStack
from pathlib import Path

import click

from mjcalc.commands.bulk import open_in_bulk
from mjcalc.commands.common import db_option, progress_bar
from mjcalc.desk.core.state import DeskState, system_clock
from mjcalc.desk.management.upkeep import Upkeep
from mjcalc.i18n import _
from mjcalc.ledger.file.opening import claim, copy_ledger, default_path
from mjcalc.ledger.file.restoring import restore
from mjcalc.ledger.file.verify import verify, work_to_verify
from mjcalc.refusal import Refusal


@click.command("verify")
@db_option
def verify_command(db: Path | None) -> None:
    """Check the whole ledger, and exit 1 naming what is wrong."""
    faults = 0
    with open_in_bulk(db) as ledger, progress_bar(work_to_verify(ledger)) as advance:
        for finding in verify(ledger, advance):
            faults += finding.is_fault
            click.echo(f"{_('Fault') if finding.is_fault else _('Notice')}: {finding.message}")
    if faults:
        raise click.exceptions.Exit(1)
    click.echo(_("The ledger is sound."))


@click.command("backup")
@click.argument("target", required=False, type=click.Path(path_type=Path))
@db_option
def backup_command(target: Path | None, db: Path | None) -> None:
    """Make a checked backup: as the new file TARGET, or else among the rotated ones.

    A folder as TARGET takes the place of the shop's second backup folder.
    """
    with open_in_bulk(db) as ledger:
        upkeep = Upkeep(DeskState(ledger, system_clock))
        if target and not target.is_dir():
            if target.exists():
                raise Refusal("{path} already exists.", path=target)
            copy_ledger(ledger, target)
            click.echo(target)
            return
        click.echo(backup := upkeep.back_up())
        if copy := upkeep.copy_elsewhere(backup, target):
            click.echo(copy)


@click.command("restore")
@click.argument("backup", type=click.Path(dir_okay=False, path_type=Path))
@db_option
def restore_command(backup: Path, db: Path | None) -> None:
    """Put BACKUP in the ledger's place, and keep the file that it replaces."""
    path = db or default_path()
    with ExitStack() as held:
        held.callback(claim(path).release)
        kept = restore(backup, path, system_clock())
    click.echo(
        _("Restored. The replaced ledger is kept as {path}").format(path=kept)
        if kept
        else _("Restored.")
    )

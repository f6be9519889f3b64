"""The `import` and `export` commands, which move game records into and out of the ledger."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

import click

from mjcalc.commands.bulk import open_in_bulk
from mjcalc.commands.common import db_option, file_argument, folder_of, print_json, progress_bar
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.pipeline import booking
from mjcalc.desk.core.state import system_clock
from mjcalc.documents.files.saving import cause_of
from mjcalc.game.reading import read_entries
from mjcalc.game.record import GameRecord
from mjcalc.i18n import _
from mjcalc.ledger.action_log import IMPORT
from mjcalc.ledger.play.exporting import count_exportable, export_games
from mjcalc.ledger.play.importing import Importer
from mjcalc.refusal import Refusal, StorageRefusal

_GAMES_A_STEP = 50


def _size(file: IO[bytes]) -> int:
    """Return the file's length in bytes, or 0 for a pipe."""
    if not file.seekable():
        return 0
    start, end = file.tell(), file.seek(0, 2)
    file.seek(start)
    return end


@click.command("import")
@file_argument
@db_option
def import_command(file: IO[bytes], db: Path | None) -> None:
    """Settle the finished games in FILE into the ledger, all or none."""
    added = skipped = done = 0
    size = _size(file)
    with (
        open_in_bulk(db, create=True) as ledger,
        booking(ledger, IMPORT, Actor(system_clock())) as context,
        progress_bar(size) as advance,
    ):
        importer = Importer(ledger, context.stamp(), partial(folder_of, file))
        for entry in read_entries(file):
            try:
                is_new = importer.add(GameRecord.parse(entry.data()))
            except StorageRefusal:
                raise
            except Refusal as refusal:
                raise refusal.within(entry.place).within(_("Nothing was imported")) from None
            added, skipped = added + is_new, skipped + (not is_new)
            if size and (added + skipped) % _GAMES_A_STEP == 0:
                advance(file.tell() - done)
                done = file.tell()
        advance(size - done)
    click.echo(
        _("Imported: {added}. Already there: {skipped}.").format(added=added, skipped=skipped)
    )
    for day, count in importer.into_closed_days.items():
        words = _(
            "Games that ended on a closed day: {count}. Their results count for that day, "
            "and their fees are booked on {day}."
        )
        click.echo(words.format(count=count, day=day))


@click.command("export")
@db_option
def export_command(db: Path | None) -> None:
    """Print the ledger's games as JSON Lines that import and replay accept."""
    with open_in_bulk(db) as ledger, progress_bar(count_exportable(ledger)) as advance:
        try:
            for record in export_games(ledger):
                print_json(record)
                advance(1)
            sys.stdout.flush()
        except BrokenPipeError:
            raise  # the reader has seen enough, and click ends quietly
        except OSError as error:
            with suppress(OSError):  # or Python tries the rest again as it exits
                sys.stdout.close()
            raise Refusal("The export is incomplete: {error}", error=cause_of(error)) from None

"""The `act` command, which books the desk's actions from a file."""

import sys
from pathlib import Path
from typing import IO, Any

import click

from mjcalc.commands.common import db_option, file_argument, json_option, print_json
from mjcalc.commands.ledger_access import open_desk
from mjcalc.commands.output import save_pdf
from mjcalc.desk.core.wire import Sender
from mjcalc.desk.desk import Desk
from mjcalc.documents.files.saving import report_path
from mjcalc.game.reading import read_entries
from mjcalc.i18n import _
from mjcalc.refusal import Refusal


def _words(value: Any) -> str:
    """Return a JSON value as one line of plain text."""
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key} {_words(each)}" for key, each in value.items()) + ")"
    return " ".join(map(_words, value)) if isinstance(value, list) else str(value)


def _send_reports_home(desk: Desk) -> None:
    """Write the day reports that the owner's folder lacks. One that fails stays to be sent."""
    try:
        for close, report in desk.papers.owners_copies().items():
            save_pdf(report, report_path(desk.shop.report_folder, report), "a4")
            desk.upkeep.note_report_sent(close)
    except Refusal as refusal:
        click.echo(f"{_('Day report for the owner')}: {refusal}", err=True)


@click.command("act")
@file_argument
@json_option
@db_option
def act_command(file: IO[bytes], as_json: bool, db: Path | None) -> None:
    """Book the actions in FILE (- is standard input), going on after a refused one."""
    refused = answered = False
    with open_desk(db, create=True) as desk:
        sender = Sender(desk)
        for entry in read_entries(file):
            answered = True
            try:
                answer = sender.send(entry.data())
            except Refusal as refusal:
                refused, message = True, str(refusal.within(entry.place))
                if as_json:
                    print_json({"error": {"code": refusal.code, "message": message}})
                else:
                    click.echo(message, err=True)
            else:
                if as_json:
                    print_json(answer)
                else:
                    said = (
                        f"{k}: {_words(v)}"
                        for k, v in answer.items()
                        if k != "ok" and v not in ({}, [])
                    )
                    click.echo("  ".join([f"{entry.place}: {_('OK')}", *said]))
            sys.stdout.flush()  # a caller waits for each answer, as proof that it is on the disk
        _send_reports_home(desk)
    if not answered:
        click.echo(_("The file holds no record."), err=True)
    if refused:
        raise click.exceptions.Exit(1)

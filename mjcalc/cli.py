"""The `mjcalc-cli` program: its list of commands, its language option and its entry point."""

import io
import sys
from typing import Any

import click

from mjcalc import __version__
from mjcalc.commands import (
    acting,
    books,
    competitions,
    customers,
    exchange,
    moving_in,
    profiles,
    reports,
    scoring,
    serving,
    upkeep,
)
from mjcalc.i18n import Language, set_language
from mjcalc.refusal import Refusal

COMMANDS = (
    scoring.replay_command,
    scoring.hand_command,
    profiles.profile_command,
    acting.act_command,
    serving.serve_command,
    exchange.import_command,
    exchange.export_command,
    reports.tally_command,
    reports.receipt_command,
    reports.report_command,
    reports.entries_command,
    reports.ranking_command,
    competitions.standings_command,
    competitions.seating_command,
    reports.group_report_command,
    books.exceptions_command,
    books.journal_command,
    books.book_command,
    customers.customers_command,
    moving_in.import_customers_command,
    moving_in.import_results_command,
    upkeep.verify_command,
    upkeep.backup_command,
    upkeep.restore_command,
)


class _Commands(click.Group):
    """A group that lists commands in the order given, and exits with 1 on a refusal."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, commands=COMMANDS)
@click.option(
    "--lang",
    type=click.Choice(["ja", "en"]),
    default="ja",
    envvar="MJCALC_LANG",
    show_default=True,
    help="The language of messages and tables.",
)
@click.version_option(__version__, prog_name="mjcalc")
def cli(lang: Language) -> None:
    """Score riichi-mahjong games and work with a parlor's ledger."""
    set_language(lang)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would pipe in its legacy code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="mjcalc-cli")

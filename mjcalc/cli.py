"""mjcalc-cli: the desk's work without a window."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from mjcalc import __version__
from mjcalc.i18n import Language, set_language
from mjcalc.refusal import Refusal

# Loaded on use, so that scoring a record pays for neither SQLite nor Qt.
COMMANDS = {
    "replay": "scoring.replay_command",
    "hand": "scoring.hand_command",
    "profile": "profiles.profile_command",
    "act": "acting.act_command",
    "serve": "serving.serve_command",
    "import": "exchange.import_command",
    "export": "exchange.export_command",
    "tally": "reports.tally_command",
    "receipt": "reports.receipt_command",
    "report": "reports.report_command",
    "entries": "reports.entries_command",
    "ranking": "reports.ranking_command",
    "group-report": "reports.group_report_command",
    "exceptions": "books.exceptions_command",
    "journal": "books.journal_command",
    "book": "books.book_command",
    "customers": "customers.customers_command",
    "import-customers": "customers.import_customers_command",
    "import-results": "customers.import_results_command",
    "verify": "upkeep.verify_command",
    "backup": "upkeep.backup_command",
    "restore": "upkeep.restore_command",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(".")
        command: click.Command = getattr(import_module(f"mjcalc.commands.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            ctx.exit(1)


@click.group(cls=_Commands)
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

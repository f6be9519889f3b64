"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import IO

import click

from mjcalc.i18n import _

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON for programs.")
db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The ledger. Default: the app's own.",
)
_ENCODINGS = dict.fromkeys(("utf-8", "utf8", "utf-8-sig"), "utf-8") | dict.fromkeys(
    ("cp932", "shift_jis", "shift-jis", "sjis"), "cp932"
)
encoding_option = click.option(
    "--encoding",
    type=click.Choice(list(_ENCODINGS), case_sensitive=False),
    default="utf-8",
    show_default=True,
    callback=lambda _context, _option, name: _ENCODINGS[name],
    help="Of a CSV file. Japanese Excel saves cp932.",
)
preview_option = click.option(
    "--preview", is_flag=True, help="Show what would be done, and store nothing."
)
file_argument = click.argument("file", type=click.File("rb"))


def _json_number(value: object) -> float:
    """Return result points as a float for JSON: a tenth prints exactly, and none is summed."""
    if not isinstance(value, Decimal):
        raise TypeError(type(value))
    return float(value)


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, ensure_ascii=False, default=_json_number) + "\n")


def folder_of(file: IO[bytes], reference: str) -> Path:
    """Return the folder of a profile's path: the working folder if it is there, else `file`'s."""
    try:
        here = Path(reference).is_file()
    except OSError:  # a name too long for the file system
        here = True
    return Path() if here else Path(str(getattr(file, "name", ""))).parent


@contextmanager
def progress_bar(length: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar on standard error. Only a terminal shows the bar."""
    hidden = not length or not sys.stderr.isatty()
    with click.progressbar(
        length=length, file=sys.stderr, hidden=hidden, update_min_steps=max(1, length // 200)
    ) as bar:
        yield bar.update


def show_upgrade(percent: int) -> None:
    """Show the progress of an older ledger's upgrade, if standard error is a terminal."""
    if sys.stderr.isatty():
        words = _("Upgrading the ledger. Please do not turn the PC off.")
        click.echo(f"\r{words} {percent}%", nl=percent == 100, err=True)

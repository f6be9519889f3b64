"""The commands that import a customer list or past results, with the preview's choices."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from mjcalc.commands.common import db_option, encoding_option, preview_option, progress_bar
from mjcalc.commands.ledger_access import as_owner, open_desk
from mjcalc.commands.periods import DAY
from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.moving_in import CustomersPreview, Preview, ResultsPreview
from mjcalc.desk.desk import Desk
from mjcalc.documents.incoming.choices import LAST_HEADING_ROW, Choices, DateOrder
from mjcalc.documents.plain import grid_text
from mjcalc.i18n import _
from mjcalc.refusal import Refusal, StorageRefusal

_CHOICES = ("sheet", "heading-row", "column", "date", "date-order", "skip-bad-rows")
"""The options that a refusal may name, as its field, for settling what is unclear."""
_Command = TypeVar("_Command", bound=Callable[..., Any])


class _Bars(ExitStack):
    """A progress bar for each stage of the work."""

    def expect(self, total: int) -> None:
        self.close()
        self._advance = self.enter_context(progress_bar(total))

    def __call__(self, steps: int) -> None:
        self._advance(steps)


def _pairs(typed: Iterable[str], option: str) -> dict[str, str]:
    for text in (text for text in typed if "=" not in text[1:]):
        raise click.BadParameter(f"{text} has no = after a name.", param_hint=option)
    return {key: value for key, _sign, value in (text.rpartition("=") for text in typed)}


def _file_options(meanings: Mapping[str, str]) -> Callable[[_Command], _Command]:
    def columns(_context: object, _option: object, typed: Sequence[str]) -> dict[str, str]:
        chosen = _pairs(typed, "--column")
        for meaning in set(chosen.values()) - set(meanings):
            raise click.BadParameter(f"{meaning} is not one of {', '.join(meanings)}.")
        return chosen

    options = [
        click.argument("file", type=click.Path(dir_okay=False, path_type=Path)),
        encoding_option,
        click.option(
            "--sheet", "sheets", multiple=True, help="A sheet to read. It may be repeated."
        ),
        click.option(
            "--heading-row",
            type=click.IntRange(0, LAST_HEADING_ROW),
            help="The number of the row of headings, or 0 for none.",
        ),
        click.option(
            "--column",
            "columns",
            multiple=True,
            metavar="HEADING=MEANING",
            callback=columns,
            help=f"What a column is: {', '.join(meanings)}. @C names a column by its letter.",
        ),
        click.option(
            "--date-order", type=click.Choice(get_args(DateOrder)), help="How to read 3/1/2025."
        ),
        click.option("--skip-bad-rows", is_flag=True, help="Leave out rows that cannot be taken."),
        preview_option,
        db_option,
    ]
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)


def _bring_in(desk: Desk, kind: type[Preview], file: Path, preview: bool, **chosen: Any) -> int:
    """Import a file or show its preview, and return the import's number, or 0 if there was none."""
    choices, number = Choices.parse(chosen | {"sheets": chosen["sheets"] or None}), 0
    try:
        with _Bars() as progress:
            seen = kind(desk, kind.open(file, choices.encoding), choices, progress)
            for key in choices.columns:
                if not any(table.columns_named(key) for table in seen.reading.tables):
                    raise Refusal("No column is headed “{heading}”.", heading=key).at_field(
                        "column"
                    )
            seen.check()
            if seen.has_news and not preview:
                number = seen.book(desk, as_owner(desk), progress)
    except StorageRefusal:
        raise
    except Refusal as refusal:
        if (option := refusal.field) in _CHOICES:
            places = refusal.places
            refusal = Refusal("{cause}\nSee --{option}.", cause=refusal.cause(), option=option)
            refusal.places = places
        raise refusal.within(file.name).within(_("Nothing was imported")) from None
    if preview:
        click.echo(grid_text(seen.grid()))
    for row in seen.bad:
        click.echo(row, err=True)
    click.echo(seen.words())
    for each in seen.undecided:
        likely = _(", ").join(f"{own.name} {own.number}".strip() for own in each.likely)
        words = _("{name} may be a known customer: {likely}. See --match.")
        click.echo(words.format(name=each.name, likely=likely))
    return number


@click.command("import-customers")
@_file_options(CustomersPreview.meanings)
def import_customers_command(db: Path | None, **chosen: Any) -> None:
    """Add the customers in FILE (xlsx or CSV), all or none, and none twice."""
    with open_desk(db, create=True) as desk:
        _bring_in(desk, CustomersPreview, **chosen)


def _uid_of(desk: Desk, name: str) -> str:
    if known := desk.customers.find(Who.parse({"name": name})):
        return known.uid
    raise Refusal("Nobody is called “{name}”.", name=name)


@click.command("import-results")
@click.option(
    "--profile", required=True, help="The rules that they were played by: an id or a file."
)
@click.option("--date", "day", type=DAY, help="The day of all games, in a file that has no dates.")
@click.option(
    "--stakes-left",
    is_flag=True,
    help="Take scores that are short by whole thousands as stakes left on the table.",
)
@click.option(
    "--match",
    multiple=True,
    metavar="NAME=CUSTOMER",
    help="Whom a name in the file means, by name or number. Nothing after = adds a new customer.",
)
@_file_options(ResultsPreview.meanings)
def import_results_command(
    db: Path | None, day: datetime | None, match: Sequence[str], **chosen: Any
) -> None:
    """Add the past results in FILE (xlsx or CSV), all or none, and none twice."""
    with open_desk(db, create=True) as desk:
        names = {name: own and _uid_of(desk, own) for name, own in _pairs(match, "--match").items()}
        if number := _bring_in(desk, ResultsPreview, day=day and day.date(), names=names, **chosen):
            click.echo(_("This is import No. {number}.").format(number=number))

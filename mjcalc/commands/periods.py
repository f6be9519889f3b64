"""The `--month`, `--from` and `--to` options, and the period that they name."""

from collections.abc import Callable
from datetime import date, datetime

import click

from mjcalc.game.record import YEARS
from mjcalc.shop.calendar import Period

DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])
MONTH = click.DateTime(["%Y-%m", "%Y/%m"])


def period_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--to", "last", type=DAY, help="The last business day. Default: the first."),
        click.option("--from", "first", type=DAY, help="The first business day."),
        click.option("--month", type=MONTH, help="Such as 2026-12. Default: this month."),
    ):
        command = option(command)
    return command


def chosen_period(
    today: date, month: datetime | None, first: datetime | None, last: datetime | None
) -> Period:
    if (month and first) or (last and not first):
        raise click.UsageError("Give --month, or --from with an optional --to.")
    if any(day and day.year not in YEARS for day in (month, first, last)):
        raise click.UsageError(f"A year is from {YEARS[0]} to {YEARS[-1]}.")
    if first:
        return Period(first.date(), (last or first).date())
    return Period.month_of(month.date() if month else today)

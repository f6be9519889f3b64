"""The tally of a period, beside the period before and the same period last year."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mjcalc.documents.figures import Cell, Count, Difference, Money, Signed, period_name
from mjcalc.documents.model import Grid
from mjcalc.documents.reports.entries import kind_name, tender_name
from mjcalc.i18n import _
from mjcalc.ledger.figures.reports import Behind, Dimension, Share, Summary
from mjcalc.ledger.figures.tally import PlayerTotals
from mjcalc.shop.calendar import Period
from mjcalc.till.kinds import KINDS, OUTSIDE_SALES, PERKS, SALES, STAFF_SEATS, TENDERED, Kind
from mjcalc.till.tax import tax_within


@dataclass(frozen=True)
class PeriodFigures:
    period: Period
    now: Summary
    before: Summary
    last_year: Summary
    compared: tuple[Period, Period]
    """The periods that `before` and `last_year` cover."""
    breakdowns: Mapping[Dimension, Sequence[Share]]
    by_weekday_and_hour: Mapping[tuple[int, int], int]
    players: Sequence[PlayerTotals]


class Figure(NamedTuple):
    """A named figure, and a description of the records behind it, which the screen can open."""

    name: str
    value: Count
    behind: Behind


def dimension_names() -> dict[Dimension, str]:
    return {
        "day": _("By day"),
        "table": _("By table"),
        "rules": _("By rule set"),
        "hour": _("By hour"),
        "staff": _("By clerk"),
    }


def _figures(
    summary: Summary, rates: list[int], tenders: list[str], used: Collection[Kind]
) -> Iterator[Figure]:
    totals = summary.totals
    yield Figure(_("Games"), Count(totals.games), Behind("games"))
    yield Figure(_("Visitors"), Count(summary.visitors), Behind("visits"))
    yield Figure(_("New customers"), Count(summary.new_customers), Behind("first-visits"))
    yield Figure(_("Sales"), Money(totals.sales), Behind("entries", SALES))
    for kind in (kind for kind in SALES if kind not in ("redeemed", *PERKS) or kind in used):
        yield Figure("　" + kind_name(kind), Money(totals.yen[kind]), Behind("entries", (kind,)))
    for rate in rates:
        behind, yen = Behind("entries", SALES, rate), totals.by_rate[rate]
        yield Figure(_("At {rate}%").format(rate=rate), Money(yen), behind)
        yield Figure(
            "　" + _("tax included at {rate}%").format(rate=rate),
            Money(tax_within(yen, rate)),
            behind,
        )
    for tender in tenders:
        yield Figure(
            f"{kind_name('tender')} {tender_name(tender)}",
            Money(totals.tenders[tender]),
            Behind("entries", TENDERED, tender=tender),
        )
    yield Figure(
        _("Staff seats, not in sales"),
        Money(totals.staff_seats),
        Behind("entries", STAFF_SEATS),
    )
    for kind in (kind for kind in OUTSIDE_SALES if kind in used):
        yield Figure(kind_name(kind), Money(totals.yen[kind]), Behind("entries", (kind,)))
    yield Figure(
        _("Cash in or out"), Money(totals.yen["cash_move"]), Behind("entries", ("cash_move",))
    )
    yield Figure(_("Over or short"), Difference(summary.cash_difference), Behind("counts"))
    yield Figure(
        _("Corrections"), Money(totals.corrections), Behind("entries", SALES, corrections=True)
    )


def figures_of(summaries: Sequence[Summary]) -> list[list[Figure]]:
    """The same list of figures for each summary, so that they can stand side by side."""
    sums = [summary.totals for summary in summaries]
    rates = sorted({rate for totals in sums for rate in totals.by_rate}, reverse=True)
    tenders = sorted({tender for totals in sums for tender in totals.tenders})
    used = [kind for kind in KINDS if any(totals.yen[kind] for totals in sums)]
    return [list(_figures(summary, rates, tenders, used)) for summary in summaries]


def _before_name(report: PeriodFigures) -> str:
    return _("Last month") if report.period.is_in_one_month else _("Period before")


def summary_grid(report: PeriodFigures) -> Grid:
    """A table of the period's figures beside the earlier ones. Each row links to its `Figure`."""
    columns = figures_of([report.now, report.before, report.last_year])
    rows = [
        (this.name, this.value, last.value, Signed(this.value - last.value), year_ago.value)
        for this, last, year_ago in zip(*columns, strict=True)
    ]
    heads = ("", _("This period"), _before_name(report), _("Difference"), _("Last year"))
    return Grid(rows, heads, _("Summary"), links=columns[0])


def compared_words(report: PeriodFigures) -> str:
    names = (_before_name(report), _("Last year"))
    return "　".join(
        f"{name} {period_name(span.first, span.last)}"
        for name, span in zip(names, report.compared, strict=True)
    )


def breakdown_grid(report: PeriodFigures, by: Dimension) -> Grid:
    def name(share: Share) -> Cell:
        if isinstance(share.name, int):
            return _("{hour}:00").format(hour=share.name)
        return share.name or _("None given")

    def figures(games: int, yen: Mapping[str, int]) -> tuple[Cell, ...]:
        sales = sum(yen[kind] for kind in SALES)
        return (
            Count(games),
            Money(yen["fee"]),
            Money(yen["top_fee"]),
            Money(sales - yen["fee"] - yen["top_fee"]),
            Money(sales),
        )

    shares, totals = report.breakdowns[by], report.now.totals
    rows = [(name(share), *figures(share.games, share.yen)) for share in shares]
    return Grid(
        rows,
        ("", _("Games"), _("Game fee"), _("Top chip"), _("Other"), _("Sales")),
        dimension_names()[by],
        (_("Total"), *figures(totals.games, totals.yen)),
        links=[
            Figure(str(row[0]), Count(share.games), Behind("both", SALES, by=by, keys=share.keys))
            for row, share in zip(rows, shares, strict=True)
        ],
    )

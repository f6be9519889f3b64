"""The daily tally: one business day's sales, players and games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from mjcalc.documents.figures import Count, Money, Serial, Signed, Tenths, clock_time
from mjcalc.documents.model import Grid
from mjcalc.documents.papers.slip import status_name
from mjcalc.documents.reports.entries import kind_name
from mjcalc.documents.unscored import with_unscored
from mjcalc.i18n import _
from mjcalc.ledger.figures.tally import GameLine, PlayerTotals, Totals
from mjcalc.till.kinds import OUTSIDE_SALES, SALES, SEAT_FEES


@dataclass(frozen=True)
class Day:
    date: date
    totals: Totals
    players: Sequence[PlayerTotals]
    games: Sequence[GameLine]


def totals_grid(totals: Totals) -> Grid:
    """A table of games and sales by kind. Besides the fees, a kind with no sales is left out."""
    used = [kind for kind in SALES if kind in SEAT_FEES or totals.yen[kind]]
    rows = [
        (_("Games"), Count(totals.games)),
        *((kind_name(kind), Money(totals.yen[kind])) for kind in used),
    ]
    return Grid(rows, total=(_("Sales"), Money(totals.sales)))


def outside_sales(totals: Totals) -> list[tuple[str, Money]]:
    """The rows for what was booked besides sales and payments, such as staff seats."""
    figures = [
        (_("Staff seats, not in sales"), totals.staff_seats),
        *((kind_name(kind), totals.yen[kind]) for kind in OUTSIDE_SALES),
    ]
    return [(name, Money(yen)) for name, yen in figures if yen]


def players_grid(players: Sequence[PlayerTotals], with_fees: bool = True) -> Grid:
    rows = [
        (
            p.person.shown,
            Count(p.games),
            Tenths(p.points) if p.scored else None,
            Signed(p.chips),
            Money(p.fees),
            Money(p.top_fees),
        )
        for p in players
    ]
    heads = (_("Name"), _("Games"), _("Result"), _("Chips"), _("Game fee"), _("Top chip"))
    width = len(heads) if with_fees else -2
    grid = Grid(
        [row[:width] for row in rows],
        heads[:width],
        _("Players"),
        links=[p.person.id for p in players],
    )
    return with_unscored(grid, [(p.games, p.scored) for p in players])


def games_grid(games: Sequence[GameLine], dated: bool = False) -> Grid:
    comma = _(", ")
    rows = [
        (
            Serial(g.number),
            g.ended_at if dated else clock_time(g.ended_at),
            g.table,
            status_name(g.kind),
            comma.join(g.players),
        )
        for g in games
    ]
    return Grid(
        rows,
        ("No.", _("Ended"), _("Table"), "", _("Players, by place")),
        _("Games played"),
        links=[g.game for g in games],
    )

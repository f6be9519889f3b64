"""The sheet that one shift leaves for the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mjcalc.documents.figures import Cell, Difference, Money, clock_time, shown
from mjcalc.documents.model import Block, Document, Grid, Text
from mjcalc.documents.papers.closing import drawer_grid, pieces_grid, tenders_grid
from mjcalc.documents.reports.daily import totals_grid
from mjcalc.i18n import _
from mjcalc.ledger.figures.tally import Totals
from mjcalc.ledger.floor.reservations import Reservation
from mjcalc.ledger.money.cash import CashCount
from mjcalc.till.drawer import Drawer


@dataclass(frozen=True)
class Shift:
    """The facts of the shift that is ending. `went` and `came` are the two clerks' names."""

    went: str
    came: str
    began: CashCount | None
    """The hand-over or close with which the shift began, if there was one."""
    totals: Totals
    carried: Grid
    reservations: Sequence[tuple[Reservation, str]]


def hand_over_sheet(shop: str, count: CashCount, expected: Drawer | None, shift: Shift) -> Document:
    """The hand-over sheet. Without `expected`, it omits all that would reveal the expected cash."""
    facts: list[tuple[Cell, Cell]] = [
        (_("Time"), shown(count.stamp.at)),
        (_("Clerk"), f"{shift.went or '—'} → {shift.came}"),
    ]
    inherited = []
    if shift.began:
        facts.append((_("Shift began"), shown(shift.began.stamp.at)))
        if shift.began.hands_over and shift.began.difference:
            inherited = [
                (_("Of which before this shift"), Difference(shift.began.difference)),
                (
                    _("Of which in this shift"),
                    Difference(count.difference - shift.began.difference),
                ),
            ]
    waiting = _("{count} people").format(count=count.carried["waiting"])
    left = [*shift.carried.rows, *([(_("Waiting list"), waiting)] * bool(count.carried["waiting"]))]
    money = [Grid([(_("Cash counted"), Money(count.counted))])]
    if expected is not None:
        money = [
            replace(totals_grid(shift.totals), title=_("This shift")),
            tenders_grid(shift.totals),
            drawer_grid(expected, count.counted),
            Grid(inherited),
        ]
    grids = [
        Grid(facts),
        *money,
        pieces_grid(count),
        Grid(left, title=_("Left open")),
        Grid(
            [
                (
                    f"{clock_time(each.since)} {name}",
                    f"{each.table} {_('{count} people').format(count=each.people)}".strip(),
                )
                for each, name in shift.reservations
            ],
            title=_("Reservations"),
        ),
    ]
    blocks: list[Block] = [grid for grid in grids if grid.rows]
    if note := count.carried["note"]:
        blocks += [Text(_("For the next shift"), strong=True), Text(note)]
    blocks.append(Text(_("Signed:") + "　＿＿＿＿＿　＿＿＿＿＿"))
    return Document(_("Hand-over sheet"), shop, blocks, f"hand-over-{count.id}")

"""Someone goes home, or a table breaks up."""

from mjcalc.desk.visitors import AccountOpen
from mjcalc.i18n import _
from mjcalc.ui.shell import Shell


def leave(shell: Shell, visit: int, on_credit: bool = False) -> bool:
    """End the visit and print its sheet. False if it has to go through the till first."""
    desk = shell.desk
    try:
        desk.visitors.leave(visit, on_credit)
    except AccountOpen:
        desk.visitors.stand_up(visit)
        shell.go("till", visit)
        return False
    shell.notify(_("{name} has left.").format(name=desk.visitors.get(visit).person.shown))
    if (
        desk.shop.printing.sheet_on_leave
        and (sheet := desk.papers.visit_sheet(visit)).grids[-1].rows
    ):
        shell.print(sheet)
    return True


def break_up(shell: Shell, table: str) -> None:
    """The table is free at once; whoever is not sent home stays in the shop."""
    for_now = shell.desk.tables.break_up(table)
    shell.go("tables", ("stood-up", table, for_now))

"""The steps of leaving that screens share: a last-game call, and going home."""

from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.chairs import LastCall
from mjcalc.desk.floor.actions.visits import AccountOpen, Leave, StandUp
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import Call, Visit
from mjcalc.i18n import _
from mjcalc.ui.shell import Shell

CALLS: tuple[Call, ...] = ("last", "maybe")


def toggle_call(desk: Desk, status: TableStatus, visit: Visit, call: Call) -> None:
    desk.do(
        LastCall(
            table=status.name,
            person=Who.of(visit.person),
            called=status.table.call_of(visit.id) != call,
            maybe=call == "maybe",
        )
    )


def leave(shell: Shell, visit: int, on_credit: bool = False) -> bool:
    """End a visit and print its sheet. If its account is open, show the till and return False."""
    desk = shell.desk
    leaver = desk.visitors.get(visit)
    if not leaver.present:
        return True
    who = Who.of(leaver.person)
    try:
        desk.do(Leave(person=who, unpaid=on_credit))
    except AccountOpen:
        desk.do(StandUp(person=who))
        shell.go("till", visit)
        return False
    shell.notify(_("{name} has left.").format(name=leaver.person.shown))
    if desk.shop.printing.sheet_on_leave and desk.till.statement(visit).games:
        shell.print(desk.papers.visit_sheet(visit))
    return True

"""The menu of who is on duty, and the dialog that opens a business day."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.cash.actions.drawer import OpenDay
from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.management.actions.clerks import OnDuty
from mjcalc.desk.records import CashCount
from mjcalc.documents.figures import long_day, shown
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.cash.counting import ask_to_hand_over
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import NumberField, Picker
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, label


def staff_choices(shell: Shell) -> list[tuple[str, Handler]]:
    desk = shell.desk

    def reprint(count: CashCount) -> None:
        if desk.shop.controls.blind_counts:
            desk.require()
        Preview(shell, desk.papers.hand_over_sheet(count).as_reprint()).open()

    return [
        *((e.name, partial(desk.do, OnDuty(person=Who.of(e)))) for e in desk.customers.staff()),
        (_("Count the drawer and hand over…"), partial(ask_to_hand_over, shell)),
        *(
            (f"{_('Hand-over sheet')} {shown(count.stamp.at)[5:]}…", partial(reprint, count))
            for count in desk.drawer.hand_overs()[-3:]
        ),
    ]


def ask_to_open_day(parent: QWidget, desk: Desk, then: Handler) -> None:
    """Ask for the clerk and the float, open the day, and run the interrupted handler `then`."""
    staff, held = desk.customers.staff(), desk.drawer.current_float()
    on_duty = next((person for person in staff if person.id == desk.state.staff), None)
    clerk, yen = Picker(((person, person.shown) for person in staff), on_duty), NumberField(held)
    yen.selectAll()

    def open_day() -> None:
        if held is not None and yen.value() is None:
            raise Refusal("Type the float. If there is none, type a 0.")
        desk.do(OpenDay(person=Who.of(clerk.value()) if staff else None, yen=yen.value()))
        dialog.accept()
        then()

    rows = form((_("Clerk"), clerk), (_("Opening float"), yen))
    rows.setRowVisible(clerk, bool(staff))
    dialog = Dialog(
        parent,
        _("Business begins on {day}").format(day=long_day(desk.state.today())),
        label(_("Check the clerk and the float. What you were doing follows."), "muted", wrap=True),
        rows,
        STRETCH,
        confirm=(_("Begin the day"), open_day),
        stays_open=True,
        width=620,
    )
    dialog.open()

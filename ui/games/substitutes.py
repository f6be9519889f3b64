"""Substitutes: staff who stand in for a few hands (代走), and players who take a seat over."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.chairs import StandIn, TakeOver
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import Person
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import label, row
from mjcalc.ui.widgets.people_picker import ask_who


def stand_in(desk: Desk, table: str, person: Person, staff: Person | None) -> None:
    by = Who.of(staff) if staff else None
    desk.do(StandIn(table=table, person=Who.of(person), staff=by))


def free_staff(desk: Desk) -> Sequence[Person]:
    if staff := desk.lobby.beside(desk.tables.statuses()).staff:
        return staff
    raise Refusal("None of the staff is free.")


def stand_in_choices(parent: QWidget, desk: Desk, status: TableStatus) -> list[tuple[str, Handler]]:
    back = [
        (
            _("{name} is back").format(name=visit.person.shown),
            partial(stand_in, desk, status.name, visit.person, None),
        )
        for visit in status.players
        if visit and visit.id in status.stand_ins
    ]
    asking = (_("Staff stand in…"), partial(_ask_who_stands_in, parent, desk, status))
    return [*back, asking] if desk.customers.staff() else [*back]


def _ask_who_stands_in(parent: QWidget, desk: Desk, status: TableStatus) -> None:
    seat = Picker((visit.person, visit.person.shown) for visit in status.players if visit)
    staff = Picker((person, person.shown) for person in free_staff(desk))
    Dialog(
        parent,
        _("Stand-in"),
        form((_("Whose seat"), seat), (_("Staff"), staff)),
        label(_("The result and the fees stay the customer's."), "muted", wrap=True),
        confirm=(_("OK"), lambda: stand_in(desk, status.name, seat.value(), staff.value())),
    ).open()


def ask_who_takes_over(
    parent: QWidget,
    desk: Desk,
    status: TableStatus,
    chair: int | None = None,
    newcomer: Person | None = None,
) -> None:
    seats = ((number, v.person.shown) for number, v in enumerate(status.players) if v)
    seat = Picker(seats, min(status.staff_chairs, default=0) if chair is None else chair)
    payer = Picker([(True, _("Whoever takes over")), (False, _("Whoever pays for it now"))])
    notes = _("The result goes to whoever finishes the game.")
    if desk.shop.collect == "before":
        notes += _(
            "A newcomer who pays does so at the settlement. The fee taken earlier goes back."
        )

    def take_over(who: Who) -> None:
        asked = TakeOver(
            table=status.name, chair=seat.value(), person=who, newcomer_pays=payer.value()
        )
        desk.do(asked, status.game.step if status.game else None)

    ask_who(
        parent,
        desk,
        _("Take over a seat"),
        _("Take over"),
        take_over,
        row(form((_("Whose seat"), seat)), form((_("Who pays the fees"), payer)), gap=16),
        label(notes, "muted", wrap=True),
        given=newcomer,
    )

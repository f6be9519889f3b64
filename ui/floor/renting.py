"""Dialogs for starting a private table, and for correcting one while it runs."""

from PySide6.QtWidgets import QFormLayout, QWidget

from mjcalc.desk.floor.actions.rentals import CorrectRental, Rent
from mjcalc.desk.records import Reservation
from mjcalc.documents.figures import clock_time
from mjcalc.i18n import _
from mjcalc.till.rentals import MOST_PEOPLE, USUAL_PEOPLE, Rental
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import Picker, TimeField
from mjcalc.ui.widgets.layout import label
from mjcalc.ui.widgets.people_picker import ask_who


def _terms(shell: Shell, running: Rental | None) -> tuple[Picker, Picker, QFormLayout]:
    """Return the pickers for plan and head count, and a form that hides any not needed."""
    plans = [*([running.plan] if running else []), *shell.desk.shop.rental_plans]
    names = dict.fromkeys(each.name for each in plans)
    plan = Picker((name, name) for name in names)
    people = Picker(
        ((count, _("{count} people").format(count=count)) for count in range(1, MOST_PEOPLE + 1)),
        running.people if running else USUAL_PEOPLE,
    )
    rows = form((_("Plan"), plan), (_("People"), people))
    rows.setRowVisible(plan, len(names) > 1)
    rows.setRowVisible(people, any(each.per == "person" for each in plans))
    return plan, people, rows


def ask_who_rents(
    shell: Shell, parent: QWidget, table: str, promised: Reservation | None = None
) -> None:
    plan, people, rows = _terms(shell, None)
    people.pick(promised and promised.people)
    ask_who(
        parent,
        shell.desk,
        _("Who pays for the table?"),
        _("Start the clock"),
        lambda who: shell.desk.do(
            Rent(table=table, person=who, plan=plan.value(), people=people.value())
        ),
        rows,
        given=shell.desk.customers.get(promised.person) if promised else None,
    )


def ask_to_correct(shell: Shell, parent: QWidget, table: str, rental: Rental) -> None:
    plan, people, rows = _terms(shell, rental)
    began = TimeField(clock_time(rental.since))
    shown = began.text()
    rows.insertRow(0, label(_("Began (1830 for 18:30)"), "caption"), began)

    def correct() -> None:
        now = shell.desk.state.now()
        since = rental.start_meant(began.time(), now)
        shell.desk.do(
            CorrectRental(
                table=table,
                since=None if began.text() == shown else since,
                plan=None if plan.value() == rental.plan.name else plan.value(),
                people=people.value(),
            )
        )

    Dialog(
        parent, _("Correct the private table"), rows, confirm=(_("Correct it"), correct), width=660
    ).open()

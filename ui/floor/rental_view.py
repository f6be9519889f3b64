"""The view of a running private table: its time, its price so far, and ending it."""

from datetime import datetime, timedelta
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.actions.rentals import CancelRental, EndRental
from mjcalc.documents.figures import Money, clock_time, duration
from mjcalc.documents.papers.plans import plan_words
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.till.rentals import PLAUSIBLE_MINUTES
from mjcalc.ui.floor.renting import ask_to_correct
from mjcalc.ui.floor.table_steps import ask_to_move
from mjcalc.ui.shell import Screen, Shell, back_button
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.fields import NumberField
from mjcalc.ui.widgets.layout import (
    STRETCH,
    FigureCards,
    card,
    column,
    label,
    narrow,
    row,
    scrolled,
)


class RentalView(Screen):
    def __init__(self, shell: Shell, parent: QWidget, name: str) -> None:
        super().__init__(shell, parent)
        self._name = name
        self._figures, self._terms = FigureCards(), label(wrap=True)
        self._ahead = label(
            _("It began at a time still to come. Correct the time when you end it."), "warning"
        )
        buttons = row(
            Button(_("Take back the start"), self._ask_to_cancel, "X", "danger"),
            Button(_("Move to another table…"), partial(ask_to_move, shell, self, name), "M"),
            Button(_("Correct…"), self._correct, "C"),
            STRETCH,
            Button(_("End and pay"), self._ask_to_end, ENTER, "primary"),
        )
        self.setLayout(
            column(
                row(back_button(shell), (narrow(label(f"{name}　{_('Private')}", "title")), 1)),
                self._figures,
                (card((scrolled(column(self._terms, self._ahead, STRETCH)), 1), buttons), 1),
            )
        )

    def tick(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        (status,) = self.desk.tables.statuses([self._name])
        if not (rental := status.table.rental):
            return
        now = self.desk.state.now()
        price, left = rental.price(now), rental.pack_left(now)
        figures = [
            (_("Began"), clock_time(rental.since)),
            (_("Time played"), duration(status.minutes)),
            (_("So far"), Money(price.yen)),
            *([(_("Left of the pack"), duration(left))] if left is not None else []),
        ]
        self._figures.show_figures(figures)
        self._ahead.setVisible(rental.since > self.desk.state.now())
        payer = self.desk.visitors.get(rental.visit).person.shown
        lines = [_("{name} pays.").format(name=payer), *plan_words(rental, price)]
        self._terms.setText("\n".join(lines))

    def _correct(self) -> None:
        if rental := self.desk.tables.get(self._name).rental:
            ask_to_correct(self.shell, self, self._name, rental)

    def _ask_to_end(self) -> None:
        def correct() -> None:
            dialog.accept()
            self._ask_for_time()

        (status,) = self.desk.tables.statuses([self._name])
        if not (rental := status.table.rental):
            return
        so_far = f"{duration(status.minutes)}　{Money(rental.price(self.desk.state.now()).yen)}"
        dialog = Dialog(
            self,
            _("End and pay"),
            label(so_far, "heading"),
            label(_("The time goes on the payer's account, and the table is freed."), wrap=True),
            confirm=(_("OK"), self._end),
            others=[Button(_("Correct the time and end…"), correct, "T")],
            width=620,
        )
        dialog.open()

    def _end(self, since: datetime | None = None) -> None:
        rental = self.desk.tables.get(self._name).rental
        self.desk.do(EndRental(table=self._name, since=since))
        self.shell.go("till", rental and rental.visit)

    def _ask_for_time(self) -> None:
        hours, minutes = NumberField(hint="0"), NumberField(hint="0")
        hours.on_enter(minutes.setFocus)

        def end() -> None:
            played = 60 * (hours.value() or 0) + (minutes.value() or 0)
            if not 0 < played <= 30 * PLAUSIBLE_MINUTES:
                raise Refusal("Type how long they played.")
            self._end(self.desk.state.now() - timedelta(minutes=played))

        Dialog(
            self,
            _("Time played"),
            form((_("Hours"), hours), (_("Minutes"), minutes)),
            STRETCH,
            confirm=(_("End and pay"), end),
            width=560,
        ).open()

    def _ask_to_cancel(self) -> None:
        ask(
            self,
            _("Take back the start"),
            _("The table is freed, and nothing is charged. The day report shows it."),
            _("OK"),
            lambda: self.desk.do(CancelRental(table=self._name)),
        )

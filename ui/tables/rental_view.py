"""A private table while its time runs."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.documents.figures import Money, clock_time, duration
from mjcalc.i18n import _
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.tables.game_menu import ask_to_move
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.dialog import ask
from mjcalc.ui.widgets.layout import STRETCH, FigureCards, card, column, label, row


class RentalView(Screen):
    def __init__(self, shell: Shell, parent: QWidget, name: str) -> None:
        super().__init__(shell, parent)
        self._name = name
        self._figures, self._terms = FigureCards(), label(wrap=True)
        buttons = row(
            Button(_("Take back the start"), self._ask_to_cancel, role="danger"),
            Button(_("Move to another table…"), partial(ask_to_move, shell, self, name), "M"),
            STRETCH,
            Button(_("End and pay"), self._ask_to_end, ENTER, "primary"),
        )
        self.setLayout(
            column(
                label(f"{name}　{_('Private')}", "title"),
                self._figures,
                (card(self._terms, STRETCH, buttons), 1),
            )
        )

    def tick(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        (status,) = (status for status in self.desk.tables.statuses() if status.name == self._name)
        if not (rental := status.table.rental):
            return
        _minutes, yen = self.desk.rentals.charge(rental)
        figures = [
            (_("Began"), clock_time(rental.since)),
            (_("Time played"), duration(status.minutes)),
            (_("So far"), Money(yen)),
        ]
        self._figures.show_figures(figures)
        terms = _("{name} pays. {rate} an hour, rounded up to {unit}.")
        payer = self.desk.visitors.get(rental.visit).person.shown
        self._terms.setText(
            terms.format(
                name=payer, rate=Money(rental.hourly_rate), unit=duration(rental.time_unit)
            )
        )

    def _ask_to_end(self) -> None:
        ask(
            self,
            _("End and pay"),
            _("The time goes on the payer's account, and the table is freed."),
            _("OK"),
            lambda: self.shell.go("till", self.desk.rentals.end(self._name)),
        )

    def _ask_to_cancel(self) -> None:
        ask(
            self,
            _("Take back the start"),
            _("The table is freed, and nothing is charged."),
            _("OK"),
            partial(self.desk.rentals.cancel, self._name),
        )

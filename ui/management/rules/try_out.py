"""The editor's side panel, which shows what a sample hand and final scores give under the draft."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from mjcalc.desk.management.rule_trial import sample_hand, sample_result
from mjcalc.documents.figures import Count
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.points.units import HUNDREDS, THOUSANDS, score_unit
from mjcalc.points.worth import FU_VALUES
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.ui.widgets.fields import Field, NumberField, Picker, on_change
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import column, grid, label, narrow, row

_SAMPLE_SCORES = {HUNDREDS: (524, 315, 186), THOUSANDS: (52, 31, 18)}


class TryOut(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._profile: Profile | None = None
        self.han = Picker(((han, _("{han} han").format(han=han)) for han in range(1, 15)), 3)
        self.fu = Picker(((fu, _("{fu} fu").format(fu=fu)) for fu in FU_VALUES if fu <= 110), 30)
        self.hand = GridView(empty=_("Put the contradictions right first."), whole=True, tight=True)
        self.scores = [narrow(NumberField(signed=True)) for _seat in range(4)]
        self._unit, self._caption = 0, label(role="muted")
        self._results = [narrow(label(role="muted")) for _seat in self.scores]
        fields: list[Field] = [self.han, self.fu, *self.scores[:3]]
        for field in fields:
            on_change(field, self._refresh)
        self.setLayout(
            column(
                row(label(_("Try it out"), "heading"), self.han, self.fu),
                self.hand,
                self._caption,
                grid([*self.scores, *self._results], 4, 4),
                gap=4,
            )
        )

    def show_rules(self, profile: Profile | None) -> None:
        """Recalculates the samples. `profile` is None while the draft is not valid."""
        self._profile = profile
        if profile and (unit := score_unit(profile)) != self._unit:
            self._start_over_in(unit)
        self._refresh()

    def _start_over_in(self, unit: int) -> None:
        self._unit = unit
        self._caption.setText(
            _("Final scores, in thousands") if unit == THOUSANDS else _("Final scores, in hundreds")
        )
        for field, score in zip(self.scores, _SAMPLE_SCORES[unit], strict=False):
            with QSignalBlocker(field):
                field.setText(str(score))

    def _refresh(self) -> None:
        profile = self._profile
        self.hand.show_grid(
            sample_hand(profile, self.han.value(), self.fu.value()) if profile else Grid([])
        )
        try:
            seats = (
                sample_result(profile, [field.value() for field in self.scores]) if profile else []
            )
        except Refusal:  # a typed score is out of range
            seats = []
        for seat, result in enumerate(self._results):
            result.setText(f"{Count(seats[seat][0])}\n{seats[seat][1]}" if seats[seat:] else "")
        if seats:
            for seat, field in enumerate(self.scores):
                field.setVisible(seat < len(seats))
                field.setEnabled(seat < len(seats) - 1)
            last, left = self.scores[len(seats) - 1], seats[-1][0]
            with QSignalBlocker(last):
                last.setText(str(left if left % self._unit else left // self._unit))

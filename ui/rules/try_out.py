"""What a sample hand and a sample final score pay under the draft."""

from PySide6.QtWidgets import QWidget

from mjcalc.desk.views.rule_trial import sample_hand, sample_result
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.points.worth import FU_VALUES
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.ui.widgets.fields import Field, NumberField, Picker, on_change
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import column, grid, label, narrow, row


class TryOut(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._profile: Profile | None = None
        self.han = Picker(((han, _("{han} han").format(han=han)) for han in range(1, 15)), 3)
        self.fu = Picker(((fu, _("{fu} fu").format(fu=fu)) for fu in FU_VALUES if fu <= 110), 30)
        self.hand = GridView(empty=_("Put the contradictions right first."), whole=True, tight=True)
        self.scores = [narrow(NumberField(score, signed=True)) for score in (524, 315, 186, None)]
        self._results = [narrow(label(role="muted")) for _seat in self.scores]
        fields: list[Field] = [self.han, self.fu, *self.scores[:3]]
        for field in fields:
            on_change(field, self._refresh)
        self.setLayout(
            column(
                row(label(_("Try it out"), "heading"), self.han, self.fu),
                self.hand,
                label(_("Final scores, in hundreds"), "muted"),
                grid([*self.scores, *self._results], 4, 4),
                gap=4,
            )
        )

    def show_rules(self, profile: Profile | None) -> None:
        self._profile = profile
        self._refresh()

    def _refresh(self) -> None:
        profile = self._profile
        self.hand.show_grid(
            sample_hand(profile, self.han.value(), self.fu.value()) if profile else Grid([])
        )
        try:
            seats = (
                sample_result(profile, [field.value() for field in self.scores]) if profile else []
            )
        except Refusal:  # a score of millions
            seats = []
        for seat, result in enumerate(self._results):
            result.setText(seats[seat][1] if seat < len(seats) else "")
        if seats:
            for seat, field in enumerate(self.scores):
                field.setVisible(seat < len(seats))
                field.setEnabled(seat < len(seats) - 1)
            last = self.scores[len(seats) - 1]
            last.blockSignals(True)
            last.setText(str(seats[-1][0]))
            last.blockSignals(False)

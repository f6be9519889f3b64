"""The pad for rarer events: chips, penalties, chombo, nagashi, abortive draws and adjustments."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from mjcalc.desk.games.drafts.hand_draft import HandDraft, Kind
from mjcalc.i18n import _
from mjcalc.rules.profile import choice_label
from mjcalc.ui.games.win_pad import Edit
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import NumberField, TextField
from mjcalc.ui.widgets.layout import STRETCH, Slot, column, grid, label, row


def _set(field: str, value: object, draft: HandDraft) -> None:
    setattr(draft, field, value)


class OtherPad(QWidget):
    def __init__(
        self,
        draft: HandDraft,
        edit: Edit,
        switch: Callable[[Kind], None],
        players: Callable[[], Sequence[tuple[int, str]]],
    ) -> None:
        super().__init__()
        self._edit, self._switch, self._players, self._draft = edit, switch, players, draft
        draws = draft.profile.draws
        offered: dict[Kind, tuple[str, bool]] = {
            "chips": (_("Chips"), True),
            "penalty": (_("Penalty"), True),
            "chombo": (_("Chombo"), True),
            "nagashi": (_("Nagashi"), draws.nagashi != "off"),
            "abort": (_("Abortive"), bool(draws.aborts)),
            "adjust": (_("Adjustment"), True),
        }
        kinds = [(kind, text) for kind, (text, allowed) in offered.items() if allowed]
        self._kinds = {
            kind: Button(text, partial(self._choose, kind), str(key))
            for key, (kind, text) in enumerate(kinds, 1)
        }
        self._options = Slot()
        self.setLayout(column(grid(self._kinds.values(), len(kinds)), self._options, STRETCH))

    def _choose(self, kind: Kind) -> None:
        self._switch(kind)
        if kind == "adjust":
            self._ask_for_changes()

    def show_draft(self, draft: HandDraft) -> None:
        self._draft = draft
        for kind, button in self._kinds.items():
            button.choose(kind == draft.kind)
        self._options.put(self._options_for(draft))

    def _option(
        self, text: str, field: str, value: object, key: str, chosen: bool = False
    ) -> Button:
        button = Button(text, partial(self._edit, partial(_set, field, value)), key)
        button.choose(chosen)
        return button

    def _options_for(self, draft: HandDraft) -> QLayout:
        if draft.kind == "abort":
            reasons = zip(draft.profile.draws.aborts, "ZXCVB", strict=False)
            return grid(
                [
                    self._option(
                        choice_label("draws.aborts", reason),
                        "reason",
                        reason,
                        key,
                        draft.reason == reason,
                    )
                    for reason, key in reasons
                ],
                3,
            )
        if draft.kind == "chips":
            counter = row(
                self._option("−", "count", max(1, draft.count - 1), "-"),
                label(_("Chips {count}").format(count=draft.count)),
                self._option("＋", "count", draft.count + 1, "+"),
                STRETCH,
            )
            return column(
                counter,
                label(
                    _("Tap who receives them. Everyone else pays, unless you then tap one payer."),
                    "muted",
                    wrap=True,
                ),
            )
        if draft.kind == "nagashi" and draft.profile.draws.nagashi == "draw":
            picking = draft.picking == "tenpai"
            return row(
                self._option(
                    _("Mark who is tenpai"), "picking", None if picking else "tenpai", "T", picking
                ),
                STRETCH,
            )
        if draft.kind == "adjust":
            return row(Button(_("Type the changes…"), self._ask_for_changes, "T"), STRETCH)
        return row()

    def _ask_for_changes(self) -> None:
        fields = {seat: NumberField(signed=True, hint="0") for seat, _name in self._players()}
        for seat, field in fields.items():
            field.setText(self._draft.deltas.get(seat, ""))
        reason = TextField(self._draft.reason)

        def take(draft: HandDraft) -> None:
            draft.deltas, draft.reason = (
                {seat: field.text() for seat, field in fields.items()},
                reason.text(),
            )

        lines = form(
            *((name, fields[seat]) for seat, name in self._players()), (_("Reason"), reason)
        )
        hint = label(_("Type each player's change, in points."), "muted")
        Dialog(
            self,
            _("Adjustment"),
            hint,
            lines,
            confirm=(_("OK"), partial(self._edit, take)),
            width=600,
        ).open()

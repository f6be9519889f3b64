"""The calculator screen: the tile picker outside a game, for tables that keep their own score."""

from functools import partial

from mjcalc.desk.games.drafts.tile_draft import TileDraft
from mjcalc.documents.narration import wind_name
from mjcalc.hand.record import Flag, Situation
from mjcalc.i18n import _
from mjcalc.ui.games.tiles.picker import TilePicker
from mjcalc.ui.shell import Screen, Shell, back_button
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.layout import Slot, column, label, narrow, row


class CalculatorScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.rules = Picker()
        self.rules.on_pick(self.refresh)
        self.picker: TilePicker | None = None
        self._answers = {"round_wind": 0, "seat_wind": 1, "tsumo": 0, "riichi": 0, "two_han": 0}
        faces = {
            "round_wind": [wind_name(wind)[:1] for wind in range(3)],
            "seat_wind": [wind_name(wind)[:1] for wind in range(4)],
            "tsumo": [_("Ron"), _("Tsumo")],
            "riichi": [_("No riichi"), _("Riichi"), _("Open riichi")],
            "two_han": [_("1 han wins"), _("Two-han minimum")],
        }
        self._buttons = {
            question: [
                Button(text, partial(self._answer, question, index))
                for index, text in enumerate(texts)
            ]
            for question, texts in faces.items()
        }
        captions = {"round_wind": _("Round"), "seat_wind": _("Seat")}
        questions = [
            row(label(captions.get(question, ""), "muted"), *buttons, gap=3)
            for question, buttons in self._buttons.items()
        ]
        self._body = Slot()
        self.setLayout(
            column(
                row(back_button(shell), (narrow(self.rules), 1), *questions, gap=8),
                (self._body, 1),
                margin=8,
            )
        )

    def present(self, subject: object) -> None:
        """Take the id of the rule set to score by."""
        self.refresh()
        self.rules.pick(subject)

    def _answer(self, question: str, index: int) -> None:
        self._answers[question] = index
        self.refresh()

    def take_focus(self) -> None:
        if self.picker:
            self.picker.typed.setFocus()

    def refresh(self) -> None:
        rule_sets, answers = self.desk.management.rule_sets(), self._answers
        self.rules.offer(
            ((id_, profile.title) for id_, profile in rule_sets.items()), self.rules.value()
        )
        profile = rule_sets[self.rules.value()]
        offered = {
            "seat_wind": profile.game.players,
            "riichi": 2 + (profile.riichi.open_stake is not None),
            "two_han": 2 * bool(profile.wins.two_han_from),
        }
        for question, buttons in self._buttons.items():
            count = offered.get(question, len(buttons))
            answers[question] = min(answers[question], max(count - 1, 0))
            for index, button in enumerate(buttons):
                button.setVisible(index < count)
                button.choose(index == answers[question])
        honba = answers["two_han"] * (profile.wins.two_han_from or 0)
        situation = Situation(
            answers["seat_wind"], answers["round_wind"], bool(answers["tsumo"]), honba
        )
        if self.picker is None or self.picker.draft.profile != profile:
            self.picker = TilePicker(TileDraft(profile, situation))
            self._body.put(self.picker)
        riichi: list[Flag] = ["riichi", "open-riichi"]
        self.picker.draft.declare(situation, riichi[: answers["riichi"]])
        self.picker.refresh()

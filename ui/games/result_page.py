"""The page for entering only a game's result. The settlement shows once the figures add up."""

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLabel

from mjcalc.desk.games.drafts.added_chips import chips_to_leave_out
from mjcalc.desk.games.drafts.result_draft import ResultDraft
from mjcalc.desk.games.drafts.score_units import zeros
from mjcalc.documents.narration import wind_name
from mjcalc.documents.total_note import total_note
from mjcalc.game.events import Final
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.games.cards_page import CardsPage
from mjcalc.ui.games.play_page import RIICHI_KEYS
from mjcalc.ui.games.player_card import NameButton, PlayerCard
from mjcalc.ui.games.seat_card import CHAIR_KEYS
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import NumberField, NumberPad
from mjcalc.ui.widgets.layout import STRETCH, column, holder, label, narrow, row, say

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


def _show_unit(beside: QLabel, unit: int) -> None:
    """Show a field's implied zeros. The label never shrinks, so the field stays where it is."""
    beside.setMinimumWidth(max(beside.minimumWidth(), beside.sizeHint().width()))
    beside.setText(zeros(unit))


class ResultPage(CardsPage):
    draft: ResultDraft

    def __init__(self, view: "GameView") -> None:
        super().__init__(view)
        game, seats = view.stored.game, view.stored.by_chair
        self.scores = {seat: self._field("score") for seat in seats}
        self.chips = {seat: self._field("chips") for seat in seats}
        self._chip_steps = {seat: self._steps_for(seat) for seat in seats}
        self.pot = NumberField(hint="0")
        self.pot.textChanged.connect(self._typed)
        self.pot.on_enter(self._next_question)
        for fields in (self.scores, self.chips):
            for seat, field in fields.items():
                field.on_enter(partial(self._entered, fields, seat))
        self._zeros = {seat: label(role="zeros") for seat in seats}
        self._pot_zeros = label(role="muted")
        self._busters = {
            seat: narrow(Button("", partial(self._blame, seat), CHAIR_KEYS[chair], "segment"))
            for chair, seat in enumerate(seats)
        }
        self.yakitori = {
            seat: Button(
                _("Yakitori"), partial(self._mark_yakitori, seat), RIICHI_KEYS[chair], "small"
            )
            for chair, seat in enumerate(seats)
            if game.profile.settlement.yakitori
        }
        self._score_rows = {
            seat: holder(row((self.scores[seat], 1), self._zeros[seat], gap=0)) for seat in seats
        }
        self.cards = {seat: self._card(chair, seat) for chair, seat in enumerate(seats)}
        self._bust_row = holder(
            column(label(_("Bust by"), "muted"), row(*self._busters.values(), gap=3), gap=2)
        )
        self._pot_row = holder(
            row(
                Button(_("Pot"), self._to_pot, "P", "small"),
                (narrow(self.pot), 1),
                self._pot_zeros,
                gap=4,
            )
        )
        self._pad, self._added_chips = NumberPad(large=True), label(role="detail", wrap=True)
        side = column(
            (self._pad, 9), self._pot_row, self._bust_row, self._added_chips, STRETCH, gap=4
        )
        self._side = holder(side)
        self._mending = Button("", self._mend, "O")
        self.lay_out(self._side, self._mending)
        for before, after in pairwise([*self.scores.values(), *self.chips.values()]):
            self.setTabOrder(before, after)

    def begin(self, replacing: Final | None = None) -> None:
        """Start a fresh draft, which is blank or else holds the result that it is to replace."""
        super().begin()
        game, self._replacing = self.view.stored.game, replacing
        self.draft = ResultDraft(game.until(-1) if replacing else game, takes_remainders=True)
        if replacing:
            self.draft.take(replacing)
        self._fill_fields()
        for beside in (*self._zeros.values(), self._pot_zeros):
            beside.setMinimumWidth(0)
            beside.setText(zeros(self.draft.unit))
        for seat, steps in self._chip_steps.items():
            for step in steps:
                step.setAccessibleName(f"{self.view.names[seat]} {step.text()}")

    def _fill_fields(self) -> None:
        texts = {self.pot: self.draft.pot}
        texts |= {field: self.draft.scores[seat] for seat, field in self.scores.items()}
        texts |= {field: self.draft.chips[seat] for seat, field in self.chips.items()}
        for field, text in texts.items():
            if text != field.text():  # setting it would move the caret
                with QSignalBlocker(field):
                    field.setText(text)

    def _steps_for(self, seat: int) -> list[Button]:
        steps = [
            Button(face, partial(self._add_chips, seat, count), role="digit")
            for face, count in (("−", -1), ("＋", 1))
        ]
        for step in steps:
            step.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return steps

    def _card(self, chair: int, seat: int) -> PlayerCard:
        fewer, more = self._chip_steps[seat]
        chips = row(label(_("Chips"), "detail"), fewer, (self.chips[seat], 1), more, gap=2)
        name = NameButton(chair, partial(self._tap_name, seat))
        return PlayerCard(
            name, self.pay[seat], self._score_rows[seat], chips, self.yakitori.get(seat)
        )

    def _field(self, role: str) -> NumberField:
        field = narrow(NumberField(signed=True))
        field.setProperty("role", role)
        field.textChanged.connect(self._typed)
        if role == "chips":
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return field

    def take_focus(self) -> None:
        empty = [field for field in self.scores.values() if not field.text()]
        wanted = list(self.scores.values()) if self._replacing and not empty else empty
        if wanted and not self.draft.places_only:
            wanted[0].setFocus()
            wanted[0].selectAll()
        else:
            self.setFocus()

    def type_first(self, key: str) -> None:
        first = next(iter(self.scores.values()))
        first.setFocus()
        first.setText(key)

    def _typed(self) -> None:
        for seat in self.scores:
            self.draft.scores[seat], self.draft.chips[seat] = (
                self.scores[seat].text(),
                self.chips[seat].text(),
            )
        self.draft.pot = self.pot.text()
        self.shell.typed_since_confirming()
        self.refresh()

    def _entered(self, fields: dict[int, NumberField], seat: int) -> None:
        """Handle Enter in a field: accept its hint if it is empty, and move on."""
        hint = self.draft.score_hint(seat) if fields is self.scores else self.draft.chips_hint(seat)
        if hint is not None:
            fields[seat].setText(str(hint))
        elif fields is self.chips and not fields[seat].text():
            fields[seat].setText("0")
        later = list(fields)[list(fields).index(seat) + 1 :]
        if later:
            fields[later[0]].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._next_question()

    def _next_question(self) -> None:
        if self.confirm.isEnabled() or all(self.draft.scores):
            (self.confirm if self.confirm.isEnabled() else self).setFocus()
        else:
            self.take_focus()

    def _to_chips(self) -> None:
        next(iter(self.chips.values())).setFocus(Qt.FocusReason.TabFocusReason)

    def _to_pot(self) -> None:
        self.pot.setFocus(Qt.FocusReason.TabFocusReason)

    def _blame(self, seat: int) -> None:
        self.draft.busted_by = seat
        self.refresh()

    def _mark_yakitori(self, seat: int) -> None:
        self.draft.yakitori ^= {seat}
        self.refresh()

    def _tap_name(self, seat: int) -> None:
        if self.draft.places_only:
            self.draft.tap_place(seat)
            self.refresh()
        else:
            self.scores[seat].setFocus(Qt.FocusReason.TabFocusReason)

    def _add_chips(self, seat: int, count: int) -> None:
        self.draft.add_chips(seat, count)
        self.chips[seat].setText(self.draft.chips[seat])

    def handle_key(self, name: str) -> bool:
        if name == "C":
            self._to_chips()
        elif name == "BS" and not self.draft.places_only:
            list(self.scores.values())[-1].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            return False
        return True

    def result(self) -> Final | None:
        return self.draft.event()

    def refresh(self) -> None:
        draft, names, game = self.draft, self.view.names, self.view.stored.game
        if draft.rebase(game.until(-1) if self._replacing else game, self.view.is_overtaken):
            self._fill_fields()
        for widget in (*self._score_rows.values(), self._pot_row, self._pad):
            widget.setVisible(not draft.places_only)
        for seat, button in self.yakitori.items():
            button.setVisible(draft.asks_yakitori)
            button.choose(seat in draft.yakitori)
        busters = draft.possible_busters()
        self._bust_row.setVisible(len(busters) > 1)
        _show_unit(self._pot_zeros, draft.pot_unit)
        for seat in self.scores:
            _show_unit(self._zeros[seat], draft.units[seat])
            hint = draft.score_hint(seat)
            self.scores[seat].setPlaceholderText("" if hint is None else str(hint))
            self.chips[seat].setPlaceholderText(str(draft.chips_hint(seat) or 0))
            self._busters[seat].setText(names[seat][:4])
            self._busters[seat].setVisible(len(busters) > 1 and seat in busters)
            self._busters[seat].choose(seat == draft.busted_by)
            self.cards[seat].name.set_key(
                "" if len(busters) > 1 else CHAIR_KEYS[self.view.stored.seats[seat].chair]
            )
        self._added_chips.setText(chips_to_leave_out(draft.game))
        self._side.setVisible(not draft.places_only or bool(self._added_chips.text()))
        self._show_settlement()

    def _mend(self) -> None:
        self.draft.take_mending()
        self.refresh()

    def _show_settlement(self) -> None:
        draft, stored, fault = self.draft, self.view.stored, None
        try:
            result = draft.event()
        except Refusal as refusal:
            result, fault = None, refusal
        shown = draft.without_chips() if fault else result
        game = draft.game.then(shown) if shown else draft.game
        for seat, card in self.cards.items():
            rank = (
                draft.order.index(seat) + 1 if draft.places_only and seat in draft.order else None
            )
            rank = game.settlement[seat].rank if game.settlement else rank
            figure = "" if draft.places_only else None
            card.name.show_player(
                wind_name(seat)[:1], self.view.names[seat], rank, figure, draft.places_only
            )
        before = stored.game.settlement if self._replacing else None
        self.show_standings(
            game, game.settlement, before or self.desk.games.before_correction(stored)
        )
        self.show_paying(game, is_complete=result is not None)
        may_mend = fault and not draft.is_mended and self.desk.competitions.of_game(stored.id)
        mended = draft.mending() if may_mend else None
        self._mending.setText(mended.offer if mended else "")
        self._mending.setVisible(bool(mended))
        if fault:
            self.refuse(fault)
        elif result is None:
            say(self.message, draft.missing(), "prompt")
        elif note := total_note(game, self.view.names):
            say(self.message, f"{note}　{self.message.text()}".strip(), "warning")
        elif note := draft.about_remainder():
            say(self.message, f"{note}　{self.message.text()}".strip(), "muted")

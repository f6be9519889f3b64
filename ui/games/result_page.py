"""The page for entering only a game's result. The settlement shows once the figures add up."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from mjcalc.desk.games.drafts.added_chips import chips_added
from mjcalc.desk.games.drafts.result_draft import ResultDraft
from mjcalc.desk.games.drafts.score_units import zeros
from mjcalc.documents.figures import Count
from mjcalc.documents.model import Grid
from mjcalc.documents.narration import place_name, wind_name
from mjcalc.documents.papers.slip import collect_words, settlement_grid, take_words
from mjcalc.game.events import Final
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.games.game_page import GamePage
from mjcalc.ui.games.play_page import RIICHI_KEYS
from mjcalc.ui.games.playing_on import may_play_on, settle_and_play_on
from mjcalc.ui.games.seat_card import CHAIR_KEYS, Face, SeatCard
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.fields import NumberField, NumberPad
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, card, column, grid, holder, label, narrow, row, say

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


def _show_unit(beside: QLabel, unit: int) -> None:
    """Show a field's implied zeros. The label never shrinks, so the field stays where it is."""
    beside.setMinimumWidth(max(beside.minimumWidth(), beside.sizeHint().width()))
    beside.setText(zeros(unit))


class ResultPage(GamePage):
    def __init__(self, view: "GameView", replacing: Final | None = None) -> None:
        super().__init__(view)
        game, seats = view.stored.game, view.stored.by_chair
        self._replacing = replacing
        self.draft = ResultDraft(game.until(-1) if replacing else game)
        if replacing:
            self.draft.take(replacing)
        self.scores = {seat: self._field(self.draft.scores[seat], "score") for seat in seats}
        self.chips = {seat: self._field(self.draft.chips[seat]) for seat in seats}
        self.pot = NumberField(hint="0", width=80)
        self.pot.setText(self.draft.pot)
        self.pot.textChanged.connect(self._typed)
        self.pot.on_enter(self._next_question)
        for fields in (self.scores, self.chips):
            for seat, field in fields.items():
                field.on_enter(partial(self._entered, fields, seat))
        self._names = {seat: narrow(label(role="heading")) for seat in seats}
        self._zeros = {seat: label(zeros(self.draft.unit), "title") for seat in seats}
        self._pot_zeros = label(zeros(self.draft.unit), "muted")
        self._busters = {
            seat: Button("", partial(self._blame, seat), CHAIR_KEYS[chair])
            for chair, seat in enumerate(seats)
        }
        self._bust_row = holder(row(label(_("Bust by")), *self._busters.values()))
        self.places = {
            seat: SeatCard(chair, partial(self._place, seat)) for chair, seat in enumerate(seats)
        }
        self._chip_row = holder(
            self._columns(
                Button(_("Chips"), self._to_chips, "C", "small"), list(self.chips.values())
            )
        )
        self.yakitori = {
            seat: Button(
                _("Yakitori"), partial(self._mark_yakitori, seat), RIICHI_KEYS[chair], "small"
            )
            for chair, seat in enumerate(seats)
            if game.profile.settlement.yakitori
        }
        self._yakitori_row = holder(self._columns(label(), list(self.yakitori.values())))
        self._score_rows = holder(self._score_layout())
        self._place_row = holder(self._columns(label(), list(self.places.values())))
        self._extras = holder(
            row(
                Button(_("Pot"), self._to_pot, "P", "small"),
                self.pot,
                self._pot_zeros,
                STRETCH,
                self._bust_row,
            )
        )
        self.message = label(wrap=True)
        self.settlement = GridView(empty=_("The settlement appears here once the figures add up."))
        self.settlement.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._added_chips = label(role="warning", wrap=True)
        self._toggle = Button("", self._switch_mode, "J")
        self.confirm = Button(_("Settle"), self._settle, ENTER, "primary")
        self._play_on = Button(_("Settle and play on"), self._settle_and_play_on, "N")
        self._play_on.setProperty("confirms", True)
        entry = card(
            self._score_rows,
            self._place_row,
            self._chip_row,
            self._yakitori_row,
            self._extras,
            STRETCH,
        )
        buttons = row(
            Button(_("Back"), partial(view.leave_result, bool(replacing)), "Esc"),
            self._toggle,
            (self.message, 1),
            self._play_on,
            self.confirm,
            gap=8,
        )
        typing = row((entry, 1), NumberPad())
        self.setLayout(column(typing, (self.settlement, 1), self._added_chips, buttons, gap=6))

    def _field(self, text: str, role: str = "") -> NumberField:
        field = NumberField(signed=True)
        field.setText(text)
        field.setProperty("role", role)
        field.textChanged.connect(self._typed)
        return field

    def _columns(self, first: QWidget, cells: list[QWidget]) -> QGridLayout:
        first.setFixedWidth(60)
        layout = grid([first, *cells], len(cells) + 1)
        layout.setColumnStretch(0, 0)
        for cell in cells:
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return layout

    def _score_layout(self) -> QGridLayout:
        cells: list[QWidget] = [
            holder(column(self._names[seat], row(field, self._zeros[seat], gap=2), gap=2))
            for seat, field in self.scores.items()
        ]
        return self._columns(label("\n" + _("Score")), cells)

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

    def _place(self, seat: int) -> None:
        self.draft.tap_place(seat)
        self.refresh()

    def _switch_mode(self) -> None:
        self.draft.places_only = not self.draft.places_only
        self.refresh()
        self.take_focus()

    def handle_key(self, name: str) -> bool:
        if name == "BS" and not self.draft.places_only:
            list(self.scores.values())[-1].setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return False

    def refresh(self) -> None:
        draft, names, game = self.draft, self.view.names, self.view.stored.game
        if draft.rebase(game.until(-1) if self._replacing else game, self.view.is_overtaken):
            texts = {field: draft.chips[seat] for seat, field in self.chips.items()}
            for field, text in (texts | {self.pot: draft.pot}).items():
                with QSignalBlocker(field):
                    field.setText(text)
        for widget in (self._score_rows, self._extras):
            widget.setVisible(not draft.places_only)
        self._place_row.setVisible(draft.places_only)
        self._toggle.setText(_("Enter scores") if draft.places_only else _("Places only"))
        self._yakitori_row.setVisible(draft.asks_yakitori)
        for seat, button in self.yakitori.items():
            button.choose(seat in draft.yakitori)
        busters = draft.possible_busters()
        self._bust_row.setVisible(len(busters) > 1)
        _show_unit(self._pot_zeros, draft.pot_unit)
        for seat in self.scores:
            _show_unit(self._zeros[seat], draft.units[seat])
            self._names[seat].setText(f"{wind_name(seat)[:1]}  {names[seat]}")
            for field, hint in (
                (self.scores[seat], draft.score_hint(seat)),
                (self.chips[seat], draft.chips_hint(seat)),
            ):
                field.setPlaceholderText("" if hint is None else str(hint))
            self._busters[seat].setText(names[seat][:6])
            self._busters[seat].setVisible(seat in busters)
            self._busters[seat].choose(seat == draft.busted_by)
            place = place_name(draft.order.index(seat) + 1) if seat in draft.order else ""
            self.places[seat].show_face(
                Face(names[seat], wind_name(seat), seat == 0, place, " " if place else "")
            )
        self._show_settlement()

    def _show_settlement(self) -> None:
        try:
            result = self.draft.event()
        except Refusal as refusal:
            result = None
            self.refuse(refusal)
        else:
            hinted = (
                any(self.draft.score_hint(seat) is not None for seat in self.scores)
                and not self.draft.places_only
            )
            say(
                self.message,
                self._about_remainder()
                if hinted
                else f"{self.draft.missing()} {self._places_before()}".strip(),
                "prompt",
            )
        self.confirm.setEnabled(result is not None)
        self._play_on.setEnabled(result is not None)
        self._play_on.setVisible(may_play_on(self.view))
        game = self.draft.game.then(result) if result else self.draft.game
        expected = result and self.desk.games.expected(self.view.stored, game)
        self._added_chips.setText("　".join(chips_added(game, self.view.names)))
        self._added_chips.setVisible(bool(self._added_chips.text()))
        self.settlement.show_grid(settlement_grid(expected) if expected else Grid([]))
        if expected:
            self.view.expect_settlement(self.settlement.grid)
            if words := [*filter(None, (collect_words(expected), self._to_play_on()))]:
                say(self.message, "　".join(words), "preview")

    def _about_remainder(self) -> str:
        if pot := self.draft.pot_points:
            words = _("The grey figure is the remainder, less a pot of {points}. Enter accepts it.")
            return words.format(points=Count(pot))
        return _("The grey figure is the remainder. Enter accepts it.")

    def _places_before(self) -> str:
        order = self._replacing.order if self._replacing and self.draft.missing() else None
        names = _(", ").join(self.view.names[seat] for seat in order or ())
        return names and _("Before: {names}").format(names=names)

    def _to_play_on(self) -> str:
        table = self.view.table_name if may_play_on(self.view) else None
        again = take_words(self.desk.tables.to_collect_again(table)) if table else ""
        return again and f"{_('To play on:')} {again}"

    def _settle(self) -> None:
        self.view.settle(self.draft.event())

    def _settle_and_play_on(self) -> None:
        settle_and_play_on(self.view, self.draft.event())

    def refuse(self, refusal: Refusal) -> None:
        say(self.message, refusal.cause(self.view.names), "error")

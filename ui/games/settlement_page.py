"""The page of a finished game: its settlement and, once that is booked, the table's next step."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.actions.tables import ChangePlayers, PlayOn
from mjcalc.desk.records import GameResult
from mjcalc.documents.model import Grid
from mjcalc.documents.papers.slip import (
    by_name,
    chips_grid,
    collect_words,
    settlement_grid,
    take_words,
)
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.floor import leaving
from mjcalc.ui.games.game_page import GamePage
from mjcalc.ui.games.history import History
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, between, card, column, holder, label, row

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView

_CARD_WIDTH, _CARD_BESIDE_CHIPS, _CHIPS_WIDTH = 560, 525, 300


class SettlementPage(GamePage):
    """The settlement page. Every widget is built beforehand, so settling only fills them in."""

    def __init__(self, view: "GameView") -> None:
        super().__init__(view)
        self.settlement = GridView(whole=True)
        self.history = History(view.correct)
        self._heading, self._facts = label(role="title"), label(wrap=True)
        self.chips = GridView(whole=True, tight=True)
        self._notes = label(role="warning", wrap=True)
        self._to_take = label(role="preview", wrap=True)
        self._settle = Button("", view.settle, ENTER, "primary")
        self._ways_on = {must_change: self._buttons(must_change) for must_change in (False, True)}
        self._next = card(
            self._heading,
            self._facts,
            self._notes,
            STRETCH,
            self._to_take,
            self._settle,
            *self._ways_on.values(),
        )
        self.chips.setMinimumWidth(_CHIPS_WIDTH)
        self.history.setMinimumHeight(theme.sizes.tap)  # it gives way to the chips
        beside = column(self.chips, (self.history, 1), gap=6)
        body = row((beside, 2), (between(self._next, _CARD_WIDTH, 660), 3))
        self.setLayout(column(self.settlement, (body, 1), gap=6))
        for each in (self.chips, self._notes, self._to_take, self._settle, self._ways_on[True]):
            each.hide()  # as after most games
        self.ensurePolished()

    def prepare(self, figures: Grid) -> None:
        """Lay the page out with these figures while it is hidden, so that it appears at once."""
        if not self.isVisible():
            self.settlement.show_grid(figures)
            self.resize(self.view.pages.size())
            self.grab()  # lays everything out, and shapes its text

    def _buttons(self, must_change: bool) -> QWidget:
        """Return the buttons for the next step. With `must_change`, Enter changes players."""
        play_on = Button(
            _("Play on"),
            lambda: self.desk.do(PlayOn(table=self._table)),
            *(("N",) if must_change else (ENTER, "primary")),
        )
        change = Button(
            _("Change players"),
            lambda: self.desk.do(ChangePlayers(table=self._table)),
            *((ENTER, "primary") if must_change else ("C",)),
        )
        ending = Button(_("Break up"), lambda: leaving.break_up(self.shell, self._table), "B")
        slip = Button(_("Slip…"), self._show_slip, "P")
        first, second = (change, play_on) if must_change else (play_on, change)
        return holder(row(slip, second, ending, (first, 1), gap=6))

    @property
    def _table(self) -> str:
        return self.view.table_name or ""

    def _show_slip(self) -> None:
        Preview(self.shell, self.desk.papers.slip(self.view.stored.id)).open()

    def handle_key(self, name: str) -> bool:
        if name == "Up":
            self.history.enter()
        return name == "Up"

    def refresh(self) -> None:
        stored, games = self.view.stored, self.desk.games
        is_open = stored.status == "open"
        result = games.expected(stored, stored.game) if is_open else games.result(stored)
        self.settlement.show_grid(settlement_grid(result))
        if chips := chips_grid(result):
            self.chips.show_grid(chips)
        self.chips.setVisible(chips is not None)
        self._next.setMinimumWidth(_CARD_BESIDE_CHIPS if chips else _CARD_WIDTH)
        self.history.show_steps(stored.game.steps, self.view.names)
        self._settle.setVisible(is_open)
        must_change = None
        if is_open:
            self._before_settling(result)
        else:
            must_change = self._afterwards(result)
        for key, buttons in self._ways_on.items():
            buttons.setVisible(key is must_change and bool(self._table))
        for each in (self._facts, self._notes, self._to_take):
            each.setVisible(bool(each.text()))

    def _before_settling(self, result: GameResult) -> None:
        self._heading.setText(_("The game has ended"))
        check = _("Check the figures, then settle. To change a hand, tap it in the list.")
        self._facts.setText(check)
        self._notes.clear()
        self._to_take.setText(collect_words(result))
        prints = self.desk.shop.printing.slip_on_settle
        self._settle.setText(_("Settle and print") if prints else _("Settle"))

    def _what_was_taken(self) -> str:
        stored, collected = self.view.stored, self.view.collected
        if not collected and len(stored.outcomes) > 1:
            return _("Settling again took no cash. Any difference is shown in the bar below.")
        if taken := by_name(collected or self.desk.games.cash_taken(stored)):  # if a phone settled
            return _("Taken in cash: {amounts}").format(amounts=taken)
        return _("The fees are paid at the till.") if self.desk.shop.collect == "checkout" else ""

    def _afterwards(self, result: GameResult) -> bool:
        """Show the booked outcome. Return whether a player must change before the next game."""
        view, stored, tables = self.view, result.stored, self.desk.tables
        headings = {"settled": _("Settled"), "abandoned": _("Abandoned")}
        self._heading.setText(headings.get(stored.status, _("Void")))
        self._facts.setText(self._what_was_taken() if stored.status == "settled" else "")
        calls, maybe = (
            [
                view.names[n]
                for n in stored.by_chair
                if view.calls.get(stored.seats[n].visit) == call
            ]
            for call in ("last", "maybe")
        )
        notes = {
            _("Last game called: {names}"): calls,
            _("Ask whether they play on: {names}"): maybe,
            _("Paid by ticket: {names}"): [seat.name for seat in result.seats if seat.ticket],
        }
        self._notes.setText(
            "\n".join(note.format(names=_(", ").join(who)) for note, who in notes.items() if who)
        )
        again = take_words(tables.to_collect_again(self._table))
        self._to_take.setText(again and f"{_('To play on:')}\n{again}")
        return bool(calls) or not all(tables.get(self._table).chairs)

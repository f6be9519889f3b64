"""The page of a finished game: its settlement and, once that is booked, the table's next step."""

from functools import partial
from typing import TYPE_CHECKING

from mjcalc.desk.checkout.ways import way_name
from mjcalc.desk.floor.marks import Mark
from mjcalc.desk.records import GameResult
from mjcalc.documents.figures import Money, shown
from mjcalc.documents.narration import wind_name
from mjcalc.documents.papers.slip import score_cell, status_name
from mjcalc.i18n import _
from mjcalc.ui.floor import table_steps
from mjcalc.ui.games.cards_page import CardsPage
from mjcalc.ui.games.history import History
from mjcalc.ui.games.player_card import NameButton, PlayerCard
from mjcalc.ui.games.session_dialog import SessionDialog
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.layout import STRETCH, column, holder, label, say

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


class SettlementPage(CardsPage):
    def __init__(self, view: "GameView") -> None:
        super().__init__(view)
        self.cards = {
            seat: PlayerCard(NameButton(chair, partial(self._show_ledger, seat)), self.pay[seat])
            for chair, seat in enumerate(view.stored.by_chair)
        }
        for card in self.cards.values():
            card.name.set_key("")  # a hand's keys, pressed once too often, must open nothing
        self.history, self._facts = History(view.correct), label(role="detail", wrap=True)
        self._slip = Button(_("Slip…"), self._show_slip, "P")
        self._next = Button("", self._take_next_step, ENTER, "primary")
        self.lay_out(
            holder(column((self.history, 99), self._facts, STRETCH, gap=4)), self._slip, self._next
        )

    def _show_ledger(self, seat: int) -> None:
        SessionDialog(self.shell, [self.view.stored.seats[seat].visit]).open()

    def _show_slip(self) -> None:
        Preview(self.shell, self.desk.papers.slip(self.view.stored.id)).open()

    def handle_key(self, name: str) -> bool:
        if name == "Up" and self.history.isVisible():
            self.history.enter()
        return name == "Up"

    def refresh(self) -> None:
        stored, games, names = self.view.stored, self.desk.games, self.view.names
        is_open = stored.status == "open"
        result = games.charged(stored, stored.game) if is_open else games.result(stored)
        standings = tuple(seat.standing for seat in result.seats if seat.standing)
        for seat, card in self.cards.items():
            own = standings[seat] if standings else None
            score = shown(score_cell(own)) if own and own.score is not None else None
            card.name.show_player(
                wind_name(seat)[:1], names[seat], own.rank if own else None, score, False
            )
        self.show_standings(stored.game, standings, games.before_correction(stored))
        self.history.show_steps(stored.game.steps, names)
        self.history.setVisible(is_open or len(stored.events) > 1)
        facts = [f"{shown(when)[5:]} {what}" for when, what in games.corrections(stored)[-4:]]
        ended = [f"{_('Ended')} {shown(stored.ended_at)}"] if stored.ended_at else []
        self._facts.setText("\n".join([*ended, *(fact[:60] for fact in facts)]))
        self._slip.setVisible(not is_open)
        self.confirm.setVisible(is_open)
        self._next.hide()
        if is_open:
            self.show_paying(stored.game, is_complete=True)
        else:
            self._show_booked(result)

    def _show_booked(self, result: GameResult) -> None:
        """Show how each seat paid, or what it pays for the next game, and the table's next step."""
        stored = result.stored
        self._paying = paying = self.view.paying.paying(stored, stored.game)
        # After a correction, money moves at the till, so the table's alone would look short.
        paid = self.desk.games.paid_at_table(stored) if len(stored.outcomes) == 1 else {}
        lines = {line.visit: line for line in (*result.seats, *result.former_payers)}
        for seat, block in self.pay.items():
            payer = paying.payers[seat]
            if payer.next_fee:
                block.show_payer(payer)
                continue
            ways = [
                Mark(f"{way_name(way)} {Money(yen)}", "good")
                for way, yen in paid.get(payer.visit, {}).items()
            ]
            line = lines[payer.visit]
            block.show_booked([*ways, *payer.marks], _("Fees"), Money(line.fee + line.top_fee))
        self.show_totals(paying.totals())
        self.settle_only.hide()
        if paying.onward:
            self._next.setText(paying.onward.words)
            self._next.show()
        if not paying.totals():
            say(self.message, status_name(stored.status) or _("Settled"), "heading")

    def _take_next_step(self) -> None:
        if self._paying.onward and self.view.table_name:
            table_steps.go_onward(
                self.shell, self.view.table_name, self._paying.onward, self.view.paying.way_of
            )

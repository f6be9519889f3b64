"""The base of the pages that show a settlement as a card for each player."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QWidget

from mjcalc.desk.checkout.ways import totals_words
from mjcalc.desk.games.amending import account_changes
from mjcalc.desk.games.drafts.paying_draft import Paying
from mjcalc.documents.figures import Difference, Money
from mjcalc.documents.papers.slip import chip_parts, result_parts
from mjcalc.game.events import Final
from mjcalc.game.replay import Game
from mjcalc.game.settlement import Settlement
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.tenders import CASH, Way
from mjcalc.ui.floor import table_steps
from mjcalc.ui.games.game_page import GamePage
from mjcalc.ui.games.pay_block import PayBlock
from mjcalc.ui.games.player_card import PlayerCard
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.layout import between, column, label, row, say

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


class CardsPage(GamePage):
    """Cards by chair, a column beside them, and a foot with the cash and the main button."""

    cards: dict[int, PlayerCard]

    def __init__(self, view: "GameView") -> None:
        super().__init__(view)
        self.pay = {
            seat: PayBlock(view.shell, view.paying, self.refresh) for seat in view.stored.by_chair
        }
        self._paying = Paying((), None)
        self._cash, self.message = label(role="figure"), label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._cash_caption = label(_("Cash to take"), "muted")
        self.settle_only = Button(_("Settle only"), self._settle, "B")
        self.settle_only.setProperty("confirms", True)
        self.confirm = Button("", self._go_on, ENTER, "primary")

    def lay_out(self, side: QWidget, *buttons: Button) -> None:
        side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        body = row(
            *((card, 4) for card in self.cards.values()), (between(side, 176, 300), 3), gap=6
        )
        foot = row(
            self._cash_caption,
            self._cash,
            (self.message, 1),
            *buttons,
            self.settle_only,
            self.confirm,
        )
        self.setLayout(column((body, 1), foot, gap=6))

    def begin(self) -> None:
        self._paying = Paying((), None)
        for block in self.pay.values():
            block.draft = self.view.paying

    def result(self) -> Final | None:
        """Return the typed result that settling books, or None if the game has already ended."""
        return None

    def show_standings(
        self, game: Game, standings: Settlement | None, before: Settlement | None
    ) -> None:
        for seat, card in self.cards.items():
            card.show_standing(
                standings[seat] if standings else None,
                result_parts(standings[seat], game.profile) if standings else [],
                game.state.chips[seat],
                chip_parts(game, seat) if standings else [],
                before[seat] if before else None,
            )

    def show_paying(self, game: Game, is_complete: bool) -> None:
        """Show what each seat pays if the open game is settled as `game`, and what then follows."""
        stored = self.view.stored
        if any(row["kind"] == "settled" for row in stored.outcomes):
            self.show_differences(game if is_complete else None)
            return
        self._paying = self.view.paying.paying(stored, game)
        for seat, block in self.pay.items():
            block.show_payer(self._paying.payers[seat])
        self.show_totals(self._paying.totals())
        step = self._paying.onward
        self.confirm.setText(
            _("Settle, then: {step}").format(step=step.words) if step else _("Settle")
        )
        self.settle_only.setVisible(step is not None)
        now = self._paying.totals(with_next=False).get(CASH, 0)
        is_less = now != self._paying.totals().get(CASH, 0)
        self.settle_only.setText(
            f"{_('Settle only')} {Money(now)}" if is_less else _("Settle only")
        )
        for button in (self.confirm, self.settle_only):
            button.setEnabled(is_complete)

    def show_differences(self, corrected: Game | None) -> None:
        """Show what a correction would leave each seat to pay or to get back."""
        stored, self._paying = self.view.stored, Paying((), None)
        changes = account_changes(self.desk, stored, corrected) if corrected else []
        by_visit = {each.visit: each.change for each in changes}
        for seat, block in self.pay.items():
            change = by_visit.get(stored.seats[seat].payer, 0)
            words = _("Pays more") if change > 0 else _("Pays less") if change else ""
            block.show_booked((), words, Difference(change) if change else None)
        self.show_totals({})
        self.confirm.setText(_("Save the correction"))
        self.confirm.setEnabled(corrected is not None)
        self.settle_only.hide()

    def show_totals(self, totals: Mapping[Way, int]) -> None:
        self._cash.setText(str(Money(totals.get(CASH, 0))))
        for part in (self._cash, self._cash_caption):
            part.setVisible(any(way for way in totals))
        say(
            self.message,
            totals_words({way: yen for way, yen in totals.items() if way != CASH}),
            "muted",
        )

    def _settle(self) -> None:
        self.view.settle(self.result(), self._paying)

    def _go_on(self) -> None:
        """Settle, and take the table's next step.

        A start that must be confirmed runs this again, and then finds the game settled.
        """
        view = self.view
        paying = view.settled_as if view.settled_as and self._paying.payers else self._paying
        if paying is not view.settled_as:
            self._settle()
        ways = {payer.visit: payer.way for payer in paying.payers}
        if paying.onward and view.table_name:
            table_steps.go_onward(
                self.shell,
                view.table_name,
                paying.onward,
                lambda visit: ways.get(visit, view.paying.way_of(visit)),
            )
            if paying.onward.kind == "play-on":
                view.tell_of_money(paying.totals())
        elif paying.payers:
            self.shell.go_back()

    def refuse(self, refusal: Refusal) -> None:
        cause = refusal.cause(self.view.names)
        if self.view.is_behind:  # settled, but not started: the refresh would wipe the message
            self.shell.alarm(cause)
        else:
            say(self.message, cause, "error")

"""A finished game: its settlement, and once that is booked, what the table does next."""

from functools import partial
from typing import TYPE_CHECKING

from mjcalc.desk.actions.tables import ChangePlayers, PlayOn
from mjcalc.documents.papers.slip import (
    by_name,
    chips_note,
    collect_words,
    settlement_grid,
    take_words,
)
from mjcalc.i18n import _
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.tables import leaving
from mjcalc.ui.tables.game_page import GamePage
from mjcalc.ui.tables.history import History
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, Part, Slot, card, column, label, row

if TYPE_CHECKING:
    from mjcalc.ui.tables.game_view import GameView


class SettlementPage(GamePage):
    def __init__(self, view: "GameView") -> None:
        super().__init__(view)
        self.settlement = GridView(whole=True)
        self.history = History(view.correct)
        self._next = Slot()
        self.setLayout(
            column(self.settlement, (row((self.history, 1), card(self._next, width=660)), 1))
        )

    def handle_key(self, name: str) -> bool:
        if name == "Up":
            self.history.enter()
        return name == "Up"

    def refresh(self) -> None:
        stored, games = self.view.stored, self.desk.games
        is_open = stored.status == "open"
        result = games.expected(stored, stored.game) if is_open else games.result(stored.id)
        self.settlement.show_grid(settlement_grid(result))
        self.history.show_steps(stored.game.steps, self.view.names)
        parts = (
            self._before_settling(collect_words(result))
            if is_open
            else self._afterwards([seat.name for seat in result.seats if seat.ticket])
        )
        self._next.put(column(*parts))

    def _before_settling(self, to_take: str) -> list[Part]:
        printing = self.desk.shop.printing.slip_on_settle
        return [
            label(_("The game has ended"), "title"),
            label(
                _("Check the figures, then settle. To change a hand, tap it in the list."),
                wrap=True,
            ),
            label(chips_note(self.view.stored.profile), "muted"),
            STRETCH,
            label(to_take, "preview", wrap=True),
            Button(
                _("Settle and print") if printing else _("Settle"),
                self.view.settle,
                ENTER,
                "primary",
            ),
        ]

    def _afterwards(self, on_tickets: list[str]) -> list[Part]:
        stored, table, tables = self.view.stored, self.view.table_name, self.desk.tables
        if table is None:
            return []
        calls = [
            self.view.names[seat]
            for seat in stored.by_chair
            if stored.seats[seat].visit in self.view.last_calls
        ]
        notes = [
            _("Last game called: {names}").format(names=_(", ").join(calls)) if calls else "",
            _("Paid by ticket: {names}").format(names=_(", ").join(on_tickets))
            if on_tickets
            else "",
        ]
        # After a last-game call someone is about to leave, so Enter leads there.
        must_change = bool(calls) or not all(tables.get(table).chairs)
        play_on = Button(
            _("Play on"),
            lambda: self.desk.do(PlayOn(table=table)),
            *(("N",) if must_change else (ENTER, "primary")),
        )
        change = Button(
            _("Change players"),
            lambda: self.desk.do(ChangePlayers(table=table)),
            *((ENTER, "primary") if must_change else ("C",)),
        )
        ending = Button(_("Break up"), partial(leaving.break_up, self.shell, table), "B")
        slip = Button(
            _("Slip…"), lambda: Preview(self.shell, self.desk.papers.slip(stored.id)).open(), "P"
        )
        first, second = (change, play_on) if must_change else (play_on, change)
        heading = {"settled": _("Settled"), "abandoned": _("Abandoned")}.get(
            stored.status, _("Void")
        )
        taken = self.view.collected if stored.status == "settled" else []
        again = take_words(tables.to_collect_again(table))
        return [
            label(heading, "title"),
            *(
                [label(_("Taken in cash: {amounts}").format(amounts=by_name(taken)), wrap=True)]
                if taken
                else []
            ),
            *(label(note, "warning", wrap=True) for note in notes if note),
            STRETCH,
            *([label(f"{_('To play on:')} {again}", "preview", wrap=True)] if again else []),
            row(slip, second, ending),
            first,
        ]

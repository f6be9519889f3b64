"""The tables screen: a rail of table cards, and the chosen table's view beside it."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import StoredGame
from mjcalc.i18n import _
from mjcalc.ui.floor.rental_view import RentalView
from mjcalc.ui.floor.seating_view import SeatingView
from mjcalc.ui.games.game_view import GameView
from mjcalc.ui.games.table_card import Summary, TableCard, summarise
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.layout import STRETCH, Slot, between, column, discard, row, scrolled

Place = str | int
"""A card on the rail: a table by its name, or a game awaiting settlement by its id."""
ViewKey = tuple[Callable[..., Screen], Place, int]
"""What identifies a view: its class, its table or game, and the first dealer's chair."""


class TablesScreen(Screen):
    follows_others = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.selected: Place = self.desk.shop.tables[0]
        self.cards: dict[Place, TableCard] = {}
        self._views: dict[ViewKey, Screen] = {}
        self._tables: dict[Place, tuple[Summary, ViewKey]] = {}
        self._stood_up: list[int] = []
        self._rail, self._stack = Slot(), QStackedWidget()
        self._scroll = scrolled(column(self._rail))
        rail = between(self._scroll, 170, 226)
        self.setLayout(row((rail, 1), (self._stack, 5), margin=6))

    @property
    def view(self) -> Screen:
        view = self._stack.currentWidget()
        assert isinstance(view, Screen)
        return view

    def present(self, subject: object) -> None:
        match subject:
            case ("stood-up", str(table), list(visits)):
                self.selected, self._stood_up = table, visits
            case ("correcting", int(game)):
                self.present(game)
                self.refresh()
                assert isinstance(self.view, GameView)
                self.view.enter_result_again()
            case int(game):
                self.selected = self.desk.tables.playing(game) or game
            case str(table):
                self.selected = table

    def select(self, place: Place) -> None:
        self.selected = place
        self.refresh()
        self.take_focus()
        self._scroll.ensureWidgetVisible(self.cards[self.selected])

    def take_focus(self) -> None:
        self.view.take_focus()

    def handle_key(self, name: str) -> bool:
        places = list(self.cards)
        if name in ("PgUp", "PgDown"):
            self.select(
                places[
                    (places.index(self.selected) + (1 if name == "PgDown" else -1)) % len(places)
                ]
            )
        elif name in [f"Ctrl+{number}" for number in range(1, min(len(places), 9) + 1)]:
            self.select(places[int(name[-1]) - 1])
        else:
            return self.view.handle_key(name)
        return True

    def tick(self) -> None:
        self._show_rail()
        self.view.tick()

    def refresh(self) -> None:
        self._show(None)

    def apply(self, changes: Changes) -> None:
        at_tables = filter(None, map(self.desk.tables.playing, changes.games))
        only = None if changes.everything else {*changes.tables, *at_tables}
        if changes.by_phone and isinstance(self.view, GameView) and self.view.ignores(changes):
            self._show_rail(only)
        else:
            self._show(only)

    def _show(self, only: Collection[str] | None) -> None:
        wanted = self._show_rail(only)
        key = wanted[self.selected]
        if key not in self._views:
            kind, subject, _first_dealer = key
            self._views[key] = kind(self.shell, self._stack, subject)
            self._stack.addWidget(self._views[key])
        view = self._views[key]
        turned = view is not self._stack.currentWidget()
        self._stack.setCurrentWidget(view)
        if self._stood_up:
            view.present(self._stood_up)
            self._stood_up = []
        view.refresh()
        for gone in self._views.keys() - wanted.values():
            self._stack.removeWidget(self._views[gone])
            discard(self._views.pop(gone))
        if turned:
            view.take_focus()

    def _show_rail(self, only: Collection[str] | None = None) -> dict[Place, ViewKey]:
        """Update the cards of the tables in `only`, or all. Return each place's view key."""
        read: dict[Place, tuple[Summary, ViewKey]] = {
            status.name: (summarise(status), _view_for(status))
            for status in self.desk.tables.statuses(only)
        }
        self._tables = read if only is None else self._tables | read
        summaries = {place: summary for place, (summary, _key) in self._tables.items()}
        wanted = {place: key for place, (_summary, key) in self._tables.items()}
        for stored in self.desk.games.awaiting_settlement():
            lines = (
                f"No. {stored.number}  {stored.profile.title}",
                " ".join(self.desk.games.names(stored)),
            )
            summaries[stored.id] = Summary(stored.table, _("To settle"), lines)
            wanted[stored.id] = _game_view(stored)
        if self.selected not in summaries:
            left = (
                self.desk.games.load(self.selected).table if isinstance(self.selected, int) else ""
            )
            self.selected = left if left in summaries else next(iter(summaries))
        if list(summaries) != list(self.cards):
            self.cards = {place: TableCard(partial(self.select, place)) for place in summaries}
            self._rail.put(column(*self.cards.values(), STRETCH, gap=6))
        for place, summary in summaries.items():
            self.cards[place].show_summary(summary)
            self.cards[place].choose(place == self.selected)
        return wanted


def _view_for(status: TableStatus) -> ViewKey:
    if status.table.rental:
        return RentalView, status.name, 0
    return _game_view(status.game) if status.game else (SeatingView, status.name, 0)


def _game_view(stored: StoredGame) -> ViewKey:
    return GameView, stored.id, stored.seats[0].chair

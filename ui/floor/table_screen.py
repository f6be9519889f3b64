"""The screen of one table or game, opened from the floor or the sheet. Each keeps its own draft."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QStackedLayout

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.records import StoredGame
from mjcalc.ui.floor.rental_view import RentalView
from mjcalc.ui.floor.seating_view import SeatingView
from mjcalc.ui.floor.table_keys import table_by_key
from mjcalc.ui.games.game_view import GameView
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.layout import discard

Place = str | int
"""A table by its name, or a game that is at no table by its id."""
ViewKey = tuple[Callable[..., Screen], Place, int]
"""What identifies a view: its class, its table or game, and the first dealer's chair."""
_MOST_SPARES = 12


class TableScreen(Screen):
    follows_others = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.selected: Place = self.desk.shop.tables[0]
        self._views: dict[ViewKey, Screen] = {}
        self._spares: list[GameView] = []
        """Views whose games are over, oldest first. Each can show a later game that it suits."""
        self._stack = QStackedLayout(self)

    @property
    def view(self) -> Screen:
        view = self._stack.currentWidget()
        assert isinstance(view, Screen)
        return view

    def present(self, subject: object) -> None:
        match subject:
            case ("correcting", int(game)):
                self.present(game)
                self.refresh()
                assert isinstance(self.view, GameView)
                self.view.begin_correction()
            case int(game):
                self.selected = self.desk.tables.playing(game) or game
            case str(table):
                self.selected = table

    def take_focus(self) -> None:
        self.view.take_focus()

    def handle_key(self, name: str) -> bool:
        tables = self.desk.shop.tables
        table = table_by_key(name, tables)
        if name in ("PgUp", "PgDown"):
            at = tables.index(self.selected) if self.selected in tables else 0
            table = tables[(at + (1 if name == "PgDown" else -1)) % len(tables)]
        if table:
            self.shell.go("table", table)
        return bool(table) or self.view.handle_key(name)

    def tick(self) -> None:
        self.view.tick()

    def apply(self, changes: Changes) -> None:
        if not (
            changes.by_phone and isinstance(self.view, GameView) and self.view.ignores(changes)
        ):
            self.refresh()

    def refresh(self) -> None:
        key = self._wanted()
        if key not in self._views:
            kind, subject, _first_dealer = key
            self._views[key] = self._spare_for(subject) or self._build(kind, subject)
        view = self._views[key]
        turned = view is not self._stack.currentWidget()
        view.refresh()  # first, since filling a view that is shown lays it out again and again
        self._stack.setCurrentWidget(view)
        self._retire_finished_views(key)
        if turned:
            view.take_focus()

    def _build(self, kind: Callable[..., Screen], subject: Place) -> Screen:
        view = kind(self.shell, self, subject)
        view.setContentsMargins(6, 6, 6, 6)
        self._stack.addWidget(view)
        return view

    def _spare_for(self, subject: Place) -> GameView | None:
        if isinstance(subject, str):
            return None
        stored = self.desk.games.load(subject)
        if view := next((each for each in self._spares if each.suits(stored)), None):
            self._spares.remove(view)
            view.begin(subject)
        return view

    def _wanted(self) -> ViewKey:
        desk = self.desk
        if isinstance(self.selected, int):
            return _game_view(desk.games.load(self.selected))
        name = self.selected if self.selected in desk.shop.tables else desk.shop.tables[0]
        if (table := desk.tables.get(name)).rental:
            return RentalView, name, 0
        return _game_view(desk.games.load(table.game)) if table.game else (SeatingView, name, 0)

    def _retire_finished_views(self, shown: ViewKey) -> None:
        """Retire the views that can hold no draft any more."""
        in_use = {
            name for name, table in self.desk.tables.all().items() if table.game or table.rental
        }
        drafting = {*self.desk.games.open_ids(), *(set(self.desk.shop.tables) - in_use)}
        for key in [*self._views]:
            if key != shown and (key[1] not in drafting or key[1] == shown[1]):
                self._retire(key)

    def _retire(self, key: ViewKey) -> None:
        """Keep a game's view as a spare, but not while a dialog or menu may still act on it."""
        view = self._views[key]
        if not isinstance(view, GameView):
            self._delete(self._views.pop(key))
        elif not (QApplication.activeModalWidget() or QApplication.activePopupWidget()):
            del self._views[key]
            self._spares.append(view)
            if len(self._spares) > _MOST_SPARES:
                self._delete(self._spares.pop(0))

    def _delete(self, view: Screen) -> None:
        self._stack.removeWidget(view)
        discard(view)


def _game_view(stored: StoredGame) -> ViewKey:
    return GameView, stored.id, stored.seats[0].chair

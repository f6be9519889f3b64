"""The floor's overview: the status and the card of every table, and what each person owes."""

from dataclasses import replace
from typing import NamedTuple

from mjcalc.desk.checkout.queries import Till
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.state import DeskState
from mjcalc.desk.core.unread import UnreadChanges
from mjcalc.desk.floor.cards import Card, Cards
from mjcalc.desk.floor.lobby import Lobbies
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.floor.tables import Tables, TableStatus
from mjcalc.desk.games.queries import Games


class Sight(NamedTuple):
    floor: Floor
    cards: list[Card]
    """A card for each of the floor's tables, in their order."""
    dues: dict[int, int]
    """The yen that each person owes, by their id."""


class Overview:
    """Reads the floor. Of the tables, it reads again only those that an action has changed."""

    def __init__(self, state: DeskState) -> None:
        self._state, self._tables = state, Tables(state)
        self._statuses: dict[str, TableStatus] = {}
        self._unread = UnreadChanges(state)

    def note(self, changes: Changes) -> None:
        self._unread.add(changes)

    def read(self) -> Sight:
        state, now = self._state, self._state.now()
        self._read_changed_tables()
        statuses = [replace(status, now=now) for status in self._statuses.values()]
        floor, known = Floor.around(statuses, state), Lobbies(state).known_at(statuses)
        dues, awaiting = Till(state).owed(), Games(state).awaiting_settlement()
        cards = Cards(floor, known, dues, awaiting, state.shop.entry == "hands")
        return Sight(floor, [*map(cards.of, statuses)], dues)

    def _read_changed_tables(self) -> None:
        changes = self._unread.take()
        kept, self._statuses = self._statuses, {}  # so that after a failed reading all are read
        was_at = {status.table.game: name for name, status in kept.items()}
        names = changes.tables | {
            was_at.get(game) or self._tables.playing(game) for game in changes.games
        }
        if not kept or changes.everything or None in names:
            self._statuses = {status.name: status for status in self._tables.statuses()}
        else:
            changed = self._tables.statuses(set(filter(None, names)))
            self._statuses = kept | {status.name: status for status in changed}

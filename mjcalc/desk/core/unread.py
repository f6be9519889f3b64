"""The changes to the shop that one reader, such as the window, has not yet caught up with."""

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.state import DeskState


class UnreadChanges:
    def __init__(self, state: DeskState) -> None:
        self._state, self._changes = state, Changes()
        self._others_wrote, self._terms = state.ledger.edition()[1], state.terms

    def add(self, changes: Changes) -> None:
        self._changes.add(changes)

    def take(self) -> Changes:
        """Returns the changes since the last call. Another program's write counts as everything."""
        version = self._state.ledger.edition()[1]
        terms = self._state.terms  # a planned change takes effect without any action
        changes, self._changes = self._changes, Changes()
        changes.everything |= version != self._others_wrote or terms is not self._terms
        self._others_wrote, self._terms = version, terms
        return changes

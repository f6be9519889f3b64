"""Mending the lists that the ledger derives from its sealed rows."""

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.ledger.file.rebuilding import rebuild_lists
from mjcalc.shop.safeguards import MANAGER


class Rebuild(Action):
    """Works out [the derived lists](ledger.md#verify) again. No sealed row changes."""

    do = "rebuild"
    guard = MANAGER

    def book(self, context: ActionContext) -> Answer:
        rebuild_lists(context.ledger)
        context.changed.everything = True
        return Answer()

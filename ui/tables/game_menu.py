"""The less common things that can happen to a table's game."""

from functools import partial
from typing import TYPE_CHECKING

from mjcalc.i18n import _
from mjcalc.ui.tables.corrections import ask_to_reopen, ask_to_void
from mjcalc.ui.widgets.actions import Action

if TYPE_CHECKING:
    from mjcalc.ui.tables.game_view import GameView


def menu_choices(view: "GameView") -> list[tuple[str, Action]]:
    stored, table, tables = view.stored, view.table_name, view.desk.tables
    void = (_("Void this game…"), partial(ask_to_void, view.shell, view, stored.id))
    if stored.status == "voided":
        return []
    if stored.status != "open":
        return [(_("Reopen this game…"), partial(ask_to_reopen, view.shell, view, stored.id)), void]
    choices: list[tuple[str, Action]] = []
    if table and not stored.events and not stored.outcomes:
        choices.append((_("Take back the start"), partial(tables.cancel_start, table)))
    return [*choices, void]

"""The less common things that can happen to a table's game."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.tables.corrections import ask_to_reopen, ask_to_void
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.dialog import Dialog, ask_reason, form
from mjcalc.ui.widgets.fields import Check, Picker
from mjcalc.ui.widgets.layout import label
from mjcalc.ui.widgets.people_picker import ask_who

if TYPE_CHECKING:
    from mjcalc.ui.tables.game_view import GameView

Choices = list[tuple[str, Action]]


def menu_choices(view: "GameView") -> Choices:
    stored, table = view.stored, view.table_name
    void = (_("Void this game…"), partial(ask_to_void, view.shell, view, stored.id))
    if stored.status != "open":
        return [(_("Reopen this game…"), partial(ask_to_reopen, view.shell, view, stored.id)), void]
    return [
        *(_at_the_table(view, table) if table else []),
        (_("Abandon this game…"), partial(_ask_to_abandon, view)),
        void,
    ]


def _at_the_table(view: "GameView", table: str) -> Choices:
    stored, tables = view.stored, view.desk.tables
    choices: Choices = []
    for seat in stored.by_chair:
        visit = stored.seats[seat].visit
        words = (
            _("{name} takes back the last-game call")
            if visit in view.last_calls
            else _("{name} calls last game")
        )
        choices.append(
            (words.format(name=view.names[seat]), partial(tables.toggle_last_call, table, visit))
        )
    choices += [
        (_("Someone takes over a seat…"), partial(_ask_who_takes_over, view, table)),
        (_("Play on, and enter the scores later"), partial(tables.play_on_unsettled, table)),
        (_("Change players, and enter the scores later"), partial(tables.leave_for_later, table)),
        (_("Move to another table…"), partial(ask_to_move, view.shell, view, table)),
    ]
    if not stored.events and not stored.outcomes:
        choices.append((_("Take back the start"), partial(tables.cancel_start, table)))
    return choices


def _ask_who_takes_over(view: "GameView", table: str) -> None:
    stored = view.stored
    staff_chairs = [held.chair for held in stored.seats if held.by_staff]
    chair = Picker(
        enumerate(view.names[seat] for seat in stored.by_chair), min(staff_chairs, default=0)
    )
    payer = Picker([(True, _("Whoever takes over")), (False, _("Whoever pays for it now"))])
    ask_who(
        view,
        view.desk,
        _("Take over a seat"),
        _("Take over"),
        lambda choice: view.desk.tables.take_over(table, chair.value(), choice, payer.value()),
        form((_("Whose seat"), chair), (_("Who pays the fees"), payer)),
        label(_("The result goes to whoever finishes the game."), "muted"),
    )


def ask_to_move(shell: Shell, parent: QWidget, table: str) -> None:
    free = [status.name for status in shell.desk.tables.statuses() if status.table.is_free]
    if not free:
        raise Refusal("No table is free.")
    target = Picker((name, name) for name in free)

    def move() -> None:
        shell.desk.tables.move(table, target.value())
        shell.go("tables", target.value())

    Dialog(parent, _("Move to another table"), target, confirm=(_("Move"), move)).open()


def _ask_to_abandon(view: "GameView") -> None:
    charge = Check(_("Charge the game fees"))
    ask_reason(
        view,
        _("Abandon this game"),
        _("It gets no result and no top chip, and is not counted as a game."),
        _("Abandon it"),
        lambda reason: view.desk.games.abandon(view.stored.id, charge.isChecked(), reason),
        charge,
    )

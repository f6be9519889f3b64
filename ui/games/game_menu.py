"""A game's "More" menu, and the dialogs for its less common actions."""

from functools import partial
from typing import TYPE_CHECKING

from mjcalc.desk.floor.actions.tables import Cancel, FirstDealer
from mjcalc.desk.floor.table_words import call_name
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.games.actions.entering import Record
from mjcalc.desk.games.actions.settling import Abandon
from mjcalc.desk.records import Call, Visit
from mjcalc.game.events import Time
from mjcalc.i18n import _
from mjcalc.ui.floor.leaving import CALLS, toggle_call
from mjcalc.ui.floor.table_steps import (
    ask_to_move,
    between_games_choices,
    scores_later_choices,
)
from mjcalc.ui.games.corrections import ask_to_reopen, ask_to_void, ask_who_really_played, tell
from mjcalc.ui.games.deductions import deduction_choices
from mjcalc.ui.games.game_dialog import GameDialog
from mjcalc.ui.games.substitutes import ask_who_takes_over, stand_in_choices
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask_reason
from mjcalc.ui.widgets.fields import Check, Picker
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import Part, label, narrow, row

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView

Choices = list[tuple[str, Handler]]


def menu_choices(view: "GameView") -> Choices:
    stored, table = view.stored, view.table_name
    void = (_("Void this game…"), partial(ask_to_void, view.shell, view, stored))
    papers: Choices = [(_("Session ledger"), view.open_session)]
    if stored.status != "open":
        reopen = (_("Reopen this game…"), partial(ask_to_reopen, view.shell, view, stored))
        player = (_("Correct a player…"), partial(ask_who_really_played, view.shell, view, stored))
        course = (_("Hands and scores…"), lambda: GameDialog(view.shell, stored.id).open())
        return [
            *(_time_choices(view) if view.typed_result else []),
            *(between_games_choices(view.shell, table) if table else []),
            *papers,
            *[course] * (len(stored.events) > 1),
            *[player] * (stored.status == "settled"),
            *[reopen, void] * (stored.status != "voided"),
        ]
    return [
        *(_at_the_table(view, table) if table and not stored.outcomes else []),
        *_time_choices(view),
        *deduction_choices(view),
        *papers,
        (_("Abandon this game…"), partial(_ask_to_abandon, view)),
        void,
    ]


def _time_choices(view: "GameView") -> Choices:
    """Return the menu item for time being called.

    It ends a game entered by hands at its running scores, and otherwise marks the typed result.
    """

    def mark(called: bool) -> None:
        if not view.typed_result:
            view.enter_result()
        assert view.typed_result
        view.typed_result.time = called
        view.refresh()

    stored, typed = view.stored, view.typed_result
    if typed and typed.time:
        return [(_("Time was not called"), partial(mark, False))]
    if typed or not stored.has_hands:
        return [(_("Time called"), partial(mark, True))]
    call = partial(view.do, Record(game=stored.uid, event=Time()))
    return [] if stored.game.state.finished else [(_("Time called"), call)]


def _at_the_table(view: "GameView", table: str) -> Choices:
    stored, desk = view.stored, view.desk
    (status,) = desk.tables.statuses([table])
    choices: Choices = [
        (_("Last game, or maybe…"), partial(_ask_who_calls, view, status)),
        *stand_in_choices(view, desk, status),
        (_("Someone takes over a seat…"), partial(ask_who_takes_over, view, desk, status)),
        *scores_later_choices(view.shell, table, view.paying.way_of),
        (_("Move to another table…"), partial(ask_to_move, view.shell, view, table)),
    ]
    if stored.is_blank:
        choices.append((_("Change the first dealer…"), partial(_ask_who_deals, view, table)))
    if not stored.events:
        choices.append((_("Take back the start"), partial(view.do, Cancel(game=stored.uid))))
    return choices


def _ask_who_calls(view: "GameView", status: TableStatus) -> None:
    def toggle(visit: Visit, call: Call) -> None:
        toggle_call(view.desk, status, visit, call)
        dialog.accept()

    def line(visit: Visit) -> Part:
        buttons = []
        for call in CALLS:
            buttons.append(Button(call_name(call), partial(toggle, visit, call)))
            buttons[-1].setAccessibleName(f"{visit.person.shown} {call_name(call)}")
            buttons[-1].choose(status.table.call_of(visit.id) == call)
        return row((narrow(label(visit.person.shown)), 1), *buttons)

    dialog = Dialog(view, status.name, *map(line, filter(None, status.players)))
    dialog.open()


def _ask_who_deals(view: "GameView", table: str) -> None:
    names = [view.names[seat] for seat in view.stored.by_chair]
    chair = Picker(enumerate(names), view.stored.seats[0].chair)
    Dialog(
        view,
        _("First dealer"),
        chair,
        confirm=(
            _("OK"),
            lambda: view.do(FirstDealer(table=table, chair=chair.value())),
        ),
    ).open()


def _ask_to_abandon(view: "GameView") -> None:
    charge = Check(_("Charge the game fees"))

    def abandon(reason: str) -> None:
        action = Abandon(game=view.stored.uid, charge_fees=charge.isChecked(), reason=reason)
        tell(view.shell, _("The game is abandoned."), view.do(action))

    ask_reason(
        view,
        _("Abandon this game"),
        _("It gets no result and no top chip, and is not counted as a game."),
        _("Abandon it"),
        abandon,
        charge,
    )

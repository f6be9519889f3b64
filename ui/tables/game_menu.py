"""The less common things that can happen to a table's game."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mjcalc.desk.who import Who
from mjcalc.documents.papers.slip import take_words
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui import late
from mjcalc.ui.shell import Shell
from mjcalc.ui.tables.corrections import ask_to_reopen, ask_to_void, tell
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.dialog import Dialog, ask, ask_reason, form
from mjcalc.ui.widgets.fields import Check, Picker
from mjcalc.ui.widgets.layout import label
from mjcalc.ui.widgets.people_picker import ask_who

if TYPE_CHECKING:
    from mjcalc.ui.tables.game_view import GameView

Choices = list[tuple[str, Action]]


def menu_choices(view: "GameView") -> Choices:
    stored, table = view.stored, view.table_name
    void = (_("Void this game…"), partial(ask_to_void, view.shell, view, stored))
    if stored.status != "open":
        return [(_("Reopen this game…"), partial(ask_to_reopen, view.shell, view, stored)), void]
    return [
        *(_at_the_table(view, table) if table and not stored.outcomes else []),
        (_("Abandon this game…"), partial(_ask_to_abandon, view)),
        void,
    ]


def _at_the_table(view: "GameView", table: str) -> Choices:
    stored, desk = view.stored, view.desk
    choices: Choices = []
    for seat in stored.by_chair:
        visit = stored.seats[seat].visit
        words = (
            _("{name} takes back the last-game call")
            if visit in view.last_calls
            else _("{name} calls last game")
        )
        who = Who.of(desk.visitors.get(visit).person)
        call = late.tables.LastCall(table=table, person=who, called=visit not in view.last_calls)
        choices.append((words.format(name=view.names[seat]), partial(desk.do, call)))
    choices += [
        (_("Someone takes over a seat…"), partial(_ask_who_takes_over, view, table)),
        (_("Play on, and enter the scores later"), partial(_play_on_unsettled, view, table)),
        (
            _("Change players, and enter the scores later"),
            partial(view.do, late.tables.ChangePlayers(table=table, later=True)),
        ),
        (_("Move to another table…"), partial(ask_to_move, view.shell, view, table)),
    ]
    if len(stored.versions) == 1 and not stored.undone:
        choices.append((_("Change the first dealer…"), partial(_ask_who_deals, view, table)))
    if not stored.events:
        choices.append(
            (_("Take back the start"), partial(view.do, late.tables.Cancel(game=stored.uid)))
        )
    return choices


def _ask_who_deals(view: "GameView", table: str) -> None:
    names = [view.names[seat] for seat in view.stored.by_chair]
    chair = Picker(enumerate(names), view.stored.seats[0].chair)
    Dialog(
        view,
        _("First dealer"),
        chair,
        confirm=(
            _("OK"),
            lambda: view.do(late.tables.FirstDealer(table=table, chair=chair.value())),
        ),
    ).open()


def _play_on_unsettled(view: "GameView", table: str) -> None:
    play_on = partial(view.do, late.tables.PlayOn(table=table, later=True))
    if amounts := view.desk.tables.to_collect_again(table):
        ask(view, _("Play on"), take_words(amounts), _("Take it and start"), play_on)
    else:
        play_on()


def _ask_who_takes_over(view: "GameView", table: str) -> None:
    stored = view.stored
    staff_chairs = [held.chair for held in stored.seats if held.by_staff]
    chair = Picker(
        enumerate(view.names[seat] for seat in stored.by_chair), min(staff_chairs, default=0)
    )
    payer = Picker([(True, _("Whoever takes over")), (False, _("Whoever pays for it now"))])
    later = _("A newcomer who pays does so at the settlement. The fee taken earlier goes back.")
    ask_who(
        view,
        view.desk,
        _("Take over a seat"),
        _("Take over"),
        lambda who: view.do(
            late.tables.TakeOver(
                table=table, chair=chair.value(), person=who, newcomer_pays=payer.value()
            )
        ),
        form((_("Whose seat"), chair), (_("Who pays the fees"), payer)),
        label(_("The result goes to whoever finishes the game."), "muted"),
        *([label(later, "muted", wrap=True)] if view.desk.shop.collect == "before" else []),
    )


def ask_to_move(shell: Shell, parent: QWidget, table: str) -> None:
    free = [status.name for status in shell.desk.tables.statuses() if status.table.is_free]
    if not free:
        raise Refusal("No table is free.")
    target = Picker((name, name) for name in free)

    def move() -> None:
        shell.desk.do(late.tables.MoveTable(table=table, to=target.value()))
        shell.go("tables", target.value())

    Dialog(parent, _("Move to another table"), target, confirm=(_("Move"), move)).open()


def _ask_to_abandon(view: "GameView") -> None:
    charge = Check(_("Charge the game fees"))

    def abandon(reason: str) -> None:
        action = late.settling.Abandon(
            game=view.stored.uid, charge_fees=charge.isChecked(), reason=reason
        )
        tell(view.shell, _("The game is abandoned."), view.do(action))

    ask_reason(
        view,
        _("Abandon this game"),
        _("It gets no result and no top chip, and is not counted as a game."),
        _("Abandon it"),
        abandon,
        charge,
    )

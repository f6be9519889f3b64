"""The dialog that deducts points from one player's result, or corrects a deduction."""

from functools import partial
from typing import TYPE_CHECKING

from mjcalc.desk.games.actions.entering import Correct, Deduct
from mjcalc.documents.narration import headline
from mjcalc.game.events import Deduction
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, form, usual_reasons
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import label

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


def deduction_choices(view: "GameView") -> list[tuple[str, Handler]]:
    entered = [
        (
            _("Correct: {entry}…").format(entry=headline(step, view.names)),
            partial(ask_for_deduction, view, index),
        )
        for index, step in enumerate(view.stored.game.steps)
        if isinstance(step.event, Deduction)
    ]
    return [(_("Deduct from a result…"), partial(ask_for_deduction, view)), *entered]


def ask_for_deduction(view: "GameView", index: int | None = None) -> None:
    """Ask for a new deduction, or with `index` correct that event of the game."""
    game, entered = view.stored.uid, None if index is None else view.stored.events[index]
    assert entered is None or isinstance(entered, Deduction)
    players = [(seat, view.names[seat]) for seat in view.stored.by_chair]
    who = Picker([(None, _("Choose the player")), *players], entered and entered.seat)
    points = NumberField(entered.points if entered else None)
    reason = TextField(entered.reason if entered else "")

    def save() -> None:
        if who.value() is None:
            raise Refusal("Choose the player")
        typed = {"seat": who.value(), "points": points.value(), "reason": reason.text()}
        event = Deduction.parse(typed)
        if index is None:
            view.do(Deduct(game=game, **event.as_json()))
        else:
            view.do(Correct(game=game, index=index, event=event))

    def delete(index: int) -> None:
        view.do(Correct(game=game, index=index))
        dialog.accept()

    dialog = Dialog(
        view,
        _("Deduction"),
        label(
            _("8,000 points take 8.0 off the result. Nobody receives them, and no sticks move."),
            "muted",
            wrap=True,
        ),
        form((_("Name"), who), (_("Points off"), points), (_("Reason"), reason)),
        usual_reasons(reason, (_("Late"), _("Foul"))),
        confirm=(_("OK"), save),
        others=[]
        if index is None
        else [Button(_("Delete the deduction"), partial(delete, index), role="danger")],
        width=640,
    )
    dialog.accepted.connect(view.take_focus)
    dialog.open()
    who.setFocus()

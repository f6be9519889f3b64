"""Taking a settled game back."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.actions.base import Corrected
from mjcalc.desk.records import StoredGame
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.ui import late
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.dialog import Dialog, ask_reason
from mjcalc.ui.widgets.layout import label


def tell(shell: Shell, done: str, answer: Corrected) -> None:
    """With what each person now owes, for those whose account has changed."""
    dues = [
        f"{shell.desk.customers.get(person).shown} {Money(due)}"
        for person, due in answer.accounts.items()
        if due > 0
    ]
    owing = _("Now due: {amounts}").format(amounts=_(", ").join(dues)) if dues else ""
    shell.notify(f"{done} {owing}".strip())


def ask_to_reopen(shell: Shell, parent: QWidget, game: StoredGame, then: Action = int) -> None:
    def reopen(reason: str) -> None:
        shell.desk.do(late.settling.Reopen(game=game.uid, reason=reason), game.step)
        then()
        shell.go("tables", game.id)

    ask_reason(
        parent,
        _("Reopen this game"),
        _("No money changes now. When you settle it again, any difference is shown."),
        _("Reopen"),
        reopen,
    )


def _void(shell: Shell, game: StoredGame, then: Action, reason: str) -> None:
    answer = shell.desk.do(late.settling.Void(game=game.uid, reason=reason), game.step)
    then()
    tell(shell, _("The game is void."), answer)


def ask_to_void(shell: Shell, parent: QWidget, game: StoredGame, then: Action = int) -> None:
    explanation = _(
        "Its result and fees are cancelled, and it stays on record as void. "
        "Any refund is shown next."
    )
    ask_reason(
        parent, _("Void this game"), explanation, _("Void it"), partial(_void, shell, game, then)
    )


def say_settled_elsewhere(shell: Shell, stored: StoredGame) -> None:
    """In a dialog, or the Enter that was meant to settle it would start the next game."""
    words = _(
        "Game No. {number} was settled on another device, so do not collect its fees again. "
        "What was typed here is not booked. Check the result."
    )
    Dialog(shell, stored.table, label(words.format(number=stored.number), wrap=True)).open()

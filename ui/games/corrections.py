"""Dialogs that correct a settled game: reopening it, voiding it, and replacing a wrong player."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.action import Corrected
from mjcalc.desk.core.who import Who
from mjcalc.desk.games.actions.settling import Reopen, Void
from mjcalc.desk.games.actions.wrong_player import CorrectPlayer
from mjcalc.desk.records import StoredGame
from mjcalc.documents.figures import NOTHING, Money
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, ask_reason, form
from mjcalc.ui.widgets.fields import Picker, TextField
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import label, row
from mjcalc.ui.widgets.people_picker import ask_who


def tell(shell: Shell, done: str, answer: Corrected) -> None:
    """Show the notice `done`, with what is now due from each person whose account changed."""
    dues = [
        f"{shell.desk.customers.get(person).shown} {Money(due)}"
        for person, due in answer.accounts.items()
        if due > 0
    ]
    owing = _("Now due: {amounts}").format(amounts=_(", ").join(dues)) if dues else ""
    shell.notify(f"{done} {owing}".strip())
    if answer.notices:
        shell.warn(" ".join(answer.notices))


def ask_to_reopen(shell: Shell, parent: QWidget, game: StoredGame, then: Handler = int) -> None:
    def reopen(reason: str) -> None:
        shell.desk.do(Reopen(game=game.uid, reason=reason), game.step)
        then()
        shell.go("table", game.id)

    ask_reason(
        parent,
        _("Reopen this game"),
        _("No money changes now. When you settle it again, any difference is shown."),
        _("Reopen"),
        reopen,
    )


def _void(shell: Shell, game: StoredGame, then: Handler, reason: str) -> None:
    answer = shell.desk.do(Void(game=game.uid, reason=reason), game.step)
    then()
    tell(shell, _("The game is void."), answer)


def ask_to_void(shell: Shell, parent: QWidget, game: StoredGame, then: Handler = int) -> None:
    explanation = _(
        "Its result and fees are cancelled, and it stays on record as void. "
        "Any refund is shown next."
    )
    ask_reason(
        parent, _("Void this game"), explanation, _("Void it"), partial(_void, shell, game, then)
    )


def ask_who_really_played(
    shell: Shell, parent: QWidget, game: StoredGame, then: Handler = int
) -> None:
    seat = Picker([(None, NOTHING), *enumerate(shell.desk.games.names(game))])
    reason = TextField(_("Wrong name"))

    def correct(who: Who) -> None:
        if seat.value() is None:
            raise Refusal("Choose the name that is wrong.")
        action = CorrectPlayer(game=game.uid, seat=seat.value(), person=who, reason=reason.text())
        answer = shell.desk.do(action, game.step)
        then()
        tell(shell, _("The player is corrected."), answer)

    words = _(
        "Pick who really played. The result, the fees and what the table collected move to them."
    )
    ask_who(
        parent,
        shell.desk,
        _("Correct a player"),
        _("Correct it"),
        correct,
        row(form((_("The wrong name"), seat)), form((_("Reason"), reason)), gap=16),
        label(words, "muted", wrap=True),
    )


def say_settled_elsewhere(shell: Shell, stored: StoredGame) -> None:
    """Say that another device settled the game.

    A dialog catches the Enter that was meant to settle it, which would start the next game.
    """
    words = _(
        "Game No. {number} was settled on another device, so do not collect its fees again. "
        "What was typed here is not booked. Check the result."
    )
    Dialog(shell, stored.table, label(words.format(number=stored.number), wrap=True)).open()

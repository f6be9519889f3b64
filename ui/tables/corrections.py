"""Taking a settled game back."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.i18n import _
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.dialog import ask_reason


def warn_of_stale_streak(shell: Shell, game: int) -> None:
    if later := shell.desk.games.stale_streak(game):
        shell.alarm(
            _(
                "This changes the streak chips of game No. {number}. Reopen it and settle it again."
            ).format(number=later.number)
        )


def ask_to_reopen(shell: Shell, parent: QWidget, game: int, then: Action = int) -> None:
    def reopen(reason: str) -> None:
        shell.desk.games.reopen(game, reason)
        then()
        shell.go("tables", game)

    ask_reason(
        parent,
        _("Reopen this game"),
        _("Its result and fees are taken back until you settle it again."),
        _("Reopen"),
        reopen,
    )


def _void(shell: Shell, game: int, then: Action, reason: str) -> None:
    shell.desk.games.void(game, reason)
    then()
    shell.notify(_("The game is void."))
    warn_of_stale_streak(shell, game)


def ask_to_void(shell: Shell, parent: QWidget, game: int, then: Action = int) -> None:
    explanation = _(
        "Its result and fees are cancelled, and it stays on record as void. "
        "Hand back any fees that were paid."
    )
    ask_reason(
        parent, _("Void this game"), explanation, _("Void it"), partial(_void, shell, game, then)
    )

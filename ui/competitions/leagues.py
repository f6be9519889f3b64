"""Asking whether a game that is about to start is a league's."""

from collections.abc import Callable, Iterable
from functools import partial

from mjcalc.documents.competitions.names import league_words
from mjcalc.i18n import _
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.layout import narrow


def start_for_league(
    shell: Shell, rule_set: str, players: Iterable[int], start: Callable[[str | None], object]
) -> None:
    """Run `start` with a league's id or None. It asks only if all the players are in a league."""
    if not (leagues := shell.desk.competitions.leagues_for(rule_set, players)):
        start(None)
        return

    def choose(uid: str | None) -> None:
        dialog.accept()
        start(uid)

    choices = {uid: league_words(terms) for uid, terms in leagues.items()}
    buttons = [
        narrow(Button(words, partial(choose, uid), str(key), "strong" if uid else ""))
        for key, (uid, words) in enumerate([*choices.items(), (None, _("An ordinary game"))], 1)
    ]
    dialog = Dialog(shell, _("What does this game count for?"), *buttons)
    dialog.open()

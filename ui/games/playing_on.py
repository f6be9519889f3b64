"""Starting a table's next game with the same players."""

from collections import Counter
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.tables import PlayOn
from mjcalc.documents.papers.slip import by_name, take_words
from mjcalc.game.events import Final
from mjcalc.i18n import _
from mjcalc.ui.widgets.actions import Action
from mjcalc.ui.widgets.dialog import ask

if TYPE_CHECKING:
    from mjcalc.ui.games.game_view import GameView


def start_next(parent: QWidget, desk: Desk, table: str, start: Action) -> None:
    """Run `start`. If fees are taken before a game, first confirm who pays how much."""
    if amounts := desk.tables.to_collect_again(table):
        ask(parent, table, take_words(amounts), _("Take it and start"), start)
    else:
        start()


def may_play_on(view: "GameView") -> bool:
    """Whether the next game may start straight from the result page.

    That needs a shop that enters only results, a first settlement, no last-game call, and no
    reservation coming up.
    """
    is_first = view.desk.shop.entry != "hands" and not view.stored.outcomes
    table = view.table_name if is_first and not view.calls else None
    return bool(table and not view.desk.tables.is_reserved_soon(table))


def settle_and_play_on(view: "GameView", result: Final | None) -> None:
    desk = view.desk
    if view.stored.status == "open":  # this runs again if the start had to be confirmed
        view.settle(result)
    started = desk.do(PlayOn(table=view.table_name or ""))
    taken = Counter(view.collected_from) + Counter(started.collected)
    if taken:
        view.shell.notify(_("Taken in cash: {amounts}").format(amounts=by_name(view.named(taken))))

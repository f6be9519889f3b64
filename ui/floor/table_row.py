"""One table's row on the floor screen: its state, its chairs, and a button for its next step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.actions.chairs import Progress
from mjcalc.desk.floor.actions.tables import PlayOn
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.floor.table_words import call_name, stage_name, table_state
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import Person, Stage
from mjcalc.documents.figures import duration
from mjcalc.i18n import _
from mjcalc.ui.floor.plate import ArrowButton, Face, Plate, Tone
from mjcalc.ui.games.playing_on import start_next
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.layout import keeping_room, row

_CHAIRS = 4


class TableRow(QWidget):
    _status: TableStatus

    def __init__(self, shell: Shell, name: str, tapped: Callable[[str, int], object]) -> None:
        super().__init__()
        self._desk = shell.desk
        self.head = Plate(partial(shell.go, "tables", name))
        self.chairs = [
            keeping_room(Plate(partial(tapped, name, chair))) for chair in range(_CHAIRS)
        ]
        self.onward = keeping_room(ArrowButton("", self._go_on, role="small"))
        self.onward.setProperty("confirms", True)
        self.onward.setFixedWidth(92)
        self.setLayout(
            row((self.head, 2), *((each, 1) for each in self.chairs), self.onward, gap=3)
        )

    def show_table(self, status: TableStatus, floor: Floor, chosen: Person | None) -> None:
        self._status = status
        self.head.show_face(_head(status, floor))
        offered = floor.chairs_for(chosen, status) if chosen else []
        for chair, plate in enumerate(self.chairs):
            plate.show_face(_chair(status, chair, floor, chosen, chair in offered))
        if (words := self._onward_words()) != self.onward.text() or not words:
            self.onward.setText(words)
            self.onward.setAccessibleName(f"{status.name} {words}")
            self.onward.setVisible(bool(words))

    def _next_stage(self) -> Stage | None:
        stage, profile = self._status.stage, self._status.profile
        if stage is None and profile and profile.game.length != "east":
            return "south"
        return None if stage == "last" else "last"

    def _onward_words(self) -> str:
        status = self._status
        if status.is_between_games:
            return "" if status.table.is_free or status.vacant else _("Start")
        if status.game is None or status.game.has_hands:  # its hands say how far it is
            return ""
        return f"→{stage_name(stage)}" if (stage := self._next_stage()) else _("Back")

    def _go_on(self) -> None:
        desk, name = self._desk, self._status.name
        if self._status.is_between_games:
            start_next(self, desk, name, partial(desk.do, PlayOn(table=name)))
        else:
            desk.do(Progress(table=name, stage=self._next_stage()))


def _head(status: TableStatus, floor: Floor) -> Face:
    table, state = status.table, table_state(status)
    if (
        status.game
        and status.game.has_hands
        and status.stage == "last"
        and not status.game.game.state.finished
    ):
        state = stage_name("last")
    facts = [duration(status.minutes) if not status.is_between_games else ""]
    if table.rental:
        facts.append(table.rental.plan.name)
    elif status.profile and not table.is_free:
        facts.append(status.profile.title)
    flag = floor.flag_of(status)
    return Face(status.name, status.name, state, "  ".join(filter(None, facts)), flag, "table")


def _chair(
    status: TableStatus, chair: int, floor: Floor, chosen: Person | None, offered: bool
) -> Face | None:
    name = f"{status.name} {chair + 1}"
    if status.renter:
        shown = status.renter.shown
        own: Tone = "chosen" if chosen and chosen.id == status.renter.id else "plain"
        return Face(shown, shown, line=_("Private"), tone=own) if chair == 0 else None
    if chair >= len(status.players) and not status.table.is_free:
        return None
    visit = status.players[chair] if chair < len(status.players) else None
    if visit is None:
        return Face(name, _("Empty"), tone="offered" if offered else "empty")
    line = _("Staff seat") if visit.person.role == "staff" else ""
    if staff := status.stand_ins.get(visit.id):
        line = f"{_('Stand-in')} {staff.shown}"
    tone: Tone = "offered" if offered else "leaving" if chair in status.vacant else "plain"
    if chosen and chosen.id == visit.person.id:
        tone = "chosen"
    shown = visit.person.shown
    flag = call_name(status.table.call_of(visit.id))
    if not flag and status.is_between_games and visit.person.id in floor.lobby.marked:
        flag = _("Check")
    return Face(shown, shown, "", line, flag, tone)

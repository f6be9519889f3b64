"""The floor screen's side list: who waits, who has reserved, who else is here, and the staff."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.records import Person
from mjcalc.documents.figures import clock_time, duration
from mjcalc.i18n import _
from mjcalc.ui.floor.plate import Face, Plate, Tone
from mjcalc.ui.floor.reserving import reserved_words
from mjcalc.ui.widgets.layout import STRETCH, column, grid, label

Listed = tuple[Person, Face]


class _Section(QWidget):
    """One headed group of people. Its plates are reused, which is far quicker than rebuilding."""

    def __init__(self, title: str, columns: int, owner: "LobbyList") -> None:
        super().__init__()
        self._title, self._columns, self._owner = title, columns, owner
        self._heading, self._grid = label(role="muted"), grid([], columns, 3)
        self._plates: list[Plate] = []
        self._people: list[Person] = []
        self.setLayout(column(self._heading, self._grid, gap=2))

    def show_people(self, listed: Sequence[Listed]) -> None:
        self._people = [person for person, _face in listed]
        for index in range(len(self._plates), len(listed)):
            self._plates.append(Plate(partial(self._tapped, index)))
            self._plates[-1].arrow_pressed.connect(self._owner.arrow_pressed)
            self._grid.addWidget(self._plates[-1], *divmod(index, self._columns))
        for index, plate in enumerate(self._plates):
            plate.show_face(listed[index][1] if index < len(listed) else None)
        self._heading.setText(f"{self._title}　{_('{count} people').format(count=len(listed))}")
        self.setVisible(bool(listed))

    def _tapped(self, index: int) -> None:
        self._owner.tapped(self._people[index])


class LobbyList(QWidget):
    arrow_pressed = Signal(str)

    def __init__(self, tapped: Callable[[Person], object]) -> None:
        super().__init__()
        self.tapped = tapped
        self._sections = (
            _Section(_("Waiting list"), 1, self),
            _Section(_("Reservations"), 1, self),
            _Section(_("In the shop"), 2, self),
            _Section(_("Staff"), 2, self),
        )
        self._nobody = label(_("Nobody is waiting."), "muted")
        self.setLayout(column(self._nobody, *self._sections, STRETCH, gap=6))

    def show_lobby(self, floor: Floor, chosen: Person | None) -> None:
        lobby = floor.lobby

        def listed(person: Person, corner: str = "", line: str = "") -> Listed:
            flag = _("Check") if person.id in lobby.marked else ""
            tone: Tone = "chosen" if chosen and chosen.id == person.id else "plain"
            return person, Face(person.shown, person.shown, corner, line, flag, tone)

        def titles(ids: Sequence[str]) -> str:
            return " / ".join(floor.rule_sets[id_].title for id_ in ids if id_ in floor.rule_sets)

        lists = (
            [listed(e.person, duration(e.minutes), titles(e.rule_sets)) for e in lobby.waiting],
            [
                listed(
                    e.person,
                    clock_time(e.reservation.since),
                    reserved_words(e.reservation, floor.rule_sets),
                )
                for e in floor.expected()
            ],
            [*map(listed, lobby.idle)],
            [*map(listed, lobby.staff)],
        )
        for section, people in zip(self._sections, lists, strict=True):
            section.show_people(people)
        self._nobody.setVisible(not lobby.waiting)

"""The floor's side list: who waits, who has reserved, who else is here, and the staff."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.marks import Mark, caution_marks, due_marks
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.records import Person
from mjcalc.documents.figures import clock_time, duration
from mjcalc.i18n import _
from mjcalc.ui.floor.plate import Face, Look, Plate
from mjcalc.ui.floor.reserving import reserved_words
from mjcalc.ui.widgets.layout import STRETCH, column, holder, label

Listed = tuple[Person, Face]


class _Section(QWidget):
    """One headed group of people. Its plates are reused, which is far quicker than rebuilding."""

    def __init__(self, title: str, owner: "LobbyList") -> None:
        super().__init__()
        self._title, self._owner = title, owner
        self._heading, self._list = label(role="muted"), column(gap=0, margin=2)
        self._plates: list[Plate] = []
        self._people: list[Person] = []
        self.setLayout(column(self._heading, holder(self._list, "card"), gap=2))

    def show_people(self, listed: Sequence[Listed]) -> None:
        self._people = [person for person, _face in listed]
        for index in range(len(self._plates), len(listed)):
            self._plates.append(Plate(partial(self._tapped, index)))
            self._plates[-1].setProperty("role", "place")
            self._plates[-1].arrow_pressed.connect(self._owner.arrow_pressed)
            self._list.addWidget(self._plates[-1])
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
        titles = (_("Waiting list"), _("Reservations"), _("In the shop"), _("Staff"))
        self._sections = [_Section(title, self) for title in titles]
        self.setLayout(column(*self._sections, STRETCH, gap=6))

    def show_lobby(self, floor: Floor, dues: Mapping[int, int], chosen: Person | None) -> None:
        lobby, rule_sets = floor.lobby, floor.rule_sets

        def listed(person: Person, corner: str = "", *about: str) -> Listed:
            look: Look = "chosen" if chosen and chosen.id == person.id else "plain"
            marks = (
                *caution_marks(person.id in lobby.marked),
                *due_marks(dues.get(person.id, 0)),
                *map(Mark, about),
            )
            return person, Face(person.shown, corner, marks, look)

        def wanted(ids: Sequence[str]) -> list[str]:
            return [rule_sets[id_].title for id_ in ids if id_ in rule_sets and len(rule_sets) > 1]

        lists = (
            [listed(e.person, duration(e.minutes), *wanted(e.rule_sets)) for e in lobby.waiting],
            [
                listed(
                    e.person,
                    clock_time(e.reservation.since),
                    reserved_words(e.reservation, rule_sets),
                )
                for e in floor.expected()
            ],
            [*map(listed, lobby.idle)],
            [*map(listed, lobby.staff)],
        )
        for section, people in zip(self._sections, lists, strict=True):
            section.show_people(people)

"""One table's card on the floor: its state, its seats, and a button for its next step."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.cards import Card, State
from mjcalc.desk.records import Person
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.floor import table_steps
from mjcalc.ui.floor.plate import Face, Head, Look, Plate, StepButton
from mjcalc.ui.floor.renting import ask_who_rents
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.badges import draw_marks
from mjcalc.ui.widgets.button import pop_menu
from mjcalc.ui.widgets.painted import draw_text

_CHAIRS = 4
_NOTE_HEIGHT = 26
_COLOURS: dict[State, tuple[str, str]] = {
    "free": ("sand", "muted"),
    "playing": ("felt", "card"),
    "between": ("amber", "card"),
    "private": ("blue", "card"),
}


def least_height() -> int:
    """Return the height of the lowest card, whose seats are two abreast."""
    return theme.sizes.card_head + 3 * theme.sizes.tap + 4


class TableCard(QWidget):
    card: Card

    def __init__(self, shell: Shell, name: str, tapped: Callable[[str, int], object]) -> None:
        super().__init__()
        self._shell = shell
        self.head = Head(partial(shell.go, "table", name))
        self.chairs = [Plate(partial(tapped, name, chair)) for chair in range(_CHAIRS)]
        self.main = StepButton(lambda: table_steps.take_step(shell, self.card))
        self.main.setProperty("confirms", True)
        self.other = StepButton(self._offer_other)
        for part in (self.head, *self.chairs, self.main, self.other):
            part.setParent(self)
        self._shown: object = None
        self._notes = QRect()

    def _offer_other(self) -> None:
        if self.card.state == "free":
            ask_who_rents(self._shell, self, self.card.name)
        else:
            pop_menu(self.other, table_steps.table_choices(self._shell, self, self.card.name))

    def show_card(self, card: Card, chosen: Person | None, offered: Collection[int]) -> None:
        rents = bool(self._shell.desk.shop.rental_plans) if card.state == "free" else False
        self.card = card
        faces = [self._chair(chair, chosen, chair in offered) for chair in range(_CHAIRS)]
        self.head.show_face(Face(card.name, card.state_words))
        # The state's words change each minute at every table, and nothing else depends on them.
        if (shown := (card._replace(state_words=""), faces, rents)) == self._shown:
            return
        self._shown = shown
        self.head.about, self.head.colours = card.about, _COLOURS[card.state]
        self.setAccessibleDescription(" ".join(note.words for note in card.notes))
        for plate, face in zip(self.chairs, faces, strict=True):
            plate.show_face(face)
        looks: dict[str, Look] = {
            "seat": "outlined",
            "short": "idle",
            "enter-late": "urgent",
            "onward": "urgent",
        }
        name = f"{card.name} {card.step_words}"
        self.main.show_face(Face(card.step_words, look=looks.get(card.step, "main"), name=name))
        words, about = (_("Private"), _("Private")) if rents else ("", _("Table's menu"))
        other = Face(words, look="outlined", name=f"{card.name} {about}")
        self.other.show_face(other if rents or card.state != "free" else None)
        self._arrange()
        self.update()

    def _chair(self, chair: int, chosen: Person | None, is_offered: bool) -> Face | None:
        if chair >= len(self.card.seats):
            return None
        if (seat := self.card.seats[chair]) is None:
            is_wanted = is_offered or (self.card.state != "free" and not chosen)
            look: Look = "offered" if is_wanted else "empty"
            return Face(_("＋ Empty chair"), look=look, name=f"{self.card.name} {chair + 1}")
        is_chosen = chosen and chosen.id == seat.person.id
        look = "chosen" if is_chosen else "offered" if is_offered else "plain"
        return Face(seat.person.shown, seat.corner, seat.marks, look)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._shown:
            self._arrange()

    def _arrange(self) -> None:
        """Place the parts. The seats are a list where there is room, and otherwise two abreast."""
        width, height, tap = self.width(), self.height(), theme.sizes.tap
        as_list = height - least_height() - 2 * tap - 6
        spare = as_list if as_list >= 0 else height - least_height()
        top, foot = theme.sizes.card_head + min(spare // 16, 12), tap + min(spare // 16, 12)
        margin = min(10, 3 + spare // 8 + 3 * (as_list >= 0))
        self.head.setGeometry(0, 0, width, top)
        bottom = height - foot - margin - min(margin, 1 + spare // 8)
        across = 1 if as_list >= 0 or len(self.card.seats) == 1 else 2
        each = max(tap, min(64, (bottom - top) // _CHAIRS)) if across == 1 else (bottom - top) // 2
        for chair, plate in enumerate(self.chairs):
            down, along = divmod(chair, across)
            plate.setGeometry(along * width // across, top + down * each, width // across, each)
        below = top + -(-len(self.card.seats) // across) * each
        self._notes = QRect(10, below, width - 20, bottom - below)
        steps = QRect(margin, height - foot - margin, width - 2 * margin, foot)
        other = (
            0 if self.other.face is None else steps.width() // 2 if self.other.face.title else foot
        )
        self.main.setGeometry(steps.adjusted(0, 0, -other - 4 * bool(other), 0))
        self.other.setGeometry(steps.adjusted(steps.width() - other, 0, 0, 0))
        self._say_notes_in_head()

    def _say_notes_in_head(self) -> None:
        """Put the notes in place of the rules, where the card has no room for them."""
        is_cramped = self.card.notes and self._notes.height() < _NOTE_HEIGHT + 40 * bool(
            self.card.bill
        )
        noted = self.card.notes[0].words if is_cramped and self.card.late is None else ""
        self.head.about = noted or self.card.about
        self.head.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("card"))
            painter.drawRoundedRect(self.rect(), 10, 10)
            room = QRect(self._notes)
            if self.card.bill is not None:
                size = min(36, room.height() * 2 // 3)
                line = QRect(room.left(), room.top(), room.width(), size * 3 // 2)
                draw_text(painter, line, str(Money(self.card.bill)), size, bold=True)
                room.setTop(line.bottom())
            for note in self.card.notes[: room.height() // _NOTE_HEIGHT]:
                draw_marks(
                    painter,
                    QRect(room.left(), room.top() + 2, room.width(), _NOTE_HEIGHT),
                    [note],
                    13,
                )
                room.setTop(room.top() + _NOTE_HEIGHT)

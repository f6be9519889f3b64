"""Naming a player: type, pick from the suggestions, or leave blank for a guest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from mjcalc.desk.desk import Desk
from mjcalc.desk.records import Person
from mjcalc.desk.who import Who
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.widgets.button import Button, key_name
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import TextField
from mjcalc.ui.widgets.layout import STRETCH, Part, column, grid, label


def describe(person: Person) -> str:
    """Enough to tell two people of one name apart."""
    marks = [person.number or person.reading, _("Staff") if person.role == "staff" else ""]
    return "  ".join(filter(None, [person.shown, *marks]))


class NameField(TextField):
    def __init__(self) -> None:
        super().__init__(hint=_("Name, reading or number (blank: guest)"))
        self.person: Person | None = None
        self.suggestions: Suggestions | None = None
        self.typing.connect(self._forget)

    def _forget(self) -> None:
        self.person = None

    def hold(self, person: Person | None) -> None:
        self.person = person
        self.setText(person.shown if person else "")

    def choice(self) -> Who:
        return Who.of(self.person) if self.person else Who.parse(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) == "Down" and self.suggestions:
            self.suggestions.buttons[0].setFocus()
        else:
            super().keyPressEvent(event)


class Suggestions(QWidget):
    """People to tap, for whichever of its fields was last in use."""

    def __init__(
        self, desk: Desk, columns: int, rows: int, picked: Callable[[NameField], object] = id
    ) -> None:
        super().__init__()
        self._desk, self._picked = desk, picked
        self._fields: list[NameField] = []
        self._field: NameField | None = None
        self.buttons = [Button("", int, role="small") for _place in range(columns * rows)]
        for button in self.buttons:
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._nobody = label(_("Nobody to suggest."), "muted", wrap=True)
        self.setLayout(column(grid(self.buttons, columns), self._nobody, STRETCH))

    def serve(self, field: NameField) -> None:
        field.suggestions = self
        self._fields.append(field)
        self._field = self._field or field
        field.focused.connect(partial(self._follow, field))
        field.typing.connect(self.refresh)

    def _follow(self, field: NameField) -> None:
        self._field = field
        self.refresh()

    def refresh(self) -> None:
        typed = self._field.typed if self._field and not self._field.person else ""
        taken = {field.person.id for field in self._fields if field.person}
        found = self._desk.visitors.suggestions(typed, len(self.buttons) + len(taken))
        people = [person for person in found if person.id not in taken]
        self._nobody.setVisible(not people)
        for button, person in zip(self.buttons, people, strict=False):
            button.setText(describe(person))
            # The person, not the place: a tap first commits the text, which may reorder the list.
            button.action = partial(self._pick, person)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(people))

    def _pick(self, person: Person) -> None:
        if field := self._field:
            field.hold(person)
            field.setFocus(Qt.FocusReason.OtherFocusReason)
            self._picked(field)
            self.refresh()


def ask_who(
    parent: QWidget,
    desk: Desk,
    title: str,
    verb: str,
    action: Callable[[Who], object],
    *extra: Part,
) -> None:
    name, suggestions = NameField(), Suggestions(desk, 3, 4)
    suggestions.serve(name)
    suggestions.setMinimumHeight(4 * (theme.sizes.tap + 6))
    Dialog(
        parent,
        title,
        *extra,
        name,
        suggestions,
        confirm=(verb, lambda: action(name.choice())),
        width=640,
    ).open()
    suggestions.refresh()

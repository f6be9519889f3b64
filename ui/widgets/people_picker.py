"""Picking a person by touch, from those here, recent visitors or their kana, or adding one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.admitting import Admit
from mjcalc.desk.records import Person
from mjcalc.i18n import _
from mjcalc.ui import theme
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.kana_keys import KanaKeys
from mjcalc.ui.widgets.layout import STRETCH, Part, column, grid, holder, label, narrow, row
from mjcalc.ui.widgets.name_field import NameField
from mjcalc.ui.widgets.newcomer_form import NewcomerForm, describe

_MOST_ROWS = 9
_GAP = 4


class Suggestions(QWidget):
    """Pages of people to tap. A tap fills whichever of the served name fields was last in use."""

    def __init__(
        self, desk: Desk, columns: int, picked: Callable[[NameField], object] = id
    ) -> None:
        super().__init__()
        self._desk, self._columns, self._picked = desk, columns, picked
        self._fields: list[NameField] = []
        self._field: NameField | None = None
        self._page, self._rows = 0, 2
        self.buttons = [
            narrow(Button("", int, role="small")) for _place in range(columns * _MOST_ROWS)
        ]
        self._onward = Button("▶", self._turn_page, role="small")
        self._kana = KanaKeys(_("Recent"), 6 if columns < 3 else 12, self._by_kana, self._onward)
        self.register = Button(_("＋ New customer"), self._register, "Ctrl+N")
        self._nobody = label(_("Nobody to suggest."), "muted", wrap=True)
        self._people = holder(
            column(grid(self.buttons, columns, _GAP), self._nobody, STRETCH, gap=0)
        )
        self._people.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._people.setMinimumHeight(2 * (theme.sizes.tap + _GAP))
        self.setLayout(column(self._kana, (self._people, 1), gap=6))

    def serve(self, field: NameField) -> None:
        self._fields.append(field)
        self._field = self._field or field
        field.focused.connect(partial(self._follow, field))
        field.typing.connect(self._start_over)
        field.wants_suggestions.connect(self._take_focus)

    def _take_focus(self) -> None:
        if self.buttons[0].isVisible():
            self.buttons[0].setFocus()

    def _follow(self, field: NameField) -> None:
        self._field = field
        self.refresh()

    def _start_over(self) -> None:
        self._kana.reset()
        self._by_kana()

    def _by_kana(self) -> None:
        self._page = 0
        self.refresh()

    def _turn_page(self) -> None:
        self._page += 1
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        rows = min(_MOST_ROWS, (self._people.height() + _GAP) // (theme.sizes.tap + _GAP))
        if rows != self._rows:
            self._rows = max(rows, 1)
            self._by_kana()

    def _found(self, limit: int) -> list[Person]:
        if self._kana.initials:
            return self._desk.customers.under(self._kana.initials, limit)
        if typed := self._field and not self._field.person and self._field.typed.strip():
            return self._desk.customers.search(typed, limit)
        return self._desk.visitors.likely()

    def refresh(self) -> None:
        size = self._columns * self._rows
        taken = {field.person.id for field in self._fields if field.person}
        found = self._found((self._page + 1) * size + len(taken) + 1)
        everyone = [person for person in found if person.id not in taken]
        if self._page * size >= len(everyone):
            self._page = 0
        people = everyone[self._page * size :][:size]
        self._onward.setEnabled(len(everyone) > size)
        self._nobody.setVisible(not people)
        for button, person in zip(self.buttons, people, strict=False):
            button.setText(describe(person))
            # The person, not the place: a tap first commits the text, which may reorder the list.
            button.handler = partial(self._pick, person)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(people))

    def _hold(self, person: Person) -> NameField:
        field = self._field or self._fields[0]
        field.setFocus(Qt.FocusReason.OtherFocusReason)
        field.hold(person)
        return field

    def _pick(self, person: Person) -> None:
        self._picked(self._hold(person))
        self._start_over()

    def _register(self) -> None:
        field = self._field or self._fields[0]

        def hold(person: Person) -> None:
            self._hold(person).held.emit()
            self._start_over()

        typed = ("", "") if field.person else (field.text().strip(), field.reading)
        _ask_for_new_customer(self, self._desk, *typed, hold)


def _ask_for_new_customer(
    parent: QWidget, desk: Desk, typed: str, spoken: str, then: Callable[[Person], object]
) -> None:
    newcomer = NewcomerForm(desk)
    newcomer.suggest(typed, spoken)

    def save() -> None:
        then(
            desk.customers.identified(
                desk.do(Admit(details=newcomer.details(), arrives=False)).person
            )
        )

    Dialog(
        parent, _("A new customer"), newcomer, STRETCH, confirm=(_("Register"), save), width=560
    ).open()


def ask_who(
    parent: QWidget,
    desk: Desk,
    title: str,
    verb: str,
    handler: Callable[[Who], object],
    *extra: Part,
    given: Person | None = None,
    at_once: bool = False,
    guests: bool = True,
    known_only: bool = False,
) -> None:
    """Ask for a person, and pass them to `handler`.

    With `at_once`, a tap on someone confirms. `known_only` rules out guests and new customers.
    """

    def act() -> None:
        handler(name.choice())

    def picked(_field: NameField) -> None:
        if at_once:
            dialog.confirm.handler()

    name, suggestions = NameField(desk, guests and not known_only), Suggestions(desk, 4, picked)
    name.hold(given)
    suggestions.serve(name)
    dialog = Dialog(
        parent,
        title,
        *extra,
        row((name, 1), suggestions.register),
        (suggestions, 1),
        confirm=(verb, act),
        width=760,
        tall=True,
    )
    name.textChanged.connect(dialog.error.hide)
    name.held.connect(dialog.error.hide)
    suggestions.register.setVisible(not known_only)
    dialog.open()
    suggestions.refresh()

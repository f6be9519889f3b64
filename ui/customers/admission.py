"""Cautions about a customer. Customers can see the screen, so each shows only on a tap."""

from collections.abc import Collection
from functools import partial
from typing import Any, Self

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.actions.people import MarkPerson
from mjcalc.desk.records import Person
from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import Check
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Part,
    Slot,
    column,
    holder,
    label,
    narrow,
    row,
    scrolled,
)
from mjcalc.ui.widgets.people_picker import ask_who


class AdmissionMark(Button):
    """A button beside a name that opens the person's cautions. It shows none of them itself."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(_("Check"), self._open, role="caution")
        self._shell = shell
        self._about: tuple[Person, Collection[int]] | None = None

    def about(self, person: Person, others: Collection[int] = ()) -> Self:
        self._about = person, others
        return self

    def watch(self, person: Person | None, others: Collection[int] = ()) -> None:
        """Show the mark only if there is a caution about `person`, seated with `others`."""
        if person:
            self.about(person, others)
        self.setVisible(bool(person and self._shell.desk.admission.about(person, others)))

    def _open(self) -> None:
        assert self._about
        desk, (person, others) = self._shell.desk, self._about
        person = desk.customers.get(person.id)
        known = desk.admission.about(person, others)
        lines: list[Part] = [label(each, "warning", wrap=True) for each in known.objections]
        if known.old_due:
            words = _("Still unpaid: {yen}") if known.old_due > 0 else _("Still to refund: {yen}")
            lines.append(label(words.format(yen=Money(abs(known.old_due))), "warning"))
        ticks = {
            key: Check(text)
            for key, text, is_open in (
                ("id_checked", _("ID and age checked"), known.age_unchecked),
                ("briefed", _("Rules explained"), known.rules_unexplained),
            )
            if is_open
        }

        def save() -> None:
            done: dict[str, Any] = {key: True for key, tick in ticks.items() if tick.isChecked()}
            desk.do(MarkPerson(name=Who.of(person), **done))

        confirm = (_("Save"), save) if ticks else None
        Dialog(self, person.shown, *lines, *ticks.values(), confirm=confirm).open()


class CautionsDialog(Dialog):
    """Edits whether a person is barred, and whom they must not share a table with."""

    def __init__(self, shell: Shell, person: Person) -> None:
        desk, self._person = shell.desk, person
        self._desk = desk
        self._barred = Check(_("Barred"), desk.admission.is_barred(person.id))
        self._apart, self._list = desk.admission.not_with(person.id), Slot()
        title = _("Never at one table with")
        ask = partial(ask_who, self, desk, title, _("Add"), self._add)

        def save() -> None:
            apart, barred = tuple(map(Who.of, self._apart)), self._barred.isChecked()
            desk.do(MarkPerson(name=Who.of(person), barred=barred, not_with=apart))

        super().__init__(
            shell,
            person.shown,
            self._barred,
            label(title, "heading"),
            (self._list, 1),
            others=[Button(_("Add"), partial(ask, known_only=True))],
            confirm=(_("Save"), save),
            width=560,
            tall=True,
        )
        self._show()

    def _add(self, who: Who) -> None:
        if (other := self._desk.customers.find(who)) is None:
            raise Refusal("Choose a customer from the list.")
        if other.id == self._person.id:
            raise Refusal("{name} appears twice.", name=other.shown)
        self._apart = [*(each for each in self._apart if each.id != other.id), other]
        self._show()

    def _remove(self, other: Person) -> None:
        self._apart.remove(other)
        self._show()

    def _show(self) -> None:
        self._list.put(scrolled(column(*map(self._line, self._apart), STRETCH)))

    def _line(self, other: Person) -> QWidget:
        remove = Button("×", partial(self._remove, other), role="small")
        return holder(row((narrow(label(other.shown)), 1), remove))

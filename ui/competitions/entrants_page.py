"""A competition's entrants: entering them, checking them in, and what can be done for one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from mjcalc.competition.course import Course, Entrant
from mjcalc.desk.checkout.ways import way_choices
from mjcalc.desk.competitions.actions.organising import Enter, StrikeOff, Withdraw
from mjcalc.desk.competitions.entry_list import read_entry_list
from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.actions.people import MarkPerson
from mjcalc.desk.records import Person
from mjcalc.documents.figures import Count, Money
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.ui.competitions.rulings import ask_for_penalty, ask_for_substitute
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import Check, TextField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import Part, column, grid, label, narrow, row
from mjcalc.ui.widgets.name_field import NameField
from mjcalc.ui.widgets.people_picker import ask_who
from mjcalc.ui.widgets.segments import Segments


def _state(own: Entrant) -> str:
    if own.withdrawn or own.ahead:
        return _("Withdrawn") if own.withdrawn else _("Not checked in")
    return _("Filler") if own.filler else _("Checked in")


class EntrantsPage(QWidget):
    course: Course

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self.listed = GridView(opens=self._open, empty=_("Nobody has entered yet."))
        self._count = narrow(label(role="heading"))
        self._adding = [
            Button(_("From a list…"), self._ask_for_list, "L"),
            Button(_("＋ Entrant"), self._ask_who, "N", "strong"),
        ]
        self.setLayout(column(row((self._count, 1), *self._adding), (self.listed, 1), gap=6))

    def show_course(self, course: Course) -> None:
        self.course, desk, entrants = course, self._desk, course.everyone
        own, wall = (desk.competitions.naming(course, public) for public in (False, True))
        dues = desk.till.owed()
        rows = [
            (
                Count(entrant.number),
                own(person),
                wall(person),
                entrant.team,
                _state(entrant) if person in course.stage.entrants else _("Out at a cut"),
                Money(dues[person]) if person in dues else "",
            )
            for person, entrant in entrants.items()
        ]
        heads = ("No.", _("Name"), _("On the wall"), _("Team"), "", _("Not paid"))
        self.listed.show_grid(Grid(rows, heads, links=[*entrants]).without_empty_columns())
        self._count.setText(_("{count} are playing").format(count=len(course.stage.to_seat)))
        for button in self._adding:
            button.setEnabled(not course.end)

    def _entering(
        self, team: str = "", has_agreed: bool = False
    ) -> tuple[list[Part], Callable[[Who], None]]:
        """Return the fields of a check-in, and the function that books one."""
        fee, desk = self.course.terms.entry_fee, self._desk
        teams, ways = TextField(team, _("Team, if any")), Segments(across=6)
        agrees = Check(_("Agrees to their name on the wall and the TV"), has_agreed)
        ways.offer(way_choices(desk.shop), "cash")

        def enter(who: Who) -> None:
            keys: dict[str, Any] = {
                "competition": self.course.uid,
                "team": teams.text(),
                "paid": ways.value(),
            }
            desk.do(Enter(person=who, **keys))
            if agrees.value() != has_agreed:
                desk.do(MarkPerson(name=who, on_board=agrees.value()))

        paying = [row(label(f"{_('Entry fee')} {Money(fee)}", "heading"), (ways, 1))] if fee else []
        return [*paying, row((agrees, 2), (teams, 1))], enter

    def _ask_who(self) -> None:
        fields, enter = self._entering()
        title, verb = _("Who is entering?"), _("Check in")
        ask_who(self, self._desk, title, verb, enter, *fields, at_once=True, guests=False)
        for name in self.window().findChildren(NameField)[-1:]:  # not the team's field, above it
            name.setFocus()

    def _ask_for_list(self) -> None:
        lines, terms = QPlainTextEdit(), self.course.terms
        ahead = bool(terms.entry_fee) or not terms.league  # a free league has nothing to check in

        def enter() -> None:
            for who, team in read_entry_list(self._desk, lines.toPlainText()):
                self._desk.do(
                    Enter(competition=self.course.uid, person=who, team=team, ahead=ahead)
                )

        how = _(
            "Type or paste a name or member number on each line, and any team after a comma or a "
            "tab. A new name is a new customer."
        )
        body = label(how, wrap=True), (lines, 1)
        Dialog(
            self, _("From a list"), *body, confirm=(_("Add"), enter), width=720, tall=True
        ).open()
        lines.setFocus()

    def _open(self, id_: int) -> None:
        person, own = self._desk.customers.get(id_), self.course.everyone[id_]
        choices = self._choices(person, own)
        buttons = [Button(words, partial(self._choose, handler)) for words, handler in choices]
        has_agreed = id_ in self._desk.admission.named_on_board()
        fields, enter = (
            self._entering(own.team, has_agreed) if own.ahead and not own.withdrawn else ([], None)
        )
        confirm = (_("Check in"), partial(enter, Who.of(person))) if enter else None
        self._asking = Dialog(
            self, person.shown, *fields, grid(buttons, 2), confirm=confirm, width=720
        )
        self._asking.open()

    def _choose(self, handler: Handler) -> None:
        self._asking.accept()
        handler()

    def _strike_off(self, person: Person) -> None:
        own = self.course.everyone[person.id]
        self._desk.do(StrikeOff(competition=self.course.uid, person=Who.of(person)))
        if self.course.terms.entry_fee and not (own.ahead or own.filler):
            words = _("{name}'s entry fee stays until it is taken back at the till.")
            self._shell.warn(words.format(name=person.shown))

    def _choices(self, person: Person, own: Entrant) -> list[tuple[str, Handler]]:
        shell, course, who = self._shell, self.course, Who.of(person)
        do = self._desk.do
        keys: dict[str, Any] = {"competition": course.uid, "person": who}
        is_named = person.id in self._desk.admission.named_on_board()
        naming = _("May no longer be named") if is_named else _("May be named on the wall")
        choices: list[tuple[str, Handler]] = []
        is_in = person.id in course.stage.entrants and not course.end
        if is_in and self._desk.competitions.may_be_struck_off(course, person.id):
            choices.append((_("Entered by mistake"), partial(self._strike_off, person)))
        if is_in and own.withdrawn:
            back = Enter(filler=own.filler, ahead=own.ahead, **keys)
            choices.append((_("Plays after all"), partial(do, back)))
        elif is_in:
            choices.append((_("Withdraws"), partial(do, Withdraw(**keys))))
            if own.ahead or own.filler:
                return choices
            choices.append((_("Penalty…"), partial(ask_for_penalty, shell, course, person)))
            if not course.terms.league:
                choices.append(
                    (_("Substitute…"), partial(ask_for_substitute, shell, course, person))
                )
        return [*choices, (naming, partial(do, MarkPerson(name=who, on_board=not is_named)))]

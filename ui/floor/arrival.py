"""The page on which someone comes in: a regular by touch or number, or a newcomer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from mjcalc.desk.floor.actions.admitting import Admit
from mjcalc.desk.floor.actions.chairs import SitDown
from mjcalc.desk.floor.actions.visits import Arrive, Wait
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.layout import STRETCH, card, column, grid, label, narrow, row
from mjcalc.ui.widgets.name_field import NameField
from mjcalc.ui.widgets.newcomer_form import NewcomerForm
from mjcalc.ui.widgets.people_picker import Suggestions


class ArrivalPage(QWidget):
    """Seats the person in a chair, or without one lets them in and lists what they wait for."""

    def __init__(
        self, shell: Shell, place: tuple[TableStatus, int] | None, done: Callable[[], object]
    ) -> None:
        super().__init__()
        self._shell, self._desk, self._place, self._done = shell, shell.desk, place, done
        desk, offered = shell.desk, shell.desk.management.rule_sets()
        is_laid = place and not place[0].table.is_free
        self._wanted = [] if is_laid else [desk.tables.usual_rule_set()]
        self._rules = {
            id_: narrow(Button(profile.title, partial(self._want, id_), role="segment"))
            for id_, profile in offered.items()
            if not (is_laid or (place and len(offered) == 1))
        }
        self.name, people = NameField(desk), Suggestions(desk, 3, lambda _field: self._let_in())
        people.serve(self.name)
        people.register.hide()
        self.name.on_enter(self._let_in)
        self.name.setProperty("confirms", True)  # a second Enter would follow the floor's advice
        self.name.typing.connect(self._pass_name_on)
        self.newcomer = NewcomerForm(desk)
        self.newcomer.name.on_enter(self.newcomer.reading.setFocus)
        self.message = label(role="error", wrap=True)
        verb = _("Seat them") if place else _("Let them in")
        title = _("Who sits at {table}?").format(table=place[0].name) if place else _("Arrival")
        regular = card(
            label(_("A regular, or a guest"), "heading"),
            row((self.name, 1), Button(verb, self._let_in)),
            (people, 1),
        )
        register = Button(
            _("Register, and {verb}").format(verb=verb), self._register, ENTER, "primary"
        )
        new = card(
            label(_("A newcomer"), "heading"),
            self.newcomer,
            STRETCH,
            self.message,
            narrow(register),
        )
        caption = label(_("Rules") if place else _("Waits for"), "muted")
        rules = (
            [row(caption, (grid(self._rules.values(), min(5, len(self._rules)), 3), 1))]
            if self._rules
            else []
        )
        header = row(Button(_("‹ Floor"), done, "Esc"), (narrow(label(title, "title")), 1))
        self.setLayout(column(header, *rules, (row((regular, 3), (new, 2)), 1), gap=6, margin=6))
        self._show_rules()
        self.setFocusProxy(self.name)
        self.refresh = people.refresh

    def handle_key(self, name: str) -> bool:
        if name == "Ctrl+N":
            self.newcomer.name.setFocus()
        return name == "Ctrl+N"

    def _pass_name_on(self) -> None:
        """Start the newcomer's form from what was searched for, so that it is typed only once."""
        self.message.clear()
        self.newcomer.suggest(self.name.text().strip(), self.name.reading)

    def _want(self, id_: str) -> None:
        """Choose a free table's rules, or toggle one of at most two that the person waits for."""
        others = [] if self._place else [each for each in self._wanted if each != id_]
        self._wanted = others if id_ in self._wanted and not self._place else [*others[-1:], id_]
        self._show_rules()

    def _show_rules(self) -> None:
        for id_, button in self._rules.items():
            button.choose(id_ in self._wanted)

    def _whereto(self) -> dict[str, Any]:
        """Return the keys of `seat`, `wait` or `admit` that say where the person goes."""
        keys = dict(zip(("profile", "or_profile"), self._wanted, strict=False))
        return (
            keys | {"table": self._place[0].name, "chair": self._place[1]} if self._place else keys
        )

    def _let_in(self) -> None:
        who, keys = self.name.choice(), self._whereto()
        action = SitDown if self._place else Wait if keys else Arrive
        self._desk.do(action(person=who, **keys))
        self._done()

    def _register(self) -> None:
        self._desk.do(Admit(details=self.newcomer.details(), **self._whereto()))
        self._done()

    def refuse(self, refusal: Refusal) -> None:
        self.message.setText(refusal.cause())

"""The page of an import that lists the names which match nobody, beside likely customers."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.records import Person, Stranger
from mjcalc.documents.figures import Count
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import column, label, narrow, row
from mjcalc.ui.widgets.newcomer_form import describe
from mjcalc.ui.widgets.people_picker import ask_who


def _taken_for(stranger: Stranger) -> str:
    if stranger.matched:
        return describe(stranger.matched)
    is_open = stranger.is_unclear or (stranger.likely and not stranger.is_decided)
    return _("Please choose") if is_open else _("Add as a new customer")


class NamesPage(QWidget):
    def __init__(self, shell: Shell, match: Callable[[dict[str, str]], None]) -> None:
        """`match` gets names, each with the uid of whom it means, or none for a new customer."""
        super().__init__()
        self._shell, self._match = shell, match
        self._undecided: Sequence[Stranger] = ()
        self._list = GridView(opens=self._ask)
        self._match_all = Button(_("Match those with one likely customer"), self._take_likely)
        self._add_all = Button(_("Add the rest as new"), self._add_the_rest)
        words = label(_("Tap a name to say who is meant."), wrap=True)
        self.setLayout(
            column(row((words, 1), self._match_all, self._add_all), (self._list, 1), gap=4)
        )

    def _with_one_likely(self) -> dict[str, str]:
        return {each.name: each.likely[0].uid for each in self._undecided if not each.likely[1:]}

    def _take_likely(self) -> None:
        self._match(self._with_one_likely())

    def _add_the_rest(self) -> None:
        self._match({each.name: "" for each in self._undecided})

    def show_strangers(self, strangers: Sequence[Stranger], undecided: Sequence[Stranger]) -> None:
        self._undecided = undecided
        self._match_all.setEnabled(bool(self._with_one_likely()))
        self._add_all.setEnabled(bool(undecided))
        rows = [
            (
                each.name,
                Count(each.games),
                _taken_for(each),
                "" if each.matched else _(", ").join(person.name for person in each.likely),
            )
            for each in strangers
        ]
        heads = (_("Name in the file"), _("Games"), _("Taken for"), _("Perhaps"))
        place = self._list.verticalScrollBar().value()
        self._list.show_grid(Grid(rows, heads, links=strangers))
        self._list.verticalScrollBar().setValue(place)

    def _ask(self, stranger: Stranger) -> None:
        desk = self._shell.desk

        def take(person: Person | None) -> None:
            dialog.accept()
            self._match({stranger.name: person.uid if person else ""})

        def take_other(who: Who) -> None:
            if (person := desk.customers.find(who)) is None:
                raise Refusal("Choose a customer from the list.")
            take(person)

        title = _("Who is {name}?").format(name=stranger.name)
        search = partial(
            ask_who, self, desk, title, _("OK"), take_other, at_once=True, known_only=True
        )
        dialog = Dialog(
            self,
            title,
            *(narrow(Button(describe(each), partial(take, each))) for each in stranger.likely),
            Button(_("Another customer…"), search),
            Button(_("Add as a new customer"), partial(take, None)),
        )
        dialog.open()

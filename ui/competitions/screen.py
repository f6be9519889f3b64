"""The screen for tournaments, leagues and races."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from mjcalc.competition.course import Course
from mjcalc.desk.competitions.actions.organising import EndCompetition, SetUp
from mjcalc.desk.desk import Desk
from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.ui.competitions.entrants_page import EntrantsPage
from mjcalc.ui.competitions.rounds_page import RoundsPage
from mjcalc.ui.competitions.rulings import CutDialog, ask_for_penalty, take_back_choices
from mjcalc.ui.competitions.terms_dialog import TermsDialog, kind_names, kind_of
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.reports.exporting import export_choices
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.dialog import ask
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import Slot, column, empty_card, holder, label, narrow, row
from mjcalc.ui.widgets.segments import Segments

Choices = list[tuple[str, Handler]]


class CompetitionsScreen(Screen):
    follows_others = True
    course: Course

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._uid: str | None = None
        self._tab: str | None = None
        self.which, self.stage = narrow(Picker()), Picker()
        self.which.on_pick(lambda: self._choose(self.which.value()))
        self.stage.on_pick(self._show_standings)
        self._tabs, self._standings = Segments(self._turn_to), Slot()
        self._new = Button(_("＋ New") + " ▼", self._offer_new, "A")
        self._print = Button(_("Print") + " ▼", self._offer_papers, "P")
        self._more = Button(_("Other") + " ▼", self._offer_more, "M")
        self.entrants, self.rounds = EntrantsPage(shell), RoundsPage(shell)
        self._pages = {
            "entrants": self.entrants,
            "rounds": self.rounds,
            "standings": holder(column(self.stage, (self._standings, 1), gap=6)),
            None: empty_card(_("Run a tournament, a league or a monthly race.")),
        }
        self._stack = QStackedWidget()
        for page in self._pages.values():
            self._stack.addWidget(page)
        self._title = narrow(label(_("Competitions"), "title"))
        parts = (self._title, 3), (self.which, 3), (self._tabs, 4), self._print, self._more
        self.setLayout(column(row(*parts, self._new, gap=6), (self._stack, 1), gap=6, margin=6))

    def present(self, subject: object) -> None:
        self._uid, self._tab = str(subject), None

    def tick(self) -> None:
        if self._tab == "rounds":
            self.refresh()

    def _choose(self, uid: str) -> None:
        self.present(uid)
        self.stage.offer([], None)
        self.refresh()

    def _turn_to(self, tab: str) -> None:
        self._tab = tab
        self.refresh()

    def refresh(self) -> None:
        listed = self.desk.competitions.titles()
        self.which.offer(listed.items(), self._uid)
        for part in (self.which, self._tabs, self._print, self._more):
            part.setVisible(bool(listed))
        self._title.setVisible(not listed)
        if listed:
            self._uid = self.which.value()
            self._show_course(self.desk.competitions.course(self.which.value()))
        self._stack.setCurrentWidget(self._pages[self._tab])

    def _show_course(self, course: Course) -> None:
        self.course, kind = course, kind_of(course.terms)
        tabs = {"entrants": _("Entrants")} if kind != "race" else {}
        tabs |= {"rounds": _("Rounds")} if kind == "tournament" else {}
        tabs["standings"] = _("Standings")
        if self._tab not in tabs:
            is_seated = "rounds" in tabs and (course.started or course.planned) and not course.end
            is_new = "entrants" in tabs and not any(stage.games for stage in course.stages)
            self._tab = "rounds" if is_seated else "entrants" if is_new else "standings"
        self._tabs.offer(tabs, self._tab)
        if self._tab == "standings":
            names = self.desk.competitions.stage_names(course)
            stages = dict[int | None, str](enumerate(names, 1))
            if course.end and kind != "race":
                stages[None] = _("Final order")
            is_same = self.stage.count() == len(stages)
            self.stage.offer(stages.items(), self.stage.value() if is_same else [*stages][-1])
            self.stage.setVisible(len(stages) > 1 or kind == "race")
            self._show_standings()
        else:
            (self.rounds if self._tab == "rounds" else self.entrants).show_course(course)

    def _show_standings(self) -> None:
        sheet = self.desk.competitions.standings_sheet(self.course, False, self.stage.value())
        empty, opens = _("Nothing to show yet."), None if self.course.end else self._penalise
        views = [GridView(each, opens, empty) for each in sheet.grids]
        self._standings.put(column(*((view, 1) for view in views)))

    def _penalise(self, who: int | str) -> None:
        if isinstance(who, int):  # a team's row has its name
            ask_for_penalty(self.shell, self.course, self.desk.customers.get(who))

    def _offer_new(self) -> None:
        def set_up(*terms: Any) -> None:
            TermsDialog(self.shell, terms[0], self._choose, *terms[1:]).open()

        choices: Choices = [(name, partial(set_up, kind)) for kind, name in kind_names().items()]
        if self._uid:
            copying = partial(set_up, kind_of(self.course.terms), self.course.terms)
            choices.append((_("A copy of this one"), copying))
        pop_menu(self._new, choices)

    def _offer_papers(self) -> None:
        course, view = self.course, self.desk.competitions
        stage = self.stage.value() if self._tab == "standings" and not course.end else None
        papers: dict[str, Callable[[], Document]] = {}
        if kind_of(course.terms) == "tournament":
            papers[_("Seating, for the wall")] = partial(view.seating_sheet, course)
            papers[_("Players' cards")] = partial(view.cards, course)
            papers[_("Score slips")] = partial(view.slips, course)
        papers[_("Standings, for the wall")] = partial(view.standings_sheet, course, True, stage)
        papers[_("Results to take home")] = partial(view.take_home, course)

        def whole(desk: Desk) -> Document:
            return desk.competitions.standings_sheet(course, False, stage)

        files = export_choices(self.shell, _("Standings"), "standings", whole, None, True)
        printing = [(name, partial(self._preview, paper)) for name, paper in papers.items()]
        pop_menu(self._print, [*printing, *files])

    def _preview(self, paper: Callable[[], Document]) -> None:
        Preview(self.shell, paper(), "a4").open()

    def _offer_more(self) -> None:
        shell, course, terms = self.shell, self.course, self.course.terms
        hiding = SetUp(competition=course.uid, hidden=not terms.hidden)
        hide = _("Show the standings on the TV") if terms.hidden else _("Hide them from the TV")
        choices: Choices = [
            (_("Change the terms…"), self._change),
            (hide, partial(self.desk.do, hiding)),
        ]
        if not (course.end or terms.is_race):
            choices.append((_("Cut, or final…"), lambda: CutDialog(shell, course).open()))
        if not course.end:
            choices.append((_("End it…"), self._ask_to_end))
        pop_menu(self._more, [*choices, *take_back_choices(shell, course)])

    def _change(self) -> None:
        terms = self.course.terms
        TermsDialog(self.shell, kind_of(terms), self._choose, terms, self.course.uid).open()

    def _ask_to_end(self) -> None:
        def end() -> None:
            self.desk.do(EndCompetition(competition=self.course.uid))
            self._tab = "standings"

        words = _("Its tables are freed, and no more games count. Results can still be corrected.")
        ask(self, self.course.terms.name, words, _("End it"), end)

"""The organiser's rulings: a penalty, a substitute, a cut, and taking one back."""

from decimal import Decimal
from functools import partial
from typing import Any

from mjcalc.competition.course import Course, Step
from mjcalc.competition.standings import Row
from mjcalc.desk.competitions.actions.organising import Cut, Penalise, TakeBackStep
from mjcalc.desk.competitions.actions.rounds import Substitute
from mjcalc.desk.competitions.entry_list import typed_points
from mjcalc.desk.core.who import Who
from mjcalc.desk.records import Person
from mjcalc.documents.figures import Tenths
from mjcalc.i18n import _
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask, form, usual_reasons
from mjcalc.ui.widgets.fields import Check, LatinField, NumberField, NumberPad, Picker, TextField
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, Slot, column, grid, label, row, scrolled
from mjcalc.ui.widgets.people_picker import ask_who


def ask_for_penalty(shell: Shell, course: Course, person: Person) -> None:
    points, reason = LatinField("20"), TextField()
    points.selectAll()

    def book() -> None:
        keys: dict[str, Any] = {"points": typed_points(points.text()), "reason": reason.text()}
        shell.desk.do(Penalise(competition=course.uid, person=Who.of(person), **keys))

    fields = column(
        form((_("Result points off"), points), (_("Reason"), reason)),
        usual_reasons(reason, (_("Late"), _("Chombo"))),
        STRETCH,
    )
    title, confirm = f"{_('Penalty points')}　{person.shown}", (_("Take them off"), book)
    Dialog(
        shell, title, row((fields, 1), NumberPad(decimal=True)), confirm=confirm, width=680
    ).open()


def ask_for_substitute(shell: Shell, course: Course, person: Person) -> None:
    keys: dict[str, Any] = {"competition": course.uid, "person": Who.of(person)}
    if person.id in course.substitutes:
        calling_off = partial(shell.desk.do, Substitute(by=None, **keys))
        ask(shell, person.shown, _("Will they play after all?"), _("OK"), calling_off)
        return
    choices = (Decimal(points) for points in range(-50, 1, 5))
    points = Picker(((each, str(Tenths(10 * each))) for each in choices), Decimal(-30))

    def book(by: Who) -> None:
        shell.desk.do(Substitute(by=by, points=points.value(), **keys))

    title = _("Who plays the next round for {name}?").format(name=person.shown)
    fixed = row(label(_("They get last place, and")), points, STRETCH)
    ask_who(shell, shell.desk, title, _("OK"), book, fixed, at_once=True, guests=False)


class CutDialog(Dialog):
    def __init__(self, shell: Shell, course: Course) -> None:
        self._desk, self._course = shell.desk, course
        self._standings = shell.desk.competitions.standings(course)
        self.keep = NumberField(shell.desk.competitions.seats(course))
        carries = {"all": _("All points"), "half": _("Half the points"), "none": _("No points")}
        self.carry, self.bonus = Picker(carries.items()), LatinField(hint="30, 20, 10")
        self._tie, self._tied = Slot(), dict[Who, Check]()
        fields = form(
            (_("Teams that go on") if self._standings.teams else _("People who go on"), self.keep),
            (_("They carry"), self.carry),
            (_("Bonus by rank"), row((self.bonus, 1), Button(_("Next rank"), self._add_rank))),
        )
        dropped = _("Rounds that have not started are dropped.") if course.planned else ""
        body = fields, label(dropped, "warning"), (scrolled(column(self._tie, STRETCH)), 1)
        confirm = _("Make the cut"), self._cut
        super().__init__(shell, _("Cut"), *body, confirm=confirm, width=760, tall=True)
        self.keep.textChanged.connect(self._show_tie)
        self._show_tie()

    def _add_rank(self) -> None:
        """Type the comma that the keypad lacks."""
        self.bonus.setFocus()
        self.bonus.setText(f"{self.bonus.text()}, ")

    def _show_tie(self) -> None:
        """Offer a tick for each of those who are tied across the cut."""
        players, teams, keep = (
            self._standings.players,
            self._standings.teams,
            self.keep.value() or 0,
        )
        ranks = [row.rank for row in teams or players]
        rank = ranks[keep] if 0 < keep < len(ranks) and ranks[keep - 1] == ranks[keep] else None
        name = self._desk.competitions.naming(self._course, public=False)
        members = {row.team: row.who for row in players}
        tied = (
            {members[row.who]: row.who for row in teams if rank and row.rank == rank}
            if teams
            else {row.who: name(row.who) for row in players if rank and row.rank == rank}
        )
        self._tied = {Who.of(name.person(id_)): Check(words[:14]) for id_, words in tied.items()}
        asking = label(_("These are tied. Tick who goes on.") if tied else "", "warning")
        rows: list[Row[Any]] = [*(teams or players)[:keep]]
        games = _("{count} games")
        going_on = (
            f"{row.who if teams else name(row.who)} " + games.format(count=row.sums.games)
            for row in rows
            if row.rank != rank
        )
        self._tie.put(
            column(label(_(", ").join(going_on), wrap=True), asking, grid(self._tied.values(), 2))
        )

    def _cut(self) -> None:
        bonus = self.bonus.text().replace("、", " ").replace(",", " ").split()
        keys: dict[str, Any] = {"keep": self.keep.value(), "carry": self.carry.value()}
        going_on = tuple(who for who, tick in self._tied.items() if tick.value())
        self._desk.do(
            Cut(
                competition=self._course.uid,
                bonus=tuple(map(typed_points, bonus)),
                going_on=going_on,
                **keys,
            )
        )


def take_back_choices(shell: Shell, course: Course) -> list[tuple[str, Handler]]:
    def words(step: Step) -> str:
        if step.kind != "penalty":
            return _("Take back the cut") if step.kind == "cut" else _("Take back the end")
        name = shell.desk.customers.get(step.person).shown
        points = Tenths(-step.body["points"])
        return _("Take back the penalty: {name} {points}").format(name=name, points=points)

    return [
        (words(step), partial(shell.desk.do, TakeBackStep(competition=course.uid, entry=step.id)))
        for step in course.may_be_taken_back
    ]

"""The dialog that seats the next rounds, and fills a short table with staff."""

from functools import partial
from typing import Any

from mjcalc.competition import seating
from mjcalc.competition.course import Course
from mjcalc.competition.seating import MAX_ROUNDS, By
from mjcalc.desk.competitions.actions.organising import Enter, SetUp, Withdraw
from mjcalc.desk.competitions.actions.rounds import SeatRound
from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.i18n import _
from mjcalc.ui.long_work import LongWork, Progress
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import Check, Picker
from mjcalc.ui.widgets.layout import STRETCH, column, grid, label, say, scrolled

_USUAL_ROUNDS = 4


def _worked_out(
    uid: str, by: By, rounds: int, desk: Desk, progress: Progress
) -> tuple[tuple[Who, ...], ...]:
    """Return the `order` of `seat-round`. It can take seconds, so it runs in the background."""
    course = desk.competitions.course(uid)
    name = desk.competitions.naming(course, public=False)
    progress.expect(100)
    found = seating.seat(
        desk.competitions.field(course), by, rounds, lambda done: progress(done - progress.done)
    )
    return tuple(tuple(Who.of(name.person(id_)) for id_ in each.order) for each in found)


class SeatingDialog(Dialog):
    def __init__(self, shell: Shell, course: Course) -> None:
        self._shell, self._course, desk = shell, course, shell.desk
        self._seats, entrants = desk.competitions.seats(course), course.stage.entrants
        ways: dict[By, str] = {
            "fresh": _("New opponents"),
            "total": _("By the standings"),
            "last-place": _("By the last game's places"),
            "swiss": _("Near in rank, and not yet met"),
        }
        left = MAX_ROUNDS - len(course.started)
        usual = len(course.planned) or (1 if course.started else _USUAL_ROUNDS)
        self.by = Picker(
            ways.items(), "total" if course.started and not course.planned else "fresh"
        )
        self.rounds = Picker(((count, str(count)) for count in range(1, max(left, 1) + 1)), usual)
        self.fillers = {
            person.id: Check(person.shown[:10], person.id in course.stage.to_seat)
            for person in desk.customers.staff()
            if person.id not in entrants or entrants[person.id].filler
        }
        self._count = label(wrap=True)
        self.by_average = Check(_("Rank by result a game, as some will play fewer"))
        self._form = form((_("How to seat"), self.by), (_("Number of rounds"), self.rounds))
        staff = label(_("Staff who play as fillers") * bool(self.fillers), "muted")
        ticks = grid(self.fillers.values(), 3)
        body = scrolled(column(self._form, self._count, staff, ticks, self.by_average, STRETCH))
        confirm = _("Seat everyone"), self._seat
        super().__init__(shell, _("Seating"), (body, 1), confirm=confirm, width=720, tall=True)
        self.by.on_pick(self._show_count)
        for tick in self.fillers.values():
            tick.toggled.connect(self._show_count)
        self._show_count()

    def _show_count(self) -> None:
        ticked = {id_ for id_, tick in self.fillers.items() if tick.value()}
        playing = len({*self._course.stage.to_seat} - {*self.fillers} | ticked)
        tables, out = divmod(playing, self._seats)
        words = _("{count} people make {tables} tables.").format(count=playing, tables=tables)
        if out:
            more = _("{out} sit out each round, unless {short} more play.")
            words += f" {more.format(out=out, short=self._seats - out)}"
        say(self._count, words, "warning" if out else "heading")
        self.by_average.setVisible(bool(out) and self._course.terms.measure == "total")
        self._form.setRowVisible(self.rounds, self.by.value() == "fresh")

    def _seat(self) -> None:
        desk, uid, by = self._shell.desk, self._course.uid, self.by.value()
        if self.by_average.isVisible() and self.by_average.value():
            desk.do(SetUp(competition=uid, measure="average"))
        playing = desk.competitions.course(uid).stage.to_seat
        for id_, tick in self.fillers.items():
            keys: dict[str, Any] = {"competition": uid, "person": Who.of(desk.customers.get(id_))}
            if tick.value() != (id_ in playing):
                desk.do(Enter(filler=True, **keys) if tick.value() else Withdraw(**keys))
        rounds = self.rounds.value() if by == "fresh" else 1
        self.accept()
        LongWork(
            self._shell,
            _("Seating"),
            partial(_worked_out, uid, by, rounds),
            lambda order: desk.do(SeatRound(competition=uid, by=by, order=order)),
        )

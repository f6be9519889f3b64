"""A tournament's rounds: who sits where, the start, the clock, and the results still missing."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from mjcalc.competition.course import Course, Round
from mjcalc.desk.competitions.actions.rounds import MoreTime, StartRound, SwapSeats
from mjcalc.desk.competitions.progress import clock_words, met_again
from mjcalc.desk.core.who import Who
from mjcalc.documents.competitions.seating import round_name
from mjcalc.documents.figures import Tenths
from mjcalc.documents.narration import wind_name
from mjcalc.i18n import _
from mjcalc.ui.competitions.seating_dialog import SeatingDialog
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.layout import STRETCH, Slot, column, grid, label, narrow, row, say, scrolled

_MORE_MINUTES = 5


class RoundsPage(QWidget):
    course: Course

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self._chosen: int | None = None
        """The person who was tapped first, for a swap."""
        self._usual: tuple[str, int] | None = None
        self.round, self._state, self._tables = Picker(), narrow(label(role="heading")), Slot()
        self.round.on_pick(self._show_round)
        self._seat = Button(_("Seating…"), lambda: SeatingDialog(shell, self.course).open(), "S")
        self._more = Button(_("More time") + " ▼", self._offer_time, "T")
        self.start = Button("", self._start, "G", "primary")
        self.setLayout(
            column(
                row(self.round, (self._state, 1), self._more, self._seat, self.start),
                (scrolled(column(self._tables, STRETCH)), 1),
                gap=6,
            )
        )

    def show_course(self, course: Course) -> None:
        self.course, self._running = course, self._desk.competitions.running_games(course)
        rounds = [*course.started, *course.planned]
        usual = min(len(course.started) + (not self._running), len(rounds))
        shown = self.round.value() if self._usual == (course.uid, usual) else usual
        self._usual = course.uid, usual
        self.round.offer(((each.number, round_name(each.number)) for each in rounds), shown)
        self.round.setVisible(bool(rounds))
        self.start.setText(_("Start round {number}").format(number=len(course.started) + 1))
        self.start.setVisible(bool(course.planned and not self._running and not course.end))
        self._seat.setEnabled(not course.end)
        self._more.setVisible(bool(self._running and course.started and course.terms.minutes))
        self._show_round()

    def _show_round(self) -> None:
        course, rounds = self.course, [*self.course.started, *self.course.planned]
        if not rounds:
            say(self._state, _("Check everyone in, and then seat them."), "muted")
            self._tables.put(column())
            return
        own = rounds[self.round.value() - 1]
        again = met_again(course, own)
        missing = [table for table, game in own.games.items() if game in self._running]
        seated = {*own.out, *(person for table in own.tables.values() for person in table)}
        if not own.started_at and seated != set(course.stage.to_seat):
            say(self._state, _("The entrants have changed. Seat them again."), "error")
        elif not own.started_at:
            count = sum(len(met_again(course, each)) for each in course.planned)
            words = _("Repeated meetings: {count}. Tap two people to swap them.")
            say(self._state, words.format(count=count), "warning" if count else "muted")
        elif missing:
            clock = clock_words(own, course.terms.minutes, self._desk.state.now())
            waiting = _("Results to come: {count}").format(count=len(missing))
            say(self._state, f"{clock}　{waiting}".strip(), "heading")
        else:
            say(self._state, _("All results are in."), "heading")
        self._tables.put(self._laid_out(own, {person for pair in again for person in pair}))

    def _laid_out(self, own: Round, meet_again: set[int]) -> QLayout:
        view = self._desk.competitions
        name, results = view.naming(self.course, public=False), view.results(self.course)
        substitutes = own.substitutes if own.started_at else self.course.substitutes
        is_next = own.number <= len(self.course.started) + 1

        def person(id_: int, wind: str, game: int = 0) -> QWidget:
            words = f"{wind}　{name.numbers[id_]} {name(id_)}".strip()
            if is_next and id_ in substitutes:
                words += _(" ({name} plays)").format(name=name(substitutes[id_].by))
            if own.started_at:
                played = results.get(game, {}).get(id_)
                points = "" if not played or played.points is None else Tenths(played.points)
                return narrow(label(f"{words}　{points}"))
            again = _(" (met before)") * (id_ in meet_again)
            button = narrow(Button(words + again, partial(self._tap, id_), role="segment"))
            button.setAccessibleName(name(id_))
            button.choose(id_ == self._chosen)
            return button

        lines = []
        for table, players in own.tables.items():
            game = own.games.get(table, 0)
            cells = [person(id_, wind_name(at)[:1], game) for at, id_ in enumerate(players)]
            lines.append(self._line(table, cells, self._table_button(own, table)))
        if own.out:
            lines.append(self._line(_("Sits out"), [person(id_, "") for id_ in own.out], []))
        return column(*lines, gap=4)

    def _line(self, title: str, cells: list[QWidget], after: list[QWidget]) -> QLayout:
        seats = self._desk.competitions.seats(self.course)
        tail = [(narrow(each), 3) for each in after]
        return row((narrow(label(title, "heading")), 2), (grid(cells, seats, 4), 16), *tail, gap=4)

    def _table_button(self, own: Round, table: str) -> list[QWidget]:
        if table not in own.games:
            return []
        is_missing = own.games[table] in self._running
        words = _("Enter the result") if is_missing else _("Open the game")
        if is_missing and (more := own.more_minutes.get(table)):
            words += f" {more:+}"
        opening = partial(self._shell.go, "table", own.games[table])
        button = Button(words, opening, role="strong" if is_missing else "")
        button.setAccessibleName(f"{table} {words}")
        return [button]

    def _tap(self, id_: int) -> None:
        first, self._chosen = self._chosen, None if self._chosen else id_
        if first and first != id_:
            one, other = (Who.of(self._desk.customers.get(each)) for each in (first, id_))
            keys: dict[str, Any] = {"competition": self.course.uid, "round": self.round.value()}
            self._desk.do(SwapSeats(person=one, other=other, **keys))
        else:
            self._show_round()

    def _start(self) -> None:
        self._chosen = None
        self._desk.do(StartRound(competition=self.course.uid))

    def _offer_time(self) -> None:
        games = self.course.started[-1].games
        tables = [table for table, game in games.items() if game in self._running]
        choices = [
            (
                _("{table}: {minutes} more minutes").format(
                    table=table or _("All tables"), minutes=_MORE_MINUTES
                ),
                partial(
                    self._desk.do,
                    MoreTime(competition=self.course.uid, table=table, minutes=_MORE_MINUTES),
                ),
            )
            for table in (None, *tables)
        ]
        pop_menu(self._more, choices)

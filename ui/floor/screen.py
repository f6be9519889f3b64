"""The floor screen, for moving players between tables (卓回し): tap a person, then a chair."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.next_move import Floor, Move
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import Person
from mjcalc.documents.figures import clock_time
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.floor.lobby_list import LobbyList
from mjcalc.ui.floor.person_bar import PersonBar
from mjcalc.ui.floor.plate import ARROWS, ArrowButton
from mjcalc.ui.floor.reserving import ReservationsDialog
from mjcalc.ui.floor.seating import ask_who_sits, ask_who_waits, seat
from mjcalc.ui.floor.table_row import TableRow
from mjcalc.ui.games.substitutes import ask_who_takes_over, stand_in
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import ENTER, Button, pop_menu
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Slot,
    between,
    column,
    holder,
    label,
    row,
    say,
    scrolled,
)


class FloorScreen(Screen):
    follows_others = True
    _floor: Floor

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.chosen: Person | None = None
        self.rows: dict[str, TableRow] = {}
        self._statuses: dict[str, TableStatus] = {}
        self._move: Move | None = None
        self._clock, self._advice = label(role="title"), label(wrap=True)
        self._advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._follow = Button(_("Do so"), self._follow_advice, ENTER, "primary")
        self._person = PersonBar(shell, partial(self._choose, None))
        self._tables, self._lobby = Slot(), LobbyList(self._tap_person)
        self._lobby.arrow_pressed.connect(self._move_focus)
        wait = Button(_("＋ Waiting"), partial(ask_who_waits, self, self.desk), "N")
        reserve = Button(
            _("Reservations…"), lambda: ReservationsDialog(self, self.desk).open(), "R"
        )
        side = holder(column(row(wait, reserve, gap=4), scrolled(column(self._lobby)), gap=4))
        bar = row(self._clock, (self._advice, 1), self._follow, (self._person, 1), gap=14)
        body = row((scrolled(column(self._tables)), 3), (between(side, 240, 340), 1), gap=12)
        self.setLayout(column(holder(bar, "moves"), (body, 1), gap=6, margin=6))

    def tick(self) -> None:
        self._read(None)

    def refresh(self) -> None:
        self.chosen = None
        self._read(None)

    def apply(self, changes: Changes) -> None:
        self.chosen = self.chosen if changes.by_phone else None
        at_tables = filter(None, map(self.desk.tables.playing, changes.games))
        self._read(None if changes.everything else {*changes.tables, *at_tables})

    def _read(self, only: Collection[str] | None) -> None:
        """Read the tables in `only` again, or all if None, and show the floor."""
        desk = self.desk
        read = {status.name: status for status in desk.tables.statuses(only)}
        self._statuses = read if only is None else self._statuses | read
        statuses = [*self._statuses.values()]
        rule_sets = desk.management.rule_sets()
        self._floor = Floor(statuses, desk.lobby.beside(statuses), rule_sets, desk.state.now())
        self._move = self._floor.next_move()
        if [*self._statuses] != [*self.rows]:
            self._lay_out_tables()
        self._show()

    def _lay_out_tables(self) -> None:
        self.rows = {name: TableRow(self.shell, name, self._tap_chair) for name in self._statuses}
        for each in self.rows.values():
            for stop in each.findChildren(ArrowButton):
                stop.arrow_pressed.connect(self._move_focus)
        self._tables.put(column(*self.rows.values(), STRETCH, gap=4))

    def _show(self) -> None:
        floor, chosen, move = self._floor, self.chosen, self._move
        for status in floor.statuses:
            self.rows[status.name].show_table(status, floor, chosen)
        self._lobby.show_lobby(floor, chosen)
        self._clock.setText(clock_time(floor.now))
        hint = _("Tap a person, and then a chair.")
        say(self._advice, move.words if move else hint, "heading" if move else "muted")
        if chosen:
            self._person.show_person(chosen, floor)
        self._advice.setVisible(not chosen)
        self._follow.setVisible(bool(move and move.seating and not chosen))
        self._person.setVisible(bool(chosen))

    def _choose(self, person: Person | None) -> None:
        self.chosen = person
        self._show()

    def _tap_person(self, person: Person) -> None:
        by_key = isinstance(self.focusWidget(), ArrowButton)
        self._choose(None if self.chosen and self.chosen.id == person.id else person)
        if by_key and not self._floor.seat_of(person):
            chairs = (chair for each in self.rows.values() for chair in each.chairs)
            self._focus(next((c for c in chairs if c.face and c.face.tone == "offered"), None))

    def _tap_chair(self, table: str, chair: int) -> None:
        status, chosen = self._statuses[table], self.chosen
        visit = status.players[chair] if chair < len(status.players) else None
        held = visit.person if visit else status.renter
        if chosen and self._floor.may_take(chosen, status, chair):
            self._bring(chosen, status, chair)
        elif held is None and chosen is None:
            ask_who_sits(self, self.desk, status, chair)
        elif held is None:
            raise Refusal("Players change tables only between games.")
        elif chosen and chosen.role == "staff" and self._floor.may_relieve(chosen, status):
            pop_menu(
                self.rows[table].chairs[chair],
                [
                    (
                        _("Stand in for a few hands"),
                        partial(stand_in, self.desk, table, held, chosen),
                    ),
                    (_("Take the seat over…"), partial(self._bring, chosen, status, chair)),
                ],
            )
        else:
            self._tap_person(held)

    def _bring(
        self, person: Person, status: TableStatus, chair: int, rules: str | None = None
    ) -> None:
        """Seat a person in a chair. During a game, ask whether they take the seat over."""
        if not status.is_between_games:
            ask_who_takes_over(self, self.desk, status, chair, person)
            return
        was_at, _chair = self._floor.seat_of(person) or (None, 0)
        seat(self.desk, status, chair, Who.of(person), rules)
        same_table = was_at and was_at.name == status.name
        words = (
            _("{name} changed chairs at {table}.")
            if same_table
            else _("{name} now sits at {table}.")
        )
        self.shell.notify(words.format(name=person.shown, table=status.name))

    def _follow_advice(self) -> None:
        if move := self._move:
            for chair, person in move.seating:
                self._bring(person, self._statuses[move.table], chair, move.rule_set)

    def handle_key(self, name: str) -> bool:
        if name in ARROWS:
            self._move_focus(name)
        elif name == "Esc":
            self.take_focus()
        return name in (*ARROWS, "Esc")

    def _move_focus(self, arrow: str) -> None:
        """Focus the nearest button in the arrow's direction, or else start at the first table."""
        stops: list[QWidget] = [*self.findChildren(ArrowButton)]
        places = {e: e.mapTo(self, e.rect().center()) for e in stops if e.isVisible()}
        target: QWidget | None = next(iter(self.rows.values())).head
        if (focused := self.focusWidget()) in places:
            target = _nearest(places, places[focused], *ARROWS[arrow])
        self._focus(target)

    def _focus(self, target: QWidget | None) -> None:
        if target:
            target.setFocus()
            for area in self.findChildren(QScrollArea):
                if area.isAncestorOf(target):
                    area.ensureWidgetVisible(target, 0, 30)


def _nearest(
    places: dict[QWidget, QPoint], start: QPoint, across: int, down: int
) -> QWidget | None:
    """Return the closest widget in a direction, favouring those straight ahead."""
    costs = {}
    for widget, place in places.items():
        step = place - start
        ahead, aside = step.x() * across + step.y() * down, abs(step.x() * down + step.y() * across)
        if ahead > 20:
            costs[widget] = ahead + 4 * aside
    return min(costs, key=costs.__getitem__, default=None)

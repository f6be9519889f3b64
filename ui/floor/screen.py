"""The floor, which is home: a card for each table, and everyone who could sit down next."""

from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QStackedLayout, QWidget

from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.chairs import SitDown
from mjcalc.desk.floor.next_move import Floor, Move
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import Person
from mjcalc.documents.figures import clock_time
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.floor.arrival import ArrivalPage
from mjcalc.ui.floor.lobby_list import LobbyList
from mjcalc.ui.floor.person_bar import PersonBar
from mjcalc.ui.floor.plate import ARROWS, Plate
from mjcalc.ui.floor.quick_sale import QuickSale
from mjcalc.ui.floor.reserving import ReservationsDialog
from mjcalc.ui.floor.table_card import TableCard
from mjcalc.ui.floor.table_grid import TableGrid
from mjcalc.ui.floor.table_keys import table_by_key
from mjcalc.ui.games.substitutes import ask_who_takes_over, stand_in
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import ENTER, Button, pop_menu
from mjcalc.ui.widgets.layout import between, column, discard, holder, label, row, say, scrolled


class FloorScreen(Screen):
    """Tap a person and then a chair to move them, or an empty chair to say who sits there."""

    follows_others = True
    _floor: Floor

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.chosen: Person | None = None
        self._presented: Person | None = None
        self.cards: dict[str, TableCard] = {}
        self.arrival: ArrivalPage | None = None
        self._statuses: dict[str, TableStatus] = {}
        self._dues: dict[int, int] = {}
        self._move: Move | None = None
        self._clock, self._advice = label(role="title"), label(wrap=True)
        self._advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._follow = Button(_("Do so"), self._follow_advice, ENTER, "primary")
        self._amend = Button(
            "", lambda: shell.go("table", ("correcting", shell.last_settled)), "Ctrl+E"
        )
        self._tournament = Button("", self._open_tournament, "Ctrl+T")
        self._person, self._sale = PersonBar(shell, partial(self._choose, None)), QuickSale(shell)
        self._tables, self._lobby = TableGrid(), LobbyList(self._tap_person)
        self._lobby.arrow_pressed.connect(self._move_focus)
        arrive = Button(_("＋ Arrival"), partial(self._ask_who_came, None), "N", "strong")
        reserve = Button(_("Booked…"), lambda: ReservationsDialog(self, self.desk).open(), "R")
        self._people = holder(
            column(row((arrive, 1), reserve, gap=4), scrolled(column(self._lobby)), gap=4)
        )
        self._side = holder(column(self._people, self._sale))
        self._advising = holder(
            row(self._clock, (self._advice, 1), self._tournament, self._amend, self._follow, gap=12)
        )
        bar = holder(row(self._advising, self._person), "moves")
        body = row((self._tables, 5), (between(self._side, 196, 300), 1), gap=8)
        self._side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._home = holder(column(bar, (body, 1), gap=4, margin=6))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._home)

    def tick(self) -> None:
        # A table that an action forgot to name is then out of date only until the next tick.
        self.desk.overview.note(Changes(everything=True))
        self._read()

    def present(self, subject: object) -> None:
        assert isinstance(subject, Person)
        self._presented = subject

    def refresh(self) -> None:
        self._close_arrival()
        self.chosen, self._presented = self._presented, None
        self._read()

    def take_focus(self) -> None:
        (self.arrival or self).setFocus()

    def apply(self, changes: Changes) -> None:
        self.chosen = self.chosen if changes.by_phone else None
        self._read()

    def _read(self) -> None:
        desk = self.desk
        self._floor, self._faces, self._dues = desk.overview.read()
        self._statuses = {status.name: status for status in self._floor.statuses}
        self._move = self._floor.next_move()
        is_new = [*self._statuses] != [*self.cards]
        if is_new:
            self.cards = {
                name: TableCard(self.shell, name, self._tap_chair) for name in self._statuses
            }
        self._show()
        if is_new:
            self._tables.lay_out([*self.cards.values()])
            for stop in self._tables.findChildren(Plate):
                stop.arrow_pressed.connect(self._move_focus)
        self._offer_amending()
        playing = desk.competitions.today()
        self._tournament.setText(playing[1] if playing else "")
        self._tournament.setVisible(bool(playing))

    def _open_tournament(self) -> None:
        playing = self.desk.competitions.today()
        self.shell.go("competitions", playing and playing[0])

    def _offer_amending(self) -> None:
        last = self.desk.games.load(self.shell.last_settled) if self.shell.last_settled else None
        if last and last.status == "settled":
            self._amend.setText(_("Correct No. {number}").format(number=last.number))
        self._amend.setVisible(bool(last and last.status == "settled"))

    def _show(self) -> None:
        floor, chosen, move = self._floor, self.chosen, self._move
        for status, card in zip(floor.statuses, self._faces, strict=True):
            offered = floor.chairs_for(chosen, status) if chosen else []
            self.cards[status.name].show_card(card, chosen, offered)
        self._lobby.show_lobby(floor, self._dues, chosen)
        self._clock.setText(clock_time(floor.now))
        say(self._advice, move.words if move else "", "heading")
        is_here = chosen and self.desk.visitors.current(chosen.id)
        sells = bool(is_here and QuickSale.items_of(self.desk.shop))
        if chosen:
            self._person.show_person(chosen, floor)
        if chosen and sells:
            self._sale.show_person(chosen)
        self._follow.setVisible(bool(move and move.seating))
        for part, shown in (
            (self._advising, not chosen),
            (self._person, chosen),
            (self._people, not sells),
            (self._sale, sells),
        ):
            part.setVisible(bool(shown))

    def _ask_who_came(self, place: tuple[TableStatus, int] | None) -> ArrivalPage:
        self.arrival = ArrivalPage(self.shell, place, self._close_arrival)
        self._pages.addWidget(self.arrival)
        self._pages.setCurrentWidget(self.arrival)
        self.arrival.refresh()
        self.take_focus()
        return self.arrival

    def _close_arrival(self) -> None:
        if self.arrival:
            self._pages.setCurrentWidget(self._home)
            self._pages.removeWidget(self.arrival)
            discard(self.arrival)
            self.arrival = None
            self.take_focus()

    def _choose(self, person: Person | None) -> None:
        self.chosen = person
        self._show()

    def _tap_person(self, person: Person) -> None:
        by_key = isinstance(self.focusWidget(), Plate)
        self._choose(None if self.chosen and self.chosen.id == person.id else person)
        if by_key and not self._floor.seat_of(person):
            chairs = (chair for each in self.cards.values() for chair in each.chairs)
            self._focus(next((c for c in chairs if c.face and c.face.look == "offered"), self))

    def _tap_chair(self, table: str, chair: int) -> None:
        status, chosen = self._statuses[table], self.chosen
        visit = status.players[chair] if chair < len(status.players) else None
        held = visit.person if visit else status.renter
        if chosen and self._floor.may_take(chosen, status, chair):
            self._bring(chosen, status, chair)
        elif held is None and chosen is None:
            self._ask_who_came((status, chair))
        elif held is None:
            raise Refusal("Players change tables only between games.")
        elif chosen and chosen.role == "staff" and self._floor.may_relieve(chosen, status):
            pop_menu(
                self.cards[table].chairs[chair],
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
        self.desk.do(SitDown(table=status.name, person=Who.of(person), chair=chair, profile=rules))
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
        if self.arrival:
            return self.arrival.handle_key(name)
        if name in ARROWS:
            self._move_focus(name)
        elif name == "Esc":
            self.take_focus()
        elif table := table_by_key(name, self.desk.shop.tables):
            self.shell.go("table", table)
        elif name.isdigit():  # a barcode reader, or a typed member number
            self._ask_who_came(None).name.insert(name)
        else:
            return False
        return True

    def _move_focus(self, arrow: str) -> None:
        """Focus the nearest button in the arrow's direction, or else start at the first table."""
        stops: list[QWidget] = [*self.findChildren(Plate)]
        places = {e: QRect(e.mapTo(self, QPoint()), e.size()) for e in stops if e.isVisible()}
        target: QWidget | None = next(iter(self.cards.values())).head
        if (focused := self.focusWidget()) in places:
            target = _nearest(places, places[focused], *ARROWS[arrow])
        self._focus(target)

    def _focus(self, target: QWidget | None) -> None:
        if target:
            target.setFocus()
            for area in self.findChildren(QScrollArea):
                if area.isAncestorOf(target):
                    area.ensureWidgetVisible(target, 0, 30)


def _nearest(places: dict[QWidget, QRect], start: QRect, across: int, down: int) -> QWidget | None:
    """Return the closest widget in a direction, favouring those straight ahead.

    It measures between edges, or Down would pass between two seats that are abreast.
    """
    costs = {}
    for widget, place in places.items():
        gap_x = max(place.left() - start.right(), start.left() - place.right())
        gap_y = max(place.top() - start.bottom(), start.top() - place.bottom())
        step = place.center() - start.center()
        ahead, aside = (gap_x, gap_y) if across else (gap_y, gap_x)
        if ahead > 0 and step.x() * across + step.y() * down > 0:
            offset = abs(step.y() if across else place.left() - start.left())
            costs[widget] = ahead + 4 * max(aside, 0), offset
    return min(costs, key=costs.__getitem__, default=None)

"""The floor screen's bar of buttons for the chosen person."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.visits import StandUp, StopWaiting, Wait
from mjcalc.desk.floor.next_move import Floor
from mjcalc.desk.floor.table_words import call_name
from mjcalc.desk.floor.tables import TableStatus
from mjcalc.desk.records import Call, Person, Reservation
from mjcalc.i18n import _
from mjcalc.ui.customers.admission import AdmissionMark
from mjcalc.ui.customers.editing import edit_person
from mjcalc.ui.floor import leaving
from mjcalc.ui.floor.renting import ask_who_rents
from mjcalc.ui.floor.reserving import ReservationDialog
from mjcalc.ui.games.substitutes import ask_who_takes_over, free_staff, stand_in
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import label, narrow, row


class PersonBar(QWidget):
    _person: Person
    _floor: Floor

    def __init__(self, shell: Shell, let_go: Callable[[], object]) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self._name, self._mark = narrow(label(role="heading")), AdmissionMark(shell)
        self._mark.set_key("I")
        self._calls = {
            call: Button(call_name(call), partial(self._call, call), key)
            for call, key in zip(leaving.CALLS, "LM", strict=True)
        }
        self._stand_in = Button(_("Stand-in") + " ▼", self._offer_stand_ins, "D")
        self._back = Button(_("End the stand-in"), partial(self._let_stand_in, None), "D")
        self._take_over = Button(_("Hand the seat over…"), self._ask_who_takes_over, "T")
        self._wait = Button(_("Waits") + " ▼", self._offer_waiting, "W")
        self._stand_up = Button(_("Stands up"), self._free_chair, "U")
        self._rent = Button(_("Private table…"), self._start_rental, "S")
        self._reservation = Button(_("Change the reservation…"), self._change_reservation, "C")
        self._edit = Button(_("Edit…"), lambda: edit_person(shell, self._person, then=int), "E")
        self._till = Button(_("To the till"), lambda: shell.go("till", self._visit), "K")
        self._leave = Button(_("Leaves"), lambda: leaving.leave(shell, self._visit or 0), "X")
        self.setLayout(
            row(
                (self._name, 1),
                self._mark,
                *self._calls.values(),
                self._stand_in,
                self._back,
                self._take_over,
                self._rent,
                self._reservation,
                self._wait,
                self._stand_up,
                self._edit,
                self._till,
                self._leave,
                Button(_("Let go"), let_go, "Esc"),
                gap=4,
            )
        )

    def show_person(self, person: Person, floor: Floor) -> None:
        self._person, self._floor = person, floor
        self._visit = self._desk.visitors.current(person.id)
        status, _chair = floor.seat_of(person) or (None, 0)
        playing = bool(status and not status.is_between_games)
        promised = None if status else self._promised
        stood_for = bool(status and self._visit in status.stand_ins)
        hint = "" if playing else _("Tap a chair.")
        self._name.setText(f"{person.shown}　{hint}")
        self._mark.watch(person, [v.person.id for v in status.players if v] if status else ())
        for call, button in self._calls.items():
            button.choose(bool(status and status.table.call_of(self._visit) == call))
        is_customer = person.role == "customer"
        for button, shown in (
            *((button, status) for button in self._calls.values()),
            (
                self._stand_in,
                playing and is_customer and not stood_for and self._desk.customers.staff(),
            ),
            (self._back, stood_for),
            (self._take_over, playing),
            (self._rent, promised and promised.table and self._desk.shop.rental_plans),
            (self._reservation, promised),
            (self._wait, is_customer),
            (self._edit, is_customer and not promised),
            (self._stand_up, status and not playing),
            (self._till, self._visit),
            (self._leave, self._visit and not playing),
        ):
            button.setVisible(bool(shown))

    @property
    def _promised(self) -> Reservation | None:
        """The person's reservation, if it is coming up soon."""
        own = (each for each in self._floor.expected() if each.person.id == self._person.id)
        return next((each.reservation for each in own), None)

    @property
    def _seat(self) -> tuple[TableStatus, int]:
        seat = self._floor.seat_of(self._person)
        assert seat
        return seat

    def _call(self, call: Call) -> None:
        visit = self._desk.visitors.get(self._visit or 0)
        leaving.toggle_call(self._desk, self._seat[0], visit, call)

    def _offer_stand_ins(self) -> None:
        staff = free_staff(self._desk)
        pop_menu(self._stand_in, [(e.shown, partial(self._let_stand_in, e)) for e in staff])

    def _let_stand_in(self, staff: Person | None) -> None:
        stand_in(self._desk, self._seat[0].name, self._person, staff)

    def _ask_who_takes_over(self) -> None:
        ask_who_takes_over(self, self._desk, *self._seat)

    def _free_chair(self) -> None:
        self._desk.do(StandUp(person=Who.of(self._person)))

    def _start_rental(self) -> None:
        if promised := self._promised:
            ask_who_rents(self._shell, self, promised.table, promised)

    def _change_reservation(self) -> None:
        ReservationDialog(self, self._desk, self._person, self._promised).open()

    def _offer_waiting(self) -> None:
        do, who = self._desk.do, Who.of(self._person)
        own = self._floor.wanted_by(self._person)
        choices: list[tuple[str, Handler]] = [
            (
                _("No longer for {rules}").format(rules=profile.title),
                partial(do, StopWaiting(person=who, profile=id_)),
            )
            if id_ in own
            else (
                _("Wait for {rules}").format(rules=profile.title),
                partial(do, Wait(person=who, profile=id_)),
            )
            for id_, profile in self._floor.rule_sets.items()
            if own != (id_,)
        ]
        if own:
            choices.insert(0, (_("Stop waiting"), partial(do, StopWaiting(person=who))))
        pop_menu(self._wait, choices)

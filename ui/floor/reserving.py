"""Dialogs for listing, taking and changing reservations."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.reservations import CancelReservation, Reserve
from mjcalc.desk.floor.clashes import RENTAL_MINUTES
from mjcalc.desk.records import Person, Reservation
from mjcalc.documents.figures import clock_time, duration, long_day
from mjcalc.documents.model import Grid
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import JAPAN
from mjcalc.till.rentals import MOST_PEOPLE, USUAL_PEOPLE
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.fields import Picker, TextField, TimeField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, narrow, row
from mjcalc.ui.widgets.people_picker import ask_who

_LENGTHS = range(60, 12 * 60 + 1, 30)


def reserved_words(reservation: Reservation, rule_sets: Mapping[str, Profile]) -> str:
    people = _("{count} people").format(count=reservation.people)
    if reservation.table:
        return f"{reservation.table} {people} {duration(reservation.minutes)}"
    profile = rule_sets.get(reservation.rule_set)
    return f"{people} {profile.title if profile else ''}"


class ReservationsDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        self._desk = desk
        self._list = GridView(opens=self._edit, empty=_("There are no reservations."))
        super().__init__(
            parent,
            _("Reservations"),
            (self._list, 1),
            others=[Button(_("＋ Reservation"), self._add, "N")],
            width=900,
            tall=True,
        )
        self._show()
        self._list.setFocus()

    def _show(self) -> None:
        promised, rule_sets = self._desk.lobby.promised(), self._desk.management.rule_sets()
        rows = [
            (
                _when(each.reservation.since),
                each.person.shown,
                reserved_words(each.reservation, rule_sets),
                each.reservation.note,
            )
            for each in promised
        ]
        heads = (_("Time"), _("Name"), _("Entry"), _("Note"))
        self._list.show_grid(Grid(rows, heads, links=[each.reservation for each in promised]))

    def _edit(self, old: Reservation) -> None:
        self._follow(ReservationDialog(self, self._desk, self._desk.customers.get(old.person), old))

    def _add(self) -> None:
        def go_on(who: Who) -> None:
            if (person := self._desk.customers.find(who)) is None:
                raise Refusal("Please give a name.")
            # Opened once the picker has closed, which would otherwise take the focus back.
            QTimer.singleShot(
                0, self, lambda: self._follow(ReservationDialog(self, self._desk, person))
            )

        ask_who(
            self, self._desk, _("Who is reserving?"), _("Next"), go_on, at_once=True, guests=False
        )

    def _follow(self, dialog: "ReservationDialog") -> None:
        dialog.accepted.connect(self._show)
        dialog.open()


def _when(since: datetime) -> str:
    return f"{long_day(since.astimezone(JAPAN).date())} {clock_time(since)}"


class ReservationDialog(Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, person: Person, old: Reservation | None = None
    ) -> None:
        self._desk, self._person, self._old = desk, person, old
        today = desk.state.now().astimezone(JAPAN).date()
        self.day = DayField(old.since.astimezone(JAPAN).date() if old else today, earliest=today)
        self.time = TimeField(clock_time(old.since) if old else "")
        seats = (
            (("", id_), _("Seats: {rules}").format(rules=profile.title))
            for id_, profile in desk.management.rule_sets().items()
        )
        tables = (
            ((name, ""), _("Private table: {table}").format(table=name))
            for name in desk.shop.tables
            if desk.shop.rental_plans or (old and old.table)
        )
        self.what = Picker([*seats, *tables], old and (old.table, old.rule_set))
        self.what.on_pick(self._choose_what)
        self.people = Picker(
            ((n, _("{count} people").format(count=n)) for n in range(1, MOST_PEOPLE + 1)),
            old and old.people,
        )
        lasts = old.minutes if old and old.table else RENTAL_MINUTES
        self.length = Picker(((n, duration(n)) for n in sorted({*_LENGTHS, lasts})), lasts)
        self.note = TextField(old.note if old else "")
        self._is_private = bool(self.what.value()[0])
        self.length.setEnabled(self._is_private)
        super().__init__(
            parent,
            _("Reservation for {name}").format(name=person.shown),
            form(
                (_("From"), row(self.day, self.time)),
                (_("Entry"), narrow(self.what)),
                (_("People"), row(self.people, self.length)),
                (_("Note"), self.note),
            ),
            STRETCH,
            confirm=(_("Save"), self._save),
            others=[Button(_("Cancel the reservation"), self._ask_to_cancel, role="danger")]
            if old
            else [],
            width=760,
        )
        self.time.setFocus()

    def _choose_what(self) -> None:
        if (is_private := bool(self.what.value()[0])) != self._is_private:
            self._is_private = is_private
            self.length.setEnabled(is_private)
            self.people.pick(USUAL_PEOPLE if is_private else 1)

    def _save(self) -> None:
        table, rule_set = self.what.value()
        self._desk.do(
            Reserve(
                person=Who.of(self._person),
                since=datetime.combine(self.day.value(), self.time.time(), JAPAN),
                table=table or None,
                profile=rule_set or None,
                minutes=self.length.value() if table else None,
                people=self.people.value(),
                note=self.note.text(),
                replaces=self._old.number if self._old else None,
            )
        )

    def _ask_to_cancel(self) -> None:
        assert self._old
        cancel = partial(self._desk.do, CancelReservation(reservation=self._old.number))
        words = f"{self._person.shown}　{_when(self._old.since)}"
        ask(self, _("Cancel the reservation"), words, _("Take it back"), self.closing(cancel))

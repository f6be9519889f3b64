"""Reservations (予約), of seats or of a private table."""

from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from mjcalc.desk.core.action import Action, Answer, Number
from mjcalc.desk.core.context import Work
from mjcalc.desk.floor import clashes
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.desk.floor.tables import GAME_MINUTES
from mjcalc.game.record import Instant, Key, Label
from mjcalc.ledger.floor.reservations import Reservation, load_reservations, save_reservations
from mjcalc.ledger.people import people
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import aware
from mjcalc.till.rentals import MOST_PEOPLE, USUAL_PEOPLE
from mjcalc.validation import Note

MOST_RESERVATIONS = 200
FURTHEST = timedelta(days=366)


class Reserved(Answer):
    reservation: int


class Reserve(ForPerson):
    """With `table`, a private table; with `profile`, seats."""

    do = "reserve"
    answer: ClassVar[type[Answer]] = Reserved

    since: Instant
    table: Label | None = None
    profile: Key | None = None
    minutes: Annotated[StrictInt, Field(ge=1, le=24 * 60)] | None = None
    people: Annotated[StrictInt, Field(ge=1, le=MOST_PEOPLE)] | None = None
    note: Note = ""
    replaces: Number | None = None

    def book(self, work: Work) -> Reserved:
        if bool(self.table) == bool(self.profile):
            raise Refusal("Give either table or profile.")
        work.table(self.table) if self.table else work.rule_set(self.profile or "")
        if self.replaces:
            CancelReservation(reservation=self.replaces).book(work)
        new = Reservation(
            number=work.stamp().action or 0,
            person=work.known_or_new(self.person).id,
            since=aware(self.since),
            minutes=self.minutes or (clashes.RENTAL_MINUTES if self.table else GAME_MINUTES),
            people=self.people or (USUAL_PEOPLE if self.table else 1),
            table=self.table or "",
            rule_set=self.profile or "",
            note=self.note,
        )
        if new.until <= work.now or new.since > work.now + FURTHEST:
            raise Refusal("A reservation is for a time within the coming year.")
        if len(standing := load_reservations(work.ledger, work.now)) >= MOST_RESERVATIONS:
            raise Refusal("There can be at most {limit} reservations.", limit=MOST_RESERVATIONS)
        work.object_to_people([new.person])
        clashes.warn_of_new(work, new)
        save_reservations(work.ledger, [*standing, new])
        work.changed.visits = True
        return Reserved(reservation=new.number)


class CancelReservation(Action):
    do = "cancel-reservation"

    reservation: Number

    def book(self, work: Work) -> Answer:
        standing = load_reservations(work.ledger, work.now)
        left = [each for each in standing if each.number != self.reservation]
        if left == standing:
            raise Refusal("There is no such reservation.")
        save_reservations(work.ledger, left)
        work.changed.visits = True
        return Answer()


def forget_reservations(work: Work, person: int) -> None:
    """Their notes may say who the person is. Those that have lapsed go too."""
    own, standing = people.aliases(work.ledger, person), load_reservations(work.ledger, work.now)
    save_reservations(work.ledger, [each for each in standing if each.person not in own])

"""Reservations (予約), of seats or of a private table."""

from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Number
from mjcalc.desk.floor import clashes
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.desk.floor.tables import GAME_MINUTES
from mjcalc.game.record import Instant, Key, Label
from mjcalc.ledger.floor.reservations import (
    Reservation,
    book_reservation,
    end_reservation,
    load_reservations,
)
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
    """Reserves a private `table` (180 minutes and 4 people by default) or seats under `profile` (60
    and 1), up to a year ahead. A clash asks to `confirm`. At most 200 can stand.
    """

    do = "reserve"
    unlogged = ("note",)
    answer: ClassVar[type[Answer]] = Reserved

    since: Instant
    table: Label | None = None
    profile: Key | None = None
    minutes: Annotated[StrictInt, Field(ge=1, le=24 * 60)] | None = None
    people: Annotated[StrictInt, Field(ge=1, le=MOST_PEOPLE)] | None = None
    note: Note = ""
    replaces: Number | None = None

    def book(self, context: ActionContext) -> Reserved:
        if bool(self.table) == bool(self.profile):
            raise Refusal("Give either table or profile.")
        context.table(self.table) if self.table else context.rule_set(self.profile or "")
        if self.replaces:
            CancelReservation(reservation=self.replaces).book(context)
        new = Reservation(
            number=context.stamp().action or 0,
            person=context.known_or_new(self.person).id,
            since=aware(self.since),
            minutes=self.minutes or (clashes.RENTAL_MINUTES if self.table else GAME_MINUTES),
            people=self.people or (USUAL_PEOPLE if self.table else 1),
            table=self.table or "",
            rule_set=self.profile or "",
            note=self.note,
        )
        if new.until <= context.now or new.since > context.now + FURTHEST:
            raise Refusal("A reservation is for a time within the coming year.")
        if len(load_reservations(context.ledger, context.now)) >= MOST_RESERVATIONS:
            raise Refusal("There can be at most {limit} reservations.", limit=MOST_RESERVATIONS)
        context.object_to_people([new.person])
        clashes.warn_of_new(context, new)
        book_reservation(context.ledger, context.stamp(), new)
        context.changed.visits = True
        return Reserved(reservation=new.number)


class CancelReservation(Action):
    """Cancels a reservation."""

    do = "cancel-reservation"

    reservation: Number

    def book(self, context: ActionContext) -> Answer:
        standing = load_reservations(context.ledger, context.now)
        if all(each.number != self.reservation for each in standing):
            raise Refusal("There is no such reservation.")
        end_reservation(context.ledger, context.stamp(), self.reservation)
        context.changed.visits = True
        return Answer()


def cancel_reservations_of(context: ActionContext, person: int) -> None:
    own = people.aliases(context.ledger, person)
    for each in load_reservations(context.ledger, context.now):
        if each.person in own:
            end_reservation(context.ledger, context.stamp(), each.number)

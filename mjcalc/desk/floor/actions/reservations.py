"""Reservations (予約), of seats or of a private table."""

from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from mjcalc.desk.core.action import Action, Answer, Number
from mjcalc.desk.core.context import ActionContext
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
        if len(standing := load_reservations(context.ledger, context.now)) >= MOST_RESERVATIONS:
            raise Refusal("There can be at most {limit} reservations.", limit=MOST_RESERVATIONS)
        context.object_to_people([new.person])
        clashes.warn_of_new(context, new)
        save_reservations(context.ledger, [*standing, new])
        context.changed.visits = True
        return Reserved(reservation=new.number)


class CancelReservation(Action):
    do = "cancel-reservation"

    reservation: Number

    def book(self, context: ActionContext) -> Answer:
        standing = load_reservations(context.ledger, context.now)
        left = [each for each in standing if each.number != self.reservation]
        if left == standing:
            raise Refusal("There is no such reservation.")
        save_reservations(context.ledger, left)
        context.changed.visits = True
        return Answer()


def forget_reservations(context: ActionContext, person: int) -> None:
    """Their notes may say who the person is. Those that have lapsed go too."""
    own, standing = (
        people.aliases(context.ledger, person),
        load_reservations(context.ledger, context.now),
    )
    save_reservations(context.ledger, [each for each in standing if each.person not in own])

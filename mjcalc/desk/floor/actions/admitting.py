"""Registering a newcomer and giving them their place, in one step."""

from typing import Any, ClassVar

from pydantic import StrictBool

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Chair
from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.actions.people import Saved, take_number
from mjcalc.desk.floor.actions.chairs import SitDown
from mjcalc.desk.floor.actions.visits import Wait
from mjcalc.game.record import Key, Label
from mjcalc.i18n import N_
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Details
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import Guard


class Admit(Action):
    """Adds a customer with `details` as in `save-person`, and unless `arrives` is false begins
    their visit. With `table` they sit down as in `seat` with `if_vacant`, and otherwise with
    `profile` they wait as in `wait`.
    """

    do = "admit"
    if_cheaper = Guard("newcomer-price", N_("Giving a newcomer a price class"))
    listed_as = N_("Newcomer with a price class")
    counts_against_clerk = False
    from_phone = True
    unlogged = ("details",)
    answer: ClassVar[type[Answer]] = Saved

    details: dict[str, Any]
    arrives: StrictBool = True
    table: Label | None = None
    chair: Chair | None = None
    profile: Key | None = None
    or_profile: Key | None = None

    def book(self, context: ActionContext) -> Saved:
        details = Details.parse(self.details | {"role": "customer"})
        if not details.name:
            raise Refusal("Please give a name.")
        if details.name.isdigit():
            raise Refusal("A name cannot be only digits, as it would pass for a member number.")
        take_number(context, details.number, None)
        person = people.get_person(context.ledger, people.add_person(context.ledger, details))
        if details.price_class:
            context.require(self.if_cheaper)
            context.note(self.do, 0, details.price_class, person=person.id)
        who = Who.of(person)
        context.changed.everything = True
        if self.arrives:
            context.arrive(who)
        if not (self.table or self.profile):
            context.object_to_people([person.id])
        if self.table:
            SitDown(
                table=self.table, person=who, chair=self.chair, profile=self.profile, if_vacant=True
            ).book(context)
        elif self.profile:
            Wait(person=who, profile=self.profile, or_profile=self.or_profile).book(context)
        return Saved(person=person.uid)

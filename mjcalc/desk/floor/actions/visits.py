"""Arriving, waiting and leaving."""

from typing import ClassVar

from pydantic import StrictBool

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.admission import under_age
from mjcalc.desk.floor.visitors import forgotten_visits
from mjcalc.game.record import Key, Label
from mjcalc.i18n import N_
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import accounts, money_log
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games
from mjcalc.refusal import Refusal


class AccountOpen(Refusal):
    """The person has an open account, which has to go through the till first."""


class Arrived(Answer):
    visit: int


class ForPerson(Action):
    person: Who


def stop_waiting(context: ActionContext, visit: int, only: str | None = None) -> None:
    """Takes a visit off the waiting list, for all rule sets or `only` for one."""
    waiting = seating.load_waiting(context.ledger)
    left = [each for each in waiting if each.visit != visit or only not in (None, each.rule_set)]
    if left != waiting:
        seating.save_waiting(context.ledger, left)
        context.changed.visits = True


def stand_up(context: ActionContext, visit: int) -> None:
    """Takes a visit out of any chair and off the waiting list."""
    for name, table in seating.load_tables(context.ledger).items():
        if visit in table.chairs:
            chairs = [None if held == visit else held for held in table.chairs]
            context.save_table(name, table.seated(chairs))
    stop_waiting(context, visit)


def _depart(context: ActionContext, visit: int, person: int) -> None:
    stand_up(context, visit)
    money_log.post(
        context.ledger, accounts.account(context.ledger, person).offset(), context.stamp()
    )
    if (unpaid := sum(tab.due for tab in accounts.tabs(context.ledger, [visit]))) > 0:
        context.note(Leave.do, unpaid, "", person=person)
    visits.depart(context.ledger, visit, context.stamp())
    context.changed.visits = True


def _check_not_playing(context: ActionContext, visit: int) -> None:
    if number := games.open_game_numbers(context.ledger).get(visit):
        name = visits.get_visit(context.ledger, visit).person.shown
        raise Refusal("{name} is still in game No. {number}.", name=name, number=number)


def send_home_forgotten(context: ActionContext) -> None:
    """Ends forgotten visits, so that a new day's games do not join them. Dues stay listed."""
    for visit in forgotten_visits(context.ledger, context.now, context.shop.day_starts):
        _depart(context, visit.id, visit.person.id)


class Arrive(ForPerson):
    """Begins a person's visit."""

    do = "arrive"
    answer: ClassVar[type[Answer]] = Arrived

    def book(self, context: ActionContext) -> Arrived:
        visit = visits.get_visit(context.ledger, context.arrive(self.person))
        context.cautions += under_age(context.ledger, [visit.person.id], context.now)
        return Arrived(visit=visit.id)


class Leave(ForPerson):
    """Ends a person's visit. With an open account it needs `unpaid`."""

    do = "leave"
    listed_as = N_("Left without paying")

    unpaid: StrictBool = False

    def book(self, context: ActionContext) -> Answer:
        ledger, person, visit = (
            context.ledger,
            context.person(self.person),
            context.visit_of(self.person),
        )
        _check_not_playing(context, visit)
        if visit in seating.renters(ledger):
            raise Refusal("{name} still has a private table.", name=person.shown)
        if accounts.account(ledger, person.id).due and not self.unpaid:
            raise AccountOpen("{name}'s account is still open.", name=person.shown)
        _depart(context, visit, person.id)
        accounts.clear_difference(ledger, person.id)
        context.changed.money = True
        return Answer()


class StandUp(ForPerson):
    """Takes a person out of their chair and off the waiting list. With `table`, it is refused
    unless they sit there.
    """

    do = "stand-up"
    from_phone = True

    table: Label | None = None

    def book(self, context: ActionContext) -> Answer:
        visit = context.visit_of(self.person)
        if self.table and visit not in context.table(self.table).chairs:
            raise Refusal("They do not sit at {table}.", table=self.table)
        _check_not_playing(context, visit)
        stand_up(context, visit)
        return Answer()


class SendHome(Action):
    """Ends the visits of those who are [taken to have gone](desk.md#people)."""

    do = "send-home"

    def book(self, context: ActionContext) -> Answer:
        send_home_forgotten(context)
        return Answer()


class Wait(ForPerson):
    """Puts a person on the waiting list. Someone who already waits keeps their place, and would
    take these rules too.
    """

    do = "wait"
    from_phone = True

    profile: Key
    or_profile: Key | None = None

    def book(self, context: ActionContext) -> Answer:
        visit, waiting = context.arrive(self.person), seating.load_waiting(context.ledger)
        own = {entry.rule_set: entry.since for entry in waiting if entry.visit == visit}
        context.object_to([] if own else [visit])
        since = min(own.values(), default=context.now)
        for id_ in filter(None, (self.profile, self.or_profile)):
            if context.rule_set(id_).id not in own:
                own[id_] = since
                waiting.append(seating.Waiting(visit=visit, rule_set=id_, since=since))
        seating.save_waiting(context.ledger, waiting)
        return Answer()


class StopWaiting(ForPerson):
    """Takes a person off the waiting list, or only off that for `profile`."""

    do = "stop-waiting"
    from_phone = True

    profile: Key | None = None

    def book(self, context: ActionContext) -> Answer:
        stop_waiting(context, context.visit_of(self.person), self.profile)
        return Answer()

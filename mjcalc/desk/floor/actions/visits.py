"""Arriving, waiting and leaving."""

from typing import ClassVar

from pydantic import StrictBool

from mjcalc.desk.core.action import Action, Answer
from mjcalc.desk.core.context import Work
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.visitors import forgotten_visits
from mjcalc.game.record import Key
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import accounts, money_log
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games
from mjcalc.refusal import Refusal


class AccountOpen(Refusal):
    """The visit has to go through the till first."""


class Arrived(Answer):
    visit: int


class ForPerson(Action):
    person: Who


def stop_waiting(work: Work, visit: int, only: str | None = None) -> None:
    """For all their rule sets, or `only` for one."""
    waiting = seating.load_waiting(work.ledger)
    left = [each for each in waiting if each.visit != visit or only not in (None, each.rule_set)]
    if left != waiting:
        seating.save_waiting(work.ledger, left)
        work.changed.visits = True


def stand_up(work: Work, visit: int) -> None:
    """Out of any chair and off the waiting list."""
    for name, table in seating.load_tables(work.ledger).items():
        if visit in table.chairs:
            chairs = [None if held == visit else held for held in table.chairs]
            work.save_table(name, table.seated(chairs))
    stop_waiting(work, visit)


def _depart(work: Work, visit: int, person: int) -> None:
    stand_up(work, visit)
    money_log.post(work.ledger, accounts.account(work.ledger, person).offset(), work.stamp())
    visits.depart(work.ledger, visit, work.stamp())
    work.changed.visits = True


def _check_not_playing(work: Work, visit: int) -> None:
    if number := games.open_game_numbers(work.ledger).get(visit):
        name = visits.get_visit(work.ledger, visit).person.shown
        raise Refusal("{name} is still in game No. {number}.", name=name, number=number)


def send_home_forgotten(work: Work) -> None:
    """So that tomorrow's games do not join today's sheet. What is owed stays listed."""
    for visit in forgotten_visits(work.ledger, work.now, work.shop.day_starts):
        _depart(work, visit.id, visit.person.id)


class Arrive(ForPerson):
    do = "arrive"
    answer: ClassVar[type[Answer]] = Arrived

    def book(self, work: Work) -> Arrived:
        return Arrived(visit=work.arrive(self.person))


class Leave(ForPerson):
    do = "leave"

    unpaid: StrictBool = False

    def book(self, work: Work) -> Answer:
        ledger, person, visit = work.ledger, work.person(self.person), work.visit_of(self.person)
        _check_not_playing(work, visit)
        if visit in seating.renters(ledger):
            raise Refusal("{name} still has a private table.", name=person.shown)
        if accounts.account(ledger, person.id).due and not self.unpaid:
            raise AccountOpen("{name}'s account is still open.", name=person.shown)
        _depart(work, visit, person.id)
        accounts.clear_difference(ledger, person.id)
        work.changed.money = True
        return Answer()


class StandUp(ForPerson):
    do = "stand-up"

    def book(self, work: Work) -> Answer:
        visit = work.visit_of(self.person)
        _check_not_playing(work, visit)
        stand_up(work, visit)
        return Answer()


class SendHome(Action):
    do = "send-home"

    def book(self, work: Work) -> Answer:
        send_home_forgotten(work)
        return Answer()


class Wait(ForPerson):
    """Someone who already waits keeps their place, and would take these rules too."""

    do = "wait"

    profile: Key
    or_profile: Key | None = None

    def book(self, work: Work) -> Answer:
        visit, waiting = work.arrive(self.person), seating.load_waiting(work.ledger)
        own = {entry.rule_set: entry.since for entry in waiting if entry.visit == visit}
        work.object_to([] if own else [visit])
        since = min(own.values(), default=work.now)
        for id_ in filter(None, (self.profile, self.or_profile)):
            if work.rule_set(id_).id not in own:
                own[id_] = since
                waiting.append(seating.Waiting(visit=visit, rule_set=id_, since=since))
        seating.save_waiting(work.ledger, waiting)
        return Answer()


class StopWaiting(ForPerson):
    do = "stop-waiting"

    profile: Key | None = None

    def book(self, work: Work) -> Answer:
        stop_waiting(work, work.visit_of(self.person), self.profile)
        return Answer()

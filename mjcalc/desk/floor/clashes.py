"""Keeping reservations: warning of what would get in their way, and ending those that are met."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.floor.tables import GAME_MINUTES, table_statuses
from mjcalc.documents.figures import clock_time, shown
from mjcalc.i18n import _
from mjcalc.ledger.floor.reservations import Reservation, end_reservation, load_reservations
from mjcalc.ledger.people import people, visits

RENTAL_MINUTES = 180
"""How long a private table is expected to last, and how early a reserved party may come."""
SEAT_KEPT_MINUTES = 30


def _words(context: ActionContext, reservation: Reservation) -> str:
    words = (
        _("{table} is reserved for {name} from {since} to {until}.")
        if reservation.table
        else _("A seat is reserved for {name} from {since}.")
    )
    return words.format(
        table=reservation.table,
        name=people.name_of(context.ledger, reservation.person),
        since=shown(reservation.since)[5:],
        until=clock_time(reservation.until),
    )


def warn_of_new(context: ActionContext, new: Reservation) -> None:
    others = [
        each
        for each in load_reservations(context.ledger, context.now)
        if each.overlaps(new.since, new.minutes)
    ]
    no_table_left = {*context.shop.tables} <= {each.table for each in (*others, new)}
    context.warnings += [
        _words(context, other)
        for other in others
        if people.get_person(context.ledger, other.person).id == new.person
        or (new.table and new.table == other.table)
        or (no_table_left and bool(new.table) != bool(other.table))
    ]
    if new.table and not (table := context.table(new.table)).is_free:
        lasts = RENTAL_MINUTES if table.rental else GAME_MINUTES
        if new.overlaps(context.now, lasts):
            context.warnings.append(_("{table} may still be in use then.").format(table=new.table))


def _room(context: ActionContext, rule_set: str) -> int:
    """Counts the chairs that someone who comes for this rule set could have."""
    profile = context.rule_sets.get(rule_set)
    return sum(
        (profile.game.players if profile else 0)
        if status.table.is_free
        else status.seats_to_come * (status.table.rule_set == rule_set)
        for status in table_statuses(context.ledger, context.now)
    )


def meet_reservations(
    context: ActionContext, come: Collection[int], private: bool = False
) -> list[Reservation]:
    """Ends the reservations that these visits' arrival meets, and returns those still standing."""
    ledger = context.ledger
    standing = load_reservations(ledger, context.now)
    if not (standing and come):
        return standing
    persons = {visit.person.id for visit in visits.get_visits(ledger, come).values()}
    left = [
        each
        for each in standing
        if not (
            bool(each.table) == private
            and each.overlaps(context.now, RENTAL_MINUTES)
            and people.get_person(ledger, each.person).id in persons
        )
    ]
    for met in (each for each in standing if each not in left):
        end_reservation(ledger, context.stamp(), met.number, is_met=True)
        context.changed.visits = True
    return left


@contextmanager
def taking(
    context: ActionContext,
    table: str,
    joining: Collection[int] = (),
    private: bool = False,
    is_new: bool = True,
) -> Iterator[None]:
    """Wraps a use of a table: ends the reservations it meets, and warns of those it crowds out.

    `is_new` is false when one more player joins a table that is already in use.
    """
    left = meet_reservations(context, joining, private)
    seats = [
        each for each in left if not each.table and each.overlaps(context.now, SEAT_KEPT_MINUTES)
    ]
    before = {each.rule_set: _room(context, each.rule_set) for each in seats if joining}
    yield
    lasts = RENTAL_MINUTES if private else GAME_MINUTES
    crowded = [e for e in left if is_new and e.table == table and e.overlaps(context.now, lasts)]
    for rule_set, room in before.items():
        own = [each for each in seats if each.rule_set == rule_set]
        if _room(context, rule_set) < min(room, sum(each.people for each in own)):
            crowded += own
    context.warnings += [_words(context, each) for each in crowded]

"""Actions on single chairs: seating, last-game calls, stand-ins and takeovers."""

from dataclasses import replace
from typing import ClassVar

from pydantic import StrictBool

from mjcalc.desk.core.action import Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Chair
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.tables import (
    AtTable,
    is_under_way,
    playing_at,
    put_game_away,
    running_game,
    seat_for,
    take_chair,
    with_perk,
)
from mjcalc.desk.floor.actions.visits import send_home_forgotten
from mjcalc.desk.floor.clashes import meet_reservations, taking
from mjcalc.desk.floor.tables import usual_rule_set
from mjcalc.desk.games.actions.entering import Stepped
from mjcalc.desk.games.actions.settling import Ended
from mjcalc.game.record import Key
from mjcalc.i18n import N_, _
from mjcalc.ledger.floor import seating
from mjcalc.ledger.floor.seating import Stage, Table
from mjcalc.ledger.money import money_log
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import Guard
from mjcalc.till import fees


def _put(context: ActionContext, name: str, chair: int, visit: int, came_from: Table) -> None:
    """Puts a visit in a chair, bringing along any call that they made for the next game."""
    table = context.table(name)
    table = table.seated([*table.chairs[:chair], visit, *table.chairs[chair + 1 :]])
    ahead = visit in came_from.called_ahead
    call = came_from.call_of(visit) if ahead else None
    context.save_table(name, table.with_call(visit, call, ahead))


class SitDown(AtTable):
    """Seats someone between games, by default in the first free chair. Whoever is in the chair
    takes the newcomer's old one, or else stands up. A free table takes `profile`, or else the rules
    that the person waits for, or else the shop's usual ones. With `if_vacant`, nobody moves from
    another chair, and only staff or someone who called their last game gives theirs up.
    """

    do = "seat"
    from_phone = True

    person: Who
    chair: Chair | None = None
    profile: Key | None = None
    if_vacant: StrictBool = False

    def book(self, context: ActionContext) -> Answer:
        send_home_forgotten(context)
        visit = context.arrive(self.person)
        table = put_game_away(context, self.table, later=False)
        old_name = seating.tables_by_visit(context.ledger).get(visit, "")
        old = context.table(old_name) if old_name else Table()
        if self.if_vacant and visit in old.chairs:
            name = visits.get_visit(context.ledger, visit).person.shown
            raise Refusal("{name} is seated at {table}.", name=name, table=old_name)
        if table.is_free:
            table = self._laid(context, visit, old)
        elif self.profile not in (None, table.rule_set):
            raise Refusal("{table} plays other rules.", table=self.table)
        chair = self._chair(context, table)
        if (displaced := table.chairs[chair]) == visit:
            return Answer()
        with taking(context, self.table, [visit], is_new=context.table(self.table).is_free):
            context.save_table(self.table, table)
            take_chair(context, visit, [visit], self.table)
            if old_name == self.table:
                context.save_table(
                    old_name, old.seated([None if v == visit else v for v in old.chairs])
                )
            elif old_name:
                put_game_away(context, old_name, later=False)
            _put(context, self.table, chair, visit, old)
            if displaced and old_name:
                _put(context, old_name, old.chairs.index(visit), displaced, table)
        if old_name != self.table:
            context.object_to([visit], filter(None, context.table(self.table).chairs))
            if displaced and old_name:
                context.object_to([displaced], filter(None, context.table(old_name).chairs))
        return Answer()

    def _laid(self, context: ActionContext, visit: int, old: Table) -> Table:
        """Returns a free table set up for the rules that the person wants, or else the usual."""
        offered = context.rule_sets
        wanted = [e.rule_set for e in seating.load_waiting(context.ledger) if e.visit == visit]
        usual = usual_rule_set(context.ledger, offered)
        likely = (id_ for id_ in (*wanted, old.rule_set, usual) if id_ in offered)
        profile = context.rule_set(self.profile or next(likely, ""))
        return Table(rule_set=profile.id, chairs=(None,) * profile.game.players)

    def _chair(self, context: ActionContext, table: Table) -> int:
        if self.chair is not None and self.chair >= len(table.chairs):
            raise Refusal("These rules are for {players} players.", players=len(table.chairs))
        if self.chair is not None and not self.if_vacant:
            return self.chair
        chairs = [chair for chair, visit in enumerate(table.chairs) if not visit]
        if self.if_vacant:
            seated = visits.get_visits(context.ledger, filter(None, table.chairs)).values()
            staff = (table.chairs.index(each.id) for each in seated if each.person.role == "staff")
            chairs += [*table.vacant, *sorted(staff)]
        if self.chair is not None and self.chair not in chairs:
            raise Refusal("Someone else has taken that chair at {table}.", table=self.table)
        if not chairs:
            raise Refusal("{table} has no free chair.", table=self.table)
        return chairs[0] if self.chair is None else self.chair


class LastCall(AtTable):
    """Marks a player's last game (ラスハン), or with `maybe` a possible last one.

    Between games, it is for the game to come.
    """

    do = "last-call"
    from_phone = True

    person: Who
    called: StrictBool = True
    maybe: StrictBool = False

    def book(self, context: ActionContext) -> Answer:
        table, visit = context.table(self.table), context.visit_of(self.person)
        if visit not in table.chairs:
            raise Refusal("They do not sit at {table}.", table=self.table)
        call: seating.Call | None = ("maybe" if self.maybe else "last") if self.called else None
        # Someone who said "perhaps" during the last game, and has now decided, means that game.
        ahead = not running_game(context, table) and visit not in table.finishing()
        context.save_table(self.table, table.with_call(visit, call, ahead))
        return Answer()


class Progress(AtTable):
    """Says how far a game is whose hands are not entered."""

    do = "progress"

    stage: Stage | None

    def book(self, context: ActionContext) -> Answer:
        table, _stored = playing_at(context, self.table)
        context.save_table(self.table, table.changed(stage=self.stage))
        return Answer()


class StandIn(AtTable):
    """Lets staff play a few hands for `person` (代走), who keeps the result and the fee. A null
    `staff` ends it.
    """

    do = "stand-in"
    answer: ClassVar[type[Answer]] = Stepped

    person: Who
    staff: Who | None

    def book(self, context: ActionContext) -> Stepped:
        ledger, visit = context.ledger, context.visit_of(self.person)
        table, stored = playing_at(context, self.table)
        if visit not in table.chairs:
            raise Refusal("They do not sit at {table}.", table=self.table)
        staff = context.staff_member(self.staff) if self.staff else None
        if staff is None and visit not in stored.standing_in:
            raise Refusal("Nobody is standing in for them.")
        for name, other in seating.load_tables(ledger).items():
            if staff and (game := running_game(context, other)):
                seated = visits.current_visit(ledger, staff.id) in other.chairs
                if seated or staff.id in game.standing_in.values():
                    raise Refusal("{name} is seated at {table}.", name=staff.shown, table=name)
        games.log_stand_in(ledger, stored.id, visit, staff.id if staff else None, context.stamp())
        return Stepped(step=context.stepped(stored))


class TakeOver(AtTable):
    """Gives a chair to someone else in mid-game. The result goes to whoever finishes, and the seat
    is charged once.
    """

    do = "take-over"
    if_cheaper = Guard("late-take-over", N_("A late takeover that lowers the fee"), by_default=True)
    listed_as = N_("Late takeover")
    answer: ClassVar[type[Answer]] = Ended

    chair: Chair
    person: Who
    newcomer_pays: StrictBool = True

    def book(self, context: ActionContext) -> Ended:
        ledger = context.ledger
        table, stored = playing_at(context, self.table)
        if self.chair >= len(stored.seats):
            raise Refusal("These rules are for {players} players.", players=len(stored.seats))
        visit, number = context.arrive(self.person), stored.by_chair[self.chair]
        held = stored.seats[number]
        other_payers = [seat.payer for seat in stored.seats if seat is not held]
        take_chair(context, visit, [*{*table.chairs, *other_payers}, visit], self.table)
        seat = replace(held, visit=visit)
        if self.newcomer_pays:
            seat = seat_for(context, self.chair, visit, stored.profile, stored.started.at)
            seat = with_perk(context, seat, stored.profile, context.now, stored.id)
        if is_under_way(context, stored):
            was, now = held.fee_to_pay, seat.fee_to_pay
            if now < was:
                context.require(self.if_cheaper)
            leaver = visits.get_visit(ledger, held.visit).person.id
            reason = self.reason or (_("Handed to staff") if seat.by_staff else "")
            context.note(self.do, max(0, was - now), reason, stored.id, leaver)
        context.watch([held.payer, seat.payer])
        games.fill_seat(ledger, stored.id, number, seat, context.stamp())
        if seat.payer != held.payer:
            context.post(fees.tickets_back(money_log.of_game(ledger, stored.id), held.payer))
        chairs = [visit if old == held.visit else old for old in table.chairs]
        context.object_to([visit], filter(None, chairs))
        meet_reservations(context, [visit])
        context.save_table(self.table, table.seated(chairs))
        return Ended(step=context.stepped(stored), accounts=context.differences())

"""Correcting who played a seat of a settled game."""

from dataclasses import replace
from typing import ClassVar

from mjcalc.desk.core.action import Answer
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Reason
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.tables import seat_for, with_perk
from mjcalc.desk.floor.actions.visits import stop_waiting
from mjcalc.desk.games.actions.entering import OnGame
from mjcalc.desk.games.actions.settling import CORRECTION, Ended, book_fees, book_result, reopen
from mjcalc.game.events import Seat as SeatNumber
from mjcalc.i18n import N_, _
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import accounts, money_log, receipts, tickets
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import games, outcomes
from mjcalc.ledger.play.games import StoredGame
from mjcalc.refusal import Refusal
from mjcalc.till.fees import Seat
from mjcalc.till.moved_seats import moved_payments, ticket_instead


class CorrectPlayer(OnGame):
    """[Moves a settled seat](till.md#a-wrong-name), counted from 0, to who really played: its
    result, its fees and what the table collected for it.
    """

    do = "correct-player"
    guard = CORRECTION
    listed_as = N_("Player corrected")
    answer: ClassVar[type[Answer]] = Ended
    seat: SeatNumber
    person: Who
    reason: Reason

    def book(self, context: ActionContext) -> Ended:
        ledger, stored = context.ledger, context.game(self.game)
        if stored.status != "settled":
            raise Refusal("Only a settled game's player can be corrected.")
        if self.seat >= len(stored.seats):
            raise Refusal("These rules are for {players} players.", players=len(stored.seats))
        held = stored.seats[self.seat]
        named = visits.get_visit(ledger, held.visit)
        seat = _seat_of(context, stored, held, self._visit(context, stored, named))
        booked = money_log.of_game(ledger, stored.id)
        fees = {entry.id for entry in booked if entry.line.visit == held.visit == held.payer}
        context.watch([held.payer, seat.payer])
        reopen(context, stored, self.reason)
        games.fill_seat(ledger, stored.id, self.seat, seat, context.stamp())
        _settle_again(context, games.load_game(ledger, stored.id), held, seat, self.reason)
        _give_chair(context, stored, held, seat)
        self.note_for_owner(context, held.fee * (not held.by_staff), stored.id, named.person.id)
        for receipt in receipts.in_hand(receipts.since(ledger, named.person.id, held.visit)):
            if fees & set(receipt.body.entries):
                words = _("{name} holds receipt No. {number} for this game. Ask for it back.")
                context.tell(words.format(name=named.person.shown, number=receipt.number))
        if number := games.open_game_numbers(ledger).get(held.visit):
            words = _("{name} is also in game No. {number}. Check who is playing it.")
            context.tell(words.format(name=named.person.shown, number=number))
        return Ended(step=context.stepped(stored), accounts=context.differences())

    def _visit(self, context: ActionContext, stored: StoredGame, named: Visit) -> int:
        """Returns the real player's visit at the time of the game, booking one if they had none."""
        ledger, known = context.ledger, self.person.find(context.ledger)
        if known:
            others = (seat.payer for seat in stored.seats if seat.visit != named.id)
            seated = visits.get_visits(ledger, [*(seat.visit for seat in stored.seats), *others])
            if any(visit.person.id == known.id for visit in seated.values()):
                raise Refusal("{name} is already in this game.", name=known.shown)
        if named.present:
            return context.arrive(self.person)
        day = stored.day or stored.started.day
        if known and (own := visits.visit_on(ledger, known.id, day)):
            return own
        guest = 0 if self.person.name else visits.next_guest_number(ledger, day)
        person = (
            known.id if known else people.add_person(ledger, Details(name=self.person.name), guest)
        )
        then = replace(context.stamp(), at=stored.started.at, day=day)
        visit = visits.arrive(ledger, person, then)
        visits.depart(ledger, visit, then)
        return visit


def _seat_of(context: ActionContext, stored: StoredGame, held: Seat, visit: int) -> Seat:
    """Returns the seat at the real player's price. A payer who had handed it over still pays."""
    if held.payer != held.visit:
        return replace(held, visit=visit)
    own = seat_for(context, held.chair, visit, stored.profile, stored.started.at)
    keeps_price = stored.source or own.price_class == held.price_class
    own = replace(own, fee=held.fee if keeps_price else own.fee, top_fee=held.top_fee)
    began = stored.started.at
    return own if stored.source else with_perk(context, own, stored.profile, began, stored.id)


def _settle_again(
    context: ActionContext, stored: StoredGame, held: Seat, seat: Seat, reason: str
) -> None:
    ledger = context.ledger
    gap = outcomes.gap_to(ledger, stored, book_result(context, stored), reason)
    if stored.source or held.payer == seat.payer:
        book_fees(context, stored, gap)
        return
    moved = moved_payments(accounts.whole_tab(ledger, held.payer), stored.id, seat.payer, reason)
    books = tickets.books_of_visit(ledger, seat.payer)
    booked = money_log.of_game(ledger, stored.id)
    instead = seat.perk or ticket_instead(booked, held, moved, books)
    book_fees(context, stored, replace(gap, cleared_by={seat.payer: instead} if instead else {}))
    context.post(moved)


def _give_chair(context: ActionContext, stored: StoredGame, held: Seat, seat: Seat) -> None:
    """Seats the real player, if the table has not gone on, so that its next game is right."""
    ledger, name = context.ledger, seating.table_of(context.ledger, stored.id)
    is_free = seat.visit not in seating.tables_by_visit(ledger)
    if name and is_free and visits.get_visit(ledger, seat.visit).present:
        table = context.table(name)
        chairs = [seat.visit if visit == held.visit else visit for visit in table.chairs]
        context.save_table(name, table.seated(chairs))
        if seat.visit in chairs:
            stop_waiting(context, seat.visit)

"""Giving back a free first game that came to nothing, once its player has gone on to another."""

from dataclasses import replace

from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.games.perks import Perks
from mjcalc.i18n import _
from mjcalc.ledger.money import money_log
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games
from mjcalc.ledger.play.games import StoredGame
from mjcalc.till.fees import Seat


def give_first_games_back(context: ActionContext, undone: StoredGame) -> None:
    """Frees each such player's running game, or tells the clerk if a fee has been taken since."""
    firsts = {offer.name for offer in context.shop.offers if offer.first_games}
    for seat in undone.seats:
        if seat.perk and seat.perk.name in firsts and not _free_running_game(context, seat):
            person = visits.get_visit(context.ledger, seat.payer).person
            if Perks(context.ledger, context.now).of(person, None, "") is None:
                words = _("{name} had {offer} on this game. Make a later game free in its place.")
                context.tell(words.format(name=person.shown, offer=seat.perk.name))


def _free_running_game(context: ActionContext, undone: Seat) -> bool:
    ledger = context.ledger
    person = visits.get_visit(ledger, undone.payer).person
    for game in games.load_games(ledger, games.open_games(ledger)).values():
        booked = {entry.line.visit for entry in money_log.of_game(ledger, game.id)}
        for number, seat in enumerate(game.seats):
            is_open = seat.fee_to_pay and seat.payer not in booked and not game.outcomes
            if is_open and seat.payer == undone.payer:
                perk = Perks(ledger, game.started.at).of(person, seat.payer, "", game.id)
                if perk == undone.perk:
                    games.fill_seat(
                        ledger, game.id, number, replace(seat, perk=perk), context.stamp()
                    )
                    context.stepped(game)
                    return True
    return False

"""Selling, and changing what is owed for a sale. None of this moves money."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import Field, StrictInt

from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer, Corrected
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Amount, Number, Reason
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.rentals import CHEAPER_TABLE
from mjcalc.desk.floor.actions.visits import ForPerson
from mjcalc.desk.games.actions.settling import FREE_GAME
from mjcalc.documents.figures import Money, clock_time
from mjcalc.game.record import Key
from mjcalc.i18n import N_, _
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import accounts, money_log, passes, tickets
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.play import games
from mjcalc.ledger.play.games import StoredGame, load_game
from mjcalc.refusal import Refusal
from mjcalc.shop.offers import Pass
from mjcalc.shop.safeguards import Guard
from mjcalc.till import reductions
from mjcalc.till.allocation import Charge
from mjcalc.till.entries import Entry, Line
from mjcalc.till.tabs import Tab
from mjcalc.till.tickets import is_unused
from mjcalc.validation import MAX_YEN, Name

_RECENT = timedelta(hours=1)


OLD_GAME = Guard("old-free-game", N_("Clearing the fee of an old game"), by_default=True)
WRITING_OFF = Guard("write-off", N_("Writing an account off"), by_default=True)


class NameNeeded(Refusal):
    """A guest needs a name first, since they would not be recognised at their next visit."""


def _corrected(context: ActionContext, action: Action, lines: Sequence[Line]) -> Corrected:
    context.watch(line.visit for line in lines)
    context.post(lines)
    person = visits.get_visit(context.ledger, lines[0].visit or 0).person.id
    game = lines[0].game if len({line.game for line in lines}) == 1 else None
    action.note_for_owner(context, sum(line.owed for line in lines), game, person)
    return Corrected(accounts=context.differences())


def on_account(context: ActionContext, number: int) -> tuple[Tab, Entry]:
    """Returns the tab that holds the entry with this number, and the entry."""
    entry = money_log.find_entry(context.ledger, number)
    for tab in accounts.tabs(
        context.ledger, [entry.line.visit] if entry and entry.line.visit else []
    ):
        if entry in tab.entries:
            return tab, tab.entry(number)
    raise Refusal(
        "Entry No. {number} is on no account, or its game is still being played.", number=number
    )


def chosen_visit(context: ActionContext, person: Person, visit: int | None) -> int:
    """Returns `visit` if it is the person's, or by default their current or latest visit."""
    own = visits.all_of(context.ledger, person.id)
    if not own or (visit and visit not in own):
        raise Refusal("{name} has no such visit.", name=person.shown)
    return visit or visits.current_visit(context.ledger, person.id) or own[-1]


def _last_sale(context: ActionContext, who: Who, item: str) -> Entry:
    person = context.person(who)
    if sale := accounts.last_sale(context.ledger, person.id, item):
        return sale
    raise Refusal("{name} has not bought {item}.", name=person.shown, item=item)


def _tabs_to_reduce(context: ActionContext, who: Who, game: str) -> tuple[list[Tab], int]:
    stored = context.game(game)
    return _guarded_tabs(context, context.person(who).id, stored), stored.id


def _guarded_tabs(context: ActionContext, person: int, stored: StoredGame) -> list[Tab]:
    """Returns a person's tabs for a game, guarding one that is old or from an ended visit.

    Clearing a fee that was paid long ago makes a credit that its payer knows nothing of.
    """
    tabs = accounts.tabs(context.ledger, accounts.visits_in_game(context.ledger, person, stored.id))
    charges = reductions.of_game((charge for tab in tabs for charge in tab.charges), stored.id)
    is_paid = not any(charge.unpaid for charge in charges)
    is_recent = abs(context.now - (stored.ended_at or context.now)) <= _RECENT
    is_old = not is_recent and (is_paid or stored.day != context.business_day)
    here = visits.current_visit(context.ledger, person)
    if charges and (is_old or all(tab.visit != here for tab in tabs)):
        context.require(OLD_GAME)
    return tabs


def take_at_once(context: ActionContext, person: int, tender: str, yen: int) -> None:
    """Takes payment for a sale that was just booked, and leaves the rest of the account alone."""
    context.shop.check_tender(tender)
    account = accounts.to_pay(context.ledger, person)
    if (taken := min(yen, account.due)) > 0:
        context.hand_over(account.payment(tender, taken))
    if taken < yen:
        words = _("A credit covers part of it. Take only {yen}.")
        context.tell(words.format(yen=Money(max(taken, 0))))


def _issue_pass(context: ActionContext, sale: Line, entry: int, terms: Pass) -> None:
    if sale.quantity > 1:
        raise Refusal("A pass is for one person. Sell one to each of them.")
    ledger, until = context.ledger, terms.ends(context.now, context.shop.day_starts)
    person = visits.get_visit(ledger, sale.visit or 0).person
    said = {"name": person.shown, "item": sale.label, "time": clock_time(until)}
    held = passes.held_at(ledger, context.now).get(person.id, ())
    if until <= context.now:
        context.doubt([_("{item} ended at {time}, and would cover no game.").format(**said)])
    elif any(each.name == sale.label for each in held):
        context.doubt([_("{name} already has {item}.").format(**said)])
    elif sale.visit in games.open_game_numbers(ledger):
        context.tell(_("{item} counts from the next game that {name} starts.").format(**said))
    passes.book_pass(ledger, context.stamp(), entry, until, terms.profiles)


class Sell(ForPerson):
    """Puts an item on a person's account. `yen` is the price of one, for an item with an open
    price. With a tender as `paid`, that much is paid at once.
    """

    do = "sell"
    from_phone = True

    item: Name
    quantity: Annotated[StrictInt, Field(ge=1, le=999)] = 1
    yen: Amount | None = None
    paid: Name | None = None

    def book(self, context: ActionContext) -> Answer:
        item = next((item for item in context.shop.items if item.name == self.item), None)
        if item is None:
            raise Refusal("The shop does not sell {item}.", item=self.item)
        if self.yen and not item.open_price:
            raise Refusal("{item} has a fixed price.", item=item.name)
        if item.open_price and not self.yen:
            raise Refusal("Give the price of {item}.", item=item.name)
        price = self.yen or item.yen
        context.doubt(doubts.of_amount(item.name, self.yen or 0, doubts.USUAL_ITEM))
        if (yen := price * self.quantity) > MAX_YEN:
            raise Refusal("Please give an amount from ¥1 to ¥{limit:,}.", limit=MAX_YEN)
        visit = context.arrive(self.person)
        if not item.tickets:
            rate, reduced = context.shop.tax_on(item.reduced)
            sale = Line("item", yen, visit, None, rate, item.name, self.quantity, reduced=reduced)
            (entry,) = context.post([sale])
            if item.pass_:
                _issue_pass(context, sale, entry, item.pass_)
        elif visits.get_visit(context.ledger, visit).person.name:
            book = Line("book", price, visit, label=item.name, tickets=item.tickets)
            context.post([book] * self.quantity)
        else:
            raise NameNeeded("Tickets are kept under a name. Give this guest one first.")
        if self.paid is not None:
            take_at_once(context, visits.get_visit(context.ledger, visit).person.id, self.paid, yen)
        return Answer()


class TakeBack(Action):
    """Takes back a person's last sale of an `item`, or by `entry` any sale or reduction."""

    do = "take-back"
    guard = Guard("take-back", N_("Taking back a sale"))
    if_table_time = CHEAPER_TABLE
    if_write_off = WRITING_OFF
    listed_as = N_("Sale taken back")
    answer: ClassVar[type[Answer]] = Corrected

    person: Who | None = None
    item: Name | None = None
    entry: Number | None = None
    reason: Reason

    def book(self, context: ActionContext) -> Corrected:
        if self.entry and not (self.person or self.item):
            tab, entry = on_account(context, self.entry)
            sold = [entry]
        elif self.person and self.item and not self.entry:
            tab, entry = on_account(context, _last_sale(context, self.person, self.item).id)
            sold = _sold_with(tab, entry)
        else:
            raise Refusal("Give either person and item, or entry.")
        lines = [line for each in sold for line in self._lines(context, tab, each)]
        return _corrected(context, self, lines)

    def _lines(self, context: ActionContext, tab: Tab, entry: Entry) -> list[Line]:
        line = entry.line
        if line.nature.seat:
            raise Refusal("To take back a game's fees, void the game or give a discount.")
        is_brought = line.kind == "tickets_brought"
        if not entry.stands or not (is_brought or line.nature.role in ("charge", "reduction")):
            raise Refusal("This is not a sale or a reduction that stands.")
        if line.kind in ("table_time", "write_off"):
            context.require(self.if_write_off if line.kind == "write_off" else self.if_table_time)
        if line.nature.role == "reduction":
            return reductions.take_back_reduction(tab, entry, self.reason)
        if line.tickets and not is_unused(entry, tickets.books_of_visit(context.ledger, tab.visit)):
            raise Refusal("Some of these tickets have been used.")
        if is_brought:
            return [entry.reversal(self.reason)]
        if passes.is_used(context.ledger, entry.id):
            raise Refusal("This pass has covered a game. Give a discount on it instead.")
        return reductions.take_back_charge(tab, entry, self.reason)


def _sold_with(tab: Tab, entry: Entry) -> list[Entry]:
    """Returns the standing entries of one sale: books sold together are an entry each."""
    return [each for each in tab.entries if each.was_booked_with(entry) and each.stands]


class Discount(ForPerson):
    """Takes yen off one `game` (its fee first), the last sale of an `item`, a `visit`, or by
    default the latest visit.
    """

    do = "discount"
    guard = Guard("discount", N_("Any discount"))
    if_old = OLD_GAME
    listed_as = N_("Discounts")
    answer: ClassVar[type[Answer]] = Corrected

    yen: Amount
    game: Key | None = None
    item: Name | None = None
    visit: Number | None = None
    reason: Reason

    def book(self, context: ActionContext) -> Corrected:
        charges, person = self._charges(context), context.person(self.person)
        is_renting = visits.current_visit(context.ledger, person.id) in seating.renters(
            context.ledger
        )
        if is_renting and self.yen > sum(charge.net for charge in charges):
            raise Refusal("A private table can be discounted once it has ended.")
        lines = reductions.discount(charges, self.yen, self.reason)
        for game in {line.game for line in lines if line.game}:
            _guarded_tabs(context, person.id, load_game(context.ledger, game))
        return _corrected(context, self, lines)

    def _charges(self, context: ActionContext) -> list[Charge]:
        if sum(map(bool, (self.game, self.item, self.visit))) > 1:
            raise Refusal("Give at most one of game, item and visit.")
        if self.game:
            tabs, game = _tabs_to_reduce(context, self.person, self.game)
            return reductions.of_game((charge for tab in tabs for charge in tab.charges), game)
        if self.item:
            tab, sale = on_account(context, _last_sale(context, self.person, self.item).id)
            return [tab.allocation.charges[sale.id]]
        person = context.person(self.person)
        visit = chosen_visit(context, person, self.visit)
        account = accounts.account(context.ledger, person.id, [visit])
        open_tabs = (tab for tab in account.tabs if tab.visit == visit or tab.due > 0)
        return reductions.highest_rate_first(charge for tab in open_tabs for charge in tab.charges)


class FreeGame(ForPerson):
    """Clears a person's fee for one game."""

    do = "free-game"
    guard = FREE_GAME
    if_old = OLD_GAME
    listed_as = N_("Free-game ticket")
    answer: ClassVar[type[Answer]] = Corrected

    game: Key

    def book(self, context: ActionContext) -> Corrected:
        tabs, game = _tabs_to_reduce(context, self.person, self.game)
        return _corrected(context, self, [reductions.free_game(tabs, game, self.reason)])

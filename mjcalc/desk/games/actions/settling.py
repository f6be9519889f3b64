"""Ending a game, and taking its end back. Only a first settlement moves money."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field, StrictBool

from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer, ByPerson, Corrected
from mjcalc.desk.core.context import ActionContext
from mjcalc.desk.core.keys import Chair, Reason
from mjcalc.desk.games.actions.entering import OnGame, Stepped, check_points_are_scored
from mjcalc.desk.games.collecting import Paid, collect, stated_ways, usual_cash
from mjcalc.desk.games.giving_back import give_first_games_back
from mjcalc.documents.figures import Signed
from mjcalc.game.events import Final
from mjcalc.game.replay import Game
from mjcalc.i18n import N_, _
from mjcalc.ledger.money import accounts, money_log
from mjcalc.ledger.money.right_days import RightDays, day_of_entry
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games, outcomes, results, streaks
from mjcalc.ledger.play.games import StoredGame
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Stamp, business_day
from mjcalc.shop.safeguards import Guard
from mjcalc.shop.tenders import CASH
from mjcalc.till import reductions
from mjcalc.till.entries import Line
from mjcalc.till.fees import Gap

CORRECTION = Guard("correction", N_("Correcting a settled game"), by_default=True)
VOIDING = Guard("void", N_("Voiding a game"), by_default=True)
FREE_GAME = Guard("free-game", N_("Any free game"))


class Ended(Stepped, Corrected):
    pass


class Settled(Ended):
    collected: ByPerson


def _stamp(context: ActionContext, stored: StoredGame) -> Stamp:
    """Returns the stamp for a game's fees: on the day it ended, as long as that day is open."""
    if stored.day or not stored.left_at:
        return context.business(stored.day)
    left = business_day(stored.left_at, context.shop.day_starts)
    return context.business(RightDays(context.ledger).of(stored.id, left))


def book_fees(context: ActionContext, stored: StoredGame, gap: Gap) -> Gap:
    stamp = _stamp(context, stored)
    for line in gap.taken_back:
        # A discount given on a later day is cancelled on that day, not on the game's.
        undone = line.charge and (line.reverses or line.source)
        on_its_day = context.business(day_of_entry(context.ledger, undone)) if undone else stamp
        money_log.post(context.ledger, [line], on_its_day)
    outcomes.book_gap(context.ledger, stored, replace(gap, taken_back=[]), stamp)
    return gap


def _charge(context: ActionContext, stored: StoredGame, wanted: Sequence[Line], reason: str) -> Gap:
    return book_fees(context, stored, outcomes.gap_to(context.ledger, stored, wanted, reason))


def _watch(context: ActionContext, stored: StoredGame) -> None:
    context.watch(seat.payer for seat in stored.seats)


def with_result(stored: StoredGame, final: Final) -> Game:
    """Returns the game with `final` as its end.

    That replaces an earlier result, and in a correction also the hand that ended the game.
    """
    game = stored.game
    if game.state.finished and isinstance(stored.events[-1], Final):
        return game.until(-1).then(final)
    if game.state.finished and stored.outcomes:
        chips = game.state.chips if final.chips is None else final.chips
        return game.until(-1).then(final.changed(chips=chips))
    return game.then(final)


def _check_streak_is_known(context: ActionContext, stored: StoredGame) -> None:
    if stored.profile.chips.streak and not stored.source:
        previous = games.previous_game(context.ledger, stored.id, stored.session)
        if previous and previous["kind"] != "settled":
            raise Refusal(
                "Settle game No. {number} first: the streak chips depend on it.",
                number=previous["number"],
            )


def book_result(
    context: ActionContext, stored: StoredGame, final: Final | None = None
) -> list[Line]:
    """Books a game's standings, and returns the fees that it should have charged."""
    check_points_are_scored(stored, final)
    game = with_result(stored, final) if final else stored.game
    if not game.state.finished:
        raise Refusal("This game has not ended, so it cannot be settled.")
    _check_streak_is_known(context, stored)
    context.doubt(doubts.of_event(final, stored.profile))
    if game.events != stored.events:
        games.log_edit(context.ledger, stored.id, stored.events, game.events, context.stamp())
    ended_at = stored.ended_at or context.now
    settlement = outcomes.book_end(context.ledger, stored, game, _stamp(context, stored), ended_at)
    _follow_streak(context, stored)
    return outcomes.charges(stored, settlement)


def _settle(context: ActionContext, stored: StoredGame, final: Final | None) -> Gap:
    reason = stored.outcomes[-1]["reason"] if stored.outcomes else ""
    return _charge(context, stored, book_result(context, stored, final), reason)


def reopen(context: ActionContext, stored: StoredGame, reason: str) -> StoredGame:
    """Takes a game's result back, and returns the game as it then stands."""
    if stored.status not in ("settled", "abandoned"):
        raise Refusal("Only a settled game can be reopened.")
    outcomes.book_reversal(context.ledger, stored, "reopened", _stamp(context, stored), reason)
    return games.load_game(context.ledger, stored.id)


def _follow_streak(context: ActionContext, changed: StoredGame) -> None:
    """Settles the table's next game again, if this game's end has changed its streak chips."""
    if changed.source or not (later := streaks.outdated_after(context.ledger, changed)):
        return
    reason = _("Streak chips follow game No. {number}").format(number=changed.number)
    before, again = later.game.settlement or (), reopen(context, later, reason)
    book_result(context, again)
    context.stepped(later)
    moved = zip(
        results.names(context.ledger, later), before, again.game.settlement or (), strict=True
    )
    chips = [f"{name} {Signed(now.chips - was.chips)}" for name, was, now in moved]
    words = _("The streak chips of game No. {number} have changed: {chips}.")
    context.tell(words.format(number=later.number, chips=_(", ").join(chips)))


def _sales_taken_back(gap: Gap) -> int:
    return -sum(line.yen for line in gap.taken_back if line.nature.sale)


def _let_go(stored: StoredGame, gap: Gap) -> int:
    """Returns the yen given up: the sales taken back, or the game fees if the game never ended."""
    fees = sum(seat.fee_to_pay for seat in stored.seats)
    return _sales_taken_back(gap) if stored.outcomes else fees


def void(context: ActionContext, stored: StoredGame, action: Action) -> Ended:
    _watch(context, stored)
    outcomes.book_reversal(context.ledger, stored, "voided", _stamp(context, stored), action.reason)
    gap = _charge(context, stored, [], action.reason)
    _follow_streak(context, stored)
    give_first_games_back(context, stored)
    action.note_for_owner(context, _let_go(stored, gap), stored.id)
    return Ended(step=context.stepped(stored), accounts=context.differences())


class Settle(OnGame):
    """Books a game's result and fees. `final` holds that event's keys, unless the game has already
    ended. Only an imported game takes `tenths`. `paid` says [how each seat pays](till.md#accounts),
    and `free` lists the seats whose game fee is cleared, as by `free-game`.
    """

    do = "settle"
    if_free = FREE_GAME
    listed_as = N_("Settled again")
    from_phone = True
    answer: ClassVar[type[Answer]] = Settled

    final: Final | None = None
    paid: Paid = None
    free: Annotated[tuple[Chair, ...], Field(max_length=4)] = ()

    def book(self, context: ActionContext) -> Settled:
        stored = self.open_game(context)
        ways = stated_ways(context, stored.seats, self.paid)
        if stored.outcomes:
            _watch(context, stored)
        gap = _settle(context, stored, self.final)
        if gap.taken_back and stored.outcomes:
            reason = stored.outcomes[-1]["reason"] or ""
            context.note(self.do, _sales_taken_back(gap), reason, stored.id)
        due = Counter(gap.unpaid) - self._clear_fees(context, stored)
        if ways is None:
            ways = dict.fromkeys(due, CASH)
            due = Counter(usual_cash(context.ledger, context.shop, stored, due))
        taken = [
            Line("tender", yen, visit, stored.id, label=way, table_name=stored.table)
            for visit, yen in due.items()
            if (way := ways[visit]) and not stored.source
        ]
        collected = collect(context, taken)
        return Settled(
            step=context.stepped(stored), accounts=context.differences(), collected=collected
        )

    def _clear_fees(self, context: ActionContext, stored: StoredGame) -> Counter[int]:
        """Books the free games, and returns the yen that each takes off, by visit."""
        cleared: Counter[int] = Counter()
        if self.free and (stored.outcomes or max(self.free) >= len(stored.seats)):
            raise Refusal("Only a seat of a first settlement can be made free here.").at_field(
                "free"
            )
        for payer in {stored.seats[seat].payer for seat in self.free}:
            context.require(self.if_free)
            line = reductions.free_game(
                accounts.tabs(context.ledger, [payer]), stored.id, self.reason
            )
            context.post([line])
            person = visits.get_visit(context.ledger, payer).person.id
            context.note(FREE_GAME.key, line.owed, self.reason, stored.id, person)
            cleared[payer] = -line.owed
        return cleared


class Amend(OnGame):
    """Reopens a game and settles it again at once. `final` replaces the entry that ended it."""

    do = "amend"
    guard = CORRECTION
    listed_as = N_("Settlement corrected")
    from_phone = True
    answer: ClassVar[type[Answer]] = Ended

    final: Final
    reason: Reason

    def book(self, context: ActionContext) -> Ended:
        stored = context.game(self.game)
        _watch(context, stored)
        gap = _settle(context, reopen(context, stored, self.reason), self.final)
        self.note_for_owner(context, _sales_taken_back(gap), stored.id)
        return Ended(step=context.stepped(stored), accounts=context.differences())


class Abandon(OnGame):
    """Ends a game without a result. Without `charge_fees` it is guarded like a void."""

    do = "abandon"
    if_free = VOIDING
    listed_as = N_("Game abandoned")
    answer: ClassVar[type[Answer]] = Ended

    charge_fees: StrictBool = False
    reason: Reason

    def book(self, context: ActionContext) -> Ended:
        if not self.charge_fees:
            context.require(self.if_free)
        stored = self.open_game(context)
        _watch(context, stored)
        stamp, ended_at = _stamp(context, stored), stored.ended_at or context.now
        outcomes.book_end(
            context.ledger, stored, stored.game, stamp, ended_at, abandoned=True, reason=self.reason
        )
        wanted = outcomes.charges(stored, None) if self.charge_fees else []
        gap = _charge(context, stored, wanted, self.reason if stored.outcomes or not wanted else "")
        _follow_streak(context, stored)
        if not self.charge_fees:
            give_first_games_back(context, stored)
        lost = _sales_taken_back(gap) if self.charge_fees else _let_go(stored, gap)
        self.note_for_owner(context, lost, stored.id)
        return Ended(step=context.stepped(stored), accounts=context.differences())


class Reopen(OnGame):
    """Takes a game's result back, so that it can be corrected. No money changes."""

    do = "reopen"
    guard = CORRECTION
    listed_as = N_("Reopened")

    reason: Reason

    def book(self, context: ActionContext) -> Stepped:
        stored = context.game(self.game)
        reopen(context, stored, self.reason)
        self.note_for_owner(context, 0, stored.id)
        return Stepped(step=context.stepped(stored))


class Void(OnGame):
    """Takes back a game's result and its fees."""

    do = "void"
    guard = VOIDING
    listed_as = N_("Game voided")
    answer: ClassVar[type[Answer]] = Ended

    reason: Reason

    def book(self, context: ActionContext) -> Ended:
        stored = context.game(self.game)
        if stored.status == "voided":
            raise Refusal("Game No. {number} is already closed.", number=stored.number)
        return void(context, stored, self)

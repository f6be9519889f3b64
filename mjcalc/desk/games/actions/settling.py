"""Ending a game, and taking its end back. Only a first settlement moves money."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import StrictBool

from mjcalc.desk.core import doubts
from mjcalc.desk.core.action import Action, Answer, ByPerson, Corrected, Reason
from mjcalc.desk.core.context import Work
from mjcalc.desk.games.actions.entering import OnGame, Stepped, check_points_are_scored
from mjcalc.documents.figures import Signed
from mjcalc.game.events import Final
from mjcalc.game.replay import Game
from mjcalc.i18n import _
from mjcalc.ledger.money import money_log
from mjcalc.ledger.money.right_days import RightDays, day_of_entry
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games, outcomes, results, streaks
from mjcalc.ledger.play.games import StoredGame
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Stamp, business_day
from mjcalc.shop.tenders import CASH
from mjcalc.till.entries import Line
from mjcalc.till.fees import Gap


class Ended(Stepped, Corrected):
    pass


class Settled(Ended):
    collected: ByPerson


def collect(work: Work, lines: Sequence[Line]) -> ByPerson:
    """Books what was taken at a table."""
    work.hand_over(lines)
    seated = visits.get_visits(work.ledger, (line.visit or 0 for line in lines))
    collected: Counter[int] = Counter()
    for line in lines:
        collected[seated[line.visit or 0].person.id] += line.yen
    return dict(+collected)


def _stamp(work: Work, stored: StoredGame) -> Stamp:
    """A game's fees stay with the day in which it ended, for as long as that day is open."""
    if stored.day or not stored.left_at:
        return work.business(stored.day)
    left = business_day(stored.left_at, work.shop.day_starts)
    return work.business(RightDays(work.ledger).of(stored.id, left))


def book_fees(work: Work, stored: StoredGame, gap: Gap) -> Gap:
    stamp = _stamp(work, stored)
    for line in gap.taken_back:
        # A discount given on a later day is cancelled on that day, not on the game's.
        undone = line.charge and (line.reverses or line.source)
        on_its_day = work.business(day_of_entry(work.ledger, undone)) if undone else stamp
        money_log.post(work.ledger, [line], on_its_day)
    outcomes.book_gap(work.ledger, stored, replace(gap, taken_back=[]), stamp)
    return gap


def _charge(work: Work, stored: StoredGame, wanted: Sequence[Line], reason: str) -> Gap:
    return book_fees(work, stored, outcomes.gap_to(work.ledger, stored, wanted, reason))


def _watch(work: Work, stored: StoredGame) -> None:
    work.watch(seat.payer for seat in stored.seats)


def with_result(stored: StoredGame, final: Final) -> Game:
    """It replaces an earlier result; in a correction, it replaces the hand that ended the game."""
    game = stored.game
    if game.state.finished and isinstance(stored.events[-1], Final):
        return game.until(-1).then(final)
    if game.state.finished and stored.outcomes:
        chips = game.state.chips if final.chips is None else final.chips
        return game.until(-1).then(final.changed(chips=chips))
    return game.then(final)


def _check_streak_is_known(work: Work, stored: StoredGame) -> None:
    if stored.profile.chips.streak and not stored.source:
        previous = games.previous_game(work.ledger, stored.id, stored.session)
        if previous and previous["kind"] != "settled":
            raise Refusal(
                "Settle game No. {number} first: the streak chips depend on it.",
                number=previous["number"],
            )


def book_result(work: Work, stored: StoredGame, final: Final | None = None) -> list[Line]:
    """Books a game's standings, and returns what it should have charged."""
    check_points_are_scored(stored, final)
    game = with_result(stored, final) if final else stored.game
    if not game.state.finished:
        raise Refusal("This game has not ended, so it cannot be settled.")
    _check_streak_is_known(work, stored)
    work.doubt(doubts.of_event(final, stored.profile))
    if game.events != stored.events:
        games.log_edit(work.ledger, stored.id, stored.events, game.events, work.stamp())
    ended_at = stored.ended_at or work.now
    settlement = outcomes.book_end(work.ledger, stored, game, _stamp(work, stored), ended_at)
    _follow_streak(work, stored)
    return outcomes.charges(stored, settlement)


def _settle(work: Work, stored: StoredGame, final: Final | None) -> Gap:
    reason = stored.outcomes[-1]["reason"] if stored.outcomes else ""
    return _charge(work, stored, book_result(work, stored, final), reason)


def reopen(work: Work, stored: StoredGame, reason: str) -> StoredGame:
    """Takes a game's result back, and returns the game as it then stands."""
    if stored.status not in ("settled", "abandoned"):
        raise Refusal("Only a settled game can be reopened.")
    outcomes.book_reversal(work.ledger, stored, "reopened", _stamp(work, stored), reason)
    return games.load_game(work.ledger, stored.id)


def _follow_streak(work: Work, changed: StoredGame) -> None:
    """Settles the table's next game again, if this game's end has changed its streak chips."""
    if changed.source or not (later := streaks.outdated_after(work.ledger, changed)):
        return
    reason = _("Streak chips follow game No. {number}").format(number=changed.number)
    before, again = later.game.settlement or (), reopen(work, later, reason)
    book_result(work, again)
    work.stepped(later)
    moved = zip(results.names(work.ledger, later), before, again.game.settlement or (), strict=True)
    chips = [f"{name} {Signed(now.chips - was.chips)}" for name, was, now in moved]
    words = _("The streak chips of game No. {number} have changed: {chips}.")
    work.tell(words.format(number=later.number, chips=_(", ").join(chips)))


def _sales_taken_back(gap: Gap) -> int:
    return -sum(line.yen for line in gap.taken_back if line.nature.sale)


def _let_go(stored: StoredGame, gap: Gap) -> int:
    """What it had sold, or if it never ended, its customers' game fees."""
    fees = sum(seat.fee for seat in stored.seats if not seat.by_staff)
    return _sales_taken_back(gap) if stored.outcomes else fees


def void(work: Work, stored: StoredGame, action: Action) -> Ended:
    _watch(work, stored)
    outcomes.book_reversal(work.ledger, stored, "voided", _stamp(work, stored), action.reason)
    gap = _charge(work, stored, [], action.reason)
    _follow_streak(work, stored)
    action.note_for_owner(work, _let_go(stored, gap), stored.id)
    return Ended(step=work.stepped(stored), accounts=work.differences())


class Settle(OnGame):
    do = "settle"
    answer: ClassVar[type[Answer]] = Settled

    final: Final | None = None

    def book(self, work: Work) -> Settled:
        stored = self.open_game(work)
        if stored.outcomes:
            _watch(work, stored)
        gap = _settle(work, stored, self.final)
        if gap.taken_back and stored.outcomes:
            reason = stored.outcomes[-1]["reason"] or ""
            work.note(self.do, _sales_taken_back(gap), reason, stored.id)
        taken = [
            Line("tender", yen, visit, stored.id, label=CASH, table_name=stored.table)
            for visit, yen in gap.unpaid.items()
            if work.shop.collect != "checkout" and not stored.source
        ]
        collected = collect(work, taken)
        return Settled(step=work.stepped(stored), accounts=work.differences(), collected=collected)


class Amend(OnGame):
    do = "amend"
    answer: ClassVar[type[Answer]] = Ended

    final: Final
    reason: Reason

    def book(self, work: Work) -> Ended:
        work.guard("correction")
        stored = work.game(self.game)
        _watch(work, stored)
        gap = _settle(work, reopen(work, stored, self.reason), self.final)
        self.note_for_owner(work, _sales_taken_back(gap), stored.id)
        return Ended(step=work.stepped(stored), accounts=work.differences())


class Abandon(OnGame):
    do = "abandon"
    answer: ClassVar[type[Answer]] = Ended

    charge_fees: StrictBool = False
    reason: Reason

    def book(self, work: Work) -> Ended:
        if not self.charge_fees:
            work.guard("void")
        stored = self.open_game(work)
        _watch(work, stored)
        stamp, ended_at = _stamp(work, stored), stored.ended_at or work.now
        outcomes.book_end(
            work.ledger, stored, stored.game, stamp, ended_at, abandoned=True, reason=self.reason
        )
        wanted = outcomes.charges(stored, None) if self.charge_fees else []
        gap = _charge(work, stored, wanted, self.reason if stored.outcomes or not wanted else "")
        _follow_streak(work, stored)
        lost = _sales_taken_back(gap) if self.charge_fees else _let_go(stored, gap)
        self.note_for_owner(work, lost, stored.id)
        return Ended(step=work.stepped(stored), accounts=work.differences())


class Reopen(OnGame):
    do = "reopen"

    reason: Reason

    def book(self, work: Work) -> Stepped:
        work.guard("correction")
        stored = work.game(self.game)
        reopen(work, stored, self.reason)
        self.note_for_owner(work, 0, stored.id)
        return Stepped(step=work.stepped(stored))


class Void(OnGame):
    do = "void"
    answer: ClassVar[type[Answer]] = Ended

    reason: Reason

    def book(self, work: Work) -> Ended:
        work.guard("void")
        stored = work.game(self.game)
        if stored.status == "voided":
            raise Refusal("Game No. {number} is already closed.", number=stored.number)
        return void(work, stored, self)

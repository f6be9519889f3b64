"""Applying one event to a game's state: who deals next, and when the game ends."""

from dataclasses import dataclass
from functools import partial

from mjcalc.game.awards import Award
from mjcalc.game.checks import check_event
from mjcalc.game.events import (
    Adjust,
    ChipPayment,
    Chombo,
    Deduction,
    Event,
    Final,
    Penalty,
    Stop,
    Time,
)
from mjcalc.game.hand_end import HandResult, end_hand
from mjcalc.game.state import State, added, by_place, transfer
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.game import GameRules


@dataclass(frozen=True, slots=True)
class Step:
    """An applied event, with the states before and after it and what its winners received."""

    event: Event
    before: State
    after: State
    awards: tuple[Award, ...] = ()

    @property
    def deltas(self) -> tuple[int, ...]:
        return added(self.after.scores, (-score for score in self.before.scores))

    @property
    def chip_deltas(self) -> tuple[int, ...]:
        return added(self.after.chips, (-count for count in self.before.chips))


def apply_event(event: Event, state: State, profile: Profile) -> Step:
    check_event(event, state, profile)
    match event:
        case Penalty():
            after = _penalised(event.seat, state, profile)
        case Adjust():
            after = state.changed(scores=added(state.scores, event.deltas))
        case ChipPayment():
            chips = list(state.chips)
            for payer in profile.seats if event.payer is None else [event.payer]:
                transfer(chips, payer, event.seat, event.count)
            after = state.changed(chips=tuple(chips))
        case Deduction():
            off = (event.points * (seat == event.seat) for seat in profile.seats)
            after = state.changed(deductions=added(state.deductions, off))
        case Stop() | Time():
            after = _ended(state)
        case Final():
            after = _final(event, state, profile.game)
        case _:
            result = end_hand(event, state, profile)
            offender = event.seat if isinstance(event, Chombo) else None
            return Step(event, state, _next_hand(result, offender, profile), result.awards)
    return Step(event, state, after)


def bust_seats(scores: tuple[int, ...], rules: GameRules) -> tuple[int, ...]:
    if rules.bust == "never":
        return ()
    least = 0 if rules.bust == "below-zero" else 1
    return tuple(seat for seat, score in enumerate(scores) if score < least)


def _penalised(offender: int, state: State, profile: Profile) -> State:
    points, scores = profile.fouls.penalty, list(state.scores)
    if profile.fouls.penalty_to == "each":
        for seat in profile.seats:
            transfer(scores, offender, seat, points)
        return state.changed(scores=tuple(scores))
    scores[offender] -= points
    return state.changed(scores=tuple(scores), pot=state.pot + points)


def _ended(state: State) -> State:
    return state.changed(finished=True, may_stop=False)


def _final(event: Final, state: State, rules: GameRules) -> State:
    chips = state.chips if event.chips is None else event.chips
    ended = partial(_ended(state).changed, chips=chips, winless=frozenset(event.yakitori))
    if event.scores is None:
        return ended(order=event.order, tenths=event.tenths)
    busted = bust_seats(event.scores, rules)
    if event.busted_by in busted:
        raise Refusal("{seat} is bust, so cannot take the bust prize.", seat=event.busted_by)
    busts = tuple((seat, event.busted_by) for seat in busted)
    return ended(scores=event.scores, pot=event.pot, busts=busts)


def _caused_by(
    bust: int, busted: tuple[int, ...], result: HandResult, profile: Profile
) -> int | None:
    """The seat that earns a bust's prize: the nearest winner or tenpai seat that is not bust."""
    tenpai = result.tenpai if profile.scoring > 1 else ()
    in_turn = sorted(tenpai, key=lambda seat: (seat - bust) % profile.game.players)
    return next((seat for seat in (*result.winners, *in_turn) if seat not in busted), None)


def _next_hand(result: HandResult, offender: int | None, profile: Profile) -> State:
    """The state after a hand's payments: the game ends, the deal passes or the dealer repeats.

    `offender` is the seat whose chombo ended the hand, if one did.
    """
    rules, state = profile.game, result.state.changed(may_stop=False)
    best = max(state.scores)
    if busted := bust_seats(state.scores, rules):
        busts = tuple((seat, _caused_by(seat, busted, result, profile)) for seat in busted)
        return _ended(state).changed(busts=busts)
    if rules.ends_at is not None and best >= rules.ends_at:
        return _ended(state)
    if state.deals < rules.last_deal:
        return _passed(state, rules) if result.deal == "passes" else state
    if rules.sudden_death and state.deals > rules.last_deal and best >= rules.target:
        return _ended(state)

    # From here on, this was the last hand or one of the extra round.
    order = by_place(state.scores)
    place = order.index(state.dealer) + 1
    wants_more = rules.extension and best < rules.target
    if result.deal == "passes":
        if wants_more and state.deals < rules.last_deal + rules.players:
            return _passed(state, rules)
        replays = offender == order[0] and profile.fouls.leader_chombo_replays
        return state if replays else _ended(state)
    if result.deal == "stays" or (result.deal == "noten" and profile.scoring == 1):
        return state
    if wants_more and rules.extension_target is not None:
        return state
    if place == 1 and (
        rules.leader_ends == "always"
        or (rules.leader_ends == "with-return-score" and best >= rules.return_score)
    ):
        return _ended(state)
    if place == 1 and rules.leader_ends == "choice":
        return state.changed(may_stop=result.deal == "won" or rules.stop_on_tenpai)
    may_choose = result.deal == "won" or (result.deal == "tenpai" and rules.stop_on_tenpai)
    return state.changed(may_stop=may_choose and place in rules.stop_places)


def _passed(state: State, rules: GameRules) -> State:
    """The state with the deal passed to the next seat."""
    deals = state.deals + 1
    east_again = deals > rules.last_deal and rules.extension_wind == "east"
    return state.changed(deals=deals, round=0 if east_again else deals // rules.players)

"""The points and chips that the end of a hand moves, and what it means for the deal."""

from dataclasses import dataclass, replace
from typing import Literal

from mjcalc.game.awards import Award, payments_for, with_wareme
from mjcalc.game.checks import stake
from mjcalc.game.events import Abort, Chombo, Draw, HandEvent, Nagashi, Ron, Tsumo
from mjcalc.game.state import State, transfer
from mjcalc.game.valuation import Claim, value_win
from mjcalc.points.worth import limit_worth, yakuman_worth
from mjcalc.rules.profile import Profile

Deal = Literal["passes", "won", "tenpai", "noten", "stays"]
"""What becomes of the deal: it passes, or the dealer repeats after a win, tenpai or noten.

With "stays" the hand is void, so it cannot be the last.
"""


@dataclass(frozen=True, slots=True)
class HandResult:
    state: State
    deal: Deal
    awards: tuple[Award, ...] = ()
    winners: tuple[int, ...] = ()
    """The winning seats, nearest to the discarder first."""
    tenpai: tuple[int, ...] = ()


def end_hand(event: HandEvent, state: State, profile: Profile) -> HandResult:
    """The result of a hand: stakes put down and payments made, but the deal not yet passed."""
    if not (isinstance(event, Chombo) and profile.fouls.chombo_returns_stakes):
        stakes = [stake(seat, event, profile) for seat in profile.seats]
        scores = tuple(score - paid for score, paid in zip(state.scores, stakes, strict=True))
        state = state.changed(scores=scores, pot=state.pot + sum(stakes))
    match event:
        case Chombo():
            return _chombo(event.seat, state, profile)
        case Ron() | Tsumo():
            return _win(event, state, profile)
        case Nagashi():
            return _nagashi(event, state, profile)
        case Draw():
            return _drawn(event.tenpai, _pay_noten(event.tenpai, state, profile), profile)
        case Abort():
            return _aborted(state, profile)


def _win(event: Ron | Tsumo, state: State, profile: Profile) -> HandResult:
    if len(event.wins) == 3 and "triple-ron" in profile.draws.aborts:
        return _aborted(state, profile)
    claims = [value_win(win, event, state, profile) for win in event.wins]
    loser = event.loser if isinstance(event, Ron) else None
    claims.sort(key=lambda claim: (claim.seat - (loser or 0)) % profile.game.players)
    if profile.wins.head_bump:
        del claims[1:]
    return _won(claims, event, state, profile)


def _won(
    claims: list[Claim], event: Ron | Tsumo | Nagashi, state: State, profile: Profile
) -> HandResult:
    loser = event.loser if isinstance(event, Ron) else None
    rules, is_ron = profile.wins, loser is not None
    farther_honba = state.honba if is_ron and rules.multi_ron_honba == "each" else 0
    stakes_back = [
        stake(claim.seat, event, profile) if is_ron and rules.stakes_back else 0
        for claim in claims[1:]
    ]
    pots = [state.pot - sum(stakes_back), *stakes_back]
    awards = tuple(
        with_wareme(
            Award(
                claim,
                payments_for(claim, loser, farther_honba if index else state.honba, state, profile),
                pots[index],
            ),
            event.wareme,
            profile,
        )
        for index, claim in enumerate(claims)
    )
    winners = tuple(claim.seat for claim in claims)
    repeats = state.dealer in (winners if rules.multi_ron_repeat == "any" else winners[:1])
    paid = _pay(awards, state).changed(
        pot=0, honba=state.honba + 1 if repeats else 0, winless=state.winless.difference(winners)
    )
    return HandResult(paid, "won" if repeats else "passes", awards, winners)


def _pay(awards: tuple[Award, ...], state: State) -> State:
    scores, chips = list(state.scores), list(state.chips)
    for award in awards:
        scores[award.claim.seat] += award.pot
        for payment in award.payments:
            transfer(scores, payment.payer, award.claim.seat, payment.points + payment.honba)
            transfer(chips, payment.payer, award.claim.seat, payment.chips)
    return state.changed(scores=tuple(scores), chips=tuple(chips))


def _nagashi(event: Nagashi, state: State, profile: Profile) -> HandResult:
    value = profile.draws.nagashi_value
    worth = yakuman_worth(1, profile.payments) if value == "yakuman" else limit_worth(value)
    claims = [Claim(seat, worth) for seat in sorted(event.seats, key=state.wind_of)]
    if profile.draws.nagashi == "win":
        return _won(claims, event, state, profile)
    plain = (Award(claim, payments_for(claim, None, 0, state, profile)) for claim in claims)
    awards = tuple(with_wareme(award, event.wareme, profile) for award in plain)
    return replace(_drawn(event.tenpai, _pay(awards, state), profile), awards=awards)


def _pay_noten(tenpai: tuple[int, ...], state: State, profile: Profile) -> State:
    noten, total = profile.game.players - len(tenpai), profile.draws.noten_total
    if not tenpai or not noten:
        return state
    scores = tuple(
        score + (total // len(tenpai) if seat in tenpai else -(total // noten))
        for seat, score in enumerate(state.scores)
    )
    return state.changed(scores=scores)


def _drawn(tenpai: tuple[int, ...], state: State, profile: Profile) -> HandResult:
    keeps = profile.draws.dealer_keeps_south if state.round else profile.draws.dealer_keeps_east
    deal: Deal = "noten" if keeps == "always" else "passes"
    if keeps != "never" and state.dealer in tenpai:
        deal = "tenpai"
    return HandResult(state.changed(honba=state.honba + 1), deal, tenpai=tenpai)


def _aborted(state: State, profile: Profile) -> HandResult:
    deal: Deal = "passes" if profile.draws.abort_passes_deal else "stays"
    return HandResult(state.changed(honba=state.honba + 1), deal)


def _chombo(offender: int, state: State, profile: Profile) -> HandResult:
    rules, scores = profile.fouls, list(state.scores)
    if rules.result_deduction is None:
        for seat in profile.seats:
            owed = rules.other_pays_dealer if seat == state.dealer else rules.other_pays_other
            transfer(
                scores, offender, seat, rules.dealer_pays_each if offender == state.dealer else owed
            )
    passes = rules.dealer_chombo_passes if offender == state.dealer else rules.other_chombo_passes
    state = state.changed(scores=tuple(scores), chombos=(*state.chombos, offender))
    return HandResult(state, "passes" if passes else "stays")

"""Checks that refuse well-formed events that the game's rules or state make impossible."""

from collections.abc import Iterator, Sequence

from mjcalc.game.events import (
    Abort,
    Adjust,
    ChipPayment,
    Chombo,
    Deduction,
    Draw,
    Event,
    Final,
    HandEnd,
    Nagashi,
    Penalty,
    Ron,
    Stop,
    Tsumo,
)
from mjcalc.game.state import State
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile, choice_label

RIICHI_STAKE = 1000


def stake(seat: int, event: HandEnd, profile: Profile) -> int:
    """The points that a seat put down for riichi in this hand, or 0."""
    if seat in event.open_riichi:
        return profile.riichi.open_stake or 0
    return RIICHI_STAKE if seat in event.riichi else 0


def check_event(event: Event, state: State, profile: Profile) -> None:
    if state.finished:
        raise Refusal("The game has already ended.")
    if isinstance(event, HandEnd):
        _check_riichi(event, state, profile)
        _check_wareme(event, profile)
    match event:
        case Ron() | Tsumo():
            _check_winners(event, profile)
        case Draw():
            _check_tenpai(event, profile)
        case Nagashi():
            _check_nagashi(event, profile)
        case Abort():
            _check_abort(event, profile)
        case Chombo() | Penalty() | Deduction():
            check_seats([event.seat], profile)
        case ChipPayment():
            check_seats([event.seat, event.payer], profile)
        case Adjust():
            _check_balanced(event.deltas, profile)
        case Stop() if not state.may_stop:
            raise Refusal("The dealer cannot stop here.")
        case Final():
            _check_final(event, profile)


def check_seats(seats: Sequence[int | None], profile: Profile) -> None:
    """Refuses a seat that the table lacks or that is named twice. None is skipped."""
    for seat in seats:
        if seat is not None and seat not in profile.seats:
            raise Refusal(
                "There is no seat {number} with {players} players.",
                number=seat,
                players=profile.game.players,
            )
        if seat is not None and seats.count(seat) > 1:
            raise Refusal("{seat} is named twice.", seat=seat)


def _check_riichi(event: HandEnd, state: State, profile: Profile) -> None:
    rules = profile.riichi
    check_seats(event.riichi, profile)
    check_seats(event.open_riichi, profile)
    if event.open_riichi and rules.open_stake is None:
        raise Refusal("These rules have no open riichi.")
    if rules.open_limit and len(event.open_riichi) > rules.open_limit:
        raise Refusal("At most {limit} players may open their riichi.", limit=rules.open_limit)
    for seat in event.open_riichi:
        if seat not in event.riichi:
            raise Refusal("{seat} opened a riichi but is not listed in riichi.", seat=seat)
    for seat in event.riichi:
        if any(state.scores[seat] < least for least in _needed_for_riichi(seat, event, profile)):
            raise Refusal(
                "{seat} has {score:,} points, too few for riichi.",
                seat=seat,
                score=state.scores[seat],
            )


def _needed_for_riichi(seat: int, event: HandEnd, profile: Profile) -> Iterator[int]:
    if profile.riichi.needs_stake:
        yield stake(seat, event, profile)
    if profile.riichi.least_score is not None:
        yield profile.riichi.least_score


def _check_wareme(event: HandEnd, profile: Profile) -> None:
    if event.wareme is not None:
        check_seats([event.wareme], profile)
        if not profile.payments.wareme:
            raise Refusal("These rules have no wareme.")
    elif profile.payments.wareme and isinstance(event, Ron | Tsumo | Nagashi):
        raise Refusal("Say which seat has the wareme.")


def _check_winners(event: Ron | Tsumo, profile: Profile) -> None:
    winners = [win.seat for win in event.wins]
    check_seats(winners, profile)
    if isinstance(event, Ron):
        check_seats([event.loser], profile)
        if event.loser in winners:
            raise Refusal("{seat} cannot win on their own discard.", seat=event.loser)
    for win in event.wins:
        check_seats([win.liable], profile)
        if win.liable == win.seat:
            raise Refusal("The winner cannot be the liable player.")


def _check_tenpai(event: Draw | Nagashi, profile: Profile) -> None:
    check_seats(event.tenpai, profile)
    for seat in event.riichi:
        if seat not in event.tenpai:
            raise Refusal("{seat} is in riichi but not tenpai: that is a chombo.", seat=seat)


def _check_nagashi(event: Nagashi, profile: Profile) -> None:
    if profile.draws.nagashi == "off":
        raise Refusal("These rules have no nagashi.")
    check_seats(event.seats, profile)
    check_seats(event.tenpai, profile)
    for seat in () if profile.draws.nagashi_in_riichi else event.seats:
        if seat in event.riichi:
            raise Refusal("{seat} is in riichi, which voids a nagashi here.", seat=seat)
    if profile.draws.nagashi == "draw":
        _check_tenpai(event, profile)


def _check_abort(event: Abort, profile: Profile) -> None:
    if event.reason not in profile.draws.aborts:
        raise Refusal(
            "{reason} is not an abortive draw under these rules.",
            reason=choice_label("draws.aborts", event.reason),
        )
    if event.reason == "four-riichi" and len(event.riichi) != 4:
        raise Refusal("Four riichi needs all four players in riichi.")


def _check_one_each(values: Sequence[int], profile: Profile) -> None:
    if len(values) != profile.game.players:
        raise Refusal(
            "{players} values are needed, one for each player, not {count}.",
            players=profile.game.players,
            count=len(values),
        )


def _check_balanced(deltas: Sequence[int], profile: Profile) -> None:
    _check_one_each(deltas, profile)
    if sum(deltas):
        raise Refusal("The adjustment sums to {total:+,}, not to 0.", total=sum(deltas))


def _check_final(event: Final, profile: Profile) -> None:
    check_seats([event.busted_by], profile)
    check_seats([event.surplus_from], profile)
    if bool(event.surplus) != (event.surplus_from is not None and event.scores is not None):
        raise Refusal("A surplus needs scores, and the seat that it came off.")
    check_seats(event.yakitori, profile)
    if event.yakitori and not profile.settlement.yakitori:
        raise Refusal("These rules have no yakitori.")
    if (event.scores is None) == (event.order is None):
        raise Refusal("A result needs either scores or an order.")
    if event.order is not None:
        _check_one_each(event.order, profile)
        check_seats(event.order, profile)
    if event.tenths is not None:
        _check_one_each(event.tenths, profile)
        if event.order is None or sum(event.tenths) != 0:
            raise Refusal("Stated result points need an order, and must sum to 0.")
    if event.scores is not None:
        _check_one_each(event.scores, profile)
        total = sum(event.scores) + event.pot + event.short
        due = profile.game.start_score * profile.game.players
        if total > due:
            raise Refusal("The total is {total:,}: {gap:,} too many.", total=total, gap=total - due)
        if total < due:
            raise Refusal("The total is {total:,}: {gap:,} too few.", total=total, gap=due - total)
    if event.chips is not None:
        _check_one_each(event.chips, profile)
        if sum(event.chips):
            raise Refusal("The chips sum to {total:+}, not to 0.", total=sum(event.chips))

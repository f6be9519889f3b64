"""Settling a finished game: each seat's place, chips and result, which is in tenths of a point."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from typing import Literal

from mjcalc.game.state import State, added, by_place, transfer
from mjcalc.rules.profile import Profile

ChipCause = Literal["streak", "bust", "cold", "sinking"]
_ROUNDS_UP_FROM = {"up-from-500": 500, "up-from-600": 600, "truncate": 1000}


@dataclass(frozen=True)
class Standing:
    """One seat's line of the settlement. `score` is None when only the places are known."""

    rank: int
    top: bool
    chips: int
    score: int | None = None
    points: int | None = None
    """The result: the sum of the parts below, or None if the places alone give no result."""
    from_return: int = 0
    uma: int = 0
    oka: int = 0
    bust_prize: int = 0
    yakitori: int = 0
    deduction: int = 0
    bust: bool = False


Settlement = tuple[Standing, ...]


def top_seat(settlement: Settlement) -> int:
    return next(seat for seat, standing in enumerate(settlement) if standing.top)


def settle(state: State, profile: Profile, previous_top: int | None) -> Settlement:
    """Each seat's standing in a finished game, in seat order."""
    order = list(state.order or by_place(state.scores))
    top, seats = order[0], profile.seats
    ranks = [order.index(seat) + 1 for seat in seats]
    chips = reduce(added, added_chips(state, profile, previous_top).values(), state.chips)
    if stated := state.tenths:
        return tuple(
            Standing(ranks[s], s == top, chips[s], None, stated[s], stated[s]) for s in seats
        )
    if state.order and not places_give_points(profile):
        return tuple(Standing(ranks[seat], seat == top, chips[seat]) for seat in seats)

    scores = _with_pot(state, top, profile)
    by_rank = _uma(state.scores, profile)
    uma = [10 * by_rank[rank - 1] for rank in ranks]
    from_return, oka = _from_scores(scores, top, profile)
    if profile.settlement.ties == "shared" and not state.order:
        for _score, tied in groupby(order, key=state.scores.__getitem__):
            _share(list(tied), ranks, from_return, uma, oka)
    prizes = _bust_prizes(state, top, 10 * profile.settlement.bust_prize)
    yakitori, off = _yakitori(state, profile), _deductions(state, profile)
    busted = dict(state.busts)
    return tuple(
        Standing(
            ranks[seat],
            seat == top,
            chips[seat],
            None if state.order else scores[seat],
            from_return[seat] + uma[seat] + oka[seat] + prizes[seat] + yakitori[seat] + off[seat],
            from_return[seat],
            uma[seat],
            oka[seat],
            prizes[seat],
            yakitori[seat],
            off[seat],
            seat in busted,
        )
        for seat in seats
    )


def places_give_points(profile: Profile) -> bool:
    """Whether a game entered by its places alone has result points under these rules."""
    rules = profile.settlement
    uma_needs_scores = rules.low_second_below is not None or rules.floater_score is not None
    return rules.by_place_only and not uma_needs_scores and profile.scoring > 1


def added_chips(
    state: State, profile: Profile, previous_top: int | None
) -> dict[ChipCause, list[int]]:
    """The chips that the settlement adds by itself, by cause and then by seat.

    A cause that moves no chip in this game is left out.
    """
    rules, ends_at = profile.chips, profile.game.ends_at
    top = (state.order or by_place(state.scores))[0]
    scored = state.order is None
    is_cold = scored and ends_at is not None and state.scores[top] >= ends_at
    line = rules.sinking_below if scored else None
    sunk = [seat for seat, score in enumerate(state.scores) if line is not None and score < line]

    def to_top(payers: Iterable[int], each: int) -> list[int]:
        chips = [0] * len(state.scores)
        for seat in payers:
            transfer(chips, seat, top, each)
        return chips

    causes: dict[ChipCause, list[int]] = {
        "streak": to_top(profile.seats, rules.streak * (previous_top == top)),
        "bust": _bust_prizes(state, top, rules.bust),
        "cold": to_top(profile.seats, rules.cold * is_cold),
        "sinking": to_top(sunk, rules.sinking),
    }
    return {cause: chips for cause, chips in causes.items() if any(chips)}


def _bust_prizes(state: State, top: int, prize: int) -> list[int]:
    prizes = [0] * len(state.scores)
    for seat, caused_by in state.busts:
        transfer(prizes, seat, top if caused_by is None else caused_by, prize)
    return prizes


def _yakitori(state: State, profile: Profile) -> list[int]:
    each, payers = 10 * profile.settlement.yakitori, len(state.winless)
    winners = profile.game.players - payers
    return [each * (-winners if seat in state.winless else payers) for seat in profile.seats]


def _deductions(state: State, profile: Profile) -> list[int]:
    chombo = 10 * (profile.fouls.result_deduction or 0)
    return [
        -points // 100 - chombo * state.chombos.count(seat)
        for seat, points in enumerate(state.deductions)
    ]


def _with_pot(state: State, top: int, profile: Profile) -> list[int]:
    """The final scores, with the leftover pot given out as the rules say."""
    scores, rule = list(state.scores), profile.settlement.leftover_pot
    if rule == "first":
        scores[top] += state.pot
    elif rule == "split":
        leaders = [seat for seat in profile.seats if scores[seat] == scores[top]]
        each, odd = divmod(state.pot // 100, len(leaders))
        for index, seat in enumerate(leaders):
            scores[seat] += 100 * (each + (index < odd))
    return scores


def _uma(scores: tuple[int, ...], profile: Profile) -> Sequence[int]:
    rules = profile.settlement
    if rules.low_second_below is not None and sorted(scores)[-2] < rules.low_second_below:
        return rules.low_second_uma
    if rules.floater_score is not None:
        floaters = sum(score >= rules.floater_score for score in scores)
        return next((row[1:] for row in rules.floater_uma if row[0] == floaters), rules.uma)
    return rules.uma


def _from_scores(scores: list[int], top: int, profile: Profile) -> tuple[list[int], list[int]]:
    """Each seat's distance from the return score, and its oka."""
    game = profile.game
    from_return, oka = [0] * game.players, [0] * game.players
    if not profile.settlement.by_place_only:
        for seat, score in enumerate(scores):
            from_return[seat] = 0 if seat == top else _from_return(score, profile) // 100
        oka[top] = (game.return_score - game.start_score) * game.players // 100
        unclaimed = (game.start_score * game.players - sum(scores)) // 100
        # First place takes the balance: whatever rounding and the floor left over.
        from_return[top] = -sum(from_return) - oka[top] - unclaimed
    return from_return, oka


def _from_return(score: int, profile: Profile) -> int:
    """A score's distance from the return score in points, after the floor and the rounding."""
    rules, target = profile.settlement, profile.game.return_score
    if rules.lowest_score is not None:
        score = max(score, rules.lowest_score)
    if rules.rounding == "exact":
        return score - target
    if rules.rounding == "toward-return":
        return _to_thousands(score - target, 1000)
    return _to_thousands(score, _ROUNDS_UP_FROM[rules.rounding]) - target


def _to_thousands(points: int, up_from: int) -> int:
    """The points rounded to thousands, so that a negative number mirrors a positive one."""
    size = (abs(points) + 1000 - up_from) // 1000 * 1000
    return size if points >= 0 else -size


def _share(
    tied: list[int], ranks: list[int], from_return: list[int], uma: list[int], oka: list[int]
) -> None:
    """Gives tied seats one rank and equal results, in place. Odd tenths go to the earlier seats."""
    total, odd = divmod(sum(from_return[seat] + uma[seat] + oka[seat] for seat in tied), len(tied))
    each_from_return = sum(from_return[seat] for seat in tied) // len(tied)
    each_oka = sum(oka[seat] for seat in tied) // len(tied)
    for index, seat in enumerate(tied):
        ranks[seat], from_return[seat], oka[seat] = ranks[tied[0]], each_from_return, each_oka
        uma[seat] = total - each_from_return - each_oka + (index < odd)

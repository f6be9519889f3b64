"""From a finished game's scores to results, chips and fees. Results are in tenths of a point."""

from dataclasses import dataclass
from itertools import groupby

from mjcalc.game.state import State, by_place, transfer
from mjcalc.rules.profile import Profile

_ROUNDS_UP_FROM = {"up-from-500": 500, "up-from-600": 600, "truncate": 1000}


@dataclass(frozen=True)
class Standing:
    """One seat's line of the settlement. `score` is None when only the places are known."""

    rank: int
    top: bool
    chips: int
    score: int | None = None
    from_return: int = 0
    uma: int = 0
    oka: int = 0
    bust_prize: int = 0
    deduction: int = 0
    bust: bool = False

    @property
    def points(self) -> int | None:
        if self.score is None:
            return None
        return self.from_return + self.uma + self.oka + self.bust_prize + self.deduction


Settlement = tuple[Standing, ...]


def top_seat(settlement: Settlement) -> int:
    return next(seat for seat, standing in enumerate(settlement) if standing.top)


def settle(state: State, profile: Profile, previous_top: int | None) -> Settlement:
    order = list(state.order or by_place(state.scores))
    top = order[0]
    chips, prizes = list(state.chips), [0] * len(order)
    if previous_top == top:
        for seat in profile.seats:
            transfer(chips, seat, top, profile.chips.streak)
    if state.order:
        return tuple(
            Standing(order.index(seat) + 1, seat == top, chips[seat]) for seat in profile.seats
        )

    collector = top if state.busted_by is None else state.busted_by
    for seat in state.busted:
        transfer(prizes, seat, collector, 10 * profile.settlement.bust_prize)
        transfer(chips, seat, collector, profile.chips.bust)
    ranks = [order.index(seat) + 1 for seat in profile.seats]
    from_return, uma, oka = _parts(state.scores, order, profile)
    if profile.settlement.ties == "shared":
        for _score, seats in groupby(order, key=state.scores.__getitem__):
            _share(list(seats), ranks, from_return, uma, oka)
    deduction = 10 * (profile.fouls.result_deduction or 0)
    return tuple(
        Standing(
            rank=ranks[seat],
            top=seat == top,
            chips=chips[seat],
            score=state.scores[seat] + (state.pot if seat == top else 0),
            from_return=from_return[seat],
            uma=uma[seat],
            oka=oka[seat],
            bust_prize=prizes[seat],
            deduction=-deduction * state.chombos.count(seat),
            bust=seat in state.busted,
        )
        for seat in profile.seats
    )


def _parts(
    scores: tuple[int, ...], order: list[int], profile: Profile
) -> tuple[list[int], list[int], list[int]]:
    """Each seat's distance from the return score, uma and oka."""
    rules, game = profile.settlement, profile.game
    low_second = rules.low_second_below is not None and scores[order[1]] < rules.low_second_below
    by_rank = rules.low_second_uma if low_second else rules.uma
    uma = [10 * by_rank[order.index(seat)] for seat in profile.seats]
    from_return, oka = [0] * len(order), [0] * len(order)
    if not rules.by_place_only:
        for seat in order[1:]:
            from_return[seat] = _from_return(scores[seat], profile) // 100
        oka[order[0]] = (game.return_score - game.start_score) * game.players // 100
        # First place takes the balance: the pot, and whatever rounding and the floor left over.
        from_return[order[0]] = -sum(from_return) - oka[order[0]]
    return from_return, uma, oka


def _from_return(score: int, profile: Profile) -> int:
    rules, target = profile.settlement, profile.game.return_score
    if rules.lowest_score is not None:
        score = max(score, rules.lowest_score)
    if rules.rounding == "exact":
        return score - target
    if rules.rounding == "toward-return":
        return _to_thousands(score - target, 1000)
    return _to_thousands(score, _ROUNDS_UP_FROM[rules.rounding]) - target


def _to_thousands(points: int, up_from: int) -> int:
    """Rounds the size, so that a negative number mirrors a positive one."""
    size = (abs(points) + 1000 - up_from) // 1000 * 1000
    return size if points >= 0 else -size


def _share(
    tied: list[int], ranks: list[int], from_return: list[int], uma: list[int], oka: list[int]
) -> None:
    total, odd = divmod(sum(from_return[seat] + uma[seat] + oka[seat] for seat in tied), len(tied))
    each_from_return = sum(from_return[seat] for seat in tied) // len(tied)
    each_oka = sum(oka[seat] for seat in tied) // len(tied)
    for index, seat in enumerate(tied):
        ranks[seat], from_return[seat], oka[seat] = ranks[tied[0]], each_from_return, each_oka
        uma[seat] = total - each_from_return - each_oka + (index < odd)

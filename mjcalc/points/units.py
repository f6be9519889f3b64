"""The smallest step by which a rule set can move a score or the pot."""

from collections.abc import Iterable, Iterator

from mjcalc.points.shares import payment_unit
from mjcalc.rules.profile import Profile

THOUSANDS, HUNDREDS = 1000, 100


def score_unit(profile: Profile) -> int:
    """The step of scores: 1,000 if they are always whole thousands, and otherwise 100."""
    return _unit_of([profile.game.start_score, *_stakes(profile), *_payments(profile)])


def pot_unit(profile: Profile) -> int:
    """The step of the pot: 1,000 if it is always whole thousands, and otherwise 100."""
    return _unit_of(_stakes(profile))


def _unit_of(amounts: Iterable[int]) -> int:
    return HUNDREDS if any(points % THOUSANDS for points in amounts) else THOUSANDS


def _stakes(profile: Profile) -> tuple[int, ...]:
    """The amounts that can go into the pot, besides a plain riichi, which is always 1,000."""
    fouls = profile.fouls
    return profile.riichi.open_stake or 0, fouls.penalty if fouls.penalty_to == "pot" else 0


def _payments(profile: Profile) -> Iterator[int]:
    """The amounts of which every payment between players is made up.

    Wareme only multiplies them, and liability halves only a yakuman, so neither adds a finer step.
    """
    rules, fouls = profile.payments, profile.fouls
    yield from (payment_unit(rules), rules.honba_ron, rules.honba_tsumo, fouls.penalty)
    if rules.method == "table":
        yield from (share for _ron, *shares in rules.tsumo_table for share in shares)
    if rules.method == "bonus":
        yield rules.tsumo_bonus
    yield from (profile.draws.noten_total // sharing for sharing in range(1, profile.game.players))
    if fouls.result_deduction is None:
        yield from (fouls.dealer_pays_each, fouls.other_pays_dealer, fouls.other_pays_other)

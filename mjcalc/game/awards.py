"""Who pays a winner what: shares, honba, liability, wareme and chips."""

from dataclasses import dataclass, replace

from mjcalc.game.state import State
from mjcalc.game.valuation import Claim
from mjcalc.points.shares import ron_payment, tsumo_shares, yakuman_chips
from mjcalc.rules.profile import Profile


@dataclass(frozen=True, slots=True)
class Payment:
    """What one seat pays a winner. `honba` is the points for honba, on top of `points`."""

    payer: int
    points: int
    honba: int = 0
    chips: int = 0


@dataclass(frozen=True, slots=True)
class Award:
    """All that one winner receives: the payments, and their part of the pot."""

    claim: Claim
    payments: tuple[Payment, ...]
    pot: int = 0

    @property
    def points(self) -> int:
        """The points paid for the hand alone, without honba or pot."""
        return sum(payment.points for payment in self.payments)


def payments_for(
    claim: Claim, loser: int | None, honba: int, state: State, profile: Profile
) -> tuple[Payment, ...]:
    """The payments for one win, before wareme. `loser` is the discarder, or None on a tsumo."""
    if claim.liable is None or claim.liable == loser:
        return _ordinary(claim, loser, honba, state, profile)
    covered = min(claim.liable_yakuman or claim.worth.yakuman, claim.worth.yakuman)
    liable_part = replace(claim, worth=replace(claim.worth, yakuman=covered))
    payments = _liable(liable_part, claim.liable, loser, honba, state, profile)
    if uncovered := claim.worth.yakuman - covered:
        rest = Claim(claim.seat, replace(claim.worth, yakuman=uncovered))
        payments += _ordinary(rest, loser, 0, state, profile)
    return payments


def with_wareme(award: Award, wareme: int | None, profile: Profile) -> Award:
    """The award with each payment to or from the wareme seat multiplied. Chips stay the same."""
    if wareme is None:
        return award
    times = profile.payments.wareme or 1
    payments = (
        replace(each, points=times * each.points, honba=times * each.honba)
        if wareme in (each.payer, award.claim.seat)
        else each
        for each in award.payments
    )
    return replace(award, payments=tuple(payments))


def _ordinary(
    claim: Claim, loser: int | None, honba: int, state: State, profile: Profile
) -> tuple[Payment, ...]:
    rules, by_dealer = profile.payments, claim.seat == state.dealer
    chips = claim.chips + yakuman_chips(claim.worth, loser is None, profile)
    if loser is not None:
        points = ron_payment(claim.worth, by_dealer, rules)
        return (Payment(loser, points, honba * rules.honba_ron, chips),)
    shares = tsumo_shares(claim.worth, by_dealer, rules)
    return tuple(
        Payment(
            seat,
            shares.dealer if seat == state.dealer else shares.other,
            honba * rules.honba_tsumo,
            chips,
        )
        for seat in profile.seats
        if seat != claim.seat
    )


def _liable(
    claim: Claim, liable: int, loser: int | None, honba: int, state: State, profile: Profile
) -> tuple[Payment, ...]:
    """The payments under liability: the liable seat pays a tsumo, and all or half of a ron."""
    (whole,) = _ordinary(claim, liable, honba, state, profile)
    if loser is None:
        everyones = sum(share.chips for share in _ordinary(claim, None, 0, state, profile))
        return (replace(whole, chips=everyones),)
    if profile.wins.pao == "full":
        return (whole,)
    points, chips = whole.points // 2, whole.chips // 2
    liable_honba = whole.honba if profile.wins.pao == "split-liable-honba" else 0
    return (
        Payment(liable, points, liable_honba, chips),
        Payment(loser, whole.points - points, whole.honba - liable_honba, whole.chips - chips),
    )

"""What each payer owes for a hand's worth, before honba."""

from typing import NamedTuple

from mjcalc.points.worth import Worth, limit_worth
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.payments import PaymentRules


class TsumoShares(NamedTuple):
    """The points that each non-dealer, and the dealer, pays for a tsumo."""

    other: int
    dealer: int
    """The dealer's share. It equals `other` when the dealer is the winner."""


def _round_up(points: int, unit: int) -> int:
    return -(-points // unit) * unit


def payment_unit(rules: PaymentRules) -> int:
    """The number of points to which a hand's payments are rounded up."""
    return 1000 if rules.method in ("table", "bonus") else 100


def ron_payment(worth: Worth, by_dealer: bool, rules: PaymentRules) -> int:
    points = worth.base * max(worth.yakuman, 1) * (6 if by_dealer else 4)
    return _round_up(points, payment_unit(rules))


def _table_shares(ron: int, rules: PaymentRules) -> TsumoShares:
    """The tsumo table's shares for a non-dealer's ron value.

    A yakuman of over four mangan may lack a row: each further mangan then adds its own shares.
    """
    rows = {value: TsumoShares(*shares) for value, *shares in reversed(rules.tsumo_table)}
    if ron in rows:
        return rows[ron]
    mangan = ron_payment(limit_worth("mangan"), False, rules)
    yakuman = ron_payment(limit_worth("yakuman"), False, rules)
    further = (ron - yakuman) // mangan
    return TsumoShares(
        rows[yakuman].other + further * rows[mangan].other,
        rows[yakuman].dealer + further * rows[mangan].dealer,
    )


def tsumo_shares(worth: Worth, by_dealer: bool, rules: PaymentRules) -> TsumoShares:
    multiple = max(worth.yakuman, 1)
    if rules.method == "table":
        ron = ron_payment(worth, by_dealer, rules)
        if by_dealer:
            half = _round_up(ron // 2, 1000)
            return TsumoShares(half, half)
        other, dealer = _table_shares(ron // multiple, rules)
        return TsumoShares(other * multiple, dealer * multiple)
    dealer = _round_up(2 * worth.base * multiple, payment_unit(rules))
    other = dealer if by_dealer else _round_up(worth.base * multiple, payment_unit(rules))
    extra = 0
    if rules.method == "bonus":
        extra = rules.tsumo_bonus
    elif rules.method == "split-absent":
        extra = _round_up(other // 2, 100)
    return TsumoShares(other + extra, dealer + extra)


def total_payment(worth: Worth, by_dealer: bool, tsumo: bool, profile: Profile) -> int:
    """The points that the winner receives from all payers together, before honba."""
    if not tsumo:
        return ron_payment(worth, by_dealer, profile.payments)
    shares = tsumo_shares(worth, by_dealer, profile.payments)
    return shares.dealer + shares.other * (profile.game.players - 2)


def yakuman_chips(worth: Worth, tsumo: bool, profile: Profile) -> int:
    """The chips that each payer owes for the hand's true yakuman."""
    return worth.yakuman * (profile.chips.yakuman_tsumo if tsumo else profile.chips.yakuman_ron)

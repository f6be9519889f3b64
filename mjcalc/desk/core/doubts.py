"""Doubts: figures that are allowed, but more likely a slip of the finger.

Each `of_` function yields the warnings that the sender has to confirm.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from mjcalc.documents.figures import Count, Difference, Money, Signed
from mjcalc.game.events import Adjust, Deduction, Event, Final
from mjcalc.i18n import _
from mjcalc.points.units import pot_unit, score_unit
from mjcalc.rules.profile import Profile
from mjcalc.shop.settings import Shop

LARGEST_NOTE = 10_000
USUAL_CHIPS = 99
USUAL_POT = 9_900
USUAL_DEDUCTIONS = range(1_000, 50_001)
USUAL_CASH_MOVE = 99_999
USUAL_FLOAT = 300_000
USUAL_MISCOUNT = 49_999
USUAL_FEE = 2_000
USUAL_HOURLY_RATE = 5_000
USUAL_ITEM = 30_000
USUAL_TAX_RATE = 25


def of_event(event: Event | None, profile: Profile) -> Iterator[str]:
    if isinstance(event, Final):
        yield from _of_scores(event.scores or (), profile)
        if event.pot % pot_unit(profile) or event.pot > USUAL_POT:
            words = _("A pot of {points} is unusual. Check its digits.")
            yield words.format(points=Count(event.pot))
        if abs(chips := max(event.chips or (0,), key=abs)) > USUAL_CHIPS:
            yield _("{count} chips is unusual. Check its digits.").format(count=Signed(chips))
    elif isinstance(event, Adjust):
        if (lost := min(event.deltas)) < -_table_total(profile) // 2:
            yield _unusual_score(lost)
        else:
            yield from _of_odd_hundreds(event.deltas, profile)
    elif isinstance(event, Deduction) and event.points not in USUAL_DEDUCTIONS:
        yield _unusual_score(event.points)


def _table_total(profile: Profile) -> int:
    return profile.game.start_score * profile.game.players


def _unusual_score(points: int) -> str:
    return _("A score of {points} is unusual. Check its digits.").format(points=Count(points))


def _of_scores(scores: Sequence[int], profile: Profile) -> Iterator[str]:
    """Yields a warning if the scores look mistyped.

    The last score is usually accepted as the remainder, so the total catches no slip. A digit too
    many drives the remainder far below zero. Scores that are all a digit short leave it nearly all
    the points.
    """
    total = _table_total(profile)
    least = -total // 4
    if odd := [score for score in scores if not least <= score <= total * 3 // 2]:
        yield _unusual_score(max(odd, key=abs))
    elif scores and _are_a_digit_short(others := sorted(scores)[:-1], least, total):
        words = _("{points} is unlikely beside {others}. Check that no digit is missing.")
        listed = _(", ").join(str(Count(score)) for score in reversed(others))
        yield words.format(points=Count(max(scores)), others=listed)
    else:
        yield from _of_odd_hundreds(scores, profile)


def _are_a_digit_short(scores: Sequence[int], least: int, total: int) -> bool:
    """Whether ten times each score, with the remainder, would be a usual result."""
    longer = [10 * score for score in scores]
    return max(longer) <= total and min(*longer, total - sum(longer)) >= least


def _of_odd_hundreds(amounts: Sequence[int], profile: Profile) -> Iterator[str]:
    if odd := [points for points in amounts if points % score_unit(profile)]:
        words = _("These rules move only whole thousands, so {points} cannot come about.")
        yield words.format(points=_(", ").join(str(Count(each)) for each in odd))


def of_amount(what: str, yen: int, usual: int) -> Iterator[str]:
    if abs(yen) > usual:
        yield _("{what}: {yen} is unusual. Check its digits.").format(what=what, yen=Money(yen))


def of_change(change: int) -> Iterator[str]:
    """Warns of change as large as the largest note, which nobody would have handed over."""
    return of_amount(_("Change"), change, LARGEST_NOTE - 1)


def of_paying_out(yen: int, held: int) -> Iterator[str]:
    if yen > max(held, 0):
        yield _("The drawer should hold less than {yen}. Check the amount.").format(yen=Money(yen))


def of_count(expected: int, difference: int) -> Iterator[str]:
    if difference:
        words = _("The drawer should hold {expected}, and is off by {yen}. Count again, or go on.")
        yield words.format(expected=Money(expected), yen=Difference(difference))


def of_shop(shop: Shop) -> Iterator[str]:
    for plan in shop.rental_plans:
        yield from of_amount(plan.name, plan.dearest_hour, USUAL_HOURLY_RATE)
    for band in shop.fee_bands:
        yield from of_amount(_("Game fee"), band.game_fee, USUAL_FEE)
    for item in shop.items:
        yield from of_amount(item.name, item.yen, USUAL_ITEM)
    if (rate := max(shop.tax_rate, shop.reduced_tax_rate)) > USUAL_TAX_RATE:
        yield _("A tax rate of {rate}% is unusual. Check its digits.").format(rate=rate)


def of_stamp_cards(before: Shop, after: Shop) -> Iterator[str]:
    for offer in before.offers:
        if offer.stamps and not any(e.stamps and e.name == offer.name for e in after.offers):
            words = _("{name} is withdrawn or renamed, so all stamps collected on it lapse.")
            yield words.format(name=offer.name)


def of_fees(profiles: Iterable[Profile]) -> Iterator[str]:
    for profile in profiles:
        fees = {_("Game fee"): profile.fees.game_fee, _("Top chip"): profile.fees.top_fee}
        for name, yen in fees.items():
            yield from of_amount(f"{profile.title} {name}", yen or 0, USUAL_FEE)


def of_no_fee(
    profile: Profile, offered: Iterable[Profile], shop: Shop, now: datetime
) -> Iterator[str]:
    """Warns of a game without a fee, unless the shop has said that none of its games has one."""
    fee = shop.fees_at(profile, now).game_fee
    if fee is None or (not fee and any(each.fees.game_fee for each in offered)):
        yield _("Under {rules} the game fee is ¥0.").format(rules=profile.title)


def new(now: Iterable[str], before: Iterable[str]) -> list[str]:
    """Returns the doubts that did not apply before, so that each is confirmed only once."""
    known = set(before)
    return [doubt for doubt in now if doubt not in known]

"""Figures that are allowed, but more likely a slip of the finger. Each gives what to ask."""

from collections.abc import Iterable, Iterator

from mjcalc.documents.figures import Count, Difference, Money, Signed
from mjcalc.game.events import Adjust, Deduction, Event, Final
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile
from mjcalc.till.shop import Shop

LARGEST_NOTE = 10_000
USUAL_CHIPS = 99
USUAL_DEDUCTION = 50_000
USUAL_CASH_MOVE = 99_999
USUAL_FLOAT = 300_000
USUAL_MISCOUNT = 49_999
USUAL_FEE = 2_000
USUAL_HOURLY_RATE = 5_000
USUAL_ITEM = 30_000
USUAL_TAX_RATE = 25


def usual_scores(profile: Profile) -> range:
    total = profile.game.start_score * profile.game.players
    return range(-total // 2, total * 3 // 2 + 1)


def of_event(event: Event | None, profile: Profile) -> Iterator[str]:
    usual = usual_scores(profile)
    if isinstance(event, Final):
        if odd := [score for score in event.scores or () if score not in usual]:
            words = _("A score of {points} is unusual. Check its digits.")
            yield words.format(points=Count(max(odd, key=abs)))
        if abs(chips := max(event.chips or (0,), key=abs)) > USUAL_CHIPS:
            yield _("{count} chips is unusual. Check its digits.").format(count=Signed(chips))
    elif isinstance(event, Adjust) and (lost := min(event.deltas)) not in usual:
        yield _("A score of {points} is unusual. Check its digits.").format(points=Count(lost))
    elif isinstance(event, Deduction) and event.points > USUAL_DEDUCTION:
        words = _("A score of {points} is unusual. Check its digits.")
        yield words.format(points=Count(event.points))


def of_amount(what: str, yen: int, usual: int) -> Iterator[str]:
    if abs(yen) > usual:
        yield _("{what}: {yen} is unusual. Check its digits.").format(what=what, yen=Money(yen))


def of_change(change: int) -> Iterator[str]:
    """Nobody hands over a note that comes straight back."""
    return of_amount(_("Change"), change, LARGEST_NOTE - 1)


def of_paying_out(yen: int, held: int) -> Iterator[str]:
    if yen > max(held, 0):
        words = _("The drawer should hold only {held}. Check the amount, {yen}.")
        yield words.format(held=Money(held), yen=Money(yen))


def of_closing(difference: int) -> Iterator[str]:
    if difference:
        words = _("The drawer is off by {yen}. Count again, or close as it is.")
        yield words.format(yen=Difference(difference))


def of_shop(shop: Shop) -> Iterator[str]:
    for plan in shop.rental_plans:
        yield from of_amount(plan.name, plan.dearest_hour, USUAL_HOURLY_RATE)
    for band in shop.fee_bands:
        yield from of_amount(_("Game fee"), band.game_fee, USUAL_FEE)
    for item in shop.items:
        yield from of_amount(item.name, item.yen, USUAL_ITEM)
    if (rate := max(shop.tax_rate, shop.reduced_tax_rate)) > USUAL_TAX_RATE:
        yield _("A tax rate of {rate}% is unusual. Check its digits.").format(rate=rate)


def of_fees(profiles: Iterable[Profile]) -> Iterator[str]:
    for profile in profiles:
        fees = {_("Game fee"): profile.fees.game_fee, _("Top chip"): profile.fees.top_fee}
        for name, yen in fees.items():
            yield from of_amount(f"{profile.title} {name}", yen or 0, USUAL_FEE)


def new(now: Iterable[str], before: Iterable[str]) -> list[str]:
    """What was confirmed once is not asked again at each saving."""
    known = set(before)
    return [doubt for doubt in now if doubt not in known]

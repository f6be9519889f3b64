"""What a change of the settings did to prices and safeguards, for the owner's list."""

from collections.abc import Iterable, Iterator

from mjcalc.documents.figures import Money
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile
from mjcalc.shop.safeguards import GUARDS
from mjcalc.shop.settings import Shop

Change = tuple[int, str]
"""By how many yen, and in words."""


def _prices(shop: Shop, rule_sets: Iterable[Profile]) -> dict[tuple[str, str], int]:
    prices = {(_("Items"), item.name): item.yen for item in shop.items}
    prices |= {(_("Price classes"), each.name): each.less for each in shop.price_classes}
    for profile in rule_sets:
        for name, yen in {
            _("Game fee"): profile.fees.game_fee,
            _("Top chip"): profile.fees.top_fee,
        }.items():
            if yen is not None:
                prices[name, profile.title] = yen
    return prices


def changes(
    before: Shop, rules_before: Iterable[Profile], shop: Shop, rules: Iterable[Profile]
) -> Iterator[Change]:
    """A first price is no change."""
    old = _prices(before, rules_before)
    for key, yen in _prices(shop, rules).items():
        if old.get(key, yen) != yen:
            yield yen - old[key], f"{' '.join(key)} {Money(old[key])} → {Money(yen)}"
    plans = {plan.name: plan for plan in before.rental_plans}
    for plan in shop.rental_plans:
        if (was := plans.get(plan.name, plan)) != plan:
            yield plan.dearest_hour - was.dearest_hour, f"{_('Private tables')} {plan.name}"
    if not before.tables:  # the first setup
        return
    if before.fee_bands != shop.fee_bands:
        yield 0, _("Game fees by time")
    was_on, is_on = _safeguards(before), _safeguards(shop)
    for name in dict.fromkeys([*was_on, *is_on]):
        if (name in was_on) != (name in is_on):
            words = _("Safeguard on: {name}") if name in is_on else _("Safeguard off: {name}")
            yield 0, words.format(name=name)


def _safeguards(shop: Shop) -> list[str]:
    blind = [_("Count blind: hide the expected cash")] if shop.controls.blind_counts else []
    return [*(_(GUARDS[guard]) for guard in shop.controls.pin_for), *blind]

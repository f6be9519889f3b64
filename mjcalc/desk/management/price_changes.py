"""A change of the shop's terms in words, for the owner's list and the list of planned changes."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from pydantic import ConfigDict, Field

from mjcalc.documents.figures import Money, shown
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.shop.terms import timeline
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import JAPAN
from mjcalc.shop.prices import Item, PriceClass
from mjcalc.shop.rental_plans import Plan
from mjcalc.shop.safeguards import guards_in_order
from mjcalc.shop.settings import Shop
from mjcalc.shop.terms import Terms
from mjcalc.validation import Model

Change = tuple[int, str]
"""One change: its difference in yen, and its description."""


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


def changes(before: Terms, after: Terms) -> Iterator[Change]:
    """Yields each price, tax rate and safeguard that differs. A first price is no change."""
    was, shop = before.shop, after.shop
    old = _prices(was, before.rule_sets.values())
    for key, yen in _prices(shop, after.rule_sets.values()).items():
        if old.get(key, yen) != yen:
            yield yen - old[key], f"{' '.join(key)} {Money(old[key])} → {Money(yen)}"
    plans = {plan.name: plan for plan in was.rental_plans}
    for plan in shop.rental_plans:
        if (earlier := plans.get(plan.name, plan)) != plan:
            yield plan.dearest_hour - earlier.dearest_hour, f"{_('Private tables')} {plan.name}"
    if not was.tables:  # the first setup
        return
    for name, one, other in (
        (_("Tax rate"), was.tax_rate, shop.tax_rate),
        (_("Reduced tax rate"), was.reduced_tax_rate, shop.reduced_tax_rate),
    ):
        if one != other:
            yield 0, f"{name} {one}% → {other}%"
    marks = {item.name: item.reduced for item in was.items}
    for item in shop.items:
        if marks.get(item.name, item.reduced) != item.reduced:
            yield 0, f"{item.name} → {_('Reduced tax rate') if item.reduced else _('Tax rate')}"
    covers = {item.name: item.pass_ for item in was.items}
    for item in shop.items:
        if covers.get(item.name, item.pass_) != item.pass_:
            yield 0, f"{_('Passes')} {item.name}"
    for name in dict.fromkeys(offer.name for offer in (*was.offers, *shop.offers)):
        if [o for o in was.offers if o.name == name] != [o for o in shop.offers if o.name == name]:
            yield 0, f"{_('Offers')} {name}"
    if was.fee_bands != shop.fee_bands:
        yield 0, _("Game fees by time")
    was_on, is_on = _safeguards(was), _safeguards(shop)
    for name in dict.fromkeys([*was_on, *is_on]):
        if (name in was_on) != (name in is_on):
            words = _("Safeguard on: {name}") if name in is_on else _("Safeguard off: {name}")
            yield 0, words.format(name=name)


def from_words(since: datetime, words: str) -> str:
    return f"{_('From {time}').format(time=shown(since))} {words}".strip()


class PlannedChange(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    plan: int
    since: datetime = Field(serialization_alias="from")
    changes: tuple[str, ...]

    @property
    def words(self) -> str:
        return _(", ").join(self.changes)


def _other_changes(before: Terms, after: Terms) -> Iterator[str]:
    """Yields a line for each thing added or withdrawn, and each rule set whose rules change."""

    def names(terms: Terms) -> list[str]:
        priced: Sequence[Item | PriceClass | Plan] = (
            *terms.shop.items,
            *terms.shop.price_classes,
            *terms.shop.rental_plans,
        )
        return [*(each.name for each in priced), *(p.title for p in terms.rule_sets.values())]

    old, new = names(before), names(after)
    yield from (_("{name} is added").format(name=name) for name in new if name not in old)
    yield from (_("{name} is withdrawn").format(name=name) for name in old if name not in new)
    for id_, profile in after.rule_sets.items():
        if before.rule_sets.get(id_, profile).changed(fees=profile.fees) != profile:
            yield _("The rules of {name} change").format(name=profile.title)


def planned_changes(ledger: Ledger, now: datetime) -> list[PlannedChange]:
    """Returns the planned changes that are still to come, earliest first."""
    return [
        PlannedChange(
            plan=first.plan,
            since=first.since.astimezone(JAPAN),
            changes=(*(words for _yen, words in changes(*around)), *_other_changes(*around)),
        )
        for first, *around in timeline(ledger).plans_after(now)
    ]


def _safeguards(shop: Shop) -> list[str]:
    blind = [_("Count blind: hide the expected cash")] if shop.controls.blind_counts else []
    return [*(_(guard.label) for guard in guards_in_order() if shop.controls.is_on(guard)), *blind]

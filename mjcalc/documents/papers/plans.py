"""A private table's terms, in words that its payer can check."""

from collections.abc import Iterator

from mjcalc.documents.figures import Money, duration
from mjcalc.i18n import _
from mjcalc.till.rentals import Price, Rental


def plan_words(rental: Rental, price: Price) -> Iterator[str]:
    plan = rental.plan
    terms = (
        _("{plan}: {rate} an hour for each of {people} people, rounded up to {unit}.")
        if plan.per == "person"
        else _("{plan}: {rate} an hour, rounded up to {unit}.")
    )
    yield terms.format(
        plan=plan.name, rate=Money(plan.hourly), people=rental.people, unit=duration(plan.unit)
    )
    for band in plan.bands:
        yield f"{band.begins}〜{band.ends}　" + _("{rate} an hour").format(rate=Money(band.hourly))
    for pack in plan.packs:
        words = _("Pack of {time}: {yen}").format(time=duration(pack.minutes), yen=Money(pack.yen))
        yield words + (_(" (charged, as the cheapest)") if pack == price.pack else "")

"""The ways to pay at a table, as the window and the phones name and offer them."""

from collections.abc import Mapping

from mjcalc.documents.figures import Money
from mjcalc.documents.reports.entries import tender_name
from mjcalc.i18n import _
from mjcalc.shop.settings import Shop
from mjcalc.shop.tenders import CASH, Way


def ways_of(shop: Shop) -> list[Way]:
    return [CASH, *shop.tenders, None]


def way_name(way: Way) -> str:
    return tender_name(way) if way else _("Pay later")


def way_choices(shop: Shop) -> dict[Way, str]:
    return {way: way_name(way) for way in ways_of(shop)}


def totals_words(totals: Mapping[Way, int]) -> str:
    return "　".join(f"{way_name(way)} {Money(yen)}" for way, yen in totals.items() if yen)

"""The shop's settings as one validated model, and the fees and tax rates that follow from it."""

import re
import unicodedata
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from mjcalc.i18n import Language
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.rules.sections.fees import FeeRules
from mjcalc.shop.accounting import ACCOUNTS, NO_TAX, Accounting, TaxRate
from mjcalc.shop.calendar import DEFAULT_DAY_START, business_day
from mjcalc.shop.offers import GameOffer
from mjcalc.shop.prices import FeeBand, Item, PriceClass
from mjcalc.shop.printing import Printing
from mjcalc.shop.rental_plans import Plan
from mjcalc.shop.safeguards import Controls
from mjcalc.shop.tenders import CASH, IMPORTED
from mjcalc.validation import Invalid, Model, Name, Note, Required

MAX_TABLES = 60

Percent = Annotated[StrictInt, Field(ge=0, le=100)]


def _registration(text: str) -> str:
    text = re.sub(r"[\s\-‐−ー]", "", unicodedata.normalize("NFKC", text)).upper()
    if text and not re.fullmatch(r"T[0-9]{13}", text):
        raise Invalid("A registration number is T and 13 digits.")
    return text


class Serving(Model):
    """The settings of the server that the window runs for staff phones."""

    on: StrictBool = False
    address: Name = ""
    """This PC's address on the staff network."""
    port: Annotated[StrictInt, Field(ge=0, le=65535)] = 8765


class Shop(Model):
    name: Required
    address: Note = ""
    registration: Annotated[Name, AfterValidator(_registration)] = ""
    language: Language = "ja"
    tables: Annotated[tuple[Required, ...], Field(max_length=MAX_TABLES)] = ()
    day_starts: Annotated[StrictInt, Field(ge=0, le=23)] = DEFAULT_DAY_START
    collect: Literal["before", "after", "checkout"] = "after"
    tax_rate: Percent = 10
    reduced_tax_rate: Percent = 8
    items: Annotated[tuple[Item, ...], Field(max_length=40)] = ()
    price_classes: Annotated[tuple[PriceClass, ...], Field(max_length=10)] = ()
    tenders: Annotated[tuple[Required, ...], Field(max_length=6)] = ()
    rental_plans: Annotated[tuple[Plan, ...], Field(max_length=12)] = ()
    fee_bands: Annotated[tuple[FeeBand, ...], Field(max_length=20)] = ()
    offers: Annotated[tuple[GameOffer, ...], Field(max_length=6)] = ()
    entry: Literal["hands", "scores", "places"] = "hands"
    door_checks: StrictBool = False
    shows_sales: StrictBool = False
    key_hints: StrictBool = False
    printing: Printing = Field(default_factory=Printing)
    phones: Serving = Field(default_factory=Serving)
    controls: Controls = Field(default_factory=Controls)
    accounting: Accounting = Field(default_factory=Accounting)
    second_backup_folder: Note = ""
    report_folder: Note = ""
    """The folder that gets the day report as a PDF at each close, for the owner."""

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for field, names in {
            "tables": self.tables,
            "tenders": (*self.tenders, CASH, IMPORTED),
            "rental_plans": tuple(plan.name for plan in self.rental_plans),
            "offers": tuple(offer.name for offer in self.offers),
            "items": tuple(item.name for item in self.items),
            "price_classes": tuple(price.name for price in self.price_classes),
        }.items():
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise Refusal("{name} appears twice.", name=twice).at_field(field)
        return self

    def check_tender(self, tender: str) -> None:
        if tender not in (known := (CASH, *self.tenders)):
            raise Refusal(
                "{value} is not one of {expected}.", value=tender, expected=", ".join(known)
            )

    def tax_on(self, reduced: bool) -> TaxRate:
        """Returns the tax rate of a sale or purchase, marked reduced only if the rates differ."""
        if reduced and self.reduced_tax_rate != self.tax_rate:
            return TaxRate(self.reduced_tax_rate, reduced=True)
        return TaxRate(self.tax_rate)

    def tax_on_payout(self, account: str) -> TaxRate:
        """Returns the tax rate of a payout under this account, or `NO_TAX` if it is untaxed."""
        bought_at = ACCOUNTS[account].bought_at
        return self.tax_on(reduced=bought_at == "reduced") if bought_at else NO_TAX

    def fees_at(self, profile: Profile, now: datetime) -> FeeRules:
        """Returns a rule set's fees at this time, with the game fee of the first matching band.

        Hours after midnight count for the weekday on which their business day began.
        """
        weekday = business_day(now, self.day_starts).weekday()
        for band in self.fee_bands:
            if band.profile in ("", profile.id) and weekday in band.days and band.holds(now):
                return profile.fees.changed(game_fee=band.game_fee)
        return profile.fees

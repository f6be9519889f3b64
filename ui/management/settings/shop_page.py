"""The settings pages for the shop's details, and for its rule sets and fees."""

from typing import Any

from mjcalc.desk.management.actions.setup import Offer, Setup
from mjcalc.desk.management.queries import table_names
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile
from mjcalc.ui.management.settings.hour_prices import FeeBands
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.management.settings.planning import PricesPage
from mjcalc.ui.management.settings.rule_offers import RuleOffers
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Check, LatinField, NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, column, label


class ShopPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shop = self.desk.shop
        self.name, self.address = (
            TextField(shop.name),
            TextField(shop.address, _("Printed on receipts; optional")),
        )
        self.registration = LatinField(shop.registration, _("T and 13 digits; optional"))
        self.tables = NumberField(len(shop.tables), width=120)
        self.day_starts = Picker(((hour, f"{hour}:00") for hour in range(24)), shop.day_starts)
        self.language = Picker([("ja", "日本語"), ("en", "English")], shop.language)
        entries = [
            ("hands", _("Hand by hand")),
            ("scores", _("Final scores")),
            ("places", _("Places only")),
        ]
        self.entry = Picker(entries, shop.entry)
        self.door_checks = Check(
            _("Mark those whose age is unchecked, or who are new to the rules"), shop.door_checks
        )
        self.shows_sales = Check(_("Show today's sales at the foot"), shop.shows_sales)
        self.key_hints = Check(
            _("Always show the keys on buttons, and not only while Alt is held"), shop.key_hints
        )
        if shop.controls.blind_counts:
            self.shows_sales.setText(_("Show today's sales at the foot (not with blind counts)"))
        fields = form(
            (_("Shop name"), self.name),
            (_("Address and phone"), self.address),
            (_("Registration number"), self.registration),
            (_("Number of tables"), self.tables),
            (_("The business day turns at"), self.day_starts),
            (_("A game opens for"), self.entry),
            ("言語 / Language", self.language),
        )
        self.setLayout(
            column(
                fields,
                label(_("A change of language shows at the next start."), "muted"),
                self.door_checks,
                self.shows_sales,
                self.key_hints,
                STRETCH,
            )
        )

    def save(self) -> None:
        self.save_shop(
            entry=self.entry.value(),
            door_checks=self.door_checks.value(),
            shows_sales=self.shows_sales.value(),
            key_hints=self.key_hints.value(),
            name=self.name.text(),
            address=self.address.text(),
            registration=self.registration.text(),
            tables=table_names(self.tables.value() or 0, self.desk.shop.tables),
            day_starts=self.day_starts.value(),
            language=self.language.value(),
        )


class FeesPage(PricesPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.offers = RuleOffers(self.desk.management)
        self.bands = FeeBands(
            self.desk.shop.fee_bands, [*self.desk.management.rule_sets().values()]
        )
        self.setLayout(
            column(
                label(
                    _("Games under way keep the rules and fees that they started with."), "muted"
                ),
                self.offers,
                label(_("Game fees by day and time"), "heading"),
                label(_("The first row that fits a game's start sets its fee."), "muted"),
                self.bands,
            )
        )

    def edited(self) -> tuple[dict[str, Any], list[Profile]]:
        return {"fee_bands": self.bands.typed()}, self.offers.chosen()

    def save(self) -> None:
        (bands, chosen), shop = self.edited(), self.desk.shop
        if (
            chosen != list(self.desk.management.rule_sets().values())
            or shop.changed(**bands) != shop
        ):
            self.desk.do(Setup(shop=bands, rule_sets=Offer.each_of(chosen)))

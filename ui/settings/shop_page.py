"""The shop itself, and the rule sets that it offers."""

from mjcalc.desk.actions.management import Offer, Setup
from mjcalc.desk.views.management import table_names
from mjcalc.i18n import _
from mjcalc.ui.settings.page import SettingsPage
from mjcalc.ui.settings.rule_offers import RuleOffers
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import LatinField, NumberField, Picker, TextField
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
        fields = form(
            (_("Shop name"), self.name),
            (_("Address and phone"), self.address),
            (_("Registration number"), self.registration),
            (_("Number of tables"), self.tables),
            (_("The business day turns at"), self.day_starts),
            ("言語 / Language", self.language),
        )
        self.setLayout(
            column(
                fields, label(_("A change of language shows at the next start."), "muted"), STRETCH
            )
        )

    def save(self) -> None:
        self.save_shop(
            name=self.name.text(),
            address=self.address.text(),
            registration=self.registration.text(),
            tables=table_names(self.tables.value() or 0, self.desk.shop.tables),
            day_starts=self.day_starts.value(),
            language=self.language.value(),
        )


class FeesPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.offers = RuleOffers(self.desk.management)
        self.setLayout(
            column(
                label(
                    _("Games under way keep the rules and fees that they started with."), "muted"
                ),
                self.offers,
            )
        )

    def save(self) -> None:
        if (chosen := self.offers.chosen()) != list(self.desk.management.rule_sets().values()):
            self.desk.do(Setup(rule_sets=Offer.each_of(chosen)))

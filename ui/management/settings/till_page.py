"""The settings page for the till: when fees are taken, tax, items, offers and tenders."""

from functools import partial
from typing import Any

from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.management.settings.hour_prices import Plans
from mjcalc.ui.management.settings.perk_editors import Offers, Passes
from mjcalc.ui.management.settings.planning import PricesPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import Check, NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, column, label
from mjcalc.ui.widgets.rows_editor import Column, RowsEditor


class TillPage(PricesPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shop = self.desk.shop
        times = [
            ("after", _("After each game")),
            ("before", _("Before each game")),
            ("checkout", _("At checkout")),
        ]
        self.collect = Picker(times, shop.collect)
        captions = {
            "tax_rate": _("Tax rate, %"),
            "reduced_tax_rate": _("Reduced tax rate, %"),
        }
        self.numbers = {key: NumberField(getattr(shop, key), width=120) for key in captions}
        name = Column(_("Item name"), TextField, "", 2)
        self.items = RowsEditor(
            [
                name,
                Column(_("Yen, with tax"), NumberField),
                Column("", partial(Check, _("Reduced rate")), False),
                Column(_("Tickets in it"), NumberField),
                Column("", partial(Check, _("Open price")), False),
            ],
            [
                (item.name, item.yen, item.reduced, item.tickets or None, item.open_price)
                for item in shop.items
                if not item.pass_
            ],
        )
        self.passes = Passes(shop.items, [*self.desk.management.rule_sets().values()])
        self.offers = Offers(shop.offers)
        self.classes = RowsEditor(
            [name, Column(_("Yen off each game fee"), NumberField)],
            [(each.name, each.less) for each in shop.price_classes],
        )
        self.tenders = RowsEditor([name], [(tender,) for tender in shop.tenders])
        self.plans = Plans(shop.rental_plans, shop.tax_rate)
        self.setLayout(
            column(
                form(
                    (_("Game fees are taken"), self.collect),
                    *((captions[key], field) for key, field in self.numbers.items()),
                ),
                label(_("Items"), "heading"),
                self.items,
                label(_("Passes"), "heading"),
                self.passes,
                label(_("Offers"), "heading"),
                self.offers,
                label(_("Private tables"), "heading"),
                self.plans,
                label(_("Price classes"), "heading"),
                self.classes,
                label(_("Tenders besides cash"), "heading"),
                self.tenders,
                STRETCH,
            )
        )

    def save(self) -> None:
        self.save_shop(**self.edited()[0])

    def edited(self) -> tuple[dict[str, Any], None]:
        for name, yen, *_rest, is_open in self.items.value():
            if yen is None and not is_open:
                raise Refusal("Give {name} a price, or 0 if it is free.", name=name)
        for name, less in self.classes.value():
            if less is None:
                raise Refusal("Give {name} the yen that it takes off.", name=name)
        if any(field.value() is None for field in self.numbers.values()):
            raise Refusal("Type both tax rates.")
        keys = ("name", "yen", "reduced", "tickets", "open_price")
        items = [
            dict(zip(keys, (name, yen or 0, reduced, tickets or 0, is_open), strict=True))
            for name, yen, reduced, tickets, is_open in self.items.value()
        ]
        typed = dict(
            collect=self.collect.value(),
            **{key: field.value() for key, field in self.numbers.items()},
            items=[*items, *self.passes.typed()],
            offers=self.offers.typed(),
            price_classes=[{"name": name, "less": less} for name, less in self.classes.value()],
            rental_plans=self.plans.typed(),
            tenders=[name for (name,) in self.tenders.value()],
        )
        return typed, None

"""Planned changes to prices, tax and rule sets: choosing their date, and listing them."""

from datetime import datetime, time
from functools import partial
from typing import Any

from mjcalc.desk.management.actions.setup import CallOff, planned_setup
from mjcalc.desk.management.price_changes import PlannedChange, from_words
from mjcalc.i18n import _
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import JAPAN, ONE_DAY
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.day_field import DayField
from mjcalc.ui.widgets.dialog import Dialog, ask
from mjcalc.ui.widgets.fields import Picker
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, Part, label, row


class PricesPage(SettingsPage):
    """A settings page whose edits can be saved now, or planned from a date."""

    def edited(self) -> tuple[dict[str, Any], list[Profile] | None]:
        """Return the shop's settings as typed, and the rule sets if the page has them."""
        raise NotImplementedError

    def ask_from_when(self, then: Handler) -> None:
        shop, tomorrow = self.desk.shop, self.desk.state.today() + ONE_DAY
        changes, rule_sets = self.edited()
        typed = shop.changed(**changes)
        is_tax = (typed.tax_rate, typed.reduced_tax_rate) != (shop.tax_rate, shop.reduced_tax_rate)
        day = DayField(tomorrow, earliest=self.desk.state.today())
        # The law changes a rate at midnight, and a shop its prices between two business days.
        hour = Picker(
            ((each, f"{each}:00") for each in range(24)), 0 if is_tax else shop.day_starts
        )

        def plan() -> None:
            since = datetime.combine(day.value(), time(hour.value()), JAPAN)
            self.desk.do(planned_setup(self.desk.state, since, changes, rule_sets))
            then()

        Dialog(
            self.shell,
            _("Change from a date"),
            label(_("What you have edited on this page takes effect by itself then."), wrap=True),
            row(day, hour, STRETCH),
            STRETCH,
            confirm=(_("Plan the change"), plan),
            width=620,
        ).open()


def planned_list(shell: Shell) -> list[Part]:
    """Return a line for each planned change, with the button that calls it off."""

    def line(change: PlannedChange) -> Part:
        words = from_words(change.since, change.words)
        call_off = partial(shell.desk.do, CallOff(plan=change.plan))
        confirm = partial(ask, shell, _("Call this change off?"), words, _("Call it off"), call_off)
        return row((label(words, "warning", wrap=True), 1), Button(_("Call off…"), confirm))

    return list(map(line, shell.desk.management.planned()))

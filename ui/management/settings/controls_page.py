"""The settings page for safeguards: what needs the PIN, blind counts, and clerks' codes."""

from functools import partial

from mjcalc.desk.core.who import Who
from mjcalc.desk.management.actions.clerks import SetCode
from mjcalc.desk.records import Person
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.safeguards import guards_in_order
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import Check, SecretField
from mjcalc.ui.widgets.layout import STRETCH, Part, column, grid, label, narrow, row


class ControlsPage(SettingsPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        saved = self.desk.shop.controls
        self.guards = {
            each.key: Check(_(each.label), saved.is_on(each)) for each in guards_in_order()
        }
        self.blind = Check(_("Count blind: hide the expected cash"), saved.blind_counts)
        staff = self.desk.customers.staff()
        self._states = {person.id: label(self._state_of(person), "muted") for person in staff}
        no_pin = _("There is no PIN yet, so nothing is guarded. Set one under Staff and PIN.")
        self.setLayout(
            column(
                *([] if self.desk.state.has_pin else [label(no_pin, "warning", wrap=True)]),
                label(_("These need the manager's PIN"), "heading"),
                label(_("Settings, prices and renaming staff always do."), "muted", wrap=True),
                grid(self.guards.values(), 2, 0),
                label(_("Cash count"), "heading"),
                self.blind,
                label(_("The reports then need the PIN too."), "muted", wrap=True),
                label(_("Clerk's code"), "heading"),
                label(_("It is asked for when they go on duty."), "muted", wrap=True),
                column(*map(self._line, staff), gap=4),
                STRETCH,
            )
        )

    def _state_of(self, person: Person) -> str:
        return _("Set") if person.id in self.desk.state.clerks_with_codes else _("Not set")

    def _line(self, person: Person) -> Part:
        has_code = person.id in self.desk.state.clerks_with_codes
        change = Button(_("Set a code…"), partial(self._ask_for_code, person))
        change.setAccessibleName(f"{person.shown} {_('Set a code…')}")
        change.setEnabled(has_code or self.desk.state.has_pin)
        return row((narrow(label(person.shown)), 1), self._states[person.id], change)

    def _ask_for_code(self, person: Person) -> None:
        code, again = SecretField(), SecretField()

        def keep() -> None:
            if code.text() != again.text():
                raise Refusal("The two codes differ.")
            self.desk.do(SetCode(person=Who.of(person), new_code=code.text()))
            self._states[person.id].setText(self._state_of(person))

        code.on_enter(again.setFocus)
        Dialog(
            self,
            person.shown,
            label(_("4 to 12 digits. Leave it empty to remove the code."), wrap=True),
            form((_("Clerk's code"), code), (_("Once more"), again)),
            STRETCH,
            confirm=(_("OK"), keep),
            width=620,
        ).open()

    def save(self) -> None:
        chosen = [key for key, check in self.guards.items() if check.value()]
        self.save_shop(controls={"pin_for": chosen, "blind_counts": self.blind.value()})

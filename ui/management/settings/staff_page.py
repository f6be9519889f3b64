"""The settings page for adding staff and setting the manager's PIN."""

from mjcalc.desk.customers.actions.people import SavePerson
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import form
from mjcalc.ui.widgets.fields import SecretField, TextField
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


class StaffPage(SettingsPage):
    saves = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.name = TextField(hint=_("Name"))
        self.name.on_enter(self._add)
        self.pin, self.again = SecretField(200), SecretField(200)
        self.pin.on_enter(self.again.setFocus)
        self.again.on_enter(self._set_typed_pin)
        has_pin = self.desk.state.has_pin
        remove = Button(_("Remove the PIN"), lambda: self._set_pin(""), role="danger")
        remove.setEnabled(has_pin)
        self.setLayout(
            column(
                label(_("Staff"), "heading"),
                label(
                    _(", ").join(person.name for person in self.desk.customers.staff()), wrap=True
                ),
                row((self.name, 1), Button(_("Add"), self._add)),
                label(
                    _("Choose who is on duty at the bottom right. Edit staff under Customers."),
                    "muted",
                    wrap=True,
                ),
                label(
                    "\n" + _("Manager's PIN") + "　" + (_("Set") if has_pin else _("Not set")),
                    "heading",
                ),
                label(
                    _("It guards the settings, and what is chosen under Safeguards."),
                    "muted",
                    wrap=True,
                ),
                form((_("New PIN"), self.pin), (_("Once more"), self.again)),
                row(Button(_("Set the PIN"), self._set_typed_pin), remove, STRETCH),
                STRETCH,
            )
        )

    def _add(self) -> None:
        self.desk.do(SavePerson(details={"name": self.name.text(), "role": "staff"}))

    def _set_typed_pin(self) -> None:
        if not self.pin.text():
            raise Refusal("A PIN is 4 to 12 digits.")
        if self.pin.text() != self.again.text():
            raise Refusal("The two PINs differ.")
        self._set_pin(self.pin.text())

    def _set_pin(self, pin: str) -> None:
        self.desk.do(Setup(new_pin=pin))
        self.shell.notify(_("Saved."))

"""The settings page for adding staff and setting the manager's PIN."""

from mjcalc.desk.customers.actions.people import SavePerson
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.i18n import _
from mjcalc.ui.management.managers_pin import NewPin, show_recovery_code
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.fields import TextField
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


class StaffPage(SettingsPage):
    saves = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.name = TextField(hint=_("Name"))
        self.name.on_enter(self._add)
        self.new = NewPin()
        self.new.again.on_enter(self._set_typed_pin)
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
                    _("Choose who is on duty at the bottom left. Edit staff under Customers."),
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
                self.new,
                row(Button(_("Set the PIN"), self._set_typed_pin), remove, STRETCH),
                STRETCH,
            )
        )

    def _add(self) -> None:
        self.desk.do(SavePerson(details={"name": self.name.text(), "role": "staff"}))

    def _set_typed_pin(self) -> None:
        self._set_pin(self.new.typed())

    def _set_pin(self, pin: str) -> None:
        if code := self.desk.do(Setup(new_pin=pin)).recovery_code:
            show_recovery_code(self.shell, code)
        self.shell.notify(_("Saved."))

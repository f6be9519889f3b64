"""The settings page that turns the phones' server on, and pairs or revokes phones and boards."""

from functools import partial

from mjcalc.desk.core.who import Who
from mjcalc.desk.management.actions.devices import RevokeDevice
from mjcalc.desk.records import Device, DeviceKind
from mjcalc.documents.figures import shown
from mjcalc.i18n import _
from mjcalc.phones.addresses import own_addresses
from mjcalc.refusal import Refusal
from mjcalc.ui.management.settings.page import SettingsPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, Part, Slot, column, label, narrow, row
from mjcalc.validation import MAX_NAME


class PhonesPage(SettingsPage):
    saves = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._devices = Slot()
        warning = _(
            "Phones reach this PC without encryption. Use a Wi-Fi that only staff can join."
        )
        self.setLayout(
            column(
                label(_("Staff phones, and the room's board"), "heading"),
                label(warning, "muted", wrap=True),
                *(self._while_on() if self.desk.shop.phones.on else self._while_off()),
                self._devices,
                STRETCH,
            )
        )
        self._list_devices()
        shell.devices_changed.connect(self._list_devices)

    def _while_off(self) -> list[Part]:
        saved = self.desk.shop.phones
        choices = ((address, f"{address}　{name}") for address, name in own_addresses().items())
        self.address, self.port = (
            narrow(Picker(choices, saved.address)),
            NumberField(saved.port, width=120),
        )

        def turn_on() -> None:
            self.save_shop(
                phones={"on": True, "address": self.address.value(), "port": self.port.value()}
            )

        firewall = _("If Windows asks, allow access on private networks.")
        return [
            form((_("This PC's address"), self.address), (_("Port"), self.port)),
            row(Button(_("Turn it on"), turn_on), (label(firewall, "muted", wrap=True), 1)),
        ]

    def _while_on(self) -> list[Part]:
        link, off = self.shell.phones, self.desk.shop.phones.changed(on=False)
        server = link and link.server
        state = label(link.fault if link else "", "error", wrap=True)
        if server:
            state = label(_("Serving at {url}").format(url=server.url), "preview")
        adding = [
            Button(_("Pair a phone…"), partial(self._ask_for_name, "phone")),
            Button(_("Pair a board…"), partial(self._ask_for_name, "board")),
        ]
        turn_off = Button(
            _("Turn it off"), lambda: self.save_shop(phones=off.model_dump()), role="danger"
        )
        return [state, row(*(adding if server else []), STRETCH, turn_off)]

    def _list_devices(self) -> None:
        self._devices.put(column(*map(self._line, self.desk.state.devices), gap=4))

    def _line(self, device: Device) -> Part:
        clerk = (
            self.desk.customers.get(device.staff).shown if device.staff else _("Whoever is on duty")
        )
        about = f"{clerk if device.kind == 'phone' else _('Room board')}　{shown(device.paired_at)}"
        revoke = Button(_("Revoke"), partial(self._ask_to_revoke, device.name), role="danger")
        revoke.setAccessibleName(f"{device.name} {_('Revoke')}")
        return row(
            (narrow(label(device.name, "heading")), 1), (narrow(label(about, "muted")), 2), revoke
        )

    def _ask_to_revoke(self, name: str) -> None:
        words = _("It is shut out at once, and needs a new code to be used again.")
        ask(self, name, words, _("Revoke"), partial(self.desk.do, RevokeDevice(name=name)))

    def _ask_for_name(self, kind: DeviceKind) -> None:
        # Late: a shop without phones never loads their server.
        from mjcalc.phones.pairing import Invitation, unused_name
        from mjcalc.ui.phones.pairing_dialog import PairingDialog

        shell, desk = self.shell, self.desk
        name, staff = TextField(unused_name(kind, desk.state.devices)), desk.customers.staff()
        name.setMaxLength(MAX_NAME)
        clerk = Picker(
            [*((Who.of(each), each.shown) for each in staff), (None, _("Whoever is on duty"))]
        )
        rows = form((_("Device's name"), name), (_("Clerk"), clerk))
        rows.setRowVisible(clerk, kind == "phone" and bool(staff))

        def invite() -> None:
            if not (typed := name.text().strip()):
                raise Refusal("Please give a name.")
            if any(each.name == typed for each in desk.state.devices):
                raise Refusal("{name} appears twice.", name=typed)
            desk.require()
            if server := shell.phones and shell.phones.server:
                who = clerk.value() if kind == "phone" else None
                dialog.accept()
                PairingDialog(shell, server, Invitation(kind, desk.state.pin, typed, who)).open()

        title = _("Phone") if kind == "phone" else _("Room board")
        dialog = Dialog(
            shell, title, rows, confirm=(_("Show the QR code"), invite), stays_open=True
        )
        dialog.open()

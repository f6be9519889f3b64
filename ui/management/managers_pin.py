"""Dialogs about the manager's PIN: setting it, its recovery code, and resetting it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mjcalc.desk.cash.actions.drawer import MoveCash
from mjcalc.desk.core.pin import check_form, in_groups
from mjcalc.desk.customers.actions.people import EXPORTING, LIFTING, SavePerson
from mjcalc.desk.management.actions.managers_pin import CallOffReset, ReadNews, ResetPin
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.documents.figures import shown
from mjcalc.documents.papers.recovery_code import keeping_advice, recovery_sheet
from mjcalc.i18n import _
from mjcalc.refusal import Refusal, WrongPin
from mjcalc.ui.printing.pdf import write_pdf
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.fields import NumberField, SecretField
from mjcalc.ui.widgets.files import choose_save_path
from mjcalc.ui.widgets.handlers import attempt
from mjcalc.ui.widgets.layout import STRETCH, label


class NewPin(QWidget):
    """The two fields in which a new PIN is typed."""

    def __init__(self) -> None:
        super().__init__()
        self.pin, self.again = SecretField(200), SecretField(200)
        self.pin.setPlaceholderText(_("4 to 12 digits"))
        self.pin.on_enter(self.again.setFocus)
        self.setLayout(form((_("New PIN"), self.pin), (_("Once more"), self.again)))

    def typed(self) -> str:
        check_form(self.pin.text())
        if self.pin.text() != self.again.text():
            raise Refusal("The two PINs differ.")
        return self.pin.text()


def show_recovery_code(shell: Shell, code: str, note: str = "") -> None:
    shop = shell.desk.shop
    sheet = recovery_sheet(shop.name, in_groups(code), shell.desk.state.now())

    def save(path: Path) -> None:
        write_pdf(sheet, path, "a4")
        shell.notify(_("Saved as {path}").format(path=path))

    ways = [Button(_("Save PDF"), lambda: choose_save_path(dialog, f"{sheet.file_name}.pdf", save))]
    if shop.printing.route != "pdf":  # that would leave it beside the ledger, for anyone to read
        ways.insert(0, Button(_("Print"), partial(shell.print, sheet), "P"))
    dialog = Dialog(
        shell,
        _("Print the recovery code, or write it down"),
        label(in_groups(code), "day"),
        label(f"{keeping_advice()}\n{note}".strip(), wrap=True),
        others=ways,
        width=640,
    )
    dialog.open()


def _reset_words(shell: Shell) -> str:
    due = shell.desk.state.pin_reset_due
    return (
        _("The new PIN and its code take effect at {time}.").format(time=shown(due)) if due else ""
    )


def ask_to_reset(shell: Shell) -> None:
    code, new = NumberField(width=200), NewPin()
    code.on_enter(new.pin.setFocus)

    def reset() -> None:
        try:
            done = shell.desk.do(ResetPin(new_pin=new.typed(), recovery_code=code.text()))
        except WrongPin as wrong:  # passed on, it would ask for the PIN that is forgotten
            dialog.refuse(wrong)
            return
        dialog.accept()
        changed = _("The PIN is changed, and the old code no longer works.")
        show_recovery_code(shell, done.recovery_code, _reset_words(shell) or changed)

    words = _(
        "With the recovery code, the new PIN holds at once. Without it, it holds after three "
        "days, which the screen shows meanwhile. Either way it is on the owner's list."
    )
    dialog = Dialog(
        shell,
        _("A forgotten PIN"),
        label(words, wrap=True),
        form((_("Recovery code"), code)),
        new,
        STRETCH,
        confirm=(_("Reset the PIN"), reset),
        stays_open=True,
        width=760,
    )
    dialog.open()


def ask_to_call_off_reset(shell: Shell) -> None:
    words = _("Someone has asked to reset the manager's PIN. If it was not you, call it off.")
    call_off = partial(shell.desk.do, CallOffReset())
    ask(shell, _("PIN reset"), f"{words}\n{_reset_words(shell)}", _("Call the reset off"), call_off)


def tell_of_new_safeguards(shell: Shell) -> None:
    """Say what an upgrade now guards. A shop without a PIN is asked to set one."""
    desk, new = shell.desk, NewPin()

    def read() -> None:
        desk.do(ReadNews())

    def set_pin() -> None:
        code = desk.do(Setup(new_pin=new.typed())).recovery_code
        read()
        dialog.accept()
        show_recovery_code(shell, code)

    guards = (MoveCash.if_large, LIFTING, SavePerson.if_owing, EXPORTING)
    news = [
        label(_("These now need the manager's PIN too. You can choose under Settings."), wrap=True),
        label("\n".join(f"・{_(guard.label)}" for guard in guards), "heading"),
        label(
            _("The wall ranking now names only those who have agreed, or have a nickname."),
            wrap=True,
        ),
    ]
    title = _("mjcalc has new safeguards")
    if desk.state.has_pin:
        advice = label(_("To get a recovery code for your PIN, set the PIN again."), wrap=True)
        dialog = Dialog(shell, title, *news, advice, width=700)
        dialog.finished.connect(lambda: attempt(shell, read))
    else:
        dialog = Dialog(
            shell,
            title,
            *news,
            label(
                _("Without a PIN, nothing is guarded. The manager should set one now."),
                "warning",
                wrap=True,
            ),
            new,
            STRETCH,
            confirm=(_("Set the PIN"), set_pin),
            others=[Button(_("I work alone"), lambda: dialog.closing(read)())],
            stays_open=True,
            width=860,
        )
    dialog.open()

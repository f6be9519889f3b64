"""Dialogs for the float, for cash paid in or out, and for opening the drawer by hand."""

from mjcalc.desk.cash.actions.drawer import MoveCash, OpenDrawer, SetFloat
from mjcalc.documents.figures import NOTHING, Money
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.accounting import CATEGORIES, Category
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, form, usual_reasons
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, label


def ask_for_float(shell: Shell) -> None:
    def save() -> None:
        if (typed := yen.value()) is None:
            raise Refusal("Type the float. If there is none, type a 0.")
        shell.desk.do(SetFloat(yen=typed))

    yen = NumberField(shell.desk.drawer.current_float())
    yen.selectAll()
    note = label(
        _("The cash that stays in the drawer at each close. It holds until it is set again."),
        "muted",
        wrap=True,
    )
    Dialog(
        shell,
        _("Opening float"),
        note,
        yen,
        STRETCH,
        confirm=(_("OK"), save),
        width=560,
    ).open()


def ask_for_cash_move(shell: Shell) -> None:
    sign, yen, reason = (
        Picker([(-1, _("Paid out")), (1, _("Paid in"))]),
        NumberField(),
        TextField(),
    )
    category = Picker(
        [(None, NOTHING), *((key, _(each.label)) for key, each in CATEGORIES.items())]
    )
    usual: dict[str, tuple[int, Category | None]] = {
        _("Stock"): (-1, "stock"),
        _("Supplies"): (-1, "supplies"),
        _("A day's wage"): (-1, "wages"),
        _("Bank"): (-1, "bank"),
        _("More change"): (1, None),
    }

    def follow(text: str) -> None:
        if meant := usual.get(text.strip()):
            sign.pick(meant[0])
            category.pick(meant[1])

    reason.textChanged.connect(follow)
    yen.on_enter(reason.setFocus)

    def move() -> None:
        amount = yen.value() or 0
        if amount and reason.text() and sign.value() < 0 and category.value() is None:
            raise Refusal("Choose the category: it decides the tax in the accountant's file.")
        shell.desk.do(
            MoveCash(yen=sign.value() * amount, category=category.value(), reason=reason.text())
        )
        shell.notify(f"{sign.currentText()} {Money(amount)}　{reason.text()}")

    Dialog(
        shell,
        _("Cash in or out"),
        form(("", sign), (_("Amount"), yen), (_("Reason"), reason), (_("Category"), category)),
        usual_reasons(reason, usual),
        STRETCH,
        confirm=(_("OK"), move),
        width=760,
    ).open()


def ask_to_open_drawer(shell: Shell) -> None:
    reason = TextField(hint=_("Reason"))
    Dialog(
        shell,
        _("Open the drawer"),
        label(_("This is recorded with your name, and listed on the day report."), wrap=True),
        reason,
        usual_reasons(reason, (_("Changing money"), _("Cash count"))),
        label(_("To add cash or take it out, use Cash in or out."), "muted", wrap=True),
        confirm=(_("Open it"), lambda: shell.desk.do(OpenDrawer(reason=reason.text()))),
    ).open()

"""The float, cash in and out, and moving what a wrong clock booked."""

from dataclasses import replace
from datetime import date

from mjcalc.desk.actions.drawer import (
    CorrectDate,
    MoveCash,
    OpenDrawer,
    SetFloat,
)
from mjcalc.documents.figures import NOTHING, Money, long_day
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.till.accounting import CATEGORIES, Category
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, ask_reason, form, usual_reasons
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
        width=620,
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


def ask_to_correct_date(shell: Shell, wrong: list[date], day: date | None = None) -> None:
    """Without `day`, all the days that are still to come."""
    desk = shell.desk

    def correct(reason: str) -> None:
        # The dialog has named both dates, which is all that the desk's own warning would do.
        with desk.vouching(replace(desk.vouched, confirmed=True)):
            desk.do(CorrectDate(day=day, reason=reason))
        shell.go("daily", shell.desk.shift.today())
        shell.notify(_("The entries are moved, and the move is on record."))

    words = _(
        "The clock says that today is {today}. If that is right, the sales of {yen} booked on "
        "{days} move to their right day, and a close there is taken back. No cash moves."
    ).format(
        today=long_day(desk.shift.business_day(desk.shift.now())),
        yen=Money(sum(desk.papers.day(each).totals.sales for each in wrong[:40])),
        days=_(", ").join(map(long_day, wrong[:5])) + "…" * (len(wrong) > 5),
    )
    ask_reason(
        shell, _("Correct the date"), words, _("Move them"), correct, given=_("The clock was wrong")
    )

"""The float, cash in and out, and counting the drawer."""

from dataclasses import replace
from datetime import date

from mjcalc.desk.actions.drawer import (
    Close,
    CorrectDate,
    Count,
    Counted,
    MoveCash,
    OpenDrawer,
    SetFloat,
)
from mjcalc.documents.figures import Money, long_day, period_name
from mjcalc.documents.papers.closing import drawer_grid
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.till.days import Period
from mjcalc.till.drawer import DENOMINATIONS, counted_yen
from mjcalc.ui import theme
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask, ask_reason, form, usual_reasons
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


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
    usual = {_("Stock"): -1, _("Supplies"): -1, _("Bank"): -1, _("More change"): 1}

    def move() -> None:
        amount = yen.value() or 0
        shell.desk.do(MoveCash(yen=sign.value() * amount, reason=reason.text()))
        shell.notify(f"{sign.currentText()} {Money(amount)}　{reason.text()}")

    Dialog(
        shell,
        _("Cash in or out"),
        form(("", sign), (_("Amount"), yen), (_("Reason"), reason)),
        usual_reasons(reason, usual, lambda chosen: sign.pick(usual[chosen])),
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
        usual_reasons(reason, (_("Changing money"), _("Cash count"), _("More change"))),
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


def _after_closing(shell: Shell, closed: Counted) -> None:
    shell.go("daily", closed.day)
    report = shell.desk.papers.count_report(shell.desk.drawer.count(closed.number))
    shell.print(report, shell.desk.shop.printing.day_report_paper)
    shell.backup_wanted.emit(False)
    shell.check_wanted.emit(False, False)


def ask_to_close(shell: Shell, day: date) -> None:
    if not shell.desk.drawer.to_close(day).counted_in:
        CountDialog(shell, day).open()
        return
    ask(
        shell,
        f"{_('Close the day')}　{long_day(day)}",
        _("This day's cash was counted at a later close."),
        _("Close and print"),
        lambda: _after_closing(shell, shell.desk.do(Close(day=day))),
    )


class CountDialog(Dialog):
    """With a day, it closes that day; without, it is a count between shifts."""

    def __init__(self, shell: Shell, closes: date | None = None) -> None:
        desk = shell.desk
        self._shell, self._closes = shell, closes
        what, today = closes and desk.drawer.to_close(closes), desk.shift.today()
        self._expected = what.drawer if what else desk.drawer.expected()
        period = what.period if what else Period(today, today)
        how = (
            _("Count this day's cash, which was set aside with its float.")
            if what and what.bagged
            else _("Count all the cash in the drawer, the float too.")
        )
        self.pieces = {yen: NumberField(hint="0", width=70) for yen in DENOMINATIONS}
        self._sums = GridView(whole=True, tight=True)
        fields = [(f"{Money(yen)} ×", field) for yen, field in self.pieces.items()]
        for field in self.pieces.values():
            field.textChanged.connect(self._add_up)
            field.on_enter(field.focusNextChild if field is not fields[-1][1] else self.setFocus)
        carried = GridView(
            desk.papers.carried(desk.drawer.carried()), empty=_("Nothing is left open.")
        )
        carried.setMinimumHeight(2 * theme.sizes.row + 6)
        title = _("Close the day") if closes else _("Cash count")
        opener = Button(_("Open the drawer"), lambda: desk.do(OpenDrawer(reason=title)), "O")
        super().__init__(
            shell,
            f"{title}　{period_name(period.first, period.last)}",
            label(how, "muted"),
            row(
                column(form(*fields[:5]), STRETCH),
                column(form(*fields[5:]), STRETCH),
                (self._sums, 1),
                gap=12,
            ),
            *(
                [
                    label(
                        _("These are carried over. A closed day can no longer change.")
                        if carried.grid.rows
                        else _("A closed day can no longer change."),
                        "warning",
                    ),
                    (carried, 1),
                ]
                if closes
                else [STRETCH]
            ),
            confirm=(_("Close and print") if closes else _("Record the count"), self._book),
            others=[opener] if desk.shop.printing.has_drawer else [],
            width=1000,
            tall=bool(closes),
        )
        self._add_up()

    def _typed(self) -> dict[int, int]:
        return {yen: field.value() or 0 for yen, field in self.pieces.items()}

    def _add_up(self) -> None:
        self.error.hide()
        try:
            self._sums.show_grid(drawer_grid(self._expected, counted_yen(self._typed())))
        except Refusal as refusal:
            self.refuse(refusal)

    def _book(self) -> None:
        shell, desk = self._shell, self._shell.desk
        if not any(field.text() for field in self.pieces.values()) and self._expected.total:
            raise Refusal("Count the drawer first. If it is empty, type a 0.")
        if self._closes is None:
            count = desk.do(Count(pieces=self._typed()))
            shell.notify(f"{_('Cash count')}: {_('Over or short')} {Money(count.difference)}")
            return
        _after_closing(shell, desk.do(Close(day=self._closes, pieces=self._typed())))

"""The float, cash in and out, and counting the drawer."""

from datetime import date

from mjcalc.desk.drawer import counted_yen
from mjcalc.documents.figures import Money, period_name
from mjcalc.documents.papers.closing import drawer_grid
from mjcalc.i18n import _
from mjcalc.till.drawer import DENOMINATIONS
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, form
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, column, label, row


def ask_for_float(shell: Shell) -> None:
    drawer = shell.desk.drawer
    yen = NumberField(drawer.usual_float())
    yen.selectAll()
    note = label(_("The cash in the drawer at the start of the day."), "muted", wrap=True)
    Dialog(
        shell,
        _("Opening float"),
        note,
        yen,
        STRETCH,
        confirm=(_("OK"), lambda: drawer.set_float(yen.value())),
        width=560,
    ).open()


def ask_for_cash_move(shell: Shell) -> None:
    out, yen, reason = (
        Picker([(True, _("Paid out")), (False, _("Paid in"))]),
        NumberField(),
        TextField(),
    )
    Dialog(
        shell,
        _("Cash in or out"),
        form(("", out), (_("Amount"), yen), (_("Reason"), reason)),
        STRETCH,
        confirm=(
            _("OK"),
            lambda: shell.desk.drawer.move_cash(yen.value(), out.value(), reason.text()),
        ),
        width=620,
    ).open()


class CountDialog(Dialog):
    """With a day, it closes that day; without, it is a count between shifts."""

    def __init__(self, shell: Shell, closes: date | None = None) -> None:
        desk = shell.desk
        self._shell, self._closes = shell, closes
        self._expected = desk.drawer.expected(closes or desk.shift.today())
        self.pieces = {yen: NumberField(hint="0", width=84) for yen in DENOMINATIONS}
        self._warned_of = 0
        self._sums = GridView(whole=True)
        fields = [(f"{Money(yen)} ×", field) for yen, field in self.pieces.items()]
        for field in self.pieces.values():
            field.textChanged.connect(self._add_up)
            field.on_enter(field.focusNextChild if field is not fields[-1][1] else self.setFocus)
        carried = GridView(
            desk.papers.carried(desk.drawer.carried()), empty=_("Nothing is left open.")
        )
        carried.setMinimumHeight(150)
        title, period = _("Close the day") if closes else _("Cash count"), self._expected.period
        super().__init__(
            shell,
            f"{title}　{period_name(period.first, period.last)}",
            row(
                column(form(*fields[:5]), STRETCH),
                column(form(*fields[5:]), STRETCH),
                (self._sums, 1),
                gap=16,
            ),
            *(
                [
                    label(
                        _("These are carried over. A closed day can no longer change."), "warning"
                    ),
                    (carried, 1),
                ]
                if closes
                else [STRETCH]
            ),
            confirm=(_("Close and print") if closes else _("Record the count"), self._book),
            width=1000,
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
            count = desk.drawer.count(self._typed())
            shell.notify(f"{_('Cash count')}: {_('Over or short')} {Money(count.difference)}")
            return
        if (off := counted_yen(self._typed()) - self._expected.total) not in (0, self._warned_of):
            self._warned_of = off
            raise Refusal(
                "The drawer is off by {yen}. Count again, or press once more to close.",
                yen=Money(off),
            )
        count = desk.drawer.close(self._closes, self._typed())
        shell.go("daily", self._closes)
        shell.print(desk.papers.count_report(count))
        shell.backup_wanted.emit(False)

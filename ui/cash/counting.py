"""Counting the drawer: as a check, at a hand-over, and to close a day."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import Signal

from mjcalc.desk.cash.actions.drawer import (
    Close,
    Count,
    Counted,
    HandOver,
    OpenDrawer,
)
from mjcalc.desk.core.who import Who
from mjcalc.desk.records import ToClose
from mjcalc.documents.figures import Money, long_day, period_name
from mjcalc.documents.papers.closing import banking_rows, drawer_grid
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import ONE_DAY, Period
from mjcalc.till.drawer import DENOMINATIONS, counted_yen
from mjcalc.ui import theme
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask, form
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, Part, column, grid, holder, label, narrow, row

Pieces = dict[int, int]


class CountDialog(Dialog):
    """A dialog for counting notes and coins. It never shows what the drawer should hold."""

    read_again = Signal()

    def __init__(
        self,
        shell: Shell,
        title: str,
        confirm: tuple[str, Callable[[Pieces], object]],
        *below: Part,
        what: ToClose | None = None,
        others: Sequence[Button] = (),
        beside: Sequence[Part] = (),
    ) -> None:
        """Count for the close that `what` describes, or without it the drawer as it is now."""
        desk, today = shell.desk, shell.desk.state.today()
        self._desk, self._closing = desk, what.period.last if what else None
        self._expected = what.drawer if what else desk.drawer.expected()
        self._counted_against = self._expected.total
        period = what.period if what else Period(today, today)
        how = (
            _("Count this day's cash, which was set aside with its float.")
            if what and what.bagged
            else _("Count all the cash in the drawer, the float too.")
        )
        self.pieces = {yen: NumberField(hint="0", width=70) for yen in DENOMINATIONS}
        self._sum, self._banking = label(role="figure"), narrow(label(role="heading"))
        fields = [(f"{Money(yen)} ×", field) for yen, field in self.pieces.items()]
        for field in self.pieces.values():
            field.textChanged.connect(self._add_up)
            field.on_enter(field.focusNextChild if field is not fields[-1][1] else self.setFocus)
        opener = Button(_("Open the drawer"), lambda: desk.do(OpenDrawer(reason=title)), "O")
        verb, book = confirm
        days = period_name(period.first, period.last)
        super().__init__(
            shell,
            title if what else f"{title}　{days}",
            row(label(days, "day"), (label(how, "muted", wrap=True), 1), gap=16)
            if what
            else label(how, "muted"),
            row(
                column(form(*fields[:5]), STRETCH),
                column(form(*fields[5:]), STRETCH),
                (
                    column(
                        label(_("Cash counted"), "muted"),
                        self._sum,
                        self._banking,
                        *beside,
                        STRETCH,
                        gap=2,
                    ),
                    1,
                ),
                gap=12,
            ),
            *below,
            confirm=(verb, lambda: book(self._counted())),
            others=[*others, *([opener] if desk.shop.printing.has_drawer else [])],
            width=1000,
            tall=bool(what),
        )
        self._add_up()
        shell.changed_by_phone.connect(self._read_again)

    def _read_again(self) -> None:
        drawer = self._desk.drawer
        self._expected = (
            drawer.to_close(self._closing).drawer if self._closing else drawer.expected()
        )
        self.read_again.emit()
        self._add_up()

    def _typed(self) -> Pieces:
        return {yen: field.value() or 0 for yen, field in self.pieces.items()}

    def _counted(self) -> Pieces:
        """Return the typed count. Refuse once if cash was booked elsewhere during the count."""
        if not any(field.text() for field in self.pieces.values()) and self._expected.total:
            raise Refusal("Count the drawer first. If it is empty, type a 0.")
        self._read_again()
        if moved := self._expected.total - self._counted_against:
            self._counted_against = self._expected.total
            raise Refusal(
                "While you counted, {yen} was booked on another device. "
                "See that your count has it, and confirm again.",
                yen=str(Money(moved)),
            )
        return self._typed()

    def _add_up(self) -> None:
        self.error.hide()
        try:
            counted = counted_yen(self._typed())
        except Refusal as refusal:
            self.refuse(refusal)
            return
        self._sum.setText(str(Money(counted)))
        banking = (
            banking_rows(counted, self._expected.opening_float) if self._closing and counted else []
        )
        self._banking.setText("　".join(f"{name} {yen}" for name, yen in banking))


def _show_count(shell: Shell, count: Counted) -> None:
    def again() -> None:
        dialog.accept()
        ask_for_count(shell)

    held = shell.desk.drawer.expected()
    sums = GridView(drawer_grid(held, count.expected + count.difference), whole=True, tight=True)
    others = [Button(_("Count again"), again, "K")] if count.difference else []
    dialog = Dialog(shell, _("Cash count"), sums, others=others)
    dialog.open()


def ask_for_count(shell: Shell) -> None:
    def book(pieces: Pieces) -> None:
        count = shell.desk.do(Count(pieces=pieces))
        if shell.desk.shop.controls.blind_counts:
            shell.notify(f"{_('Cash count')}: {_('Saved.')}")
        else:
            _show_count(shell, count)

    CountDialog(shell, _("Cash count"), (_("Record the count"), book), STRETCH).open()


def ask_to_hand_over(shell: Shell) -> None:
    desk = shell.desk
    staff = sorted(desk.customers.staff(), key=lambda person: person.id == desk.state.staff)
    successor, note = Picker((person, person.shown) for person in staff), TextField()

    def book(pieces: Pieces) -> None:
        count = desk.do(HandOver(to=Who.of(successor.value()), pieces=pieces, note=note.text()))
        blind = desk.shop.controls.blind_counts
        shell.print(desk.papers.hand_over_sheet(desk.drawer.count(count.number), blind))

    rows = form((_("Next clerk"), successor), (_("For the next shift"), note))
    CountDialog(shell, _("Hand-over"), (_("Hand over and print"), book), rows, STRETCH).open()


def _after_closing(shell: Shell, closed: Counted) -> None:
    shell.go("daily", closed.day)
    report = shell.desk.papers.count_report(shell.desk.drawer.count(closed.number))
    shell.print(report, shell.desk.shop.printing.day_report_paper)
    shell.backup_wanted.emit(False)
    shell.check_wanted.emit(False, False)


def _terminal_rows(terminals: Mapping[str, NumberField]) -> list[Part]:
    fields = [
        holder(row((narrow(label(name)), 1), (narrow(own), 1), gap=4))
        for name, own in terminals.items()
    ]
    words = _("Terminals' totals, if you have them")
    return [narrow(label(words, "muted")), grid(fields, 2 if len(fields) > 3 else 1, 2)]


def ask_to_close(shell: Shell, day: date) -> None:
    desk, what = shell.desk, shell.desk.drawer.to_close(day)

    terminals = {name: NumberField(signed=True) for name in desk.shop.tenders}

    def close(pieces: Pieces | None = None) -> None:
        typed = {name: yen for name, own in terminals.items() if (yen := own.value()) is not None}
        _after_closing(shell, desk.do(Close(day=day, pieces=pieces, terminals=typed)))

    if what.counted_in:
        words = _("This day's cash was counted at a later close.")
        ask(shell, f"{_('Close the day')}　{long_day(day)}", words, _("Close and print"), close)
        return
    carried = GridView(desk.papers.carried(desk.drawer.carried()), empty=_("Nothing is left open."))
    carried.setMinimumHeight(2 * theme.sizes.row + 6)
    earlier = desk.drawer.uncounted_before(day)
    notes = [
        earlier and _("{day:%m/%d} is still open too.").format(day=earlier),
        day == desk.state.today()
        and _("Later sales count for {day:%m/%d}.").format(day=day + ONE_DAY),
        not desk.shop.second_backup_folder
        and _("Backups are on this PC only. Choose a second folder under Settings."),
        carried.grid.rows and _("These are carried over."),
    ]
    warning = label("\n".join(map(str, filter(None, notes))), "warning", wrap=True)

    def close_earlier(instead: date) -> None:
        dialog.reject()
        ask_to_close(shell, instead)

    dialog = CountDialog(
        shell,
        _("Close the day"),
        (_("Close and print"), close),
        warning,
        (carried, 1),
        what=what,
        beside=_terminal_rows(terminals) if terminals else (),
        others=[
            Button(
                _("Close {day:%m/%d} instead").format(day=each), partial(close_earlier, each), "B"
            )
            for each in filter(None, [earlier])
        ],
    )
    dialog.read_again.connect(lambda: carried.show_grid(desk.papers.carried(desk.drawer.carried())))
    dialog.open()

"""Dialogs that correct a day: taking back its close, a wrong count, and a wrong date."""

from dataclasses import replace
from datetime import date

from mjcalc.desk.cash.actions.day_corrections import CorrectCount, CorrectDate, ReopenDay
from mjcalc.desk.records import CashCount
from mjcalc.documents.figures import NOTHING, Difference, Money, clock_time, long_day
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, ask_reason, form, usual_reasons
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import STRETCH, label


def correction_choices(shell: Shell, day: date) -> list[tuple[str, Handler]]:
    """Return the menu of corrections that this day's counts and close allow."""
    drawer = shell.desk.drawer
    choices: list[tuple[str, Handler]] = []
    if counts := drawer.counts(day):
        choices.append((_("Correct a count…"), lambda: _ask_to_correct_count(shell, counts)))
    if (close := drawer.close_to_take_back()) and close.period.last == day:
        choices.append((_("Take the close back…"), lambda: _ask_to_reopen_day(shell, day)))
    return choices


def _ask_to_reopen_day(shell: Shell, day: date) -> None:
    def reopen(reason: str) -> None:
        shell.desk.do(ReopenDay(reason=reason))
        shell.go("daily", day)
        shell.notify(_("{day} is open again.").format(day=long_day(day)))

    words = _(
        "{day} opens again, and its day report no longer holds. "
        "Put any cash that was taken out back into the drawer."
    )
    title = _("Take the close back")
    ask_reason(shell, title, words.format(day=long_day(day)), _("Take it back"), reopen)


def _count_name(count: CashCount) -> str:
    names = (_("Close the day"), count.empties), (_("Hand-over"), count.hands_over)
    kind = next((name for name, holds in names if holds), _("Cash count"))
    return f"{clock_time(count.stamp.at)} {kind}　{Money(count.counted)}"


def _ask_to_correct_count(shell: Shell, counts: list[CashCount]) -> None:
    desk = shell.desk
    if desk.shop.controls.blind_counts:  # the new difference would give the expected cash away
        desk.require()
    which = Picker(((count, _count_name(count)) for count in counts), counts[-1])
    counted, reason, outcome = NumberField(), TextField(hint=_("Reason")), label(role="preview")

    def show_outcome() -> None:
        count: CashCount = which.value()
        try:
            typed = counted.value()
        except Refusal:
            typed = None
        after = NOTHING if typed is None else Difference(typed - count.expected)
        outcome.setText(f"{Difference(count.difference)} → {after}")

    def correct() -> None:
        action = CorrectCount(
            number=which.value().id, counted=counted.value(), reason=reason.text()
        )
        difference = Difference(desk.do(action).difference)
        shell.notify(f"{_('Count corrected')}: {_('Over or short')} {difference}")

    which.on_pick(show_outcome)
    counted.textChanged.connect(show_outcome)
    counted.on_enter(reason.setFocus)
    show_outcome()
    Dialog(
        shell,
        f"{_('Correct a count')}　{long_day(counts[-1].stamp.day)}",
        form(
            ("", which),
            (_("Really counted"), counted),
            (_("Over or short"), outcome),
            (_("Reason"), reason),
        ),
        usual_reasons(reason, (_("Entry mistake"), _("Miscounted"))),
        STRETCH,
        confirm=(_("Correct it"), correct),
        width=760,
    ).open()
    counted.setFocus()


def ask_to_correct_date(shell: Shell, wrong: list[date], day: date | None = None) -> None:
    """Ask to re-date the entries of `day`, or without it those of every day still to come."""
    desk = shell.desk

    def correct(reason: str) -> None:
        # The dialog has named both dates, which is all that the desk's own warning would do.
        with desk.vouching(replace(desk.vouched, confirmed=True)):
            desk.do(CorrectDate(day=day, reason=reason))
        shell.go("daily", shell.desk.state.today())
        shell.notify(_("The entries are moved, and the move is on record."))

    words = _(
        "The clock says that today is {today}. If that is right, the sales of {yen} booked on "
        "{days} move to their right day, and a close there is taken back. No cash moves."
    ).format(
        today=long_day(desk.state.business_day(desk.state.now())),
        yen=Money(sum(desk.papers.day(each).totals.sales for each in wrong[:40])),
        days=_(", ").join(map(long_day, wrong[:5])) + "…" * (len(wrong) > 5),
    )
    ask_reason(
        shell, _("Correct the date"), words, _("Move them"), correct, given=_("The clock was wrong")
    )

"""Dialogs for a discount, a write-off, and viewing or correcting one entry of an account."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.checkout.actions.payments import CorrectPayment, WriteOff
from mjcalc.desk.checkout.actions.sales import Discount, FreeGame, TakeBack
from mjcalc.desk.checkout.queries import Statement
from mjcalc.desk.core.who import Who
from mjcalc.desk.records import Listed, Visit
from mjcalc.documents.figures import Money, shown
from mjcalc.documents.reports.entries import entry_words, tender_name
from mjcalc.i18n import _
from mjcalc.shop.tenders import CASH, IMPORTED
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask_reason, form
from mjcalc.ui.widgets.fields import Check, NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, column, label, scrolled


def ask_for_discount(shell: Shell, parent: QWidget, visit: Visit) -> None:
    yen, reason = NumberField(), TextField(_("Courtesy"))

    def give() -> None:
        who, amount = Who.of(visit.person), yen.value() or 0
        shell.desk.do(Discount(person=who, visit=visit.id, yen=amount, reason=reason.text()))

    Dialog(
        parent,
        _("Discounts"),
        form((_("Amount"), yen), (_("Reason"), reason)),
        STRETCH,
        confirm=(_("OK"), give),
        width=620,
    ).open()


def ask_to_write_off(shell: Shell, parent: QWidget, statement: Statement) -> None:
    person = statement.visit.person
    words = (
        _("The shop gives up the {yen} that {name} owes. The sale stays in the books.")
        if statement.due > 0
        else _("The {yen} owed to {name} will not be refunded. No cash moves.")
    )
    ask_reason(
        parent,
        _("Write off the account"),
        words.format(yen=Money(abs(statement.due)), name=person.shown),
        _("Write it off"),
        lambda reason: shell.desk.do(WriteOff(person=Who.of(person), reason=reason)),
    )


def open_entry(shell: Shell, parent: QWidget, listed: Listed) -> None:
    """Open the dialog that suits an entry: correct a payment, take back a charge, or view it."""
    entry, desk = listed.entry, shell.desk
    line, title = entry.line, f"{entry_words(listed)}　{Money(entry.line.yen)}"
    stamp = label(f"{shown(entry.stamp.at)}　{listed.staff}", "muted")
    nature = line.nature
    if entry.stands and nature.tendered and line.yen > 0 and line.label != IMPORTED:
        others = [
            (name, tender_name(name)) for name in (CASH, *desk.shop.tenders) if name != line.label
        ]
        choices = [*others, (None, _("Not paid after all"))]
        instead = Picker(choices, choices[0][0])

        also = _("Also {yen} for {name}, paid with it")
        along = {
            each.id: Check(also.format(yen=Money(each.line.yen), name=name), True)
            for name, each in desk.till.paid_along_with(entry)
        }

        def correct(reason: str) -> None:
            ticked = tuple(number for number, tick in along.items() if tick.isChecked())
            desk.do(
                CorrectPayment(
                    entry=entry.id, along_with=ticked, tender=instead.value(), reason=reason
                )
            )

        ask_reason(
            parent,
            title,
            _("Correct how this was paid."),
            _("Correct it"),
            correct,
            instead,
            *([scrolled(column(*along.values(), STRETCH))] if along else []),
            stamp,
            given=_("Entry mistake"),
        )
    elif entry.stands and (nature.owed > 0 or line.kind == "tickets_brought") and not nature.seat:
        ask_reason(
            parent,
            title,
            _("A reversing entry takes this back. Any difference to settle is shown next."),
            _("Take it back"),
            lambda reason: desk.do(TakeBack(entry=entry.id, reason=reason)),
            stamp,
        )
    else:
        _show_entry(shell, parent, listed, title, stamp)


def _show_entry(shell: Shell, parent: QWidget, listed: Listed, title: str, stamp: QWidget) -> None:
    desk, line = shell.desk, listed.entry.line
    game, visit = line.game, line.visit

    def clear_fee() -> None:
        assert game and visit
        who = Who.of(desk.visitors.get(visit).person)
        desk.do(FreeGame(person=who, game=desk.games.load(game).uid))

    is_fee = listed.entry.stands and line.kind == "fee"
    dialog = Dialog(
        parent,
        title,
        stamp,
        confirm=(_("Use a free-game ticket"), clear_fee) if is_fee else None,
        others=[
            Button(
                _("Open the game"), lambda: dialog.closing(partial(shell.go, "table", game))(), "G"
            )
        ]
        if game
        else [],
    )
    dialog.open()

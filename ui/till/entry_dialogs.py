"""Discounts, and what can be done to one entry of an account."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.documents.figures import Money, shown
from mjcalc.documents.reports.entries import entry_words, tender_name
from mjcalc.i18n import _
from mjcalc.ledger.money.listing import Listed
from mjcalc.till.kinds import CASH
from mjcalc.ui.daily.game_dialog import GameDialog
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog, ask_reason, form
from mjcalc.ui.widgets.fields import NumberField, Picker, TextField
from mjcalc.ui.widgets.layout import STRETCH, label


def ask_for_discount(shell: Shell, parent: QWidget, visit: int) -> None:
    yen, reason = NumberField(), TextField(_("Courtesy"))
    Dialog(
        parent,
        _("Discounts"),
        form((_("Amount"), yen), (_("Reason"), reason)),
        STRETCH,
        confirm=(_("OK"), lambda: shell.desk.till.discount(visit, yen.value(), reason.text())),
        width=620,
    ).open()


def open_entry(shell: Shell, parent: QWidget, listed: Listed) -> None:
    entry, till = listed.entry, shell.desk.till
    line, title = entry.line, f"{entry_words(listed)}　{Money(entry.line.yen)}"
    stamp = label(f"{shown(entry.stamp.at)}　{listed.staff}", "muted")

    def take_back(reason: str) -> None:
        if refund := till.take_back(entry.id, reason):
            shell.notify(_("Hand back {yen}.").format(yen=Money(refund)))

    if entry.stands and line.kind == "tender":
        others = [
            (name, tender_name(name))
            for name in (CASH, *shell.desk.shop.tenders)
            if name != line.label
        ]
        instead = Picker([*others, (None, _("Not paid after all"))])

        def correct(reason: str) -> None:
            till.change_tender(entry.id, instead.value(), reason) if instead.value() else take_back(
                reason
            )

        ask_reason(
            parent, title, _("Correct how this was paid."), _("Correct it"), correct, instead, stamp
        )
    elif entry.stands and line.kind not in ("fee", "top_fee"):
        ask_reason(
            parent,
            title,
            _("A reversing entry takes this back. If it was paid for, it is refunded."),
            _("Take it back"),
            take_back,
            stamp,
        )
    else:
        free = (_("Use a free-game ticket"), partial(till.use_free_ticket, entry.id))
        game = line.game
        buttons = (
            [Button(_("Open the game"), lambda: GameDialog(shell, game).open(), "G")]
            if game
            else []
        )
        Dialog(
            parent,
            title,
            stamp,
            confirm=free if entry.stands and line.kind == "fee" else None,
            others=buttons,
        ).open()

"""The till's payment panel: taking or refunding money, change, receipts and leaving."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from mjcalc.desk.checkout.actions.payments import Pay, Refund
from mjcalc.desk.checkout.actions.receipts import IssueReceipt
from mjcalc.desk.checkout.queries import Statement
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.who import Who
from mjcalc.documents.figures import Money
from mjcalc.documents.reports.entries import by_tender, tender_name
from mjcalc.i18n import _
from mjcalc.refusal import Refusal, Stale
from mjcalc.shop.tenders import CASH
from mjcalc.till.bills import likely_notes
from mjcalc.ui.checkout.bill_dialog import BillDialog
from mjcalc.ui.checkout.receipts import (
    ask_for_formal_receipt,
    formal_choices,
    print_receipts,
)
from mjcalc.ui.floor import leaving
from mjcalc.ui.shell import BOUNCE, Shell
from mjcalc.ui.widgets.button import ENTER, Button
from mjcalc.ui.widgets.dialog import ask
from mjcalc.ui.widgets.fields import NumberField, NumberPad
from mjcalc.ui.widgets.layout import STRETCH, column, keeping_room, label, narrow, row, say
from mjcalc.ui.widgets.segments import Segments

_SCANNED_KEY = timedelta(milliseconds=40)


class Payment(QFrame):
    account: Statement

    scanned = Signal(str)

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self._visit = 0
        self._opened_at: datetime | None = None
        self._typed_since: datetime | None = None
        self._change_by_payer = ""
        self._caption, self._due = label(role="muted"), label(role="total")
        self.message = label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.message.setFixedHeight(40)  # so that the change appears without moving the pad
        self.tender, self.given = Segments(self._choose_tender), NumberField(hint=_("Exact"))
        self.given.textChanged.connect(self._show_change)
        self.given.textEdited.connect(self._note_typing)
        self._received = label(role="muted")
        self._pay = narrow(Button("", self._take_payment, ENTER, "primary"))
        self._split = Button(_("Split…"), partial(self.ask_for_bill, 2), "W", "small")
        # Not on Enter, which has just taken the payment.
        self._finish = narrow(
            Button(_("Receipt, and leave"), self._issue_and_go_home, "E", "primary")
        )
        self._receipt = Button("", self._issue, "R", "small")
        self._formal = Button(
            _("Formal…"), lambda: ask_for_formal_receipt(shell, self.account), "Y", "small"
        )
        self._leave = Button(_("Leaves"), self._go_home, "X", "small")
        self._pad = NumberPad(large=True)
        self._pad.onward.hide()
        self._notes = [
            narrow(Button("", partial(self._take_note, at), role="small")) for at in range(4)
        ]
        self._notes[0].setText(_("Exact"))
        self.setProperty("role", "card")
        self.setLayout(
            column(
                row(self._caption, STRETCH, self._due),
                self.tender,
                row(self._received, (self.given, 2), (self.message, 3)),
                (
                    row(
                        (self._pad, 3),
                        (column(*map(keeping_room, self._notes), STRETCH, gap=4), 1),
                        gap=4,
                    ),
                    9,
                ),
                STRETCH,
                self._pay,
                self._finish,
                row(self._split, self._receipt, self._formal, self._leave, gap=4),
                gap=4,
                margin=8,
            )
        )

    def show_account(self, account: Statement) -> None:
        self.account, is_same, self._visit = (
            account,
            self._visit == account.visit.id,
            account.visit.id,
        )
        bill = account.bill
        tenders = [*account.refunds] if bill < 0 else [CASH, *self._desk.shop.tenders]
        usual = (
            self.tender.value()
            if is_same and self.tender.isEnabled()
            else self._desk.visitors.way_of(self._visit)
        )
        self.tender.offer(
            {name: tender_name(name) for name in tenders},
            usual if usual in tenders else next(iter(tenders), CASH),
        )
        for key, button in zip("ASFHJKZ", self.tender.buttons.values(), strict=False):
            button.set_key(key)
        self.tender.setVisible(bool(self._desk.shop.tenders))
        if not is_same or bill < 0:
            self.given.clear()
        if not is_same or bill:
            self._change_by_payer = ""
        self._caption.setText(_("To hand back") if bill < 0 else _("Due"))
        self._received.setText("" if bill < 0 else _("Received"))
        self._receipt.setText(
            _("Refund slip") if account.is_refund_slip_next else _("Till receipt")
        )
        self._due.setText(str(Money(abs(bill))))
        self._pay.setEnabled(bill != 0)
        is_sale = account.can_issue_receipt and not account.is_refund_slip_next
        finishes = is_sale and account.can_leave and not bill
        self._pay.setVisible(not finishes)
        self._finish.setVisible(finishes)
        self._split.setEnabled(bill > 0)
        self._formal.setEnabled(bool(formal_choices(account)))
        for field in (self.tender, self._pad):
            field.setEnabled(bill >= 0)  # a refund goes back by the tender that paid
        for button, yen in zip_longest(
            self._notes, [bill, *likely_notes(bill)] if bill > 0 else []
        ):
            button.setVisible(yen is not None)
            if yen and yen != bill:
                button.setText(str(Money(yen)))
        self.given.setReadOnly(bill < 0)
        self.given.setPlaceholderText(_("In full") if bill < 0 else _("Exact"))
        self._receipt.setEnabled(account.can_issue_receipt)
        self._leave.setEnabled(account.visit.present)
        self._show_change()

    def refuse(self, refusal: Refusal) -> None:
        say(self.message, refusal.cause(), "error")
        if self.message.heightForWidth(self.message.width()) > self.message.height():
            self.message.clear()
            self._shell.alarm(refusal.cause())

    def _choose_tender(self, _tender: str) -> None:
        self._show_change()
        self.given.setFocus()

    def _take_note(self, index: int) -> None:
        self.given.setText(str(likely_notes(self.account.bill)[index - 1]) if index else "")
        if index:
            self.tender.buttons[CASH].handler()

    def _show_change(self) -> None:
        given, due = self.given.value(), self.account.bill
        over = given - due if given and due > 0 else self.account.change * (not due)
        words = _("Hand it back") if due < 0 else _("Take payment")
        if over < 0:
            words = _("Take {yen} by {tender}").format(
                yen=Money(given or 0), tender=tender_name(self.tender.value())
            )
        elif self.account.running and due > 0:
            words = _("End the table, and pay")
        self._pay.setText(words)
        if due < 0:
            say(self.message, f"{_('Refund')} {by_tender(self.account.refunds)}", "error")
        elif self._change_by_payer and not due:
            say(self.message, f"{_('Change')} {self._change_by_payer}", "heading")
        elif over > 0 and due and self.tender.value() != CASH:
            say(self.message, _("Only cash can get change."), "error")
        elif over < 0:
            say(self.message, _("{yen} will still be due.").format(yen=Money(-over)), "warning")
        else:
            say(self.message, f"{_('Change')} {Money(over)}" if over else "", "change")

    def ignore_a_bounce(self) -> None:
        """Note that Enter has just opened this bill, so that its echo does not pay it."""
        self._opened_at = self._desk.state.now()

    def _note_typing(self, text: str) -> None:
        if len(text) == 1:
            self._typed_since = self._desk.state.now()

    def _is_scanned(self, text: str) -> bool:
        """Whether a barcode reader typed a member number, which no finger could do as fast."""
        since = self._typed_since
        is_fast = since is not None and self._desk.state.now() - since < _SCANNED_KEY * len(text)
        return is_fast and len(text) > 1 and bool(self._desk.customers.meant_by(text))

    def _take_payment(self) -> None:
        account = self.account
        if self._opened_at and abs(self._desk.state.now() - self._opened_at) < BOUNCE:
            return
        if self._is_scanned(number := self.given.text().replace(",", "")):
            self.given.clear()
            self.scanned.emit(number)
            return
        if account.bill < 0:
            self._desk.do(Refund(person=Who.of(account.visit.person)))
            self.given.setFocus()
            return
        try:
            self._pay_and_end(account.running)
        except Stale as moved:
            self._shell.changed.emit(Changes(money=True))
            self.refuse(moved)

    def pay_and_play_on(self) -> None:
        """Take what is due, and leave the private table running."""
        self._pay_and_end({})

    def _pay_and_end(self, tables: dict[str, int]) -> None:
        who, tender = Who.of(self.account.visit.person), self.tender.value()
        self._desk.do(Pay(person=who, tender=tender, given=self.given.value(), ending=tables))
        self.given.clear()
        self.given.setFocus()

    def _issue(self) -> None:
        asked = IssueReceipt(person=Who.of(self.account.visit.person), visit=self._visit)
        print_receipts(self._shell, self._desk.do(asked))

    def _issue_and_go_home(self) -> None:
        self._issue()
        leaving.leave(self._shell, self._visit)

    def ask_for_bill(self, shares: int) -> None:
        BillDialog(self._shell, self.account.visit.person, shares, self._keep_change).open()

    def _keep_change(self, change: Sequence[int]) -> None:
        words = _("payer {number}, {yen}") if len(change) > 1 else "{yen}"
        self._change_by_payer = _(", ").join(
            words.format(number=number, yen=Money(yen))
            for number, yen in enumerate(change, 1)
            if yen
        )
        self._show_change()

    def _go_home(self) -> None:
        if self.account.due:
            words = _("{yen} stays on the list of open accounts.").format(
                yen=Money(abs(self.account.due))
            )
            ask(
                self,
                _("Leave without paying?")
                if self.account.due > 0
                else _("Leave without the refund?"),
                words,
                _("Leaves"),
                partial(leaving.leave, self._shell, self._visit, True),
            )
        else:
            leaving.leave(self._shell, self._visit)

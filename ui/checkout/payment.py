"""The till's payment panel: taking or refunding money, change, receipts and leaving."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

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
from mjcalc.ui.checkout.bill_dialog import BillDialog, running_words
from mjcalc.ui.checkout.receipts import (
    ask_for_formal_receipt,
    formal_choices,
    print_receipts,
    receipt_name,
    reprint,
)
from mjcalc.ui.floor import leaving
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import ENTER, Button, pop_menu
from mjcalc.ui.widgets.dialog import Dialog, ask
from mjcalc.ui.widgets.fields import NumberField, NumberPad, Picker
from mjcalc.ui.widgets.layout import STRETCH, column, label, narrow, row, say


class Payment(QFrame):
    account: Statement

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._desk = shell, shell.desk
        self._visit = 0
        self._change_by_payer = ""
        self._caption, self._due, self.message = (
            label(role="muted"),
            label(role="figure"),
            label(wrap=True),
        )
        self.tender, self.given = Picker(), NumberField(hint=_("Exact"))
        self.given.textChanged.connect(self._show_change)
        self.tender.on_pick(self._choose_tender)
        self._received = label(role="muted")
        self._pay = Button("", self._take_payment, ENTER, "primary")
        self._split = Button(_("Split…"), partial(self.ask_for_bill, 2), "W")
        # Not on Enter, which has just taken the payment.
        self._finish = Button(_("Receipt, and leave"), self._issue_and_go_home, "E", "primary")
        self._receipt = Button("", self._issue, "R", "small")
        self._formal = Button(
            _("Formal…"), lambda: ask_for_formal_receipt(shell, self.account), "Y", "small"
        )
        self._reprint: Button = Button(_("Reprint") + " ▼", self._offer_reprints, "P", "small")
        self._leave = Button(_("Leaves"), self._go_home, "X", "small")
        self._pad = NumberPad()
        self.message.setMinimumHeight(44)  # so that the change appears without moving the pad
        self._notes = [
            Button(str(Money(yen)), partial(self._add_note, yen), role="small")
            for yen in (1000, 5000, 10000)
        ]
        fields = column(
            narrow(self.tender),
            self._received,
            narrow(self.given),
            *self._notes,
            STRETCH,
            gap=4,
        )
        self.setProperty("role", "card")
        self.setLayout(
            column(
                row(self._caption, STRETCH, self._due),
                (row((fields, 1), self._pad), 9),
                STRETCH,
                self.message,
                row(self._split, (self._pay, 1), (self._finish, 1), gap=6),
                row(self._receipt, self._formal, self._reprint, self._leave, gap=4),
                gap=6,
                margin=8,
            )
        )

    def show_account(self, account: Statement) -> None:
        self.account, previous, self._visit = account, self._visit, account.visit.id
        bill = account.bill
        tenders = account.refunds if bill < 0 else (CASH, *self._desk.shop.tenders)
        chosen = (
            self.tender.value() if previous == self._visit and self.tender.isEnabled() else CASH
        )
        self.tender.offer(((name, tender_name(name)) for name in tenders), chosen)
        if previous != self._visit or bill < 0:
            self.given.clear()
        if previous != self._visit or bill:
            self._change_by_payer = ""
        self._caption.setText(_("To hand back") if bill < 0 else _("Due"))
        self._received.setText("" if bill < 0 else _("Received"))
        self._receipt.setText(
            _("Refund slip") if account.is_refund_slip_next else _("Till receipt")
        )
        self._due.setText(str(Money(abs(bill))))
        self._pay.setText(_("Hand it back") if bill < 0 else _("Take payment"))
        self._pay.setEnabled(bill != 0)
        is_sale = account.can_issue_receipt and not account.is_refund_slip_next
        finishes = is_sale and account.can_leave and not bill
        self._pay.setVisible(not finishes)
        self._finish.setVisible(finishes)
        self._split.setEnabled(bill > 0)
        self._formal.setEnabled(bool(formal_choices(account)))
        for field in (self.tender, self._pad, *self._notes):
            field.setEnabled(bill >= 0)  # a refund goes back by the tender that paid
        self.given.setReadOnly(bill < 0)
        self.given.setPlaceholderText(_("In full") if bill < 0 else _("Exact"))
        self._receipt.setEnabled(account.can_issue_receipt)
        self._reprint.setEnabled(bool(account.receipts))
        self._leave.setEnabled(account.visit.present)
        self._show_change()

    def refuse(self, refusal: Refusal) -> None:
        say(self.message, refusal.cause(), "error")

    def _choose_tender(self) -> None:
        self._show_change()
        if not self.tender.by_key:
            self.given.setFocus()

    def _add_note(self, yen: int) -> None:
        self.given.setText(str((self.given.value() or 0) + yen))

    def _show_change(self) -> None:
        given, due = self.given.value(), self.account.bill
        over = given - due if given and due > 0 else self.account.change * (not due)
        if due < 0:
            say(self.message, f"{_('Refund')} {by_tender(self.account.refunds)}", "error")
        elif self._change_by_payer and not due:
            say(self.message, f"{_('Change')} {self._change_by_payer}", "heading")
        elif over > 0 and due and self.tender.value() != CASH:
            say(self.message, _("Only cash can get change."), "error")
        elif over < 0:
            say(self.message, _("{yen} will still be due.").format(yen=Money(-over)), "warning")
        else:
            say(self.message, f"{_('Change')} {Money(over)}" if over else "", "figure")

    def _take_payment(self) -> None:
        account = self.account
        if account.bill < 0:
            self._desk.do(Refund(person=Who.of(account.visit.person)))
            self.given.setFocus()
        elif account.running:
            self._offer_to_end(account)
        else:
            self._pay_and_end({})

    def _offer_to_end(self, account: Statement) -> None:
        def pay_the_rest() -> None:
            self._pay_and_end({})
            dialog.accept()

        def pay_all() -> None:
            try:
                self._pay_and_end(account.running)
            except Stale as moved:
                self._shell.changed.emit(Changes(money=True))
                self.refuse(moved)

        keep = _("Play on, and pay only {yen}").format(yen=Money(account.due))
        dialog = Dialog(
            self,
            _("End the private table?"),
            label(running_words(account.running), wrap=True),
            confirm=(
                _("End it, and pay {yen}").format(yen=Money(account.bill)),
                pay_all,
            ),
            others=[Button(keep, pay_the_rest, "K")] if account.due > 0 else [],
            width=720,
        )
        dialog.open()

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

    def _offer_reprints(self) -> None:
        own = self.account.receipts
        pop_menu(self._reprint, [(receipt_name(e), partial(reprint, self._shell, e)) for e in own])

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

"""Printing receipts, and the dialog for a formal receipt (領収書)."""

from mjcalc.desk.checkout.actions.receipts import IssueFormalReceipt, Receipted
from mjcalc.desk.checkout.queries import Statement
from mjcalc.desk.core.who import Who
from mjcalc.desk.records import Receipt
from mjcalc.documents.figures import Money
from mjcalc.documents.papers.receipt import receipt_document
from mjcalc.i18n import _
from mjcalc.till.exchanges import PartlyTakenBack
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.dialog import Dialog, form, usual_reasons
from mjcalc.ui.widgets.fields import Check, Picker, TextField


def print_receipts(shell: Shell, answer: Receipted) -> None:
    for issued in answer.receipts:
        shell.print(receipt_document(shell.desk.till.receipt(issued.number)))


def reprint(shell: Shell, receipt: Receipt) -> None:
    Preview(shell, shell.desk.papers.reprint(receipt)).open()


def receipt_name(receipt: Receipt) -> str:
    share = receipt.body.portion
    part = f" ({share.part}/{share.parts})" if share else ""
    return f"No. {receipt.number:06}　{Money(receipt.body.total)}{part}"


def formal_choices(account: Statement) -> list[tuple[int | None, str]]:
    """Return what a formal receipt can cover: new payments, or a receipt given in exchange."""
    is_new = account.can_issue_receipt and not account.is_refund_slip_next
    exchange = _("In exchange for {receipt}")
    return [
        *([(None, _("What no receipt covers yet"))] if is_new else []),
        *(
            (each.number, exchange.format(receipt=receipt_name(each)))
            for each in reversed(account.receipts)
            if not each.body.is_refund
        ),
    ]


def ask_for_formal_receipt(shell: Shell, account: Statement) -> None:
    person, blank = account.visit.person, _("Blank, to be written in")
    addressee, purpose = TextField(hint=blank), TextField(_("Playing fees"), blank)
    covers = Picker(formal_choices(account))

    remains = Check(_("Make it out for what remains"))

    def issue() -> None:
        asked = IssueFormalReceipt(
            person=Who.of(person),
            visit=account.visit.id,
            addressee=addressee.text(),
            purpose=purpose.text(),
            replaces=covers.value(),
            remainder=remains.isChecked(),
        )
        try:
            print_receipts(shell, shell.desk.do(asked))
        except PartlyTakenBack:
            remains.show()
            raise

    Dialog(
        shell,
        _("Formal receipt"),
        form(
            (_("Made out to"), addressee),
            ("", usual_reasons(addressee, filter(None, (person.name, _("The bearer"))))),
            (_("Paid for"), purpose),
            ("", usual_reasons(purpose, (_("Playing fees"), _("Table hire"), _("Food and drink")))),
            (_("Covers"), covers),
        ),
        remains,
        confirm=(_("Issue it"), issue),
        width=620,
    ).open()
    remains.hide()

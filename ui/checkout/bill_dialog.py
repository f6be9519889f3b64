"""The dialog for paying one bill in shares (割り勘), or paying for others."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.checkout.actions.bills import PayBill, Share
from mjcalc.desk.core.who import Who
from mjcalc.desk.records import Person
from mjcalc.documents.figures import Money
from mjcalc.documents.reports.entries import tender_name
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.shop.tenders import CASH
from mjcalc.till.bills import MOST_SHARES, share_amounts
from mjcalc.ui.checkout.receipts import print_receipts
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import Check, NumberField, Picker
from mjcalc.ui.widgets.layout import (
    STRETCH,
    Part,
    column,
    holder,
    label,
    narrow,
    row,
    say,
    scrolled,
)


def running_words(running: Mapping[str, int]) -> str:
    """Return a warning for each private table on the bill that is still running."""
    words = _("The bill includes {yen} for the private table at {table}, which is still running.")
    return " ".join(words.format(table=table, yen=Money(yen)) for table, yen in running.items())


def _across(*cells: QWidget) -> list[Part]:
    return [(narrow(cell), share) for cell, share in zip(cells, (1, 4, 5, 4, 4), strict=True)]


class _ShareRow(QWidget):
    def __init__(self, number: int, tenders: tuple[str, ...]) -> None:
        super().__init__()
        self.yen, self.given = NumberField(), NumberField(hint=_("Exact"))
        self.tender = Picker((name, tender_name(name)) for name in (CASH, *tenders))
        self.change = label()
        self.yen.setProperty("role", "share")
        cells = _across(label(str(number)), self.yen, self.tender, self.given, self.change)
        self.setLayout(row(*cells, gap=6))

    @property
    def handed(self) -> int | None:
        return self.given.value() if self.tender.value() == CASH else None

    def show_amount(self, yen: int | None) -> None:
        self.yen.setPlaceholderText("" if yen is None else f"{yen:,}")
        self.given.setEnabled(self.tender.value() == CASH)
        over = self.handed - yen if self.handed and yen else 0
        say(self.change, str(Money(over)) if over else "", "error" if over < 0 else "heading")


class BillDialog(Dialog):
    """Takes payment of a bill in shares, and then passes each payer's change to `then`."""

    def __init__(
        self, shell: Shell, payer: Person, shares: int, then: Callable[[Sequence[int]], object]
    ) -> None:
        self._shell, self._payer, self._count, self._then = shell, payer, shares, then
        desk = shell.desk
        owing = [(visit, due) for visit, due in desk.till.open_accounts() if due > 0]
        self._own = sum(due for visit, due in owing if visit.person.id == payer.id)
        self._running = desk.till.running()
        tables = desk.visitors.tables_by_visit()
        table = tables.get(desk.visitors.current(payer.id) or 0)
        self.others = {
            narrow(Check(f"{visit.person.shown[:7]} {Money(due)}")): (visit.person, due)
            for visit, due in sorted(owing, key=lambda each: tables.get(each[0].id, "") != table)
            if visit.person.id != payer.id
        }
        self.shares = [_ShareRow(n, desk.shop.tenders) for n in range(1, MOST_SHARES + 1)]
        self._total, self._note = label(role="figure"), label(role="warning", wrap=True)
        self._fewer = Button(_("− Payer"), partial(self._add, -1), "S")
        self._more = Button(_("＋ Payer"), partial(self._add, 1), "A")
        self.receipts = Check(_("Print a receipt for each"), True)
        for check in self.others:
            check.toggled.connect(self._show)
        for share in self.shares:
            share.yen.textChanged.connect(self._show)
            share.given.textChanged.connect(self._show)
            share.tender.activated.connect(self._show)
        heads = ("", _("Amount"), _("Tenders"), _("Received"), _("Change"))
        paying = column(
            row(label(_("Total")), self._total, STRETCH, self._fewer, self._more),
            row(*_across(*(label(each, "muted") for each in heads)), gap=6),
            (scrolled(column(*self.shares, STRETCH, gap=4)), 1),
            self._note,
            gap=4,
        )
        also = holder(
            column(
                label(_("Also pays for"), "muted"), scrolled(column(*self.others, STRETCH, gap=0))
            ),
            width=220,
        )
        super().__init__(
            shell,
            _("{name}'s bill").format(name=payer.shown),
            (row((paying, 1), also, gap=12), 1),
            confirm=(_("Take payment"), self._pay),
            others=[self.receipts],
            width=1000,
            tall=True,
        )
        also.setVisible(bool(self.others))
        self._show()

    def _add(self, more: int) -> None:
        self._count += more
        self._show()

    def _chosen(self) -> list[tuple[Person, int]]:
        return [each for check, each in self.others.items() if check.isChecked()]

    def _ending(self) -> dict[str, int]:
        """Return the running private tables that paying would end, each with its price so far."""
        persons = (self._payer, *(person for person, _due in self._chosen()))
        own = (self._running.get(person.id, {}) for person in persons)
        return {table: yen for tables in own for table, yen in tables.items()}

    def _due(self) -> int:
        return self._own + sum(due for _person, due in self._chosen())

    def _amounts(self) -> list[int]:
        if not self._due():
            raise Refusal("Nothing is due.")
        return share_amounts(
            self._due(), [s.yen.value() or None for s in self.shares[: self._count]]
        )

    def _show(self) -> None:
        self.error.hide()
        self._total.setText(str(Money(self._due())))
        self._fewer.setEnabled(self._count > 1)
        self._more.setEnabled(self._count < MOST_SHARES)
        try:
            amounts = self._amounts()
            if ending := self._ending():
                say(self._note, f"{running_words(ending)} {_('Paying ends it.')}", "warning")
            else:
                say(self._note, _("Those left blank share the rest evenly."), "muted")
        except Refusal as refusal:
            amounts = []
            say(self._note, refusal.cause(), "warning")
        for number, share in enumerate(self.shares):
            share.setVisible(number < self._count)
            share.show_amount(amounts[number] if number < len(amounts) else None)

    def _pay(self) -> None:
        """Pay the amounts as shown, so that a bill that has changed meanwhile is refused."""
        paid = self._shell.desk.do(
            PayBill(
                person=Who.of(self._payer),
                others=tuple(Who.of(person) for person, _due in self._chosen()),
                shares=tuple(
                    Share(yen=yen, tender=share.tender.value(), given=share.handed or None)
                    for yen, share in zip(self._amounts(), self.shares, strict=False)
                ),
                receipts=self.receipts.isChecked(),
                ending=self._ending(),
            )
        )
        print_receipts(self._shell, paid)
        self._then(paid.change)

"""The till screen: the open accounts, and the chosen one's entries and payment."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.checkout.actions.sales import NameNeeded, Sell
from mjcalc.desk.checkout.queries import Statement
from mjcalc.desk.core.changes import Changes
from mjcalc.desk.core.who import Who
from mjcalc.desk.floor.actions.visits import Arrive
from mjcalc.desk.records import Listed
from mjcalc.documents.figures import Cell, Money, Signed, shown
from mjcalc.documents.model import Grid
from mjcalc.documents.reports.entries import account_grid
from mjcalc.documents.unscored import result_words
from mjcalc.i18n import _
from mjcalc.shop.prices import Item
from mjcalc.ui import theme
from mjcalc.ui.cash.drawer_dialogs import ask_to_open_drawer
from mjcalc.ui.checkout.entry_dialogs import ask_for_discount, ask_to_write_off, open_entry
from mjcalc.ui.checkout.payment import Payment
from mjcalc.ui.checkout.receipts import receipt_name, reprint
from mjcalc.ui.checkout.shelf import Shelf
from mjcalc.ui.customers.editing import edit_person
from mjcalc.ui.games.session_dialog import SessionDialog
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, IconButton, pop_menu
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.fields import TextField
from mjcalc.ui.widgets.grid_view import GridView, Heading, Tag
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.layout import (
    Slot,
    between,
    column,
    empty_card,
    holder,
    label,
    narrow,
    row,
)
from mjcalc.ui.widgets.people_picker import ask_who

_DEPARTURES = 200


class TillScreen(Screen):
    follows_others = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.visit: int | None = None
        self._shelved: object = None
        self._unfolded: int | None = None
        """The visit whose paid entries the clerk has asked to see."""
        self._shown: tuple[int, int, int | None] | None = None
        """The visit last shown, its person, and that person's current visit at the time."""
        self.visits = GridView(opens=self._select, empty=_("Nobody is in the shop."))
        self.entries = GridView(opens=self._open_entry, empty=_("Nothing has been sold yet."))
        self.payment = Payment(shell)
        self.payment.scanned.connect(self._open_scanned)
        self.query = TextField(hint=_("Name, reading or number"))
        self.query.typing.connect(self._list)
        self.query.on_enter(self._select_first)
        self._name, self._results = narrow(label(role="title")), label(role="muted", wrap=True)
        self._items = Slot()
        ask = partial(
            ask_who, self, self.desk, _("Who has come in?"), _("OK"), self._arrive, at_once=True
        )
        add, gone = (
            Button(_("＋ Customer"), ask, "N", "small"),
            Button(_("Who has left…"), self._ask_who_left, "G", "small"),
        )
        self._drawer = Button(_("Drawer…"), partial(ask_to_open_drawer, shell), "O")
        listed = holder(
            column(self.query, (self.visits, 1), row(add, gone, gap=4), self._drawer, gap=4)
        )
        self._more: Button = IconButton("more", _("Other"), self._offer_more, "M")
        header = row(
            (self._name, 1), Button(_("Discount…"), self._discount, "D"), self._more, gap=4
        )
        bill = column(header, self._results, (self.entries, 1), self._items, gap=4)
        self._account = holder(row((bill, 5), (between(self.payment, 336, 440), 3), gap=6))
        self._prompt = empty_card(_("Choose a customer from the list."))
        parts = ((between(listed, 240, 300), 1), (self._account, 4), (self._prompt, 4))
        self.setLayout(row(*parts, gap=6, margin=6))

    def present(self, subject: object) -> None:
        assert isinstance(subject, int)
        self.visit = subject

    def take_focus(self) -> None:
        (self.payment.given if self.visit else self).setFocus()

    def handle_key(self, name: str) -> bool:
        ids = [link for link in self.visits.grid.links if isinstance(link, int)]
        if name == "Ctrl+F":
            self.query.setFocus()
            return True
        if name.isdigit() and self.visit is None:  # a barcode reader, or a typed member number
            self.query.setFocus()
            self.query.insert(name)
            return True
        if name not in ("Up", "Down") or not ids:
            return False
        at = ids.index(self.visit) + (1 if name == "Down" else -1) if self.visit in ids else 0
        self._select(ids[at % len(ids)])
        return True

    def _select(self, visit: int) -> None:
        self.visit = visit
        self.query.clear()
        self.refresh()
        self.take_focus()

    def _select_first(self) -> None:
        if visit := next(filter(None, self.visits.grid.links), None):
            assert isinstance(visit, int)
            self._select(visit)
            self.payment.ignore_a_bounce()

    def _open_scanned(self, number: str) -> None:
        self.query.setText(number)
        self._list()
        self._select_first()

    def _arrive(self, choice: Who) -> None:
        self.visit = self.desk.do(Arrive(person=choice)).visit

    def _ask_who_left(self) -> None:
        def show(visit: int) -> None:
            dialog.accept()
            self._select(visit)

        gone = self.desk.visitors.departed(_DEPARTURES)
        rows = [(visit.person.shown, shown(at)) for visit, at in gone]
        listed = Grid(rows, (_("Name"), _("Leaves")), links=[visit.id for visit, _at in gone])
        people = GridView(listed, show, _("Nobody has left yet."))
        dialog = Dialog(self, _("Left"), (people, 1), tall=True)
        dialog.open()
        people.setFocus()

    def apply(self, changes: Changes) -> None:
        self.refresh()
        if self.window().focusWidget() is self.entries:  # Enter there would open another entry
            self.take_focus()

    def tick(self) -> None:
        if self.desk.till.running():
            self.refresh()

    def _follow_a_return(self) -> None:
        """Switch to the person's new visit, if they have left and come back."""
        if self._shown and self._shown[0] == self.visit:
            _visit, person, then = self._shown
            if (now := self.desk.visitors.current(person)) and now != then:
                self.visit = now

    def refresh(self) -> None:
        self._follow_a_return()
        self._drawer.setVisible(self.desk.shop.printing.has_drawer)
        self._list()
        self._account.setVisible(self.visit is not None)
        self._prompt.setVisible(self.visit is None)
        if self.visit is not None:
            self._show(self.desk.till.statement(self.visit))

    def _list(self) -> None:
        till, typed = self.desk.till, self.query.typed.strip()
        tables = self.desk.visitors.tables_by_visit()
        rows: list[tuple[Cell, ...]] = []
        links: list[int | None] = []
        for title, accounts in ({"": till.found(typed)} if typed else till.listed()).items():
            if title and accounts:
                rows.append(
                    (Heading(f"{title} {_('{count} people').format(count=len(accounts))}"), "", "")
                )
                links.append(None)
            for visit, due in accounts:
                where = tables.get(visit.id, "") if visit.present else _("Left")
                rows.append((visit.person.shown, Tag(where), Money(due) if due else ""))
                links.append(visit.id)
        if typed and not rows:
            rows, links = [(Heading(_("Nobody to suggest.")), "", "")], [None]
        self.visits.show_grid(Grid(rows, links=links))
        self.visits.mark(self.visit)

    def _show(self, account: Statement) -> None:
        person = account.visit.person
        self._shown = account.visit.id, person.id, self.desk.visitors.current(person.id)
        self._name.setText(person.shown)
        results = _("{games} games, result {points}, chips {chips} (scores, not part of the bill)")
        notes = [
            results.format(
                games=account.games,
                points=result_words(account.points, account.games, account.scored),
                chips=Signed(account.chips),
            )
            if account.games
            else "",
            _("Prepaid tickets left: {count}").format(count=account.tickets)
            if account.tickets
            else "",
        ]
        self._results.setText("　".join(filter(None, notes)))
        self.entries.show_grid(self._bill(account))
        is_wide = self.shell.width() > 1200
        self.entries.setColumnHidden(0, not is_wide)  # the time gives way to the entry's name
        self.entries.fit_columns()
        self.entries.scrollToBottom()
        items, across = self.desk.shop.items, 4 if is_wide else 3
        if self._shelved != (shelved := (items, across, theme.sizes.tap)):
            self._shelved = shelved
            self._items.put(Shelf(items, across, self._sell) if items else QWidget())
        self.payment.show_account(account)

    def _bill(self, account: Statement) -> Grid:
        """Return the bill's rows. What was paid before the bill arose is folded into one."""
        paid = 0 if self._unfolded == account.visit.id else account.entries_paid_up
        bill = account_grid(account.entries[paid:], self.desk.state.now())
        words = _("Show the {count} entries that are paid").format(count=paid)
        folded = [(Heading(words), "", "", "")] * bool(paid)
        running = [
            (Tag(_("In use")), f"{_('Private')} {table}", Money(yen), "")
            for table, yen in account.running.items()
        ]
        links = [*[account.visit.id] * bool(paid), *bill.links]
        return replace(bill, rows=[*folded, *bill.rows, *running], links=links)

    def _open_entry(self, link: Listed | int) -> None:
        if isinstance(link, int):
            self._unfolded = link
            self.refresh()
        else:
            open_entry(self.shell, self, link)

    def _open_session(self) -> None:
        assert self.visit
        SessionDialog(self.shell, [self.visit]).open()

    def _discount(self) -> None:
        ask_for_discount(self.shell, self, self.payment.account.visit)

    def _sell(self, item: Item, quantity: int, yen: int | None) -> None:
        person = self.payment.account.visit.person

        def sell() -> None:
            sale = Sell(person=Who.of(person), item=item.name, quantity=quantity, yen=yen)
            if notices := self.desk.do(sale).notices:
                self.shell.warn(" ".join(notices))
            self.visit = self.desk.visitors.current(person.id)  # buying makes them arrive

        try:
            sell()
        except NameNeeded as refusal:
            edit_person(self.shell, person, then=sell, why=refusal.cause())

    def _offer_more(self) -> None:
        statement = self.payment.account
        person = statement.visit.person
        words = _("Edit…") if person.name else _("Give this guest a name…")
        choices: list[tuple[str, Handler]] = [
            (words, partial(edit_person, self.shell, person, then=int))
        ]
        choices.append((_("Session ledger"), self._open_session))
        choices += [
            (f"{_('Reprint')} {receipt_name(each)}", partial(reprint, self.shell, each))
            for each in statement.receipts[-4:]
        ]
        if statement.running and statement.due > 0:
            keep = _("Play on, and pay only {yen}").format(yen=Money(statement.due))
            choices.append((keep, self.payment.pay_and_play_on))
        if statement.due >= 0:
            choices.append((_("Pay for others too…"), partial(self.payment.ask_for_bill, 1)))
        if statement.due:
            choices.append(
                (
                    _("Write off the account…"),
                    partial(ask_to_write_off, self.shell, self, statement),
                )
            )
        pop_menu(self._more, choices)

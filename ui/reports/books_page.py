"""The reports page that shows one of the owner's books, or several shops side by side."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from mjcalc.desk.desk import Desk
from mjcalc.desk.reports.group import Group
from mjcalc.desk.reports.report import Report, books_in_order
from mjcalc.documents.model import Document, Text
from mjcalc.documents.reports.group import group_document
from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.ui.long_work import Progress
from mjcalc.ui.reports.behind import open_record
from mjcalc.ui.reports.exporting import journal_choices
from mjcalc.ui.reports.pages import QUICK_DAYS, DocumentPage
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.fields import KeyedPicker
from mjcalc.ui.widgets.files import choose_file
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, Part, column, holder, label, narrow, row

_SHOWN_WHOLE = 5
"""The most rows that a table above the last shows whole, leaving the rest of the page free."""


class BooksPage(DocumentPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._book: type[Report] | None = books_in_order()[0]
        """The chosen report, or None to compare shops."""
        self._others: list[Path] = []
        names: list[tuple[type[Report] | None, str]] = [(e, _(e.title)) for e in books_in_order()]
        self._buttons = {
            book: Button(name, partial(self._choose, book), str(key))
            for key, (book, name) in enumerate([*names, (None, _("Shops side by side"))], 1)
        }
        self.staff = KeyedPicker("N", self.refresh)
        self._dates = label(role="heading")
        self._add = Button(_("Add a shop's ledger…"), self._ask_for_ledger, "A")
        self._clear = Button(_("Only this shop"), partial(self._compare, []), "X")
        self._journal: Button = Button(_("For the accountant ▼"), self._offer_journal, "J")
        bar = row((narrow(self._dates), 1), self.staff, self._add, self._clear, self._journal)
        menu = holder(column(*self._buttons.values(), STRETCH, gap=2), width=190)
        self.setLayout(row(menu, (column(bar, (self.body, 1), gap=4), 1), gap=12))

    def _choose(self, book: type[Report] | None) -> None:
        self._book = book
        self.refresh()

    def _offer_journal(self) -> None:
        pop_menu(self._journal, journal_choices(self.shell, self.report.period))

    def _ask_for_ledger(self) -> None:
        choose_file(self, "*.sqlite *.db", lambda path: self._compare([*self._others, path]))

    def _compare(self, others: list[Path]) -> None:
        """Show this shop beside `others`. A bad or duplicate ledger is named and left out."""
        period, own = self.report.period, self.desk.path

        def job(desk: Desk, progress: Progress) -> Document:
            progress.expect(1 + len(others))
            group, faults = Group(period, lambda shop: shop.reports.summary(period)), []
            group.add(desk, own)
            for path in others:
                try:
                    group.add_file(path, desk.state.now)
                    progress(1)
                except Refusal as refusal:
                    faults.append(Text(f"{_('Left out:')} {refusal.cause()}"))
            paths = [shop.path for shop in group.members]
            self._others = paths[1:]
            sums = [(shop.name, shop.figures) for shop in group.members]
            document = group_document(period, sums, paths)
            return replace(document, blocks=[*document.blocks, *faults])

        self.work_out(job, not others and period.days <= QUICK_DAYS)

    def refresh(self) -> None:
        book, period = self._book, self.report.period
        for key, button in self._buttons.items():
            button.choose(key == book)
        members = {person.id: person.shown for person in self.desk.customers.staff()}
        self.staff.offer({None: _("All staff"), **members}, self.staff.value())
        self.staff.setVisible(bool(book and book.is_by_staff))
        for button in (self._add, self._clear):
            button.setVisible(book is None)
        self._journal.setVisible(book is not None)
        self._dates.clear()
        if book is None:
            self._compare(self._others)
            return
        staff = self.staff.value()
        days = (self.desk.state.today() - period.last).days if book.is_of_last_day else period.days
        self.work_out(
            lambda desk, _progress: book(desk.state, period, staff).document(), days <= QUICK_DAYS
        )

    def laid_out(self, document: Document) -> QLayout:
        dates, *notes = (each.text for each in document.blocks if isinstance(each, Text))
        self._dates.setText(dates)
        lists_records = self._book is not None and self._book.rows_open == "record"
        opens = (
            partial(open_record, self.shell)
            if lists_records
            else partial(self.shell.go, "customers")
        )
        parts: list[Part] = []
        for grid in document.grids:
            is_whole = grid is not document.grids[-1] and len(grid.rows) <= _SHOWN_WHOLE
            view = GridView(
                grid, opens if grid.links else None, _("Nothing to show yet."), is_whole, True
            )
            if parts:
                parts.append(label(grid.title, "heading"))
            parts.append((view, int(not is_whole)))
        if lists_records:  # the latest records matter most
            QTimer.singleShot(0, view, view.scrollToBottom)
        role = "muted" if self._book else "error"
        return column(*parts, *(label(note, role, wrap=True) for note in notes), gap=2)

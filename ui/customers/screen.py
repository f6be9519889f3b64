"""The customers screen: a searchable list, with the chosen person's page beside it."""

from functools import partial

from mjcalc.desk.customers.moving_in import CustomersPreview, Preview, ResultsPreview
from mjcalc.desk.desk import Desk
from mjcalc.documents.model import Document, Grid
from mjcalc.i18n import _
from mjcalc.ui.customers.editing import edit_person
from mjcalc.ui.customers.importing.dialog import ImportDialog
from mjcalc.ui.customers.importing.taking_back import ask_to_take_import_back
from mjcalc.ui.customers.player_page import PlayerPage
from mjcalc.ui.reports.exporting import export_choices
from mjcalc.ui.shell import Screen, Shell
from mjcalc.ui.widgets.button import Button, pop_menu
from mjcalc.ui.widgets.fields import TextField
from mjcalc.ui.widgets.files import choose_file
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.handlers import Handler
from mjcalc.ui.widgets.kana_keys import KanaKeys
from mjcalc.ui.widgets.layout import Slot, between, column, empty_card, holder, row

_LISTED = 60
_LISTED_BY_KANA = 1000


class CustomersScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.person: int | None = None
        self.query = TextField(hint=_("Name, number, nickname or phone"))
        self._kana = KanaKeys(_("All"), 6, self._by_kana)
        self.query.typing.connect(self._kana.reset)
        self.query.typing.connect(self._search)
        self.query.on_enter(self._select_first)
        self.found = GridView(opens=self._select, empty=_("Nothing was found."))
        self._page = Slot()
        self._list: Button = Button(_("List ▼"), self._offer_list_work)
        add = Button(_("＋ New customer"), lambda: edit_person(shell, None, self.query.text()))
        self.setLayout(
            row(
                (
                    between(
                        holder(
                            column(self.query, self._kana, (self.found, 1), row(add, self._list))
                        ),
                        300,
                        340,
                    ),
                    1,
                ),
                (self._page, 3),
                gap=12,
                margin=8,
            )
        )

    def present(self, subject: object) -> None:
        assert isinstance(subject, int)
        self.person = subject

    def take_focus(self) -> None:
        self.query.setFocus()

    def refresh(self) -> None:
        self._search()
        if self.person is None:
            self._page.put(empty_card(_("Choose a customer from the list.")))
        else:
            self._page.put(PlayerPage(self.shell, self.desk.customers.get(self.person)))

    def _select(self, person: object) -> None:
        self.present(person)
        self.refresh()

    def _select_first(self) -> None:
        if links := self.found.grid.links:
            self._select(links[0])

    def _by_kana(self) -> None:
        self.query.clear()
        self._search()

    def _search(self) -> None:
        customers, initials = self.desk.customers, self._kana.initials
        people = (
            customers.under(initials, _LISTED_BY_KANA)
            if initials
            else customers.search(self.query.typed, _LISTED)
        )
        rows = [
            (person.name, person.reading, _("Staff") if person.role == "staff" else person.number)
            for person in people
        ]
        self.found.show_grid(
            Grid(
                rows,
                (_("Name"), _("Reading"), _("Member number")),
                links=[person.id for person in people],
            )
        )
        self.found.mark(self.person)

    def _offer_list_work(self) -> None:
        shell = self.shell

        def bring_in(kind: type[Preview]) -> None:
            patterns = "*.xlsx *.csv *.txt *.tsv"
            choose_file(self, patterns, lambda path: ImportDialog(shell, kind, path).open())

        def exports(title: str, details: bool) -> list[tuple[str, Handler]]:
            def source(desk: Desk) -> Document:
                return desk.customers.listing(desk.customers.everyone(), details)

            return export_choices(
                shell, title, "customers", source, lists_customers=True, needs_pin=details
            )

        choices: list[tuple[str, Handler]] = [
            (_("Import from xlsx or CSV…"), partial(bring_in, CustomersPreview)),
            (_("Import past results…"), partial(bring_in, ResultsPreview)),
            (_("Take an import of results back") + "…", partial(ask_to_take_import_back, shell)),
            *exports(_("Export"), details=False),
            *exports(_("Export with all details"), details=True),
        ]
        pop_menu(self._list, choices)

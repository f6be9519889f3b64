"""What an owner asks of the ledger: exceptions, the accountant's books, and how trade is."""

from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from typing import Literal

from mjcalc.desk.core.state import View
from mjcalc.desk.reports.queries import Reports
from mjcalc.documents.figures import duration, long_day, period_name
from mjcalc.documents.files.journal_file import journal_csv
from mjcalc.documents.model import Document, Grid, Text
from mjcalc.documents.reports import books, business, exceptions
from mjcalc.documents.reports.cash_book import cash_grid
from mjcalc.documents.reports.exceptions import Listing
from mjcalc.i18n import N_, _
from mjcalc.ledger import owners_list as noted
from mjcalc.ledger.figures import balances as kept
from mjcalc.ledger.figures import business as trade
from mjcalc.ledger.figures import tally
from mjcalc.ledger.figures.cash_book import CashBook, cash_book
from mjcalc.ledger.people import people
from mjcalc.ledger.play.games import load_game
from mjcalc.shop.accounting import Program
from mjcalc.shop.calendar import Period, minutes_between
from mjcalc.till.vouchers import vouchers

Book = Literal[
    "exceptions", "cash", "unpaid", "tickets", "staff", "items", "customers", "occupancy"
]
TITLES: dict[Book, str] = {
    "exceptions": N_("Exceptions"),
    "cash": N_("Cash book"),
    "unpaid": N_("Unpaid accounts"),
    "tickets": N_("Unused tickets"),
    "staff": N_("Staff statements"),
    "items": N_("Sales by item"),
    "customers": N_("Who came"),
    "occupancy": N_("Table occupancy"),
}
AS_OF: tuple[Book, ...] = ("unpaid", "tickets")
"""These are of the period's last day, and read all that was booked after it."""


class Books(View):
    def document(self, book: Book, period: Period, staff: int | None = None) -> Document:
        """With `staff`, the statement is that person's, day by day."""
        day = period.until(self._state.today()).last
        with self._ledger.snapshot():
            grids = self._grids(book, period, day, staff)
        dates = period_name(period.first, period.last)
        if book in AS_OF:
            words = _("At the end of {day}") if day < self._state.today() else _("As of {day}")
            dates = words.format(day=long_day(day))
        if staff and book == "staff":
            dates += f"　{self._name(staff)}"
        file_name = f"{book}-{day}" if book in AS_OF else f"{book}-{period.first}-{period.last}"
        notes = [exceptions.clerks_note()] if book == "exceptions" else []
        return Document(
            _(TITLES[book]),
            self._state.shop.name,
            [Text(dates, centred=True), grids[0], *notes, *grids[1:]],
            f"{file_name}-{staff}" if staff and book == "staff" else file_name,
        )

    def _name(self, person: int | None) -> str:
        return people.name_of(self._ledger, person)

    def _grids(self, book: Book, period: Period, day: date, staff: int | None) -> list[Grid]:
        ledger, shop = self._ledger, self._state.shop
        match book:
            case "exceptions":
                listed, games = self.exceptions(period), noted.games_by_clerk(ledger, period)
                cash = noted.cash_by_clerk(ledger, period)
                clerks = dict.fromkeys([*games, *cash, *(each.noted.staff for each in listed)])
                names = {clerk: self._name(clerk) for clerk in clerks}
                return [
                    exceptions.clerks_grid(listed, games, cash, names),
                    exceptions.list_grid(listed),
                ]
            case "cash":
                return [cash_grid(self.cash_book(period), self._account)]
            case "unpaid":
                return [books.unpaid_grid(kept.unpaid_on(ledger, day), self._name)]
            case "tickets":
                return [books.tickets_grid(kept.tickets_on(ledger, day), self._name)]
            case "staff":
                days = kept.staff_days(ledger, period)
                if not staff:
                    return [books.all_staff_grid(days, self._name)]
                own = [each for each in days if each.person == staff]
                return [books.statement_grid(self._name(staff), own)]
            case "items":
                return [business.items_grid(trade.items_sold(ledger, period))]
            case "customers":
                lapsed = business.lapsed_grid(trade.lapsed_regulars(ledger, day), self._name)
                return [self._comers(period), lapsed]
            case "occupancy":
                used = trade.occupancy(ledger, period, len(shop.tables))
                return [business.occupancy_grid(used, shop.day_starts)]

    def cash_book(self, period: Period) -> CashBook:
        return cash_book(self._ledger, period)

    def _account(self, key: str) -> str:
        shop = self._state.shop
        return shop.accounting.account(key, shop.accounting.program, shop.tax_rates)[0]

    def _comers(self, period: Period) -> Grid:
        compared = Reports(self._state).compared_with(period)
        spans = {_("This period"): period}
        if period.is_in_one_month:
            spans[_("Last month")] = compared["last_month"]
        spans[_("Last year")] = compared["last_year"]
        return business.comers_grid(
            {
                name: (
                    trade.comers(self._ledger, span),
                    tally.totals(self._ledger, span).sales,
                    trade.visits_without_prices(self._ledger, span),
                )
                for name, span in spans.items()
            }
        )

    def exceptions(self, period: Period) -> list[Listing]:
        name: Callable[[int | None], str] = cache(self._name)
        listed = []
        for each in noted.exceptions(self._ledger, period):
            game = f"No. {noted.game_number(self._ledger, each.game)}" if each.game else ""
            if each.kind == "cancel" and each.game:
                game += f" {self._time_played(each.game, each.at)}"
            listed.append(Listing(each, name(each.staff), f"{game} {name(each.person)}".strip()))
        return listed

    def _time_played(self, game: int, until: datetime) -> str:
        minutes = minutes_between(load_game(self._ledger, game).started.at, until)
        return _("{time} after its start").format(time=duration(minutes))

    def journal(self, period: Period, program: Program) -> bytes:
        with self._ledger.snapshot():
            days = kept.day_sums(self._ledger, period)
        entries = (voucher for day, sums in days.items() for voucher in vouchers(day, sums))
        return journal_csv(entries, program, self._state.shop)

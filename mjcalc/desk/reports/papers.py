"""The documents that staff look at and print, filled from the ledger."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from mjcalc.desk.core.state import View
from mjcalc.desk.games.perks import prospects_after
from mjcalc.desk.reports.books.exceptions import Exceptions, day_grid
from mjcalc.desk.reports.veil import HIDDEN, veiled_entry, veiled_reason
from mjcalc.documents.model import Document, Grid
from mjcalc.documents.papers import closing, hand_over, session_sheet, slip
from mjcalc.documents.papers.game_sheet import sheet_grids
from mjcalc.documents.papers.receipt import receipt_copy
from mjcalc.documents.reports import daily
from mjcalc.ledger import owners_list
from mjcalc.ledger.figures import tally
from mjcalc.ledger.figures.cash_book import cash_moves
from mjcalc.ledger.floor.reservations import Reservation
from mjcalc.ledger.money import accounts, cash, day_entries, money_log, receipts, shortages
from mjcalc.ledger.money.cash import CashCount
from mjcalc.ledger.money.count_corrections import recounts
from mjcalc.ledger.money.game_money import game_money
from mjcalc.ledger.money.listing import Listed, listed
from mjcalc.ledger.money.receipts import Receipt
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.play import games, results
from mjcalc.ledger.play.results import GameResult
from mjcalc.ledger.play.sheet import sheet_rows
from mjcalc.ledger.shop.reminders import unsent_reports
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import Period
from mjcalc.till.entries import Entry


class Papers(View):
    def slip(self, game: int) -> Document:
        shop, result = self._state.shop, results.booked_result(self._ledger, game)
        money = game_money(self._ledger, result.stored)
        prospects = prospects_after(self._ledger, result.stored)
        return slip.game_slip(shop.name, result, money, shop.collect == "checkout", prospects)

    def slip_after_settling(self, game: int) -> Document | None:
        """Returns the slip that a settlement or its correction prints by itself, if any."""
        return self.slip(game) if self._state.shop.printing.slip_on_settle else None

    def slip_by_id(self, uid: str) -> Document:
        if (game := games.find_game(self._ledger, uid)) is None:
            raise Refusal("The ledger has no game with the id {id}.", id=uid)
        return self.slip(game)

    def reprint(self, receipt: Receipt) -> Document:
        """Returns a copy of a receipt, which says so if the receipt no longer holds."""
        return receipt_copy(receipt, receipts.is_outdated(self._ledger, receipt))

    def table_sheet(self, table: str, session: str) -> Document:
        counted = self._counted(games.session_games(self._ledger, session))
        return session_sheet.table_sheet(self._state.shop.name, table, counted)

    def visit_sheet(self, visit: int) -> Document:
        counted = self._counted(results.games_of_visit(self._ledger, visit))
        (tab,) = accounts.tabs(self._ledger, [visit])
        entries = listed(self._ledger, (entry for entry in tab.entries if entry.line.nature.role))
        return session_sheet.visit_sheet(
            self._state.shop.name, visits.get_visit(self._ledger, visit), counted, entries, tab.due
        )

    def totals(self, day: date) -> tally.Totals:
        return tally.totals(self._ledger, Period(day, day))

    def day(self, day: date) -> daily.Day:
        period = Period(day, day)
        return daily.Day(
            day,
            tally.totals(self._ledger, period),
            tally.player_totals(self._ledger, period),
            tally.games_of_day(self._ledger, day),
        )

    def visits_on(self, day: date, person: int) -> list[int]:
        return tally.visits_counted(self._ledger, day, person)

    def carried(self, carried: dict[str, Any], named: bool = True) -> Grid:
        names = {
            visit: visits.get_visit(self._ledger, visit).person.shown if named else HIDDEN
            for visit in (
                *(visit for visit, _yen in carried["unpaid"]),
                *carried.get("present", ()),
            )
        }
        return closing.carried_grid(carried, names)

    def _clerks(self, hand_over: CashCount) -> tuple[str, str]:
        went, came = hand_over.stamp.staff, hand_over.carried["to"]
        return people.name_of(self._ledger, went), people.name_of(self._ledger, came)

    def hand_over_sheet(self, count: CashCount, blind: bool = False) -> Document:
        ledger, began = self._ledger, cash.shift_ended(self._ledger, count.id)
        reservations = map(Reservation.parse, count.carried["reservations"])
        # With no earlier hand-over or close, the shift is the day so far.
        first = began.id if began else money_log.first_of_day(ledger, count.stamp.day) or count.id
        shift = hand_over.Shift(
            *self._clerks(count),
            began,
            tally.totals_between(ledger, first, count.id),
            self.carried(count.carried),
            [(each, people.name_of(ledger, each.person)) for each in reservations],
        )
        drawer = None if blind else cash.drawer_at(ledger, count)
        return hand_over.hand_over_sheet(self._state.shop.name, count, drawer, shift)

    def owners_copies(self) -> dict[int, Document]:
        """Returns the day reports that the owner's folder lacks, by close, naming no customer."""
        closes = unsent_reports(self._ledger) if self._state.shop.report_folder else []
        return {
            id_: self.count_report(cash.get_count(self._ledger, id_), veiled=True) for id_ in closes
        }

    def count_report(self, count: CashCount, veiled: bool = False) -> Document:
        ledger, period, close = self._ledger, count.period, None
        typed = veiled_reason if veiled else str

        def entries(found: Iterable[Entry]) -> list[Listed]:
            return [veiled_entry(each) if veiled else each for each in listed(ledger, found)]

        if count.closes:
            close = closing.Close(
                replace(tally.totals(ledger, period), games=cash.games_played(ledger, count)),
                [
                    replace(each, reason=typed(each.reason))
                    for each in sorted(cash_moves(ledger, period))
                ],
                self._exceptions(count, veiled),
                entries(day_entries.corrections(ledger, period)),
                entries(day_entries.refunds(ledger, period)),
                [each for each in cash.counts(ledger, period) if each.empties and not each.closes],
                self.carried(count.carried, named=not veiled),
                [
                    (each, people.name_of(ledger, each.count.stamp.staff))
                    for each in shortages.by_shift(ledger, count)
                ],
            )
        clerk = people.name_of(ledger, count.stamp.staff)
        corrections = [
            (each._replace(reason=typed(each.reason)), people.name_of(ledger, each.stamp.staff))
            for each in recounts(ledger, count.id)
        ]
        shop = self._state.shop
        report = closing.count_report(
            shop.name, count, cash.drawer_at(ledger, count), clerk, close, corrections
        )
        if close and shop.printing.day_report_with_sheet and not veiled:
            sheet = sheet_grids(sheet_rows(ledger, period.last, with_open=False), shop.tables, True)
            return replace(report, blocks=[*report.blocks, *sheet])
        return report

    def _exceptions(self, close: CashCount, veiled: bool) -> Grid:
        """Returns a close's exceptions, unless its report was first printed without the list."""
        had_list = owners_list.was_kept_at(self._ledger, close.id)
        return day_grid(Exceptions(self._state, close.period).listed(veiled) if had_list else [])

    def _counted(self, ids: list[int]) -> list[GameResult]:
        booked = (results.booked_result(self._ledger, game) for game in ids)
        return [result for result in booked if result.stored.status in ("settled", "abandoned")]

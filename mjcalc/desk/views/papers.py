"""The documents that staff look at and print, filled from the ledger."""

from dataclasses import replace
from datetime import date
from typing import Any

from mjcalc.desk.views.books import Books
from mjcalc.desk.views.shift import View
from mjcalc.documents.model import Document, Grid
from mjcalc.documents.papers import closing, hand_over, session_sheet, slip
from mjcalc.documents.reports import daily
from mjcalc.documents.reports.exceptions import day_grid
from mjcalc.ledger.figures import tally
from mjcalc.ledger.money import cash, journal
from mjcalc.ledger.money.cash import CashCount
from mjcalc.ledger.money.listing import Listed, listed
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.play import games, results
from mjcalc.ledger.play.reservations import Reservation
from mjcalc.ledger.play.results import GameResult
from mjcalc.refusal import Refusal
from mjcalc.till.days import Period
from mjcalc.till.kinds import SEAT_FEES


class Papers(View):
    def slip(self, game: int) -> Document:
        return slip.game_slip(self._shift.shop.name, results.booked_result(self._ledger, game))

    def slip_by_id(self, uid: str) -> Document:
        if (game := games.find_game(self._ledger, uid)) is None:
            raise Refusal("The ledger has no game with the id {id}.", id=uid)
        return self.slip(game)

    def table_sheet(self, table: str, session: str) -> Document:
        counted = self._counted(games.session_games(self._ledger, session))
        return session_sheet.table_sheet(self._shift.shop.name, table, counted)

    def visit_sheet(self, visit: int) -> Document:
        counted = self._counted(results.games_of_visit(self._ledger, visit))
        return session_sheet.visit_sheet(
            self._shift.shop.name, visits.get_visit(self._ledger, visit), counted
        )

    def day(self, day: date, latest_games: int = -1) -> daily.Day:
        period = Period(day, day)
        return daily.Day(
            day,
            tally.totals(self._ledger, period),
            tally.player_totals(self._ledger, period),
            tally.games_of_day(self._ledger, day, latest_games),
        )

    def games_of_day(self, day: date) -> list[tally.GameLine]:
        return tally.games_of_day(self._ledger, day)

    def visits_on(self, day: date, person: int) -> list[int]:
        return tally.visits_counted(self._ledger, day, person)

    def carried(self, carried: dict[str, Any]) -> Grid:
        names = {
            visit: visits.get_visit(self._ledger, visit).person.shown
            for visit, _yen in carried["unpaid"]
        }
        return closing.carried_grid(carried, names)

    def _clerks(self, hand_over: CashCount) -> tuple[str, str]:
        went, came = hand_over.stamp.staff, hand_over.carried["to"]
        return people.name_of(self._ledger, went), people.name_of(self._ledger, came)

    def hand_over_sheet(self, count: CashCount, blind: bool = False) -> Document:
        ledger, began = self._ledger, cash.shift_ended(self._ledger, count.id)
        reservations = map(Reservation.parse, count.carried["reservations"])
        # With nothing to say when the shift began, it is the day so far.
        first = began.id if began else journal.first_of_day(ledger, count.stamp.day) or count.id
        shift = hand_over.Shift(
            *self._clerks(count),
            began,
            tally.totals_between(ledger, first, count.id),
            self.carried(count.carried),
            [(each, people.name_of(ledger, each.person)) for each in reservations],
        )
        drawer = None if blind else cash.drawer_at(ledger, count)
        return hand_over.hand_over_sheet(self._shift.shop.name, count, drawer, shift)

    def count_report(self, count: CashCount) -> Document:
        ledger, period, close = self._ledger, count.period, None

        def entries(condition: str) -> list[Listed]:
            return listed(
                ledger,
                journal.entries(
                    ledger, f"day BETWEEN ? AND ? AND {condition}", period.first, period.last
                ),
            )

        if count.closes:
            played = count.carried.get("played", tally.games_booked(ledger, period))
            close = closing.Close(
                replace(tally.totals(ledger, period), games=played),
                entries("kind = 'cash_move'"),
                self._exceptions(count),
                entries(
                    f"""(reverses NOT NULL OR moves NOT NULL OR reason != ''
                    AND (kind IN {SEAT_FEES} OR kind = 'tender' AND yen > 0 AND action))"""
                ),
                entries(
                    "kind = 'tender' AND yen < 0 AND action AND reverses IS NULL AND moves IS NULL"
                ),
                [each for each in cash.counts(ledger, period) if each.empties and not each.closes],
                self.carried(count.carried),
                [(e, *self._clerks(e)) for e in cash.counts(ledger, period) if e.hands_over],
            )
        clerk = people.name_of(ledger, count.stamp.staff)
        return closing.count_report(
            self._shift.shop.name, count, cash.drawer_at(ledger, count), clerk, close
        )

    def _exceptions(self, close: CashCount) -> Grid:
        """A report that format 1 printed stays as it was."""
        is_new = close.id > self._ledger.first_action()
        return day_grid(Books(self._shift).exceptions(close.period) if is_new else [])

    def _counted(self, ids: list[int]) -> list[GameResult]:
        booked = (results.booked_result(self._ledger, game) for game in ids)
        return [result for result in booked if result.stored.status in ("settled", "abandoned")]

"""Queries on the drawer, its counts, and which days are closed."""

from datetime import date
from typing import Any

from mjcalc.desk.core.state import View
from mjcalc.ledger.figures import tally
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import accounts, cash, count_corrections, days, money_log
from mjcalc.ledger.money.cash import CashCount, ToClose
from mjcalc.ledger.money.cash_moved import NO_LIMIT
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import games
from mjcalc.shop.calendar import ONE_DAY, Period
from mjcalc.till.drawer import Drawer


def carried(ledger: Ledger) -> dict[str, Any]:
    """Returns what a close or hand-over leaves open: games, private tables, dues and advances."""
    running = games.load_games(ledger, games.open_games(ledger)).values()
    return {
        "games": [[stored.number, stored.table] for stored in running],
        "private": [name for name, table in seating.load_tables(ledger).items() if table.rental],
        "unpaid": [
            [account.tabs[-1].visit, account.due]
            for account in accounts.open_accounts(ledger).values()
        ],
        "present": [v.id for v in visits.present(ledger) if v.person.role == "customer"],
        "in_advance": accounts.taken_in_advance(ledger),
    }


def tenders_to_close(ledger: Ledger, day: date) -> dict[str, int]:
    """Returns what each tender has taken since the last close, as its terminal adds it up."""
    first = max(cash.last_emptied(ledger) or 0, money_log.first_of_day(ledger, day) or NO_LIMIT)
    return tally.totals_between(ledger, first, NO_LIMIT).tenders


def days_ahead(ledger: Ledger, today: date) -> list[date]:
    """Returns the future days that have business or a close, as a wrong clock leaves them."""
    close, tomorrow = cash.closing(ledger, today), today + ONE_DAY
    goes_on_tomorrow = close and close.period.last == today and not days.closing(ledger, tomorrow)
    return days.later_than(ledger, tomorrow if goes_on_tomorrow else today)


def is_behind(ledger: Ledger, day: date, today: date) -> bool:
    """Whether a slow clock booked on this unclosed day, rather than its close being forgotten."""
    return day in days.unclosed(ledger) and days.was_booked_late(ledger, day, today)


class Days(View):
    def expected(self) -> Drawer:
        return cash.drawer(self._ledger)

    def to_close(self, day: date) -> ToClose:
        return cash.to_close(self._ledger, day)

    def day_to_close(self) -> date:
        """Returns the day that the window offers to close.

        A day without sales gives way to the last one that is open, as after a holiday, or when the
        morning has only settled one of yesterday's accounts.
        """
        ledger, state = self._ledger, self._state
        day = days.to_close(ledger, state.now(), state.shop.day_starts)
        is_idle = not (days.has_sold(ledger, day) or days.closing(ledger, day))
        return (self.uncounted_before(day) if is_idle else None) or day

    def uncounted_before(self, day: date) -> date | None:
        """Returns the last unclosed day before this one, if its cash is still in the drawer."""
        earlier = [each for each in days.unclosed(self._ledger) if each < day]
        return earlier[-1] if earlier and not self.to_close(earlier[-1]).counted_in else None

    def close_to_take_back(self) -> CashCount | None:
        return count_corrections.close_to_take_back(self._ledger)

    def counts(self, day: date) -> list[CashCount]:
        """Returns the day's counts that can be corrected: those at which cash was counted."""
        found = cash.counts(self._ledger, Period(day, day))
        return [count for count in found if not count.counted_in]

    def closing(self, day: date) -> CashCount | None:
        return cash.closing(self._ledger, day)

    def count(self, number: int) -> CashCount:
        return cash.get_count(self._ledger, number)

    def hand_overs(self) -> list[CashCount]:
        """Returns yesterday's and today's hand-overs."""
        today = self._state.today()
        counts = cash.counts(self._ledger, Period(today - ONE_DAY, today))
        return [count for count in counts if count.hands_over]

    def current_float(self) -> int | None:
        return cash.current_float(self._ledger)

    def unclosed(self) -> list[date]:
        """Returns the days before today that had business and no close."""
        today = self._state.business_day(self._state.now())
        return [day for day in days.unclosed(self._ledger) if day < today]

    def forgotten(self) -> list[date]:
        """Returns the unclosed days to remind staff of; none if the shop has never closed one."""
        return self.unclosed() if days.has_closed(self._ledger) else []

    def ahead(self) -> list[date]:
        return days_ahead(self._ledger, self._state.business_day(self._state.now()))

    def is_behind(self, day: date) -> bool:
        today = self._state.business_day(self._state.now())
        return is_behind(self._ledger, day, today)

    def carried(self) -> dict[str, Any]:
        return carried(self._ledger)

"""Figures for the accountant: each day's sums, balances on a given day, and staff's games."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from mjcalc.ledger.figures.cash_book import cash_moves, drawer_lines
from mjcalc.ledger.file.checks.promises import OWED
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import cash
from mjcalc.ledger.upgrades.missing_columns import IS_REDUCED, rate_of_unrated_payout
from mjcalc.shop.accounting import TaxRate
from mjcalc.shop.calendar import Period
from mjcalc.till.kinds import SALES, STAFF_SEATS
from mjcalc.till.vouchers import CashMove, DaySums


def day_sums(ledger: Ledger, period: Period) -> dict[date, DaySums]:
    days: dict[date, DaySums] = defaultdict(DaySums)
    for day, kind, percent, reduced, tender, yen in ledger.tuples(
        f"""SELECT day, kind, coalesce(tax_rate, 0), {IS_REDUCED},
            iif(kind = 'tender', label, ''), sum(yen)
        FROM journal WHERE day BETWEEN ? AND ? GROUP BY 1, 2, 3, 4, 5""",
        period.first,
        period.last,
    ):
        sums, rate = days[date.fromisoformat(day)], TaxRate(percent, bool(reduced))
        sums.yen[kind] += yen
        if kind in SALES:
            sums.by_rate[rate] += yen
        elif kind == "tender":
            sums.tenders[tender] += yen
        elif kind == "write_off":
            sums.written_off[rate] -= yen
    rate_of = rate_of_unrated_payout(ledger)
    for move in sorted(cash_moves(ledger, period)):
        rate = move.rate or rate_of(move.account)
        days[move.day].moves.append(CashMove(move.account, move.yen, move.reason, rate))
    for count in cash.counts(ledger, period):
        days[count.stamp.day].difference += count.difference * count.empties
    for line in drawer_lines(ledger):
        if period.first <= line.day <= period.last:
            days[line.day].float_added += line.yen * (line.what == "float")
            days[line.day].taken_out -= line.yen * (line.what == "taken out")
    return dict(sorted(days.items()))


def unpaid_on(ledger: Ledger, day: date) -> dict[int, int]:
    """Returns each person's due at the end of a business day; negative where the house owed."""
    rows = ledger.tuples(
        f"""SELECT person, sum(yen) AS due FROM (
            SELECT visit, balance AS yen FROM open_account UNION ALL
            SELECT visit, -sum({OWED}) AS later FROM journal WHERE day > ? AND +visit NOT NULL
            GROUP BY +visit HAVING later)
        CROSS JOIN visitor USING (visit) GROUP BY person HAVING due ORDER BY due DESC""",
        day,
    )
    return dict(rows)


def tickets_on(ledger: Ledger, day: date) -> dict[int, tuple[int, int]]:
    """Returns each person's tickets at the end of a business day, and the yen prepaid for them."""
    prepaid = "yen * ((kind = 'book') - (kind = 'redeemed'))"
    rows = ledger.tuples(
        f"""SELECT person, sum(tickets) AS held, sum(yen) AS paid FROM (
            SELECT visit, tickets, {prepaid} AS yen FROM journal INDEXED BY journal_tickets
            WHERE tickets != 0
            UNION ALL SELECT visit, 0, -yen FROM journal INDEXED BY journal_source
            WHERE source NOT NULL AND kind = 'redeemed' AND moves IS NULL
            UNION ALL SELECT visit, -coalesce((
                SELECT tickets * own.quantity / quantity FROM journal WHERE id = own.moves
            ), tickets), -{prepaid} FROM journal AS own
            WHERE day > ? AND (+tickets != 0 OR moves OR kind IN ('book', 'redeemed')))
        CROSS JOIN visitor USING (visit) GROUP BY person HAVING held OR paid ORDER BY held DESC""",
        day,
    )
    return {person: (held, paid) for person, held, paid in rows}


class StaffDay(NamedTuple):
    person: int
    day: str
    games: int
    rank_sum: int
    scored: int
    points: int
    chips: int
    fees: int
    top_fees: int


def staff_days(ledger: Ledger, period: Period) -> list[StaffDay]:
    """Returns each staff member's games (本走) and the fees of their seats, day by day."""
    rows = ledger.tuples(
        f"""SELECT person, day, sum(games), sum(rank), count(points), coalesce(sum(points), 0),
            sum(chips), sum(fee), sum(top_fee) FROM (
            SELECT visit, result.day, 1 AS games, rank, points, chips, 0 AS fee, 0 AS top_fee
            FROM result CROSS JOIN standing USING (outcome) CROSS JOIN attendance USING (visit)
            WHERE result.day BETWEEN ?1 AND ?2 AND by_staff
            UNION ALL SELECT visit, day, 0, 0, NULL, 0,
                yen * (kind = 'staff_fee'), yen * (kind = 'staff_top_fee')
            FROM journal WHERE day BETWEEN ?1 AND ?2 AND kind IN {STAFF_SEATS})
        CROSS JOIN visitor USING (visit) GROUP BY person, day ORDER BY person, day""",
        period.first,
        period.last,
    )
    return [StaffDay(*row) for row in rows]

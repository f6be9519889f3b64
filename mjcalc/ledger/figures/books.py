"""What an accountant asks for: each day's sums, the cash book, and what was open on a day."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from mjcalc.ledger.file.checks.promises import OWED
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import cash
from mjcalc.till.accounting import CashMove, DaySums, move_account
from mjcalc.till.days import Period
from mjcalc.till.kinds import CASH, SALES, STAFF_SEATS

_IS_CASH = f"(kind IN ('cash_move', 'float') OR kind = 'tender' AND label = '{CASH}')"


def day_sums(ledger: Ledger, period: Period) -> dict[date, DaySums]:
    days: dict[str, DaySums] = defaultdict(DaySums)
    for day, kind, rate, label, reason, is_payout, yen in ledger.tuples(
        """SELECT day, kind, tax_rate, iif(kind IN ('tender', 'cash_move'), label, ''),
            iif(kind = 'cash_move', reason, ''), kind = 'cash_move' AND yen * quantity < 0, sum(yen)
        FROM journal WHERE day BETWEEN ? AND ? GROUP BY 1, 2, 3, 4, 5, 6""",
        period.first,
        period.last,
    ):
        sums = days[day]
        sums.yen[kind] += yen
        if kind in SALES:
            sums.by_rate[rate] += yen
        elif kind == "tender":
            sums.tenders[label] += yen
        elif kind == "cash_move":
            sums.moves.append(CashMove(move_account(label, is_payout), yen, reason))
    for count in cash.counts(ledger, period):
        days[str(count.stamp.day)].difference += count.difference * count.empties
    return {date.fromisoformat(day): days[day] for day in sorted(days)}


@dataclass
class CashLine:
    day: date
    what: Literal["takings", "move", "float", "difference", "taken out"]
    yen: int
    account: str = ""
    reason: str = ""


def cash_book(ledger: Ledger, period: Period) -> tuple[int, list[CashLine]]:
    """What the drawer held at first, and all that then went in or out, in that order."""
    closes = {count.id: count for count in cash.counts(ledger, period) if count.empties}
    ends = ledger.rows(
        f"""SELECT min(id), max(id) FROM journal
        WHERE day BETWEEN ? AND ? AND {_IS_CASH} AND moves IS NULL""",
        period.first,
        period.last,
    )[0]
    if not (ids := [*filter(None, ends), *closes]):
        later = ledger.value(
            "SELECT id FROM journal WHERE day > ? ORDER BY day, id LIMIT 1", period.last
        )
        return (cash.drawer(ledger, later - 1) if later else cash.drawer(ledger)).total, []
    first, last = min(ids), max(ids)
    held = cash.current_float(ledger, first) or 0
    opening = held if first < ledger.first_action() else cash.drawer(ledger, first - 1).total
    return opening, list(_cash_lines(ledger, first, last, opening, held))


def _cash_lines(
    ledger: Ledger, first: int, last: int, balance: int, held: int
) -> Iterator[CashLine]:
    takings: Counter[str] = Counter()

    def taken() -> list[CashLine]:
        lines = [CashLine(date.fromisoformat(day), "takings", yen) for day, yen in takings.items()]
        takings.clear()
        return [line for line in lines if line.yen]

    for _id, day, kind, yen, label, reason in ledger.tuples(
        f"""SELECT id, day, kind, yen, label, reason FROM journal WHERE id BETWEEN ?1 AND ?2
        AND {_IS_CASH} AND moves IS NULL AND NOT (kind = 'float' AND reverses NOT NULL)
        UNION ALL SELECT id, coalesce((SELECT day FROM redating WHERE close = cash_count.id), day),
            kind, counted - expected, '', '' FROM cash_count
        WHERE id BETWEEN ?1 AND ?2 AND kind = 'close' AND counted_in IS NULL ORDER BY 1""",
        first,
        last,
    ):
        if kind == "tender":
            takings[day] += yen
            balance += yen
            continue
        on = date.fromisoformat(day)
        if kind == "cash_move":
            lines = [CashLine(on, "move", yen, move_account(label, yen < 0), reason)]
        elif kind == "float":
            lines, held = [CashLine(on, "float", yen - held)], yen
        else:
            over = CashLine(on, "difference", yen, "difference")
            lines = [over, CashLine(on, "taken out", held - balance - yen)]
        balance += sum(line.yen for line in lines)
        yield from (*taken(), *(line for line in lines if line.yen))
    yield from taken()


def unpaid_on(ledger: Ledger, day: date) -> dict[int, int]:
    """By person, at the end of that business day. Negative where the house held their money."""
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
    """By person: their tickets at the end of that business day, and the yen prepaid for them."""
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
    """本走: the games that staff finished, and the seats that were booked as theirs."""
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

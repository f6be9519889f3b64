"""How the shop is doing: what sells, who comes, and when the tables are full."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people.visits import WAS_A_MEMBER
from mjcalc.shop.calendar import Period
from mjcalc.till.kinds import PERKS

REGULAR_DAYS, REGULAR_WITHIN, AWAY_DAYS = 4, 90, 30
"""A regular came on at least 4 days out of 90, and has lapsed after 30 days away."""
_HOUR = 3600
_JAPAN_SECONDS = 9 * _HOUR
_LONGEST_GAME = 3 * _HOUR  # a longer game's result was merely entered late
_LONGEST_RENTAL = 24 * _HOUR


class Sold(NamedTuple):
    name: str
    is_book: bool
    quantity: int
    yen: int


class Comers(NamedTuple):
    people: int
    visits: int


class Lapsed(NamedTuple):
    person: int
    days: int
    last: date


def items_sold(ledger: Ledger, period: Period) -> list[Sold]:
    """Returns each item's sales, before discounts and less what was taken back."""
    rows = ledger.tuples(
        """SELECT label, kind = 'book', sum(quantity), sum(yen) FROM journal
        WHERE day BETWEEN ? AND ? AND kind IN ('item', 'book')
        GROUP BY 1, 2 HAVING sum(quantity) OR sum(yen) ORDER BY 2, 4 DESC, 1""",
        period.first,
        period.last,
    )
    return [Sold(*row) for row in rows]


def fees_cleared(ledger: Ledger, period: Period) -> list[tuple[str, int, int]]:
    """Returns each pass and offer that was used: its name, its games, and the yen cleared."""
    rows = ledger.tuples(
        f"""SELECT label, sum(quantity), -sum(yen) FROM journal
        WHERE day BETWEEN ? AND ? AND kind IN {PERKS}
        GROUP BY kind, label HAVING sum(quantity) OR sum(yen) ORDER BY kind DESC, 3 DESC, 1""",
        period.first,
        period.last,
    )
    return list(rows)


def comers(ledger: Ledger, period: Period) -> dict[str, Comers]:
    """Counts people and visits as "new", "returning" or "guest" (unnamed, so never recognised)."""
    rows = ledger.tuples(
        f"""WITH came AS (
            SELECT person AS id, count(*) AS visits FROM customer_visit
            CROSS JOIN visitor USING (visit) WHERE day BETWEEN ?1 AND ?2 GROUP BY person)
        SELECT CASE WHEN name = '' AND NOT anonymised THEN 'guest' WHEN EXISTS (
            SELECT 1 FROM person AS alias CROSS JOIN visit ON visit.person = alias.id
            CROSS JOIN attendance ON attendance.visit = visit.id
            WHERE (alias.id = person.id OR alias.merged_into = person.id) AND attendance.day < ?1)
            OR {WAS_A_MEMBER.format("person.id")}
            THEN 'returning' ELSE 'new' END, count(*), sum(visits)
        FROM came CROSS JOIN person USING (id) GROUP BY 1""",
        period.first,
        period.last,
    )
    return {kind: Comers(people, visits) for kind, people, visits in rows}


def visits_without_prices(ledger: Ledger, period: Period) -> int:
    """Counts the visits known only from imported games without fees, whose spend is unknown."""
    count: int = ledger.value(
        """SELECT count(*) FROM customer_visit AS attendance WHERE day BETWEEN ? AND ?
        AND NOT EXISTS (SELECT 1 FROM journal WHERE visit = attendance.visit AND yen)
        AND EXISTS (SELECT 1 FROM standing CROSS JOIN outcome ON outcome.id = standing.outcome
            CROSS JOIN game ON game.id = outcome.game
            WHERE standing.visit = attendance.visit AND game.source NOT NULL)""",
        period.first,
        period.last,
    )
    return count


def lapsed_regulars(ledger: Ledger, day: date) -> list[Lapsed]:
    """Returns the regulars who had stopped coming as of this day."""
    since = day - timedelta(days=AWAY_DAYS)
    rows = ledger.tuples(
        """WITH came AS (
            SELECT person AS id, count(DISTINCT day) AS days, max(day) AS last
            FROM customer_visit CROSS JOIN visitor USING (visit)
            WHERE day > ?1 AND day <= ?3 GROUP BY person HAVING last <= ?2 AND days >= ?4)
        SELECT id, days, last FROM came CROSS JOIN person USING (id)
        WHERE name != '' AND role = 'customer' ORDER BY days DESC, last DESC""",
        since - timedelta(days=REGULAR_WITHIN),
        since,
        day,
        REGULAR_DAYS,
    )
    return [Lapsed(person, days, date.fromisoformat(last)) for person, days, last in rows]


def _by_hour(start: int, end: int) -> Iterator[tuple[int, int]]:
    start, end = start + _JAPAN_SECONDS, end + _JAPAN_SECONDS
    for hour in range(start // _HOUR, -(-end // _HOUR)):
        yield hour % 24, min(end, (hour + 1) * _HOUR) - max(start, hour * _HOUR)


def occupancy(
    ledger: Ledger, period: Period, tables: int
) -> dict[tuple[int, int], tuple[int, int]]:
    """Returns the table-seconds used and available, by weekday and hour.

    Only days on which some table was used count as available.
    """
    used: Counter[tuple[int, int]] = Counter()
    days: set[date] = set()
    for day, end, seconds in ledger.tuples(
        f"""SELECT counted.day, 0 + strftime('%s', counted.at),
            min(strftime('%s', counted.at) - strftime('%s', game.at), {_LONGEST_GAME})
        FROM counted_game AS counted CROSS JOIN game ON game.id = game
        WHERE counted.day BETWEEN ?1 AND ?2 AND source IS NULL
        UNION ALL SELECT day, 0 + strftime('%s', at), min(60 * label, {_LONGEST_RENTAL})
        FROM journal
        WHERE day BETWEEN ?1 AND ?2 AND kind = 'table_time' AND reverses IS NULL AND moves IS NULL
        AND NOT EXISTS (SELECT 1 FROM journal AS later WHERE later.reverses = journal.id)""",
        period.first,
        period.last,
    ):
        days.add(on := date.fromisoformat(day))
        for hour, share in _by_hour(end - max(seconds, 0), end):
            used[on.weekday(), hour] += share
    open_days = Counter(day.weekday() for day in days)
    return {key: (share, open_days[key[0]] * tables * _HOUR) for key, share in (+used).items()}

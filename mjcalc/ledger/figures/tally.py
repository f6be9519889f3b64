"""The totals and lists of games for a period of business days.

Money counts on the day it was booked. A game counts, as last corrected, on the day it ended.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.people import Person, person_from
from mjcalc.ledger.play.known_results import ID_PREFIX
from mjcalc.shop.calendar import Period
from mjcalc.till.kinds import KINDS, SALES, SEAT_FEES, STAFF_SEATS


@dataclass(frozen=True)
class Totals:
    games: int
    yen: Counter[str]
    """The yen by kind of entry."""
    by_rate: Counter[int]
    tenders: Counter[str]
    corrections: int
    """The yen by which reversing entries changed the sales."""

    @property
    def sales(self) -> int:
        return sum(self.yen[kind] for kind in SALES)

    @property
    def staff_seats(self) -> int:
        return sum(self.yen[kind] for kind in STAFF_SEATS)


class PlayerTotals(NamedTuple):
    person: Person
    games: int
    points: int
    chips: int
    fees: int
    top_fees: int
    scored: int
    """The number of games that gave result points."""


class GameLine(NamedTuple):
    game: int
    number: int
    table: str
    ended_at: datetime
    kind: str
    """The kind of the game's latest outcome."""
    players: tuple[str, ...]


def totals(ledger: Ledger, period: Period) -> Totals:
    span = (period.first, period.last)
    games = ledger.value("SELECT count(outcome) FROM result WHERE day BETWEEN ? AND ?", *span)
    return _totals(ledger, games, "day BETWEEN ? AND ?", *span)


def totals_between(ledger: Ledger, first_row: int, last_row: int) -> Totals:
    """Returns the totals of a range of rows, such as a shift, whichever days they count for."""
    within, span = "id BETWEEN ? AND ?", (first_row, last_row)
    games = ledger.value(
        f"""SELECT coalesce(sum(sign), 0) FROM outcome WHERE {within}
        AND (SELECT uid FROM game WHERE id = game) NOT GLOB '{ID_PREFIX}*'""",
        *span,
    )
    return _totals(ledger, games, f"{within} AND moves IS NULL", *span)


def _totals(ledger: Ledger, games: int, within: str, *span: object) -> Totals:
    yen: Counter[str] = Counter()
    by_rate: Counter[int] = Counter()
    tenders: Counter[str] = Counter()
    corrections = 0
    for kind, rate, tender, is_reversal, amount in ledger.stream(
        f"""SELECT kind, tax_rate, iif(tax_rate IS NULL, label, ''), reverses IS NOT NULL, sum(yen)
        FROM journal WHERE {within} GROUP BY 1, 2, 3, 4""",
        *span,
    ):
        yen[kind] += amount
        if kind in SALES:
            by_rate[rate] += amount
            corrections += amount * is_reversal
        elif KINDS[kind].tendered:
            tenders[tender] += amount
    return Totals(games, yen, by_rate, tenders, corrections)


def sales(ledger: Ledger, day: date) -> int:
    query = f"SELECT sum(yen) FROM journal WHERE day = ? AND kind IN {SALES}"
    return int(ledger.value(query, day) or 0)


def player_totals(ledger: Ledger, period: Period) -> list[PlayerTotals]:
    rows = ledger.stream(
        f"""WITH figures AS (
            SELECT visit, count(*) AS games, sum(coalesce(points, 0)) AS points,
                sum(chips) AS chips, 0 AS fees, 0 AS top_fees, count(points) AS scored
            FROM result CROSS JOIN standing USING (outcome) WHERE day BETWEEN ?1 AND ?2
            GROUP BY +visit UNION ALL
            SELECT visit, 0, 0, 0, sum(yen * (kind = 'fee')), sum(yen * (kind = 'top_fee')), 0
            FROM journal WHERE day BETWEEN ?1 AND ?2 AND kind IN {SEAT_FEES} GROUP BY +visit
        ), sums AS (
            SELECT person, sum(games) AS games, sum(points) AS points, sum(chips) AS chips,
                sum(fees) AS fees, sum(top_fees) AS top_fees, sum(scored) AS scored
            FROM figures CROSS JOIN visitor USING (visit) GROUP BY person
        )
        SELECT * FROM sums JOIN person ON person.id = person
        WHERE games OR points OR chips OR fees OR top_fees
        ORDER BY points DESC, name, guest, uid""",
        period.first,
        period.last,
    )
    return [
        PlayerTotals(
            person_from(row),
            row["games"],
            row["points"],
            row["chips"],
            row["fees"],
            row["top_fees"],
            row["scored"],
        )
        for row in rows
    ]


def game_lines(ledger: Ledger, games: str, *values: object, limit: int = -1) -> list[GameLine]:
    """Lists the ended games that the SQL `games` selects, latest first, bar cancelled starts."""
    found = ledger.tuples(
        f"""SELECT game.id, number, latest.table_name, latest.ended_at, latest.kind, (
            SELECT group_concat(rank || seat || visit) FROM standing WHERE outcome = latest.id)
        FROM game JOIN outcome AS latest
            ON latest.id = (SELECT max(id) FROM outcome WHERE game = game.id)
        WHERE game.id IN ({games}) AND (kind != 'voided' OR reason != '' OR sign)
        AND game.id NOT IN (SELECT game FROM withdrawn)
        ORDER BY game.id DESC LIMIT {limit}""",
        *values,
    )
    rows = list(found)
    # A rank and a seat are a digit each, so the text sorts by place.
    by_place = [
        [int(each[2:]) for each in sorted(row[-1].split(","))] if row[-1] else [] for row in rows
    ]
    names = visits.names(ledger, {visit for seated in by_place for visit in seated})
    return [
        GameLine(
            game,
            number,
            table,
            datetime.fromisoformat(ended_at),
            kind,
            tuple(map(names.__getitem__, seated)),
        )
        for (game, number, table, ended_at, kind, _places), seated in zip(
            rows, by_place, strict=True
        )
    ]


def games_of_day(ledger: Ledger, day: date, limit: int = -1) -> list[GameLine]:
    """Lists the games that ended on a business day or were corrected on it."""
    return game_lines(
        ledger,
        "SELECT game FROM result WHERE day = ?1 UNION SELECT game FROM outcome WHERE day = ?1",
        day,
        limit=limit,
    )


def visits_counted(ledger: Ledger, day: date, person: int) -> list[int]:
    """Returns the visits behind this person's line of the day's tally."""
    return ledger.column(
        """SELECT visit FROM visitor WHERE person = ?2 AND visit IN (
            SELECT visit FROM result JOIN standing USING (outcome) WHERE day = ?1
            UNION SELECT visit FROM journal WHERE day = ?1)""",
        day,
        person,
    )

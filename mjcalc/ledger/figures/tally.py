"""The figures of a run of business days. Corrections count on the day they were booked."""

import json
from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from typing import Literal

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money.journal import SALES
from mjcalc.ledger.people.people import Person, get_person, person_from
from mjcalc.refusal import Refusal


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise Refusal("The period ends before it begins.")

    @classmethod
    def month_of(cls, day: date) -> "Period":
        return cls(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def stepped(self, step: Literal[-1, 1]) -> "Period":
        """The period before or after: as many whole months, or else as many days."""
        if self.first.day != 1 or self.last != self.month_of(self.last).last:
            shift = timedelta(days=step * self.days)
            return Period(self.first + shift, self.last + shift)
        first, last = (12 * day.year + day.month - 1 for day in (self.first, self.last))
        begins, ends = (divmod(month + step * (last - first + 1), 12) for month in (first, last))
        return Period(
            date(begins[0], begins[1] + 1, 1), self.month_of(date(ends[0], ends[1] + 1, 1)).last
        )


@dataclass(frozen=True)
class Totals:
    games: int
    yen: Counter[str]
    """By kind of journal entry."""
    by_rate: Counter[int]
    tenders: Counter[str]
    corrections: int
    """The sales that reversing entries took back."""

    @property
    def sales(self) -> int:
        return sum(self.yen[kind] for kind in SALES)

    @property
    def staff_seats(self) -> int:
        return self.yen["staff_fee"] + self.yen["staff_top_fee"]


@dataclass(frozen=True)
class PlayerTotals:
    person: Person
    games: int
    points: int
    chips: int
    fees: int
    top_fees: int


@dataclass(frozen=True)
class GameLine:
    game: int
    number: int
    table: str
    ended_at: datetime
    kind: str
    """The game's latest outcome."""
    players: tuple[str, ...]


def totals(ledger: Ledger, period: Period) -> Totals:
    span = (period.first, period.last)
    games = ledger.value("SELECT sum(sign) FROM outcome WHERE day BETWEEN ? AND ?", *span)
    yen: Counter[str] = Counter()
    by_rate: Counter[int] = Counter()
    tenders: Counter[str] = Counter()
    corrections = 0
    for kind, rate, tender, is_reversal, amount in ledger.stream(
        """SELECT kind, tax_rate, iif(kind = 'tender', label, ''), reverses IS NOT NULL, sum(yen)
        FROM journal WHERE day BETWEEN ? AND ? GROUP BY 1, 2, 3, 4""",
        *span,
    ):
        yen[kind] += amount
        if kind in SALES:
            by_rate[rate] += amount
            corrections += amount * is_reversal
        elif kind == "tender":
            tenders[tender] += amount
    return Totals(games or 0, yen, by_rate, tenders, corrections)


def player_totals(ledger: Ledger, period: Period) -> list[PlayerTotals]:
    rows = ledger.stream(
        """WITH figures AS (
            SELECT visit, standing.sign AS games, standing.sign * coalesce(points, 0) AS points,
                standing.sign * chips AS chips, 0 AS fees, 0 AS top_fees
            FROM outcome JOIN standing ON standing.outcome = outcome.id WHERE day BETWEEN ?1 AND ?2
            UNION ALL
            SELECT visit, 0, 0, 0, iif(kind = 'fee', yen, 0), iif(kind = 'top_fee', yen, 0)
            FROM journal WHERE day BETWEEN ?1 AND ?2 AND kind IN ('fee', 'top_fee')
        ), sums AS (
            SELECT person, sum(games) AS games, sum(points) AS points, sum(chips) AS chips,
                sum(fees) AS fees, sum(top_fees) AS top_fees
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
        )
        for row in rows
    ]


def game_lines(ledger: Ledger, condition: str, *values: object, limit: int = -1) -> list[GameLine]:
    """Games with an outcome that meets the condition, latest first. Unplayed ones are left out."""
    rows = ledger.stream(
        f"""SELECT game.id, number, latest.table_name, latest.ended_at, latest.kind, (
            SELECT json_group_array(json_array(rank, seat, person))
            FROM standing JOIN visitor USING (visit) WHERE outcome = latest.id)
        FROM game JOIN outcome AS latest
            ON latest.id = (SELECT max(id) FROM outcome WHERE game = game.id)
        WHERE game.id IN (
            SELECT game FROM outcome
            WHERE (kind != 'voided' OR reason != '' OR sign) AND {condition})
        ORDER BY game.id DESC LIMIT {limit}""",
        *values,
    )
    name = cache(lambda person: get_person(ledger, person).shown)
    return [
        GameLine(
            game,
            number,
            table,
            datetime.fromisoformat(ended_at),
            kind,
            tuple(name(person) for _rank, _seat, person in sorted(json.loads(places))),
        )
        for game, number, table, ended_at, kind, places in rows
    ]


def games_of_day(ledger: Ledger, day: date) -> list[GameLine]:
    return game_lines(ledger, "day = ?", day)


def visits_counted(ledger: Ledger, day: date, person: int) -> list[int]:
    """The visits behind this person's line of the day's tally."""
    return ledger.column(
        """SELECT visit FROM visitor WHERE person = ?2 AND visit IN (
            SELECT visit FROM outcome JOIN standing ON standing.outcome = outcome.id WHERE day = ?1
            UNION SELECT visit FROM journal WHERE day = ?1)""",
        day,
        person,
    )

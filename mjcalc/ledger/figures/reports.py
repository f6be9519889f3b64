"""A period's summary and breakdowns, and the games, entries and visits behind each figure."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from mjcalc.game.record import rules_from_json
from mjcalc.ledger.figures import tally
from mjcalc.ledger.figures.tally import GameLine, Totals
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import cash, money_log
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.visits import WAS_A_MEMBER, Visit
from mjcalc.shop.calendar import Period
from mjcalc.till.entries import Entry
from mjcalc.till.kinds import SALES

Dimension = Literal["day", "table", "rules", "hour", "staff"]

# Each dimension's SQL, over the columns that the tables `counted_game` and `journal` share.
_KEYS: dict[Dimension, str] = {
    "day": "day",
    "table": "table_name",
    "rules": "(SELECT rulebook FROM game AS played WHERE played.id = game)",
    "hour": "(substr(at, 12, 2) + 9) % 24",
    "staff": "staff",
}
_IS_SALE = f"kind IN {SALES}"
_CUSTOMER_VISITS = """FROM customer_visit AS attendance CROSS JOIN visitor USING (visit)
    CROSS JOIN person ON person.id = person WHERE day BETWEEN ?1 AND ?2"""
_IS_FIRST_VISIT = f"""(name != '' OR anonymised) AND NOT EXISTS (
    SELECT 1 FROM person AS alias CROSS JOIN visit ON visit.person = alias.id
    CROSS JOIN attendance AS earlier ON earlier.visit = visit.id
    WHERE (alias.id = person.id OR alias.merged_into = person.id)
        AND (earlier.day, earlier.visit) < (attendance.day, attendance.visit))
    AND NOT {WAS_A_MEMBER.format("person.id")}"""


@dataclass(frozen=True)
class Summary:
    totals: Totals
    visitors: int
    new_customers: int
    cash_difference: int


@dataclass(frozen=True)
class Behind:
    """A filter for the records from which one figure of a report was added up."""

    records: Literal["games", "entries", "both", "visits", "first-visits", "counts"]
    kinds: tuple[str, ...] = ()
    tax_rate: int | None = None
    tender: str | None = None
    corrections: bool = False
    by: Dimension | None = None
    keys: tuple[Any, ...] = ()


@dataclass
class Share:
    name: str | int | date
    keys: tuple[Any, ...]
    games: int
    yen: Counter[str]


def summary(ledger: Ledger, period: Period) -> Summary:
    span = (period.first, period.last)
    return Summary(
        tally.totals(ledger, period),
        ledger.value(f"SELECT count(*) {_CUSTOMER_VISITS}", *span),
        ledger.value(f"SELECT count(*) {_CUSTOMER_VISITS} AND {_IS_FIRST_VISIT}", *span),
        sum(count.difference for count in cash.counts(ledger, period) if count.empties),
    )


def _name(ledger: Ledger, by: Dimension, key: Any) -> str | int | date:
    match by:
        case "day":
            return date.fromisoformat(key)
        case "rules" if key:
            return rules_from_json(
                ledger.value("SELECT body FROM rulebook WHERE id = ?", key)
            ).title
        case "staff":
            return people.name_of(ledger, key)
    return "" if key is None else key


def breakdowns(ledger: Ledger, period: Period) -> dict[Dimension, list[Share]]:
    """Returns a period's games and sales broken down by every dimension, from a single query."""
    keys = ", ".join(f"{key} AS by_{by}" for by, key in _KEYS.items())
    each = (f"SELECT '{by}', by_{by}, kind, sum(amount) FROM fine GROUP BY 2, 3" for by in _KEYS)
    sums: dict[Dimension, Counter[tuple[Any, str]]] = {by: Counter() for by in _KEYS}
    for by, key, kind, amount in ledger.tuples(
        f"""WITH fine AS MATERIALIZED (
            SELECT {keys}, 'games' AS kind, 1 AS amount FROM counted_game
            WHERE day BETWEEN ?1 AND ?2
            UNION ALL SELECT {keys}, kind, sum(yen) FROM journal
            WHERE day BETWEEN ?1 AND ?2 AND {_IS_SALE}
            GROUP BY +game, at, day, table_name, staff, kind
        ) {" UNION ALL ".join(each)}""",
        period.first,
        period.last,
    ):
        sums[by][key, kind] = amount
    return {by: _shares(ledger, by, amounts) for by, amounts in sums.items()}


def _shares(ledger: Ledger, by: Dimension, amounts: Counter[tuple[Any, str]]) -> list[Share]:
    """Returns a breakdown's lines. Versions of a rule set share one, as do a clerk's duplicates."""
    names = {key: _name(ledger, by, key) for key in {key for key, _kind in amounts}}
    keys: dict[str | int | date, tuple[Any, ...]] = {}
    for key, name in names.items():
        keys[name] = (*keys.get(name, ()), key)
    shares = {name: Share(name, keys[name], 0, Counter()) for name in keys}
    for (key, kind), amount in amounts.items():
        if kind == "games":
            shares[names[key]].games += amount
        else:
            shares[names[key]].yen[kind] += amount
    # Sort by length first, so that table 10 follows table 9.
    return [
        shares[name]
        for name in sorted(shares, key=lambda name: (name == "", len(str(name)), str(name)))
    ]


def games_by_weekday_and_hour(ledger: Ledger, period: Period) -> dict[tuple[int, int], int]:
    """Counts games by their business day's weekday (Monday is 0) and the hour of their end."""
    rows = ledger.stream(
        """SELECT (strftime('%w', day) + 6) % 7, (substr(at, 12, 2) + 9) % 24, count(*)
        FROM counted_game WHERE day BETWEEN ? AND ? GROUP BY 1, 2""",
        period.first,
        period.last,
    )
    return {(weekday, hour): games for weekday, hour, games in rows}


def _within(period: Period, behind: Behind) -> tuple[str, list[object]]:
    condition = "day BETWEEN ? AND ?"
    if behind.by:
        condition += f" AND ({' OR '.join([f'{_KEYS[behind.by]} IS ?'] * len(behind.keys))})"
    return condition, [period.first, period.last, *behind.keys]


def games_behind(ledger: Ledger, period: Period, behind: Behind, limit: int) -> list[GameLine]:
    condition, values = _within(period, behind)
    return tally.game_lines(
        ledger, f"SELECT game FROM counted_game WHERE {condition}", *values, limit=limit
    )


def entries_behind(ledger: Ledger, period: Period, behind: Behind, limit: int) -> list[Entry]:
    condition, values = _within(period, behind)
    if behind.kinds:
        condition += f" AND kind IN ({', '.join('?' * len(behind.kinds))})"
        values += behind.kinds
    for column, wanted in (("tax_rate", behind.tax_rate), ("label", behind.tender)):
        if wanted is not None:
            condition += f" AND {column} = ?"
            values.append(wanted)
    if behind.corrections:
        condition += " AND reverses IS NOT NULL"
    return money_log.entries(ledger, condition, *values, limit=limit)


def visits_behind(ledger: Ledger, period: Period, first_only: bool, limit: int) -> list[Visit]:
    ids = ledger.column(
        f"SELECT visit {_CUSTOMER_VISITS} AND {_IS_FIRST_VISIT if first_only else 1} LIMIT ?3",
        period.first,
        period.last,
        limit,
    )
    return list(visits.get_visits(ledger, ids).values())

"""Who sits where right now, and who waits.

Chairs and the waiting list are working state, saved with each change. A private table costs money,
so its start, its corrections and its end are sealed rows.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal, Self

from mjcalc.ledger.file.store import Ledger, compact, instant_text
from mjcalc.shop.calendar import Stamp
from mjcalc.shop.settings import MAX_TABLES
from mjcalc.till.rentals import Rental
from mjcalc.validation import Model

Call = Literal["last", "maybe"]
Stage = Literal["south", "last"]


class Table(Model):
    rule_set: str = ""
    chairs: tuple[int | None, ...] = ()
    """The visit in each chair."""
    first_dealer: int = 0
    game: int | None = None
    session: str | None = None
    """An id shared by the table's games, from when players sit down until the table breaks up."""
    last_calls: tuple[int, ...] = ()
    maybe_calls: tuple[int, ...] = ()
    called_ahead: tuple[int, ...] = ()
    """The visits whose last-game call was made between games, and so is for the next game."""
    stage: Stage | None = None
    """How far the game has got, as the clerk stated it for a game whose hands are not entered."""
    rental: Rental | None = None

    @property
    def is_free(self) -> bool:
        return self.game is None and self.rental is None and not any(self.chairs)

    @property
    def mark(self) -> str:
        """A text that changes with the table's players or game, to detect a stale view."""
        return f"{self.game}:{self.chairs}:{self.rental is not None}"

    def call_of(self, visit: int | None) -> Call | None:
        return (
            "last" if visit in self.last_calls else "maybe" if visit in self.maybe_calls else None
        )

    def finishing(self) -> dict[int, Call]:
        """Returns the last-game calls for the game being played or just ended, by visit."""
        calls = {visit: self.call_of(visit) for visit in self.chairs if visit}
        return {v: call for v, call in calls.items() if call and v not in self.called_ahead}

    @property
    def vacant(self) -> list[int]:
        """Chairs that are empty, or whose player has called this game their last."""
        calls = self.finishing()
        return [n for n, visit in enumerate(self.chairs) if not visit or calls.get(visit) == "last"]

    def with_call(self, visit: int, call: Call | None, ahead: bool = False) -> Self:
        def listed(visits: tuple[int, ...], holds: bool) -> list[int]:
            return sorted({*visits, visit} if holds else {*visits} - {visit})

        return self.changed(
            last_calls=listed(self.last_calls, call == "last"),
            maybe_calls=listed(self.maybe_calls, call == "maybe"),
            called_ahead=listed(self.called_ahead, call is not None and ahead),
        )

    def seated(self, chairs: Sequence[int | None], **changes: object) -> Self:
        """Returns the table with these chairs, dropping the calls of anyone no longer seated."""
        calls = {
            key: [visit for visit in getattr(self, key) if visit in chairs]
            for key in ("last_calls", "maybe_calls", "called_ahead")
        }
        return self.changed(chairs=chairs, **calls, **changes)

    def starting(self, game: int, session: str) -> Self:
        """Returns the table at a new game's start. Only calls made ahead for this game remain."""
        calls = {
            key: [visit for visit in getattr(self, key) if visit in self.called_ahead]
            for key in ("last_calls", "maybe_calls")
        }
        return self.changed(game=game, session=session, called_ahead=(), stage=None, **calls)


class Waiting(Model):
    visit: int
    rule_set: str
    since: datetime


_TABLES = """SELECT name, rule_set, first_dealer, game, session, stage, (
        SELECT json_group_array(json_array(number, chair.visit, call, is_ahead))
        FROM chair WHERE chair.table_name = name
    ), visit, since, plan, people
    FROM floor_table LEFT JOIN rental ON rental.id = floor_table.rental"""


@lru_cache(maxsize=2 * MAX_TABLES)
def _table(*row: Any) -> Table:
    rule_set, first_dealer, game, session, stage, seated, visit, since, plan, people = row
    chairs = [chair[1:] for chair in sorted(json.loads(seated))]
    rental = visit and {"visit": visit, "since": since, "plan": json.loads(plan), "people": people}
    if not any(sitter for sitter, _call, _ahead in chairs):  # everyone has left, so it is free
        first_dealer, game, session = 0, None, None
    return Table(
        rule_set=rule_set,
        chairs=tuple(sitter for sitter, _call, _ahead in chairs),
        first_dealer=first_dealer,
        game=game,
        session=session,
        last_calls=tuple(sorted(sitter for sitter, call, _ahead in chairs if call == "last")),
        maybe_calls=tuple(sorted(sitter for sitter, call, _ahead in chairs if call == "maybe")),
        called_ahead=tuple(sorted(sitter for sitter, _call, is_ahead in chairs if is_ahead)),
        stage=stage,
        rental=Rental.parse(rental) if rental else None,
    )


def load_tables(ledger: Ledger) -> Mapping[str, Table]:
    """Returns every table that has ever been used, by name."""
    return {name: _table(*row) for name, *row in ledger.rows(_TABLES)}


def load_table(ledger: Ledger, name: str) -> Table:
    row = ledger.one(f"{_TABLES} WHERE name = ?", name)
    return _table(*row[1:]) if row else Table()


def tables_by_visit(ledger: Ledger) -> dict[int, str]:
    """Returns each visit's table: the one where they sit, or else the one that they rent."""
    tables = load_tables(ledger).items()
    private = {table.rental.visit: name for name, table in tables if table.rental}
    return private | {visit: name for name, table in tables for visit in table.chairs if visit}


def renters(ledger: Ledger) -> set[int]:
    return {table.rental.visit for table in load_tables(ledger).values() if table.rental}


def table_of(ledger: Ledger, game: int) -> str | None:
    return next((name for name, table in load_tables(ledger).items() if table.game == game), None)


def save_table(ledger: Ledger, name: str, table: Table) -> None:
    """Saves a table's chairs and game. `book_rental` sets its private use."""
    ledger.write(
        """REPLACE INTO floor_table
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT rental FROM floor_table WHERE name = ?1))""",
        *(name, table.rule_set, table.first_dealer, table.game, table.session, table.stage),
    )
    ledger.write("DELETE FROM chair WHERE table_name = ?", name)
    for number, visit in enumerate(table.chairs):
        calls = table.call_of(visit), visit in table.called_ahead
        ledger.write("INSERT INTO chair VALUES (?, ?, ?, ?, ?)", name, number, visit, *calls)


def book_rental(ledger: Ledger, stamp: Stamp, name: str, rental: Rental | None) -> None:
    """Books a saved table's private use as it now stands, or with None its end."""
    stated = rental and {
        "visit": rental.visit,
        "since": rental.since.isoformat(),
        "plan": compact(rental.plan.as_json()),
        "people": rental.people,
    }
    row = ledger.book("rental", stamp, table_name=name, **stated or {})
    ledger.write("UPDATE floor_table SET rental = ? WHERE name = ?", rental and row, name)


def load_waiting(ledger: Ledger) -> list[Waiting]:
    """Returns the waiting list, with one item for each person and rule set that they would take."""
    return [Waiting.parse(dict(row)) for row in ledger.rows("SELECT * FROM waiting ORDER BY rowid")]


def save_waiting(ledger: Ledger, waiting: list[Waiting]) -> None:
    ledger.write("DELETE FROM waiting")
    for each in waiting:
        ledger.insert("waiting", dict(each) | {"since": instant_text(each.since)})

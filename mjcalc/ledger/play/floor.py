"""Who sits where right now. This is working state, saved with each change but not booked."""

import json
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from mjcalc.ledger.file.store import Ledger
from mjcalc.till.rentals import Rental
from mjcalc.till.shop import MAX_TABLES
from mjcalc.validation import Model


class Table(Model):
    rule_set: str = ""
    chairs: tuple[int | None, ...] = ()
    """The visit in each chair."""
    first_dealer: int = 0
    game: int | None = None
    session: str | None = None
    """Joins the games from one sitting down until the table breaks up."""
    last_calls: tuple[int, ...] = ()
    rental: Rental | None = None

    @property
    def is_free(self) -> bool:
        return self.game is None and self.rental is None and not any(self.chairs)


class Waiting(Model):
    visit: int
    rule_set: str
    since: datetime


@lru_cache(maxsize=2 * MAX_TABLES)
def _table(text: str) -> Table:
    return Table.parse(json.loads(text))


@lru_cache(maxsize=1)
def _parsed(text: str) -> Mapping[str, Table]:
    return {name: _table(json.dumps(body)) for name, body in (json.loads(text) or {}).items()}


def load_tables(ledger: Ledger) -> Mapping[str, Table]:
    return _parsed(ledger.setting_json("floor"))


def tables_by_visit(ledger: Ledger) -> dict[int, str]:
    """A chair counts before a private table that its player pays for."""
    tables = load_tables(ledger).items()
    private = {table.rental.visit: name for name, table in tables if table.rental}
    return private | {visit: name for name, table in tables for visit in table.chairs if visit}


def renters(ledger: Ledger) -> set[int]:
    return {table.rental.visit for table in load_tables(ledger).values() if table.rental}


def table_of(ledger: Ledger, game: int) -> str | None:
    return next((name for name, table in load_tables(ledger).items() if table.game == game), None)


def save_table(ledger: Ledger, name: str, table: Table) -> None:
    ledger.save_setting("floor", (ledger.setting("floor") or {}) | {name: table.as_json()})


def load_waiting(ledger: Ledger) -> list[Waiting]:
    return [Waiting.parse(body) for body in ledger.setting("waiting") or []]


def save_waiting(ledger: Ledger, waiting: list[Waiting]) -> None:
    ledger.save_setting("waiting", [entry.as_json() for entry in waiting])

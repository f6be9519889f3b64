"""Who sits where right now. This is working state, saved with each change but not booked."""

import json
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from mjcalc.ledger.file.store import Ledger
from mjcalc.validation import Model


class Rental(Model):
    """A private table, at the prices it started with."""

    visit: int
    since: datetime
    hourly_rate: int
    time_unit: int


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


@lru_cache(maxsize=1)
def _parsed(text: str) -> Mapping[str, Table]:
    return {name: Table.parse(body) for name, body in (json.loads(text) or {}).items()}


def load_tables(ledger: Ledger) -> Mapping[str, Table]:
    return _parsed(ledger.setting_json("floor"))


def save_table(ledger: Ledger, name: str, table: Table) -> None:
    ledger.save_setting("floor", (ledger.setting("floor") or {}) | {name: table.as_json()})


def load_waiting(ledger: Ledger) -> list[Waiting]:
    return [Waiting.parse(body) for body in ledger.setting("waiting") or []]


def save_waiting(ledger: Ledger, waiting: list[Waiting]) -> None:
    ledger.save_setting("waiting", [entry.as_json() for entry in waiting])

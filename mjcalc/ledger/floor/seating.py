"""Who sits where right now. This is working state, saved with each change but not booked."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Literal, Self

from mjcalc.ledger.file.store import Ledger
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
    """Joins the games from one sitting down until the table breaks up."""
    last_calls: tuple[int, ...] = ()
    maybe_calls: tuple[int, ...] = ()
    called_ahead: tuple[int, ...] = ()
    """Of the callers, those who called between games, and so mean the game to come."""
    stage: Stage | None = None
    """How far the clerk has said that a game is, whose hands are not entered."""
    rental: Rental | None = None

    @property
    def is_free(self) -> bool:
        return self.game is None and self.rental is None and not any(self.chairs)

    @property
    def mark(self) -> str:
        """Differs once its players or its game do."""
        return f"{self.game}:{self.chairs}:{self.rental is not None}"

    def call_of(self, visit: int | None) -> Call | None:
        return (
            "last" if visit in self.last_calls else "maybe" if visit in self.maybe_calls else None
        )

    def finishing(self) -> dict[int, Call]:
        """The calls that were made for the game being played, or just ended."""
        calls = {visit: self.call_of(visit) for visit in self.chairs if visit}
        return {v: call for v, call in calls.items() if call and v not in self.called_ahead}

    def with_call(self, visit: int, call: Call | None, ahead: bool = False) -> Self:
        def listed(visits: tuple[int, ...], holds: bool) -> list[int]:
            return sorted({*visits, visit} if holds else {*visits} - {visit})

        return self.changed(
            last_calls=listed(self.last_calls, call == "last"),
            maybe_calls=listed(self.maybe_calls, call == "maybe"),
            called_ahead=listed(self.called_ahead, call is not None and ahead),
        )

    def seated(self, chairs: Sequence[int | None], **changes: object) -> Self:
        """Whoever is no longer in a chair takes their call with them."""
        calls = {
            key: [visit for visit in getattr(self, key) if visit in chairs]
            for key in ("last_calls", "maybe_calls", "called_ahead")
        }
        return self.changed(chairs=chairs, **calls, **changes)

    def starting(self, game: int, session: str) -> Self:
        """Whoever plays on has taken back the call for the last game."""
        calls = {
            key: [visit for visit in getattr(self, key) if visit in self.called_ahead]
            for key in ("last_calls", "maybe_calls")
        }
        return self.changed(game=game, session=session, called_ahead=(), stage=None, **calls)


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
    """Someone who would take either of two rule sets has an entry for each."""
    return [Waiting.parse(body) for body in ledger.setting("waiting") or []]


def save_waiting(ledger: Ledger, waiting: list[Waiting]) -> None:
    ledger.save_setting("waiting", [entry.as_json() for entry in waiting])

"""Entries as people read them: with names, game numbers and the day that each one corrects."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money.right_days import day_of_entry
from mjcalc.ledger.people import people, visits
from mjcalc.till.entries import Entry


@dataclass(frozen=True)
class Listed:
    entry: Entry
    customer: str
    staff: str
    game_number: int | None
    corrects_day: date | None


def listed(ledger: Ledger, entries: Iterable[Entry]) -> list[Listed]:
    customer = cache(lambda visit: visits.get_visit(ledger, visit).person.shown if visit else "")
    staff = cache(lambda person: people.name_of(ledger, person))
    number = cache(lambda game: ledger.value("SELECT number FROM game WHERE id = ?", game))

    return [
        Listed(
            entry,
            customer(entry.line.visit),
            staff(entry.stamp.staff),
            number(entry.line.game),
            day_of_entry(ledger, entry.line.reverses) if entry.line.reverses else None,
        )
        for entry in entries
        if entry.line.nature.listed
    ]

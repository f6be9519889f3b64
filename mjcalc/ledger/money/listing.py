"""Journal entries as people read them: with names, game numbers and what they point back to."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import journal
from mjcalc.ledger.money.journal import Entry
from mjcalc.ledger.people import people, visits


@dataclass(frozen=True)
class Listed:
    entry: Entry
    customer: str
    staff: str
    game_number: int | None
    corrects_day: date | None


def listed(ledger: Ledger, entries: list[Entry]) -> list[Listed]:
    customer = cache(lambda visit: visits.get_visit(ledger, visit).person.shown if visit else "")
    staff = cache(lambda person: people.name_of(ledger, person))
    number = cache(lambda game: ledger.value("SELECT number FROM game WHERE id = ?", game))
    return [
        Listed(
            entry,
            customer(entry.line.visit),
            staff(entry.stamp.staff),
            number(entry.line.game),
            journal.get_entry(ledger, entry.line.reverses).stamp.day
            if entry.line.reverses
            else None,
        )
        for entry in entries
    ]

"""Seats and private tables that are promised. Like the floor, they are not booked."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from mjcalc.ledger.file.store import Ledger
from mjcalc.validation import Model


class Reservation(Model):
    number: int
    person: int
    since: datetime
    minutes: int
    people: int
    table: str = ""
    rule_set: str = ""
    """For seats; a private table has `table` instead."""
    note: str = ""

    @property
    def until(self) -> datetime:
        return self.since + timedelta(minutes=self.minutes)

    def overlaps(self, since: datetime, minutes: int) -> bool:
        return self.since < since + timedelta(minutes=minutes) and since < self.until


def load_reservations(ledger: Ledger, now: datetime) -> list[Reservation]:
    """Earliest first. One that nobody came for lapses at its end."""
    stored = map(Reservation.parse, ledger.setting("reservations") or [])
    return [each for each in stored if each.until > now]


def save_reservations(ledger: Ledger, reservations: Iterable[Reservation]) -> None:
    in_order = sorted(reservations, key=lambda each: (each.since, each.number))
    ledger.save_setting("reservations", [each.as_json() for each in in_order])

"""Reservations of seats and private tables. Making one books a sealed row, as does ending it."""

from contextlib import suppress
from datetime import datetime, timedelta

from mjcalc.ledger.file.store import Ledger, Row, instant_text
from mjcalc.ledger.people.asides import drop_aside, keep_aside
from mjcalc.shop.calendar import JAPAN, Stamp, minutes_between
from mjcalc.validation import Model


class Reservation(Model):
    number: int
    person: int
    since: datetime
    minutes: int
    people: int
    table: str = ""
    rule_set: str = ""
    """The rule set that seats are reserved for. A private table sets `table` instead."""
    note: str = ""

    @property
    def until(self) -> datetime:
        return self.since + timedelta(minutes=self.minutes)

    def overlaps(self, since: datetime, minutes: int) -> bool:
        return self.since < since + timedelta(minutes=minutes) and since < self.until


_NOT_ENDED = "number NOT IN (SELECT number FROM reservation_end)"


def _reservation(row: Row) -> Reservation:
    since, until = (
        datetime.fromisoformat(row[key]).astimezone(JAPAN) for key in ("since", "until")
    )
    return Reservation(
        number=row["number"],
        person=row["person"],
        since=since,
        minutes=minutes_between(since, until),
        people=row["people"],
        table=row["table_name"],
        rule_set=row["rule_set"],
        note=row["text"] or "",
    )


def load_reservations(ledger: Ledger, now: datetime) -> list[Reservation]:
    """Returns the standing reservations, earliest first. One that is not met lapses at its end."""
    found = []
    for row in ledger.rows(
        f"""SELECT reservation.*, text FROM reservation INDEXED BY reservation_until
        LEFT JOIN aside ON row = reservation.id
        WHERE until > ? AND {_NOT_ENDED} ORDER BY since, number""",
        instant_text(now),
    ):
        with suppress(ValueError):  # `verify` names a damaged row; the desk must still open
            found.append(_reservation(row))
    return found


def book_reservation(ledger: Ledger, stamp: Stamp, new: Reservation) -> None:
    row = ledger.book(
        "reservation",
        stamp,
        number=new.number,
        person=new.person,
        since=instant_text(new.since),
        until=instant_text(new.until),
        people=new.people,
        table_name=new.table,
        rule_set=new.rule_set,
    )
    keep_aside(ledger, row, new.person, new.note)


def end_reservation(ledger: Ledger, stamp: Stamp, number: int, is_met: bool = False) -> None:
    """Books that a reservation was met or cancelled. Its note is no longer needed."""
    ledger.book("reservation_end", stamp, number=number, is_met=is_met)
    drop_aside(ledger, ledger.value("SELECT id FROM reservation WHERE number = ?", number))

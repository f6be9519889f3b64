"""The hashes of the manager's PIN and of the clerks' own codes. Each change is a sealed row."""

import json
from datetime import datetime
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger, compact, instant_text, kept_until_booked
from mjcalc.shop.calendar import Stamp
from mjcalc.validation import Model


class PinHash(Model):
    salt: str
    cost: int
    scrypt: str


class ManagersPin(NamedTuple):
    hash: PinHash | None = None
    recovery: PinHash | None = None
    since: datetime | None = None
    """When a reset takes effect, or None for a PIN that held at once."""


class WrongTries(NamedTuple):
    number: int
    last: datetime


def _hash(text: str | None) -> PinHash | None:
    return PinHash.parse(json.loads(text)) if text else None


def _text(hashed: PinHash | None) -> str | None:
    return compact(hashed.as_json()) if hashed else None


@kept_until_booked("secret")
def latest_pins(ledger: Ledger) -> list[ManagersPin]:
    """Returns the last PIN that held at once, then any reset that was asked for after it."""
    rows = ledger.rows(
        """SELECT hash, recovery, since, max(id) FROM secret WHERE person IS NULL
        GROUP BY since IS NULL ORDER BY 4"""
    )
    pins = [
        ManagersPin(_hash(pin), _hash(recovery), since and datetime.fromisoformat(since))
        for pin, recovery, since, _id in rows
    ]
    return pins if pins and pins[-1].since else pins[-1:]


def pin_at(ledger: Ledger, now: datetime) -> ManagersPin:
    held = [pin for pin in latest_pins(ledger) if pin.since is None or pin.since <= now]
    return held[-1] if held else ManagersPin()


def load_pin(ledger: Ledger, now: datetime) -> PinHash | None:
    return pin_at(ledger, now).hash


def reset_due(ledger: Ledger, now: datetime) -> datetime | None:
    """Returns when a pending reset of the PIN takes effect, or None if there is none."""
    return next((pin.since for pin in latest_pins(ledger) if pin.since and pin.since > now), None)


def book_pin(ledger: Ledger, stamp: Stamp, pin: ManagersPin) -> None:
    """Sets or removes the manager's PIN, which also ends any pending reset."""
    since = pin.since and instant_text(pin.since)
    ledger.book("secret", stamp, hash=_text(pin.hash), recovery=_text(pin.recovery), since=since)


@kept_until_booked("secret")
def latest_codes(ledger: Ledger) -> dict[int, PinHash | None]:
    """Returns the hash of each clerk's code by person, with None for one that was removed."""
    rows = ledger.rows("SELECT person, hash, max(id) FROM secret WHERE person GROUP BY person")
    return {person: _hash(text) for person, text, _id in rows}


def load_codes(ledger: Ledger) -> dict[int, PinHash]:
    return {person: code for person, code in latest_codes(ledger).items() if code}


def book_code(ledger: Ledger, stamp: Stamp, clerk: int, code: PinHash | None) -> None:
    ledger.book("secret", stamp, person=clerk, hash=_text(code))


def wrong_tries(ledger: Ledger) -> WrongTries | None:
    """Returns the wrong guesses since the PIN was last given, if there were any."""
    row = ledger.one("SELECT count, at FROM wrong_tries")
    return WrongTries(row[0], datetime.fromisoformat(row[1])) if row else None


def keep_wrong_tries(ledger: Ledger, tries: WrongTries | None) -> None:
    ledger.write("DELETE FROM wrong_tries")
    if tries:
        ledger.insert("wrong_tries", {"count": tries.number, "at": tries.last.isoformat()})

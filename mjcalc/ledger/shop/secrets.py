"""The hashes of the manager's PIN and of the clerks' own codes. Each change is a sealed row."""

import json

from mjcalc.ledger.file.store import Ledger, compact, kept_until_booked
from mjcalc.shop.calendar import Stamp
from mjcalc.validation import Model


class PinHash(Model):
    salt: str
    cost: int
    scrypt: str


@kept_until_booked("secret")
def _latest(ledger: Ledger) -> dict[int | None, PinHash]:
    rows = ledger.tuples("SELECT person, hash, max(id) FROM secret GROUP BY person")
    return {person: PinHash.parse(json.loads(text)) for person, text, _id in rows if text}


def load_pin(ledger: Ledger) -> PinHash | None:
    return _latest(ledger).get(None)


def load_codes(ledger: Ledger) -> dict[int, PinHash]:
    """Returns the hash of each clerk's code, by person."""
    return {person: code for person, code in _latest(ledger).items() if person}


def book_secret(ledger: Ledger, stamp: Stamp, clerk: int | None, new: PinHash | None) -> None:
    """Sets or removes a clerk's code, or without a clerk the manager's PIN."""
    ledger.book("secret", stamp, person=clerk, hash=new and compact(new.as_json()))

"""The shop's settings, who is on duty, and the hash of the manager's PIN."""

import json
from datetime import date
from functools import lru_cache
from typing import Literal

from mjcalc.ledger.file.store import Ledger
from mjcalc.shop.settings import Shop
from mjcalc.validation import Model


class PinHash(Model):
    salt: str
    cost: int
    scrypt: str


@lru_cache(maxsize=2)
def _parsed(text: str) -> Shop:
    return Shop.parse(json.loads(text) or {"name": "mjcalc"})


def load_all(ledger: Ledger) -> dict[str, object]:
    return {key: json.loads(body) for key, body in ledger.rows("SELECT key, body FROM setting")}


def load_shop(ledger: Ledger) -> Shop:
    """A ledger made from the command line has no settings until it is set up."""
    return _parsed(ledger.setting_json("shop"))


def save_shop(ledger: Ledger, shop: Shop) -> None:
    ledger.save_setting("shop", shop.model_dump(mode="json"))


def on_duty(ledger: Ledger) -> int | None:
    staff = ledger.setting("on_duty")
    return None if staff is None else int(staff)


def put_on_duty(ledger: Ledger, staff: int | None) -> None:
    ledger.save_setting("on_duty", staff)


def note_confirmed(ledger: Ledger, what: Literal["clerk", "float"], day: date) -> None:
    ledger.save_setting("confirmed", (ledger.setting("confirmed") or {}) | {what: day.isoformat()})


def confirmed_on(ledger: Ledger, day: date) -> set[str]:
    """Which of the clerk and the float someone has stated on this business day."""
    return {what for what, on in (ledger.setting("confirmed") or {}).items() if on == str(day)}


def load_pin(ledger: Ledger) -> PinHash | None:
    stored = ledger.setting("pin")
    return None if stored is None else PinHash.parse(stored)


def save_pin(ledger: Ledger, pin: PinHash | None) -> None:
    ledger.save_setting("pin", pin and pin.as_json())


def load_codes(ledger: Ledger) -> dict[int, PinHash]:
    """By person, the hashes of the clerks' own codes."""
    stored = ledger.setting("clerk_codes") or {}
    return {int(person): PinHash.parse(code) for person, code in stored.items()}


def save_codes(ledger: Ledger, codes: dict[int, PinHash]) -> None:
    ledger.save_setting("clerk_codes", {person: code.as_json() for person, code in codes.items()})

"""The manager's PIN and the clerks' codes. Only their salted hashes are kept."""

import hashlib
import hmac
import secrets
import unicodedata

from mjcalc.ledger.shop.secrets import PinHash
from mjcalc.refusal import PinNeeded, Refusal

DIGITS = range(4, 13)
COST = 2**16


def _hashed(pin: str, salt: str, cost: int) -> str:
    typed = unicodedata.normalize("NFKC", pin).encode(errors="replace")
    return hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=cost, r=8, p=1, maxmem=2**28).hex()


def new_hash(pin: str) -> PinHash:
    if not (pin.isdigit() and len(pin) in DIGITS):
        raise Refusal("A PIN is 4 to 12 digits.")
    salt = secrets.token_hex(16)
    return PinHash(salt=salt, cost=COST, scrypt=_hashed(pin, salt, COST))


def matches(pin: str, stored: PinHash | None) -> bool:
    return stored is not None and hmac.compare_digest(
        _hashed(pin, stored.salt, stored.cost), stored.scrypt
    )


def check(pin: str | None, stored: PinHash) -> None:
    if pin is None:
        raise PinNeeded("This needs the manager's PIN.")
    if not matches(pin, stored):
        raise PinNeeded("That is not the PIN.")

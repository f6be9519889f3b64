"""The manager's PIN and the clerks' codes. Only their salted hashes are kept."""

import hashlib
import hmac
import secrets
import unicodedata

from mjcalc.ledger.shop.secrets import PinHash
from mjcalc.refusal import Refusal

DIGITS = range(4, 13)
COST = 2**16


def _hashed(pin: str, salt: str, cost: int) -> str:
    typed = unicodedata.normalize("NFKC", pin).encode(errors="replace")
    return hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=cost, r=8, p=1, maxmem=2**28).hex()


def check_form(pin: str) -> None:
    if not (pin.isdigit() and len(pin) in DIGITS):
        raise Refusal("A PIN is 4 to 12 digits.")


def new_hash(pin: str) -> PinHash:
    check_form(pin)
    salt = secrets.token_hex(16)
    return PinHash(salt=salt, cost=COST, scrypt=_hashed(pin, salt, COST))


def matches(pin: str, stored: PinHash | None) -> bool:
    return stored is not None and hmac.compare_digest(
        _hashed(pin, stored.salt, stored.cost), stored.scrypt
    )


def new_recovery_code() -> str:
    """Returns twelve random digits, so that the number pad can type them."""
    return f"{secrets.randbelow(10**12):012}"


def in_groups(code: str) -> str:
    return " ".join(code[at : at + 4] for at in range(0, len(code), 4))

"""What every desk action shares: the ledger, the clock, who is on duty, and the manager's PIN."""

import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime

from mjcalc.ledger.file.store import Ledger, Stamp
from mjcalc.ledger.money import days
from mjcalc.ledger.shop import Shop, business_day, load_shop, save_shop
from mjcalc.refusal import Refusal

Clock = Callable[[], datetime]
PIN_DIGITS = range(4, 13)
_PIN_COST = 2**16


class PinNeeded(Refusal):
    """The action can be repeated inside `Shift.approved`."""


def system_clock() -> datetime:
    return datetime.now(UTC)


def _pin_hash(pin: str, salt: str, cost: int) -> str:
    typed = unicodedata.normalize("NFKC", pin).encode()
    return hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=cost, r=8, p=1, maxmem=2**28).hex()


class Shift:
    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self.ledger = ledger
        self.now = clock
        self.shop = load_shop(ledger)
        self.staff: int | None = ledger.setting("on_duty")
        self._approved = False

    def business_day(self, instant: datetime) -> date:
        return business_day(instant, self.shop.day_starts)

    def today(self) -> date:
        """The open business day, on which new entries are booked."""
        return days.open_day(self.ledger, self.business_day(self.now()))

    def stamp(self, day: date | None = None) -> Stamp:
        """For `day` if that is still open, and otherwise for today."""
        now = self.now()
        today = self.business_day(now)
        return Stamp(now, days.booking_day(self.ledger, day or today, today), self.staff)

    def put_on_duty(self, staff: int | None) -> None:
        self.ledger.save_setting("on_duty", staff)
        self.staff = staff

    def save_shop(self, shop: Shop) -> None:
        save_shop(self.ledger, shop)
        self.shop = shop

    @property
    def has_pin(self) -> bool:
        return self.ledger.setting("pin") is not None

    def require_manager(self) -> None:
        if self.has_pin and not self._approved:
            raise PinNeeded("This needs the manager's PIN.")

    @contextmanager
    def approved(self, pin: str) -> Iterator[None]:
        stored = self.ledger.setting("pin")
        if stored and not hmac.compare_digest(
            _pin_hash(pin, stored["salt"], stored["cost"]), stored["scrypt"]
        ):
            raise PinNeeded("That is not the PIN.")
        self._approved = True
        try:
            yield
        finally:
            self._approved = False

    def set_pin(self, pin: str, again: str) -> None:
        """An empty PIN removes it."""
        if pin != again:
            raise Refusal("The two PINs differ.")
        if pin and not (pin.isdigit() and len(pin) in PIN_DIGITS):
            raise Refusal("A PIN is 4 to 12 digits.")
        self.require_manager()
        salt = secrets.token_hex(16)
        stored = (
            {"salt": salt, "cost": _PIN_COST, "scrypt": _pin_hash(pin, salt, _PIN_COST)}
            if pin
            else None
        )
        self.ledger.save_setting("pin", stored)

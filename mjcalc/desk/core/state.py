"""What every view shares: the ledger, the clock, the shop and who is on duty."""

from collections.abc import Callable
from datetime import UTC, date, datetime

from mjcalc.ledger.figures import tally
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import accounts, days
from mjcalc.ledger.shop import duty
from mjcalc.ledger.shop.devices import Device, load_devices
from mjcalc.ledger.shop.secrets import PinHash, load_codes, load_pin, reset_due
from mjcalc.ledger.shop.terms import terms_at
from mjcalc.shop.calendar import business_day
from mjcalc.shop.settings import Shop
from mjcalc.shop.terms import Terms

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


class DeskState:
    def __init__(self, ledger: Ledger, clock: Clock) -> None:
        self.ledger = ledger
        self.now = clock

    @property
    def terms(self) -> Terms:
        return terms_at(self.ledger, self.now())

    @property
    def shop(self) -> Shop:
        return self.terms.shop

    @property
    def staff(self) -> int | None:
        return duty.on_duty(self.ledger)

    @property
    def has_pin(self) -> bool:
        return self.pin is not None

    @property
    def pin(self) -> PinHash | None:
        return load_pin(self.ledger, self.now())

    @property
    def pin_reset_due(self) -> datetime | None:
        return reset_due(self.ledger, self.now())

    @property
    def clerks_with_codes(self) -> set[int]:
        return set(load_codes(self.ledger))

    @property
    def devices(self) -> tuple[Device, ...]:
        return load_devices(self.ledger)

    @property
    def last_entry(self) -> str:
        """A text that changes with every action, and is the same through any connection."""
        return self.ledger.chain_tip()[1].hex()

    @property
    def rows_booked(self) -> int:
        return self.ledger.chain_tip()[0]

    def business_day(self, instant: datetime) -> date:
        return business_day(instant, self.shop.day_starts)

    def today(self) -> date:
        """Returns the open business day, on which new entries are booked."""
        return days.open_day(self.ledger, self.business_day(self.now()))

    def sales_today(self) -> int:
        return tally.sales(self.ledger, self.today())

    @property
    def has_differences(self) -> bool:
        """Whether a correction may have left something to collect or hand back."""
        return bool(accounts.differences(self.ledger))


class View:
    def __init__(self, state: DeskState) -> None:
        self._state = state
        self._ledger = state.ledger

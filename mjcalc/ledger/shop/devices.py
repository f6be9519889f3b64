"""The paired phones and boards. Only the hash of each one's token is kept."""

from datetime import datetime
from typing import Literal

from mjcalc.ledger.file.store import Ledger, kept_until_booked
from mjcalc.shop.calendar import Stamp
from mjcalc.validation import Model

DeviceKind = Literal["phone", "board"]


class Device(Model):
    name: str
    kind: DeviceKind
    staff: int | None
    """The clerk under whom the device's actions are booked, or None for whoever is on duty."""
    sha256: str
    paired_at: datetime


@kept_until_booked("device")
def load_devices(ledger: Ledger) -> tuple[Device, ...]:
    """Returns the devices that are paired now, in the order of their pairing."""
    rows = ledger.tuples(
        """SELECT name, kind, clerk, sha256, at FROM device WHERE sha256 NOT NULL
        AND id IN (SELECT max(id) FROM device GROUP BY name) ORDER BY id"""
    )
    return tuple(Device.parse(dict(zip(Device.model_fields, row, strict=True))) for row in rows)


def book_pairing(
    ledger: Ledger, stamp: Stamp, name: str, kind: DeviceKind, clerk: int | None, sha256: str
) -> None:
    ledger.book("device", stamp, name=name, kind=kind, clerk=clerk, sha256=sha256)


def book_revocation(ledger: Ledger, stamp: Stamp, device: Device) -> None:
    ledger.book("device", stamp, name=device.name, kind=device.kind)

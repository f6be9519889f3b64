"""The phones and boards that are paired. Of a token, only its hash is kept."""

import json
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import Literal

from mjcalc.ledger.file.store import Ledger
from mjcalc.validation import Model

DeviceKind = Literal["phone", "board"]


class Device(Model):
    name: str
    kind: DeviceKind
    staff: int | None
    """Whose entries it makes; None for whoever is on duty."""
    sha256: str
    paired_at: datetime


@lru_cache(maxsize=1)
def _parsed(text: str) -> tuple[Device, ...]:
    return tuple(map(Device.parse, json.loads(text) or ()))


def load_devices(ledger: Ledger) -> tuple[Device, ...]:
    return _parsed(ledger.setting_json("devices"))


def save_devices(ledger: Ledger, devices: Iterable[Device]) -> None:
    ledger.save_setting("devices", [device.as_json() for device in devices])

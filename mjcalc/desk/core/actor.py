"""Whoever sends an action, with the time and all that they vouch for."""

from dataclasses import dataclass, field
from datetime import datetime

from mjcalc.desk.core.who import Who
from mjcalc.ledger.shop.secrets import PinHash


@dataclass(frozen=True)
class Actor:
    """Who sends an action, when, and what they vouch for."""

    now: datetime
    clerk: Who | None = None
    """By default, whoever is on duty."""
    pin: str | None = field(default=None, repr=False)
    code: str | None = field(default=None, repr=False)
    """A clerk's own."""
    approval: PinHash | None = None
    """The PIN that they have already shown that they know."""
    confirmed: bool = False
    step: int | None = None
    by_hand: bool = True
    """A person can slip, and is there to be asked. A program is asked less."""
    opens_day: bool = False
    """Whether they are to name the clerk and the float before the day's first business."""
    on_phone: bool = False
    saw: tuple[str, str] | None = None
    """A table, and its `mark` as the sender saw it."""

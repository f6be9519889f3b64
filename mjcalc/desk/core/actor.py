"""The sender of an action, with the PIN, confirmation and other claims that come with it."""

from dataclasses import dataclass, field
from datetime import datetime

from mjcalc.desk.core.who import Who
from mjcalc.ledger.shop.secrets import PinHash


@dataclass(frozen=True)
class Actor:
    """Who sends an action, when, and what they vouch for."""

    now: datetime
    clerk: Who | None = None
    """The clerk to book the action under, or None for whoever is on duty."""
    pin: str | None = field(default=None, repr=False)
    code: str | None = field(default=None, repr=False)
    """The clerk's own code, as typed."""
    approval: PinHash | None = None
    """The hash of the manager's PIN, if the sender has already shown that they know it."""
    confirmed: bool = False
    step: int | None = None
    by_hand: bool = True
    """Whether a person sent the action. People are asked about likely slips; programs less so."""
    opens_day: bool = False
    """Whether the sender must state the clerk and the float before the day's first business."""
    on_phone: bool = False
    saw: tuple[str, str] | None = None
    """A table's name, and its `mark` as the sender last saw it."""

"""The rows from which a ledger records each thing that its first format did not."""

from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.upgrades.origin import format_2_from, origin_of


class RecordedSince(NamedTuple):
    """The id, for each kind of record, after which no row is without that record."""

    actions: int
    """The action that booked an entry. The invariants of money hold from here on."""
    exceptions: int
    receipt_bodies: int
    """A receipt's portion, kind and change, by which its body can be checked."""
    receipt_payments: int
    """The payments that a receipt names."""


def recorded_since(ledger: Ledger) -> RecordedSince:
    format_2 = format_2_from(ledger)
    return RecordedSince(
        actions=format_2,
        exceptions=format_2,
        receipt_bodies=format_2,
        receipt_payments=origin_of(ledger).format_3_from,
    )

"""Format 1's reopened games. Reopening took a game's fees and tickets back; today they stay."""

from collections.abc import Sequence

from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.ledger.upgrades.origin import format_2_from
from mjcalc.till.entries import Entry


def took_fees_back(reopening: Row, actions_since: int) -> bool:
    """Whether this reopening of a game also reversed its fees."""
    return bool(reopening["id"] < actions_since)


def voiding(ledger: Ledger, void: Row, undoing: Row) -> Row:
    """Returns the outcome with which a voided game's fees went back.

    `undoing` is the outcome that took its last result back: the void, or a reopening before it.
    """
    return undoing if void["id"] < format_2_from(ledger) else void


def was_reversed_by(entry: Entry, reopening: int) -> bool:
    """Whether a reopened game's entry is one of the reversals that came with the reopening."""
    return entry.action is None and entry.id > reopening


def tickets_due_again(booked: Sequence[Entry]) -> dict[int | None, str]:
    """Returns the label of each ticket that went back with its fee, by visit, for one game."""
    last_fees = {entry.line.visit: entry for entry in booked if entry.line.kind == "fee"}
    return {
        entry.line.visit: entry.line.label
        for entry in reversed(booked)
        if entry.line.kind == "ticket"
        and (fee := last_fees.get(entry.line.visit))
        and fee.action is None
        and entry.id > fee.id
    }

"""Reading format 1's entries, whose reductions named no charge. No stored row is rewritten."""

from collections.abc import Sequence
from dataclasses import replace

from mjcalc.shop.tenders import CASH
from mjcalc.till.allocation import Part, take
from mjcalc.till.entries import Entry, Line


def linked(entries: Sequence[Entry]) -> list[Entry]:
    """Returns one visit's entries, with format 1's restated as they would be booked today."""
    old = [entry for entry in entries if entry.action is None]
    return [*_restated(old), *(entry for entry in entries if entry.action is not None)]


def _restated(entries: Sequence[Entry]) -> list[Entry]:
    """Returns format 1's entries with their charges named. The total due stays the same."""
    undone = {entry.line.reverses for entry in entries}
    standing = [e for e in entries if e.id not in undone and e.line.reverses is None]
    charges, reductions, tenders = (
        [entry for entry in standing if entry.line.nature.role == role]
        for role in ("charge", "reduction", "payment")
    )
    tied, left_over = _tied(reductions, charges)
    pooled = [replace(charge, is_pooled=True) for charge in charges]
    return [*pooled, *tied, *_netted([*left_over, *tenders])]


def _tied(reductions: list[Entry], charges: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Ties reductions to charges. What fits none is returned apart, as if it were paid in cash."""
    room = {charge.id: charge.line.yen for charge in charges}
    tied, left_over = [], []
    for entry in sorted(reductions, key=lambda entry: entry.line.game is None):
        line, left = entry.line, -entry.line.yen
        fitting = [
            charge
            for charge in charges
            if charge.line.tax_rate == line.tax_rate
            and (line.game is None or (charge.line.kind, charge.line.game) == ("fee", line.game))
        ]
        for charge in sorted(fitting, key=lambda charge: (charge.id > entry.id, -charge.id)):
            if share := min(left, room[charge.id]):
                tied.append(replace(entry, line=replace(line, yen=-share, charge=charge.id)))
                room[charge.id] -= share
                left -= share
        if left:
            left_over.append(replace(entry, line=Line("tender", left, line.visit, label=CASH)))
    return tied, left_over


def _netted(tenders: list[Entry]) -> list[Entry]:
    """Returns the payments less their refunds. A refund beyond what was paid becomes a debt."""
    by_id = {entry.id: entry for entry in tenders}
    parts = [
        Part(entry.id, entry.line.label, entry.line.game, entry.line.yen)
        for entry in reversed(tenders)
        if entry.line.yen > 0
    ]
    debts = []
    for entry in tenders:
        line, left = entry.line, max(0, -entry.line.yen)
        for alike in (2, 1, 0):  # the same tender and game; the same tender; any
            key = (line.label, line.game)[:alike]
            fits = {part.payment for part in parts if (part.tender, part.game)[:alike] == key}
            left -= _take_from(parts, left, fits)
        if left:
            debts.append(replace(entry, line=Line("item", left, line.visit)))
    payments = [
        replace(by_id[part.payment], line=replace(by_id[part.payment].line, yen=part.yen))
        for part in sorted(parts, key=lambda part: (part.game is None, part.payment))
    ]
    return [*debts, *payments]


def _take_from(parts: list[Part], yen: int, payments: set[int]) -> int:
    return sum(part.yen for part in take(parts, yen, lambda part: part.payment in payments))

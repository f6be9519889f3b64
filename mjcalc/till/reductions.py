"""Reductions (discounts, free games and write-offs), and taking back charges and reductions.

Each reduction names the one charge that it comes off.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from mjcalc.refusal import Refusal
from mjcalc.till.allocation import Charge
from mjcalc.till.entries import Entry, Line
from mjcalc.till.kinds import Kind
from mjcalc.till.tabs import Tab

FREE, PREPAID = "free", "prepaid"


def reduction(kind: Kind, charge: Charge, yen: int, reason: str) -> Line:
    line = charge.entry.line
    return Line(
        kind,
        -yen,
        line.visit,
        line.game,
        line.tax_rate,
        table_name=line.table_name,
        reason=reason,
        charge=charge.entry.id,
        reduced=line.reduced,
    )


def highest_rate_first(charges: Iterable[Charge]) -> list[Charge]:
    """Returns the charges by falling tax rate, and within a rate the newest first."""
    return sorted(charges, key=lambda each: (-(each.entry.line.tax_rate or 0), -each.entry.id))


def of_game(charges: Iterable[Charge], game: int) -> list[Charge]:
    """Returns one game's charges, with the game fee first."""
    own = (charge for charge in charges if charge.entry.line.game == game)
    return sorted(own, key=lambda charge: charge.entry.line.kind != "fee")


def discount(charges: Sequence[Charge], yen: int, reason: str) -> list[Line]:
    """Returns the lines that take `yen` off the charges, in order, skipping books of tickets."""
    sold = [charge for charge in charges if charge.entry.line.tax_rate is not None]
    if charges and not sold:
        raise Refusal("A book of tickets cannot be discounted. Sell one at another price.")
    if yen > (most := sum(charge.net for charge in sold)):
        raise Refusal("A discount cannot be more than the ¥{yen:,} sold.", yen=most)
    lines = []
    for charge in sold:
        if share := min(yen, charge.net):
            lines.append(reduction("discount", charge, share, reason))
            yen -= share
    return lines


def free_game(tabs: Iterable[Tab], game: int, reason: str) -> Line:
    for tab in tabs:
        for fee in of_game(tab.charges, game):
            if fee.entry.line.kind == "fee" and fee.net:
                return replace(reduction("ticket", fee, fee.net, reason), label=FREE)
    raise Refusal("No game fee is left to clear.")


def _undone(entry: Entry, charge: int | None, yen: int, reason: str) -> Line:
    whole = replace(entry.reversal(reason), charge=charge)
    # One discount may lie on several pooled charges.
    return whole if yen == whole.yen else replace(whole, yen=yen, reverses=None, source=entry.id)


def _with_ticket(tab: Tab, ticket: Entry, reason: str) -> list[Line]:
    """Returns the lines that reverse a prepaid ticket's sale and its hold from the game's start."""
    return [
        entry.reversal(reason)
        for entry in tab.entries
        if ticket.line.label == PREPAID
        and entry.stands
        and entry.line.kind in ("redeemed", "ticket_held")
        and entry.line.game == ticket.line.game
    ]


def take_back_charge(tab: Tab, charge: Entry, reason: str) -> list[Line]:
    """Returns the lines that take back a charge together with its reductions."""
    lines = []
    for id_, yen in tab.allocation.charges[charge.id].reductions.items():
        if yen:
            entry = tab.entry(id_)
            lines += [_undone(entry, charge.id, yen, reason), *_with_ticket(tab, entry, reason)]
    return [*lines, charge.reversal(reason)]


def take_back_reduction(tab: Tab, entry: Entry, reason: str) -> list[Line]:
    shares = [(charge.entry.id, charge.reductions.get(entry.id, 0)) for charge in tab.charges]
    lines = [
        _undone(entry, charge, yen, reason)
        for charge, yen in (*shares, (None, tab.held_of(entry.id)))
        if yen
    ]
    if not lines:
        raise Refusal("This has already been taken back.")
    return [*lines, *_with_ticket(tab, entry, reason)]

"""Collecting a game's fees at its table: from which seats, and by which tender."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from mjcalc.desk.core.action import ByPerson
from mjcalc.desk.core.context import ActionContext
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.floor.ways import keep_ways, load_ways
from mjcalc.ledger.money import money_log
from mjcalc.ledger.people import visits
from mjcalc.ledger.play.games import StoredGame
from mjcalc.refusal import Refusal
from mjcalc.shop.settings import Shop
from mjcalc.shop.tenders import CASH, Way
from mjcalc.till.entries import Line
from mjcalc.till.fees import Seat
from mjcalc.validation import Name

Paid = Annotated[tuple[Name | None, ...], Field(max_length=4)] | None
"""Each seat's way to pay, or None to collect as the shop usually does."""


def stated_ways(context: ActionContext, seats: Sequence[Seat], paid: Paid) -> dict[int, Way] | None:
    """Checks and remembers the seats' ways, and returns them by the visit that pays."""
    if paid is None:
        return None
    if len(paid) != len(seats):
        raise Refusal("These rules are for {players} players.", players=len(seats)).at_field("paid")
    for tender in paid:
        if tender is not None:
            context.shop.check_tender(tender)
    ways = {seat.payer: way for seat, way in zip(seats, paid, strict=True)}
    keep_ways(context.ledger, ways)
    return ways


def usual_cash(
    ledger: Ledger, shop: Shop, stored: StoredGame, unpaid: Mapping[int, int]
) -> dict[int, int]:
    """Returns the cash that a settlement takes, by visit, when nobody says how each seat pays."""
    if shop.collect != "before":
        return dict(unpaid) if shop.collect == "after" else {}
    ways, entries = load_ways(ledger), money_log.of_game(ledger, stored.id)
    prepaid = {entry.line.visit for entry in entries if not entry.line.nature.seat}
    put_off = Counter(
        {
            seat.payer: seat.fee_to_pay
            for seat in stored.seats
            if ways.get(seat.payer, CASH) is None and seat.payer not in prepaid
        }
    )
    return dict(Counter(unpaid) - put_off)


def collect(context: ActionContext, lines: Sequence[Line]) -> ByPerson:
    """Books the money collected at a table, and returns its cash by person."""
    context.hand_over(lines)
    seated = visits.get_visits(context.ledger, (line.visit or 0 for line in lines))
    collected: Counter[int] = Counter()
    for line in lines:
        collected[seated[line.visit or 0].person.id] += line.yen * line.is_cash
    return dict(+collected)

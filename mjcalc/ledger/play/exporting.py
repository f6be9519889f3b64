"""Exporting games as records that carry everything their figures rest on."""

import json
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.ledger.money import money_log
from mjcalc.ledger.money.right_days import RightDays
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.play.games import StoredGame, load_game
from mjcalc.ledger.upgrades.format_1_games import voiding
from mjcalc.shop.calendar import DEFAULT_DAY_START, JAPAN, business_day
from mjcalc.till.fees import Seat

_ENDED = """FROM game WHERE id NOT IN open_game
    AND id NOT IN (SELECT game FROM withdrawn) AND EXISTS (
    SELECT 1 FROM outcome WHERE game = game.id AND kind IN ('settled', 'abandoned'))"""


def count_exportable(ledger: Ledger) -> int:
    return int(ledger.value(f"SELECT count(*) {_ENDED}"))


def export_games(ledger: Ledger) -> Iterator[dict[str, Any]]:
    with ledger.snapshot():
        for (game,) in ledger.stream(f"SELECT id {_ENDED} ORDER BY id"):
            yield game_record(ledger, load_game(ledger, game))


def _local(text: str) -> str:
    return datetime.fromisoformat(text).astimezone(JAPAN).isoformat()


def _identity(person: Person) -> dict[str, Any]:
    known = person.model_dump(
        include={"name", "reading", "number", "role", "guest"}, exclude_defaults=True
    )
    return {"id": person.uid, **known}


def _seat(ledger: Ledger, seat: Seat, charged: bool) -> dict[str, Any]:
    record: dict[str, Any] = {"person": _identity(visits.get_visit(ledger, seat.visit).person)}
    if seat.payer != seat.visit:
        record["payer"] = _identity(visits.get_visit(ledger, seat.payer).person)
    return record | {
        "staff": bool(seat.by_staff),
        "fee": seat.fee if charged else 0,
        "top_fee": seat.top_fee,
    }


def game_record(ledger: Ledger, stored: StoredGame) -> dict[str, Any]:
    """Returns a game's record. The game must have been settled or abandoned at least once."""
    *earlier, last = [row for row in stored.outcomes if row["events"] is not None]
    reversals = {row["reverses"]: row for row in stored.outcomes}
    fees = [entry for entry in money_log.of_game(ledger, stored.id) if entry.line.nature.seat]

    right = RightDays(ledger)

    def day_of(row: Row) -> str:
        """Returns an outcome's day. Corrections of the date never move an imported game."""
        booked = date.fromisoformat(row["day"])
        return str(booked if stored.source else right.of(row["id"], booked))

    def reversal(row: Row) -> dict[str, Any]:
        return {"at": _local(row["at"]), "day": day_of(row), "reason": row["reason"] or ""}

    def was_charged(row: Row) -> bool:
        later = next((each["id"] for each in stored.outcomes if each["id"] > row["id"]), None)
        booked = (entry.line.yen for entry in fees if later is None or entry.id < later)
        return row["kind"] == "settled" or sum(booked) > 0

    # A game that never charged its fees is exported without them.
    priced = any(map(was_charged, (*earlier, last)))
    seats = [_seat(ledger, seat, priced) for seat in stored.seats]
    record = {
        "id": stored.uid,
        "profile": stored.profile.id or "unnamed",
        "table": stored.table,
        "ended_at": _local(last["ended_at"]),
        "players": [seat["person"].get("name", "") for seat in seats],
        "previous_top": last["previous_top"],
        "events": json.loads(last["events"]),
        "voided": stored.status == "voided",
        "seats": seats,
        "tax_rate": stored.tax_rate,
        "rules": stored.profile.played_rules(),
    }
    if (
        day_of(last)
        != business_day(datetime.fromisoformat(last["ended_at"]), DEFAULT_DAY_START).isoformat()
    ):
        record["day"] = day_of(last)
    if last["kind"] == "abandoned":
        record["abandoned"] = True
    if priced and not was_charged(last):
        record["charged"] = False
    if stored.day and stored.day.isoformat() != day_of((*earlier, last)[0]):
        record["played_on"] = stored.day.isoformat()
    if stored.status == "voided":
        record["void"] = reversal(voiding(ledger, stored.outcomes[-1], reversals[last["id"]]))
    if earlier:
        record["earlier"] = [
            {
                "events": json.loads(row["events"]),
                "previous_top": row["previous_top"],
                "day": day_of(row),
                "abandoned": row["kind"] == "abandoned",
                "reversal": reversal(reversals[row["id"]]),
                **({} if was_charged(row) else {"charged": False}),
            }
            for row in earlier
        ]
    return record

"""Games out of the ledger, as records that carry everything their figures rest on."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.ledger.money import journal
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.play.games import Seat, StoredGame, load_game
from mjcalc.ledger.shop import DEFAULT_DAY_START, JAPAN, business_day

_ENDED = """FROM game WHERE id NOT IN open_game AND EXISTS (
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


def _reversal(row: Row) -> dict[str, Any]:
    return {"at": _local(row["at"]), "day": row["day"], "reason": row["reason"] or ""}


def game_record(ledger: Ledger, stored: StoredGame) -> dict[str, Any]:
    """The game must have been settled or abandoned at least once."""
    *earlier, last = [row for row in stored.outcomes if row["events"] is not None]
    reversals = {row["reverses"]: row for row in stored.outcomes}
    charged = last["kind"] == "settled" or any(
        entry.id > last["id"] and entry.line.kind != "tender"
        for entry in journal.of_game(ledger, stored.id)
    )
    seats = [_seat(ledger, seat, charged) for seat in stored.seats]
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
        last["day"]
        != business_day(datetime.fromisoformat(last["ended_at"]), DEFAULT_DAY_START).isoformat()
    ):
        record["day"] = last["day"]
    if last["kind"] == "abandoned":
        record["abandoned"] = True
    if stored.status == "voided":
        record["void"] = _reversal(reversals[last["id"]])
    if earlier:
        record["earlier"] = [
            {
                "events": json.loads(row["events"]),
                "previous_top": row["previous_top"],
                "day": row["day"],
                "abandoned": row["kind"] == "abandoned",
                "reversal": _reversal(reversals[row["id"]]),
            }
            for row in earlier
        ]
    return record

"""Booking a game's end, and taking it back through reversing entries."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from mjcalc.game.events import events_json
from mjcalc.game.replay import SCORING_VERSION, Game
from mjcalc.game.settlement import Settlement, Standing, top_seat
from mjcalc.game.statistics import hand_counts
from mjcalc.ledger.file.store import Ledger, Stamp, instant_text
from mjcalc.ledger.money import journal
from mjcalc.ledger.money.journal import Line
from mjcalc.ledger.play.games import StoredGame, compact


def charges(stored: StoredGame, top: int | None) -> Iterator[Line]:
    """Each seat is charged once, to whoever pays for it."""
    for number, seat in enumerate(stored.seats):
        kinds: tuple[journal.Kind, ...] = (
            ("staff_fee", "staff_top_fee") if seat.by_staff else ("fee", "top_fee")
        )
        for kind, yen in zip(kinds, (seat.fee, seat.top_fee if number == top else 0), strict=True):
            if yen:
                yield Line(
                    kind, yen, seat.payer, stored.id, stored.tax_rate, table_name=stored.table
                )


def _yaku_json(game: Game) -> str | None:
    """The yaku that were found in tiles, as they were ruled on the day."""
    found = [
        {"event": index, "seat": award.claim.seat, "yaku": dict(award.claim.yaku)}
        for index, step in enumerate(game.steps)
        for award in step.awards
        if award.claim.yaku
    ]
    return compact(found) if found else None


def book_end(
    ledger: Ledger,
    stored: StoredGame,
    game: Game,
    stamp: Stamp,
    ended_at: datetime,
    *,
    abandoned: bool = False,
    charge: bool = True,
    reason: str | None = None,
) -> None:
    """An abandoned game has no standings and no top chip, and is not counted as a game."""
    settlement = None if abandoned else game.settlement
    assert abandoned or settlement
    outcome = ledger.book(
        "outcome",
        stamp,
        game=stored.id,
        kind="abandoned" if abandoned else "settled",
        sign=int(not abandoned),
        table_name=stored.table,
        ended_at=instant_text(ended_at),
        scoring_version=SCORING_VERSION,
        events=compact(events_json(game.events)),
        yaku=_yaku_json(game),
        previous_top=game.previous_top,
        reason=reason,
    )
    counts = hand_counts(game)
    for seat, standing in enumerate(settlement or ()):
        ledger.book(
            "standing",
            None,
            outcome=outcome,
            game=stored.id,
            ended_at=instant_text(ended_at),
            players=len(stored.seats),
            seat=seat,
            visit=stored.seats[seat].visit,
            sign=1,
            points=standing.points,
            **vars(standing),
            **vars(counts[seat]),
        )
    if charge:
        for line in charges(stored, top_seat(settlement) if settlement else None):
            journal.post(ledger, line, stamp)


def book_reversal(
    ledger: Ledger,
    stored: StoredGame,
    kind: Literal["reopened", "voided"],
    stamp: Stamp,
    reason: str,
) -> None:
    """Money already taken stays: it is squared when the game is settled again or voided."""
    last = None if stored.status == "open" else stored.outcomes[-1]
    outcome = ledger.book(
        "outcome",
        stamp,
        game=stored.id,
        kind=kind,
        sign=-last["sign"] if last else 0,
        reverses=last["id"] if last else None,
        table_name=stored.table,
        ended_at=instant_text(stored.ended_at or stamp.at),
        reason=reason,
        previous_top=stored.previous_top,
    )
    for row in (
        ledger.rows("SELECT * FROM standing WHERE outcome = ? ORDER BY id", last["id"])
        if last
        else []
    ):
        copied = {key: value for key, value in dict(row).items() if key not in ("id", "seal")}
        ledger.book("standing", None, **copied | {"outcome": outcome, "sign": -1})
    for entry in journal.of_game(ledger, stored.id):
        if entry.stands and entry.line.kind != "tender":
            journal.reverse(ledger, entry, stamp, reason)


def stored_settlement(ledger: Ledger, outcome: int) -> Settlement:
    """As it was booked, whatever the scoring would say today."""
    rows = ledger.rows("SELECT * FROM standing WHERE outcome = ? ORDER BY seat", outcome)
    return tuple(
        Standing(**{name: row[name] for name in Standing.__dataclass_fields__}) for row in rows
    )


def square_game(ledger: Ledger, stored: StoredGame, stamp: Stamp, tender: str) -> None:
    """Take or hand back whatever is outstanding on this game alone."""
    lines = [entry.line for entry in journal.of_game(ledger, stored.id)]
    for visit in dict.fromkeys(line.visit for line in lines):
        own = [line for line in lines if line.visit == visit]
        if due := journal.owed(own):
            paid_by = next((line.label for line in own if line.kind == "tender"), tender)
            journal.post(
                ledger,
                Line("tender", due, visit, stored.id, label=paid_by, table_name=stored.table),
                stamp,
            )

"""Booking a game's end and taking it back. Fees follow as the gap to what is already charged."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from functools import partial
from typing import Literal

from mjcalc.game.replay import Game
from mjcalc.game.settlement import Settlement, Standing, top_seat
from mjcalc.game.statistics import hand_counts
from mjcalc.ledger.file.store import Ledger, compact, instant_text
from mjcalc.ledger.money import accounts, money_log, passes, tickets
from mjcalc.ledger.play.games import StoredGame, events_text
from mjcalc.ledger.upgrades.format_1_games import tickets_due_again
from mjcalc.ledger.upgrades.missing_columns import YAKITORI
from mjcalc.shop.calendar import Stamp
from mjcalc.shop.tenders import IMPORTED
from mjcalc.till import fees
from mjcalc.till.entries import Line
from mjcalc.till.fees import Gap


def charges(stored: StoredGame, settlement: Settlement | None) -> list[Line]:
    """Returns the fees that a game should charge. Without a settlement there is no top chip."""
    top = top_seat(settlement) if settlement else None
    return fees.charges(stored.seats, top, stored.id, stored.tax_rate, stored.table)


def gap_to(ledger: Ledger, stored: StoredGame, wanted: Sequence[Line], reason: str = "") -> Gap:
    booked = money_log.of_game(ledger, stored.id)
    return fees.gap(
        wanted,
        booked,
        partial(accounts.whole_tab, ledger),
        lambda visit: () if stored.source else tickets.books_of_visit(ledger, visit),
        {
            seat.payer: perk
            for seat in stored.seats
            if (perk := seat.perk)
            and (perk.pass_entry is None or passes.stands(ledger, perk.pass_entry))
        },
        reason,
        tickets_due_again(booked),
    )


def book_gap(ledger: Ledger, stored: StoredGame, gap: Gap, stamp: Stamp) -> None:
    money_log.post(ledger, gap.taken_back, stamp)
    for charge, line in zip(money_log.post(ledger, gap.added, stamp), gap.added, strict=True):
        if line.kind == "fee" and (clearing := gap.cleared_by.get(line.visit)):
            money_log.post(ledger, clearing.lines(line, charge), stamp)
    if stored.source:
        booked = [entry.line for entry in money_log.of_game(ledger, stored.id)]
        money_log.post(ledger, taken_elsewhere(booked), stamp)


def taken_elsewhere(lines: Sequence[Line]) -> list[Line]:
    """Returns the payments that clear an imported game, whose fees were collected elsewhere."""
    owed: dict[int | None, int] = defaultdict(int)
    for line in lines:
        owed[line.visit] += line.owed
    return [
        Line("tender", yen, visit, lines[0].game, label=IMPORTED, table_name=lines[0].table_name)
        for visit, yen in owed.items()
        if yen
    ]


def book_imported_fees(
    ledger: Ledger, stored: StoredGame, settlement: Settlement | None, stamp: Stamp
) -> None:
    """Books an imported game's first fees, with the lines that say they were taken elsewhere."""
    lines = charges(stored, settlement)
    money_log.post(ledger, [*lines, *taken_elsewhere(lines)], stamp)


def _yaku_json(game: Game) -> str | None:
    """Returns the yaku found in entered tiles as JSON, to keep them as they were ruled that day."""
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
    reason: str | None = None,
    played_on: date | None = None,
) -> Settlement | None:
    """Books a game's outcome and standings, and returns its settlement, or None if abandoned.

    `played_on` is the game's business day, where that is not the stamp's.
    """
    settlement = None if abandoned else game.settlement
    assert abandoned or settlement
    ended = instant_text(ended_at)
    outcome = ledger.book(
        "outcome",
        stamp,
        game=stored.id,
        kind="abandoned" if abandoned else "settled",
        sign=int(not abandoned),
        table_name=stored.table,
        ended_at=ended,
        scoring_version=game.profile.scoring,
        events=events_text(game.events),
        yaku=_yaku_json(game),
        previous_top=game.previous_top,
        reason=reason,
        played_on=played_on.isoformat() if played_on and played_on != stamp.day else None,
    )
    counts = hand_counts(game)
    for seat, standing in enumerate(settlement or ()):
        ledger.book(
            "standing",
            None,
            outcome=outcome,
            game=stored.id,
            ended_at=ended,
            players=len(stored.seats),
            sign=1,
            seat=seat,
            visit=stored.seats[seat].visit,
            **vars(standing),
            **vars(counts[seat]),
        )
    return settlement


def book_reversal(
    ledger: Ledger,
    stored: StoredGame,
    kind: Literal["reopened", "voided"],
    stamp: Stamp,
    reason: str,
) -> None:
    """Books that a game is reopened or voided, and reverses its standings. It books no money."""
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


STANDING_COLUMNS = ", ".join(Standing.__dataclass_fields__).replace("yakitori", YAKITORI)


def stored_settlement(ledger: Ledger, outcome: int) -> Settlement:
    """Returns a settlement as it was booked, whatever the scoring would say today."""
    rows = ledger.tuples(
        f"SELECT {STANDING_COLUMNS} FROM standing WHERE outcome = ? ORDER BY seat", outcome
    )
    return tuple(Standing(*row) for row in rows)

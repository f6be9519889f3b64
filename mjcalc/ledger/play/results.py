"""A game's result as people read it: who sat where, how they did, and what they were charged."""

from dataclasses import dataclass

from mjcalc.game.replay import Game
from mjcalc.game.settlement import Settlement, Standing, top_seat
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import journal
from mjcalc.ledger.money.journal import Line
from mjcalc.ledger.people import visits
from mjcalc.ledger.play import outcomes
from mjcalc.ledger.play.games import StoredGame, load_game


@dataclass(frozen=True)
class SeatResult:
    visit: int
    name: str
    standing: Standing | None
    fee: int
    top_fee: int
    by_staff: bool
    ticket: bool = False


@dataclass(frozen=True)
class GameResult:
    stored: StoredGame
    seats: tuple[SeatResult, ...]
    former_payers: tuple[SeatResult, ...] = ()
    """Those who pay for a seat that someone else took over."""

    @property
    def by_place(self) -> list[SeatResult]:
        return sorted(self.seats, key=lambda seat: seat.standing.rank if seat.standing else 0)


def names(ledger: Ledger, stored: StoredGame) -> list[str]:
    return [visits.get_visit(ledger, seat.visit).person.shown for seat in stored.seats]


def booked_result(ledger: Ledger, game: int) -> GameResult:
    """A voided game shows what it had been settled as."""
    stored = load_game(ledger, game)
    last = stored.outcomes[-1] if stored.status != "open" else None
    settlement = outcomes.stored_settlement(ledger, last["id"]) if last else ()
    lines = [entry.line for entry in journal.of_game(ledger, game) if entry.stands]
    return _result(ledger, stored, settlement, lines)


def expected_result(ledger: Ledger, stored: StoredGame, game: Game) -> GameResult:
    settlement = game.settlement or ()
    lines = list(outcomes.charges(stored, top_seat(settlement) if settlement else None))
    return _result(ledger, stored, settlement, lines)


def _result(
    ledger: Ledger, stored: StoredGame, settlement: Settlement, lines: list[Line]
) -> GameResult:
    def line_of(visit: int, standing: Standing | None, by_staff: bool) -> SeatResult:
        own = [line for line in lines if line.visit == visit]
        return SeatResult(
            visit,
            visits.get_visit(ledger, visit).person.shown,
            standing,
            sum(line.yen for line in own if line.kind in ("fee", "staff_fee")),
            sum(line.yen for line in own if line.kind in ("top_fee", "staff_top_fee")),
            by_staff,
            any(line.kind == "ticket" for line in own),
        )

    seated = {seat.visit for seat in stored.seats}
    return GameResult(
        stored,
        tuple(
            line_of(seat.visit, settlement[number] if settlement else None, seat.by_staff)
            for number, seat in enumerate(stored.seats)
        ),
        tuple(
            line_of(seat.payer, None, seat.by_staff)
            for seat in stored.seats
            if seat.payer not in seated
        ),
    )


def games_of_visit(ledger: Ledger, visit: int) -> list[int]:
    return ledger.column(
        """SELECT game FROM standing WHERE visit = ?1
        UNION SELECT game FROM journal WHERE visit = ?1 AND game IS NOT NULL ORDER BY game""",
        visit,
    )


def visit_figures(ledger: Ledger, visit: int) -> tuple[int, int, int]:
    """Games, result and chips."""
    (row,) = ledger.rows(
        "SELECT sum(sign), sum(sign * points), sum(sign * chips) FROM standing WHERE visit = ?",
        visit,
    )
    return row[0] or 0, row[1] or 0, row[2] or 0

"""A game's result as people read it: who sat where, how they did, and what they were charged."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mjcalc.game.replay import Game
from mjcalc.game.settlement import Settlement, Standing
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import money_log
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.play import outcomes
from mjcalc.ledger.play.games import StoredGame, load_game
from mjcalc.till.entries import Line
from mjcalc.till.kinds import PERKS, SEAT_FEES, STAFF_SEATS
from mjcalc.till.perks import Perk


@dataclass(frozen=True)
class SeatResult:
    visit: int
    name: str
    standing: Standing | None
    fee: int
    top_fee: int
    by_staff: bool
    cleared_by: str = ""
    """The name of the pass, offer or ticket that clears the game fee, if any does."""


@dataclass(frozen=True)
class GameResult:
    stored: StoredGame
    seats: tuple[SeatResult, ...]
    former_payers: tuple[SeatResult, ...] = ()
    """The people who still pay for a seat that someone else took over."""
    to_collect: Mapping[int, int] = field(default_factory=dict)
    """The yen that settling the game could collect at the table, by visit."""
    stand_ins: tuple[tuple[str, str], ...] = ()
    """Each stand-in, as the names of the customer and of the member of staff."""

    @property
    def by_place(self) -> list[SeatResult]:
        return sorted(self.seats, key=lambda seat: seat.standing.rank if seat.standing else 0)


def names(ledger: Ledger, stored: StoredGame) -> list[str]:
    seated = visits.get_visits(ledger, (seat.visit for seat in stored.seats))
    return [seated[seat.visit].person.shown for seat in stored.seats]


def booked_result(ledger: Ledger, game: int) -> GameResult:
    return result_of(ledger, load_game(ledger, game))


def result_of(ledger: Ledger, stored: StoredGame) -> GameResult:
    """Returns a game's result as booked. A voided game shows what it had been settled as."""
    last = stored.outcomes[-1] if stored.status != "open" else None
    settlement = outcomes.stored_settlement(ledger, last["id"]) if last else ()
    lines = [entry.line for entry in money_log.of_game(ledger, stored.id) if entry.stands]
    return replace(
        _result(ledger, stored, settlement, lines, _cleared(lines)),
        stand_ins=tuple(
            (visits.get_visit(ledger, visit).person.shown, people.name_of(ledger, staff))
            for visit, staff in dict.fromkeys(stored.stand_ins)
            if staff
        ),
    )


def _cleared(lines: list[Line]) -> dict[int | None, str]:
    return {
        line.visit: line.label if line.kind in PERKS else _("Ticket")
        for line in lines
        if line.kind in ("ticket", *PERKS)
    }


def expected_result(ledger: Ledger, stored: StoredGame, game: Game) -> GameResult:
    settlement = game.settlement or ()
    lines = outcomes.charges(stored, settlement)
    gap = outcomes.gap_to(ledger, stored, lines)
    standing = [entry.line for entry in money_log.of_game(ledger, stored.id) if entry.stands]
    cleared = _cleared(standing) | {
        visit: clearing.name if isinstance(clearing, Perk) else _("Ticket")
        for visit, clearing in gap.cleared_by.items()
    }
    result = _result(ledger, stored, settlement, lines, cleared)
    return replace(result, to_collect=gap.unpaid) if not stored.source else result


def _result(
    ledger: Ledger,
    stored: StoredGame,
    settlement: Settlement,
    lines: list[Line],
    cleared: Mapping[int | None, str],
) -> GameResult:
    known = visits.get_visits(
        ledger, (visit for seat in stored.seats for visit in (seat.visit, seat.payer))
    )

    def line_of(visit: int, standing: Standing | None, by_staff: bool) -> SeatResult:
        fee, top_fee = (
            sum(line.yen for line in lines if line.visit == visit and line.kind in kinds)
            for kinds in zip(SEAT_FEES, STAFF_SEATS, strict=True)
        )
        name = known[visit].person.shown
        return SeatResult(visit, name, standing, fee, top_fee, by_staff, cleared.get(visit, ""))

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


def visit_figures(ledger: Ledger, visit: int) -> tuple[int, int | None, int]:
    """Returns a visit's games, result points and chips. The points cover only `scored_games`."""
    (row,) = ledger.rows(
        "SELECT sum(sign), sum(sign * points), sum(sign * chips) FROM standing WHERE visit = ?",
        visit,
    )
    return row[0] or 0, row[1] if scored_games(ledger, visit) else None, row[2] or 0


def scored_games(ledger: Ledger, visit: int) -> int:
    """Counts a visit's games that gave result points, which places alone may not."""
    query = "SELECT sum(sign) FROM standing WHERE visit = ? AND points NOT NULL"
    return int(ledger.value(query, visit) or 0)

"""A day's games as the rows of a game sheet: a row for each game, and a cell for each chair."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.ledger.people import visits
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.play.games import PREVIOUS_TOP
from mjcalc.till.kinds import SEAT_FEES


class SheetSeat(NamedTuple):
    chair: int
    person: Person
    visit: int
    by_staff: bool
    fees: int
    rank: int | None = None
    points: int | None = None
    chips: int = 0
    is_top: bool = False


class SheetRow(NamedTuple):
    game: int
    number: int
    table: str
    status: str
    """The kind of the game's latest outcome, or "" if it has had none."""
    ended_at: datetime | None
    is_corrected: bool
    is_streak: bool
    seats: tuple[SheetSeat, ...]
    """One for each chair."""
    is_left: bool = False
    """Whether its table has gone on without its result."""

    @property
    def fees(self) -> int:
        return sum(seat.fees for seat in self.seats)


_GAMES = f"""SELECT game.id AS game, number, coalesce((
        SELECT detail FROM step WHERE step.game = game.id AND kind = 'moved' ORDER BY id DESC
    ), game.table_name) AS at_table, coalesce(last.kind, '') AS status, last.ended_at,
    EXISTS (SELECT 1 FROM step WHERE step.game = game.id AND kind = 'left') AS is_left,
    last.id AS outcome, last.previous_top, game.source,
    {PREVIOUS_TOP.format(session="game.session", game="game.id")} AS won_before,
    (SELECT count(*) FROM outcome WHERE game = game.id AND kind = 'settled') AS settlements
    FROM game LEFT JOIN outcome AS last
        ON last.id = (SELECT max(id) FROM outcome WHERE game = game.id)
    WHERE game.id IN (
        SELECT game FROM result WHERE day = ?1 UNION SELECT game FROM open_game WHERE ?2)
    AND game.id NOT IN (SELECT game FROM withdrawn)
    ORDER BY game.id"""
_LISTED = "IN (SELECT value FROM json_each(?))"


def _seats(ledger: Ledger, games: Sequence[Row]) -> dict[int, dict[int, SheetSeat]]:
    """Returns each game's seats as last filled, by seat number."""
    ids = json.dumps([row["game"] for row in games])
    standings = {
        (game, visit): figures
        for game, visit, *figures in ledger.tuples(
            f"SELECT game, visit, rank, points, chips, top FROM standing WHERE outcome {_LISTED}",
            json.dumps([row["outcome"] for row in games if row["status"] == "settled"]),
        )
    }
    fees = {
        (game, visit): yen
        for game, visit, yen in ledger.tuples(
            f"""SELECT game, visit, sum(yen) FROM journal INDEXED BY journal_game
            WHERE game {_LISTED} AND game NOT NULL AND kind IN {SEAT_FEES} GROUP BY 1, 2""",
            ids,
        )
    }
    rows = ledger.rows(
        f"""SELECT game, seat, chair, visit, payer, by_staff FROM seat
        WHERE game {_LISTED} ORDER BY id""",
        ids,
    )
    seated = visits.get_visits(ledger, {row["visit"] for row in rows})
    seats: dict[int, dict[int, SheetSeat]] = defaultdict(dict)
    for game, seat, chair, visit, payer, by_staff in rows:
        paid, figures = fees.get((game, payer), 0), standings.get((game, visit), ())
        seats[game][seat] = SheetSeat(chair, seated[visit].person, visit, by_staff, paid, *figures)
    return seats


def _is_streak(game: Row, seats: dict[int, SheetSeat]) -> bool:
    """Whether the game's winner also won the game before it, as that game now stands."""
    if game["source"]:  # an imported game brings its previous top with it
        return game["previous_top"] is not None and seats[game["previous_top"]].is_top
    # The outcome's own previous top follows a correction only if chips depend on it.
    top = next((seat.visit for seat in seats.values() if seat.is_top), None)
    return top is not None and top == game["won_before"]


def sheet_rows(ledger: Ledger, day: date, with_open: bool) -> list[SheetRow]:
    """Returns the games that ended on a day, and `with_open` those still open, as they began."""
    games = ledger.rows(_GAMES, day, with_open)
    seats = _seats(ledger, games)
    return [
        SheetRow(
            row["game"],
            row["number"],
            row["at_table"],
            row["status"],
            row["ended_at"] and datetime.fromisoformat(row["ended_at"]),
            row["settlements"] > 1,
            _is_streak(row, seats[row["game"]]),
            tuple(sorted(seats[row["game"]].values(), key=lambda seat: seat.chair)),
            bool(row["is_left"]),
        )
        for row in games
    ]

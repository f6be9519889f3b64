"""Winning streaks (連勝): a game's streak chips depend on who won the table's previous game."""

from dataclasses import replace

from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.play import games
from mjcalc.ledger.play.games import StoredGame


def outdated_after(ledger: Ledger, changed: StoredGame) -> StoredGame | None:
    """Returns the table's next game, if it was settled with streak chips that no longer hold."""
    found = ledger.one(
        """SELECT id, coalesce(
            (SELECT kind FROM outcome WHERE game = game.id ORDER BY id DESC LIMIT 1), '') AS state
        FROM game WHERE session = ? AND id > ? AND state NOT IN ('voided', 'abandoned')
        ORDER BY id LIMIT 1""",
        changed.session,
        changed.id,
    )
    if found is None or found["state"] != "settled":
        return None
    later = games.load_game(ledger, found["id"])
    previous = games.previous_game(ledger, later.id, later.session)
    if previous and previous["kind"] != "settled":
        return None  # it follows once that game is settled again
    top = games.previous_top_seat(ledger, later.id, later.session, later.seats)
    is_outdated = replace(later.game, previous_top=top).settlement != later.game.settlement
    return later if is_outdated else None

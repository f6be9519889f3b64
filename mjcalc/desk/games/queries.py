"""Games, as screens show them."""

from collections import Counter
from datetime import datetime

from mjcalc.desk.core.state import View
from mjcalc.game.replay import Game
from mjcalc.i18n import _
from mjcalc.ledger.file.store import stamp_of
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import money_log
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.play import games, results
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.results import GameResult
from mjcalc.refusal import Refusal


class Games(View):
    def load(self, game: int) -> StoredGame:
        return games.load_game(self._ledger, game)

    def by_uid(self, uid: str) -> StoredGame:
        if (game := games.find_game(self._ledger, uid)) is None:
            raise Refusal("The ledger has no game with the id {id}.", id=uid)
        return self.load(game)

    def names(self, stored: StoredGame) -> list[str]:
        return results.names(self._ledger, stored)

    def result(self, stored: StoredGame) -> GameResult:
        return results.result_of(self._ledger, stored)

    def expected(self, stored: StoredGame, game: Game) -> GameResult:
        return results.expected_result(
            self._ledger, stored, game, collects=self._state.shop.collect != "checkout"
        )

    def cash_taken(self, stored: StoredGame) -> list[tuple[str, int]]:
        """Returns each payer's name and the cash collected from them at the game's table."""
        taken: Counter[int] = Counter()
        for entry in money_log.of_game(self._ledger, stored.id):
            if entry.stands and entry.line.is_cash and entry.line.visit:
                taken[entry.line.visit] += entry.line.yen
        payers = visits.get_visits(self._ledger, taken)
        return [(payers[visit].person.shown, yen) for visit, yen in taken.items()]

    def corrections(self, stored: StoredGame) -> list[tuple[datetime, str]]:
        """Returns when the game was reopened, voided or abandoned, with each reason and clerk."""
        verbs = {"reopened": _("Reopened"), "voided": _("Void"), "abandoned": _("Abandoned")}
        return [
            (
                stamp_of(row).at,
                "  ".join(
                    [verbs[row["kind"]], row["reason"], people.name_of(self._ledger, row["staff"])]
                ),
            )
            for row in stored.outcomes
            if row["kind"] in verbs
        ]

    def last_settled(self, stored: StoredGame) -> int | None:
        """Returns this game's id, or while it is blank the previous game's, if that is settled."""
        if stored.outcomes or not stored.is_blank:
            return stored.id if stored.status == "settled" else None
        previous = games.previous_game(self._ledger, stored.id, stored.session)
        return previous["id"] if previous and previous["kind"] == "settled" else None

    def awaiting_settlement(self) -> list[StoredGame]:
        """Returns the open games that are at no table: left for later, or reopened."""
        at_tables = {table.game for table in seating.load_tables(self._ledger).values()}
        waiting = set(games.open_games(self._ledger)) - at_tables
        return list(games.load_games(self._ledger, waiting).values()) if waiting else []

"""Games, as screens show them."""

from collections import Counter, defaultdict
from datetime import date, datetime
from typing import Literal

from mjcalc.desk.core.state import View
from mjcalc.game.replay import Game
from mjcalc.game.settlement import Settlement
from mjcalc.i18n import _
from mjcalc.ledger.file.store import stamp_of
from mjcalc.ledger.floor import seating
from mjcalc.ledger.money import money_log
from mjcalc.ledger.people import people
from mjcalc.ledger.play import competitions, games, outcomes, results
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.results import GameResult
from mjcalc.ledger.play.sheet import SheetRow, sheet_rows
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

    def entry_of(self, stored: StoredGame) -> str:
        """Returns what a game opens for. Places alone would give a competition no points."""
        usual = self._state.shop.entry
        is_ranked = usual == "places" and competitions.of_games(self._ledger, [stored.id])
        return "scores" if is_ranked else usual

    def result(self, stored: StoredGame) -> GameResult:
        return results.result_of(self._ledger, stored)

    def charged(self, stored: StoredGame, game: Game) -> GameResult:
        """Returns the result that settling as `game` would book, with all that it could collect."""
        return results.expected_result(self._ledger, stored, game)

    def paid_at_table(
        self, stored: StoredGame, stage: Literal["start", "settlement"] | None = None
    ) -> dict[int, dict[str, int]]:
        """Returns what was paid for a game at its table, by visit and then by tender."""
        paid: dict[int, Counter[str]] = defaultdict(Counter)
        for entry in money_log.of_game(self._ledger, stored.id):
            is_after = bool(stored.outcomes) and entry.id > stored.outcomes[0]["id"]
            counts = entry.stands and stage in (None, "settlement" if is_after else "start")
            if counts and entry.line.kind == "tender" and entry.line.visit:
                paid[entry.line.visit][entry.line.label] += entry.line.yen
        return {visit: dict(+tenders) for visit, tenders in paid.items()}

    def before_correction(self, stored: StoredGame) -> Settlement | None:
        """Returns the standings that the game's latest settlement, or the next one, replaces."""
        settled = [row["id"] for row in stored.outcomes if row["kind"] == "settled"]
        earlier = settled if stored.status == "open" else settled[:-1]
        return outcomes.stored_settlement(self._ledger, earlier[-1]) if earlier else None

    def sheet(self, day: date) -> list[SheetRow]:
        return sheet_rows(
            self._ledger, day, with_open=day >= self._state.business_day(self._state.now())
        )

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

    def open_ids(self) -> list[int]:
        return games.open_games(self._ledger)

    def awaiting_settlement(self) -> list[StoredGame]:
        """Returns the open games that are at no table: left for later, or reopened."""
        at_tables = {table.game for table in seating.load_tables(self._ledger).values()}
        waiting = set(games.open_games(self._ledger)) - at_tables
        return list(games.load_games(self._ledger, waiting).values()) if waiting else []

"""Entering, correcting and settling games."""

from datetime import datetime

from mjcalc.desk.shift import Shift
from mjcalc.desk.typed import required_reason
from mjcalc.game.events import Event, Final
from mjcalc.game.replay import Game, corrected
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Stamp
from mjcalc.ledger.money import accounts, journal
from mjcalc.ledger.people import people
from mjcalc.ledger.play import floor, games, outcomes, results
from mjcalc.ledger.play.games import StoredGame
from mjcalc.ledger.play.results import GameResult
from mjcalc.ledger.shop import CASH
from mjcalc.refusal import Refusal


class Games:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._ledger = shift.ledger

    def load(self, game: int) -> StoredGame:
        return games.load_game(self._ledger, game)

    def names(self, stored: StoredGame) -> list[str]:
        return results.names(self._ledger, stored)

    def result(self, game: int) -> GameResult:
        return results.booked_result(self._ledger, game)

    def expected(self, stored: StoredGame, game: Game) -> GameResult:
        return results.expected_result(self._ledger, stored, game)

    def corrections(self, stored: StoredGame) -> list[tuple[datetime, str]]:
        """When the game was taken back or abandoned, by whom and why."""
        verbs = {"reopened": _("Reopened"), "voided": _("Void"), "abandoned": _("Abandoned")}
        return [
            (
                Stamp.of(row).at,
                "  ".join(
                    [verbs[row["kind"]], row["reason"], people.name_of(self._ledger, row["staff"])]
                ),
            )
            for row in stored.outcomes
            if row["kind"] in verbs
        ]

    def awaiting_settlement(self) -> list[StoredGame]:
        """Open games that no table is playing: left for later, or reopened."""
        at_tables = {table.game for table in floor.load_tables(self._ledger).values()}
        return [self.load(game) for game in games.open_games(self._ledger) if game not in at_tables]

    def record(self, game: int, event: Event) -> None:
        with self._ledger.transaction():
            stored = self.load_open(game)
            self._edit(stored, stored.game.then(event))

    def correct(self, game: int, index: int, event: Event | None, drop_later: bool = False) -> None:
        """Replace an earlier entry, or with None delete it."""
        with self._ledger.transaction():
            stored = self.load_open(game)
            self._edit(stored, corrected(stored.game, index, event, drop_later))

    def undo(self, game: int) -> None:
        with self._ledger.transaction():
            if len(self.load_open(game).versions) == 1:
                raise Refusal("There is nothing to undo.")
            games.log_step(self._ledger, game, "undo", self._shift.stamp())

    def redo(self, game: int) -> None:
        with self._ledger.transaction():
            if not self.load_open(game).undone:
                raise Refusal("There is nothing to redo.")
            games.log_step(self._ledger, game, "redo", self._shift.stamp())

    def settle(self, game: int, result: Final | None = None) -> None:
        """Book a finished game; `result` finishes it first, in place of any earlier result."""
        with self._ledger.transaction():
            stored = self.load_open(game)
            if result:
                had_result = bool(stored.events) and isinstance(stored.events[-1], Final)
                self._edit(
                    stored, (stored.game.until(-1) if had_result else stored.game).then(result)
                )
            stored = self.load_open(game)
            if not stored.game.state.finished:
                raise Refusal("This game has not ended, so it cannot be settled.")
            self._check_streak_is_known(stored)
            self._book_end(stored)

    def abandon(self, game: int, charge_fees: bool, reason: str) -> None:
        reason = required_reason(reason)
        if not charge_fees:
            self._shift.require_manager()
        with self._ledger.transaction():
            self._book_end(self.load_open(game), abandoned=True, charge=charge_fees, reason=reason)

    def reopen(self, game: int, reason: str) -> None:
        reason = required_reason(reason)
        self._shift.require_manager()
        with self._ledger.transaction():
            stored = self.load(game)
            if stored.status not in ("settled", "abandoned"):
                raise Refusal("Only a settled game can be reopened.")
            outcomes.book_reversal(self._ledger, stored, "reopened", self._stamp(stored), reason)

    def void(self, game: int, reason: str) -> None:
        reason = required_reason(reason)
        self._shift.require_manager()
        self._void(self.load(game), reason)

    def cancel_unplayed(self, game: int) -> None:
        """Take back a start, before anything has been entered."""
        stored = self.load_open(game)
        if stored.events or stored.outcomes:
            raise Refusal("This game has entries. Settle it, abandon it or void it first.")
        self._void(stored, "")

    def stale_streak(self, game: int) -> StoredGame | None:
        """The next settled game, if correcting this one has changed its streak chips."""
        stored = self.load(game)
        if not stored.profile.chips.streak or stored.source:
            return None
        for later in (
            self.load(other)
            for other in games.session_games(self._ledger, stored.session)
            if other > game
        ):
            if later.status == "settled":
                now = games.previous_top_seat(self._ledger, later.id, later.session, later.seats)
                rescored = Game(later.profile, now, later.game.steps)
                return later if rescored.settlement != later.game.settlement else None
        return None

    def load_open(self, game: int) -> StoredGame:
        stored = self.load(game)
        if stored.status != "open":
            raise Refusal("Game No. {number} is already closed.", number=stored.number)
        return stored

    def _edit(self, stored: StoredGame, game: Game) -> None:
        games.log_edit(self._ledger, stored.id, stored.events, game.events, self._shift.stamp())

    def _stamp(self, stored: StoredGame) -> Stamp:
        """A game stays with the day in which it ended, for as long as that day is open."""
        if stored.outcomes:
            return self._shift.stamp(Stamp.of(stored.outcomes[-1]).day)
        return self._shift.stamp(self._shift.business_day(stored.left_at or self._shift.now()))

    def _check_streak_is_known(self, stored: StoredGame) -> None:
        previous = games.previous_game(self._ledger, stored.id, stored.session)
        if (
            stored.profile.chips.streak
            and not stored.source
            and previous
            and previous["kind"] != "settled"
        ):
            raise Refusal(
                "Settle game No. {number} first: the streak chips depend on it.",
                number=previous["number"],
            )

    def _book_end(
        self,
        stored: StoredGame,
        abandoned: bool = False,
        charge: bool = True,
        reason: str | None = None,
    ) -> None:
        stamp = self._stamp(stored)
        outcomes.book_end(
            self._ledger,
            stored,
            stored.game,
            stamp,
            stored.ended_at or stamp.at,
            abandoned=abandoned,
            charge=charge,
            reason=reason,
        )
        if not stored.source:
            accounts.use_prepaid_tickets(self._ledger, stored.id, stamp)
        paid_by_the_game = any(
            entry.line.kind == "tender" for entry in journal.of_game(self._ledger, stored.id)
        )
        if paid_by_the_game or (
            self._shift.shop.collect != "checkout" and not self._was_paid_at_the_till(stored)
        ):
            outcomes.square_game(self._ledger, stored, self._shift.stamp(), CASH)

    def _was_paid_at_the_till(self, stored: StoredGame) -> bool:
        """A reopened game from before the shop began to collect by the game."""
        return any(
            entry.reversed and entry.line.kind == "fee"
            for entry in journal.of_game(self._ledger, stored.id)
        )

    def _void(self, stored: StoredGame, reason: str) -> None:
        if stored.status == "voided":
            raise Refusal("Game No. {number} is already closed.", number=stored.number)
        with self._ledger.transaction():
            outcomes.book_reversal(self._ledger, stored, "voided", self._stamp(stored), reason)
            outcomes.square_game(self._ledger, stored, self._shift.stamp(), CASH)

"""Planning the import of results from before mjcalc, as game records that charge nothing."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import NamedTuple

from mjcalc.game.record import GameRecord
from mjcalc.game.replay import replay
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.play import games
from mjcalc.ledger.play.known_results import ID_PREFIX, known_results
from mjcalc.ledger.play.past_games import PastGame, check_are_result_points, record_of, unit_of
from mjcalc.ledger.play.past_players import PastPlayers, Stranger
from mjcalc.ledger.shop.terms import latest_shop
from mjcalc.refusal import BadRow, Refusal
from mjcalc.rules.profile import Profile


class PlannedGame(NamedTuple):
    game: PastGame
    record: GameRecord
    points: tuple[int | None, ...]
    is_new: bool


@dataclass
class ResultsPlan:
    profile: Profile
    unit: int | None
    """What the figures are multiplied by to give scores, or None if they are result points."""
    strangers: list[Stranger]
    games: list[PlannedGame] = field(default_factory=list)
    bad: list[BadRow] = field(default_factory=list)
    short_of_stakes: int = 0
    """The number of games whose scores lack whole thousands, whether or not that was allowed."""
    persons: dict[str, int | None] = field(default_factory=dict)
    """The person meant by each name in the new games, or None for a new customer."""

    @property
    def new_games(self) -> list[GameRecord]:
        return [each.record for each in self.games if each.is_new]

    @property
    def new_names(self) -> list[str]:
        new = [name for name, person in self.persons.items() if person is None]
        return [*{people.search_key(name): name for name in reversed(new)}.values()][::-1]


def plan_results(
    ledger: Ledger,
    past: Sequence[PastGame],
    profile: Profile,
    players: PastPlayers,
    stakes_left: bool,
    progress: Callable[[int], object] = int,
) -> ResultsPlan:
    """Works out what an import would add, and which games it could not take.

    If most games sum to 0, the figures are result points, and any other game is at fault.
    """
    are_points = 2 * sum(not game.total for game in past) > len(past)
    opening = timedelta(hours=latest_shop(ledger).day_starts)
    starting_total = profile.game.start_score * profile.game.players
    if are_points:
        check_are_result_points(past)
    unit = 1 if are_points else unit_of(past, starting_total)
    plan = ResultsPlan(profile, None if are_points else unit, players.strangers())
    past = [game.scaled(unit, starting_total) for game in past]
    held = _ids_held(ledger, past, lambda name: [each.id for each in players.bearers[name]])
    alike: Counter[str] = Counter()
    for game, held_id in zip(past, held, strict=True):
        short = 0 if are_points else game.stakes_short(starting_total)
        plan.short_of_stakes += bool(short)
        whole = replace(game, pot=game.pot + short) if short and (stakes_left or held_id) else game
        try:
            uid = held_id or _new_id(ledger, game, alike)
            record = record_of(whole, profile, are_points, opening, uid)
            points = tuple(seat.points for seat in replay(profile, record.events).settlement or ())
            if held_id is None:
                meant = players.meant(name for name, _figure in game.results).values()
                plan.persons.update(zip(map(str, record.players or ()), meant, strict=True))
            plan.games.append(PlannedGame(game, record, points, held_id is None))
        except Refusal as refusal:
            plan.bad.append(BadRow(game.sheet, game.line, refusal.cause()))
        progress(1)
    return plan


def _ids_held(
    ledger: Ledger, past: Sequence[PastGame], bearers: Callable[[str], list[int]]
) -> list[str | None]:
    """Returns each game's id in the ledger, or None if it is new. The surest matches go first."""
    days = [game.day for game in past] or [date.min]
    known = known_results(ledger, min(days), max(days))
    claims: list[Callable[[PastGame], str | None]] = [
        # Ids from version 0.2 also digest the game's 回戦, table and time.
        lambda game: known.claim_by_digest(_content(game)),
        lambda game: known.claim_by_digest(_content(game.unmarked)),
        lambda game: known.claim_by_results(game.day, game.results, bearers),
    ]
    held: list[str | None] = [None] * len(past)
    for claim in claims:
        held = [uid or claim(game) for uid, game in zip(held, past, strict=True)]
    return held


def _new_id(ledger: Ledger, game: PastGame, alike: Counter[str]) -> str:
    """Returns an unused id for a game, with a counter for games that ended alike on one day."""
    content = _content(game.unmarked)
    while True:
        alike[content] += 1
        if games.find_game(ledger, uid := f"{ID_PREFIX}{content}-{alike[content]}") is None:
            return uid


def _content(game: PastGame) -> str:
    """Returns a game's digest, which ignores the file's encoding and its rows' or seats' order."""
    results = sorted(
        f"{people.search_key(name)} {(figure + 0).normalize():f}" for name, figure in game.results
    )
    about = [str(game.day), *map(people.search_key, (game.mark, game.table)), str(game.clock)]
    return hashlib.sha256("\n".join([*about, *results]).encode()).hexdigest()[:32]

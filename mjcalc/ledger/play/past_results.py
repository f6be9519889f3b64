"""Planning the import of results from before mjcalc, as game records that charge nothing."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from mjcalc.game.record import GameRecord
from mjcalc.game.replay import replay
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Person
from mjcalc.ledger.play import games
from mjcalc.ledger.play.known_results import ID_PREFIX, known_results
from mjcalc.ledger.shop.terms import latest_shop
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import JAPAN, ONE_DAY

_BEYOND_RESULT_POINTS = 1000


@dataclass(frozen=True)
class PastGame:
    line: int
    day: date
    results: tuple[tuple[str, Decimal], ...]
    """Each seat's name, with its score or its result points."""
    pot: Decimal
    mark: str
    """The label that tells the game from the day's others, such as its 回戦 number."""
    table: str
    clock: timedelta | None
    places: tuple[int, ...] = ()
    """Each seat's place, if the file states places."""

    @property
    def total(self) -> Decimal:
        return sum((figure for _name, figure in self.results), Decimal(0))

    @property
    def unmarked(self) -> "PastGame":
        """The game without its mark, table and time, which a file may gain, lose or renumber."""
        return replace(self, mark="", table="", clock=None)


class PlannedGame(NamedTuple):
    line: int
    record: GameRecord
    points: tuple[int | None, ...]
    is_new: bool


@dataclass(frozen=True)
class ResultsPlan:
    profile: Profile
    games: list[PlannedGame]
    are_points: bool
    new_names: list[str]
    persons: dict[str, int]
    """The person meant by each name that the ledger already knows."""

    @property
    def new_games(self) -> list[GameRecord]:
        return [each.record for each in self.games if each.is_new]


def plan_results(
    ledger: Ledger,
    past: Sequence[PastGame],
    profile: Profile,
    headings: Mapping[str, str],
    progress: Callable[[int], object] = int,
) -> ResultsPlan:
    """Works out what an import would add, and refuses whatever the import would refuse.

    If most games sum to 0, the figures are result points, and any other game is at fault.
    """
    are_points = 2 * sum(not game.total for game in past) > len(past)
    opening = timedelta(hours=latest_shop(ledger).day_starts)
    if are_points:
        _check_are_result_points(past)
    bearers = cache(lambda name: _bearers(ledger, name, headings.get(name, name)))
    held = _ids_held(ledger, past, lambda name: [person.id for person in bearers(name)])
    alike: Counter[str] = Counter()
    planned = []
    known: dict[str, int | None] = {}
    for game, held_id in zip(past, held, strict=True):
        is_new = held_id is None
        try:
            record = _record(
                game, profile, are_points, opening, held_id or _new_id(ledger, game, alike)
            )
            settlement = replay(profile, record.events).settlement or ()
            if is_new:
                meant = {name: _meant(name, bearers(name)) for name in record.players or () if name}
                _check_all_differ(ledger, list(meant.values()))
                known |= meant
        except Refusal as refusal:
            refusal.event = refusal.field = None  # a record's keys mean nothing in a spreadsheet
            raise refusal.within(_("line {number}").format(number=game.line)) from None
        planned.append(PlannedGame(game.line, record, tuple(s.points for s in settlement), is_new))
        progress(1)
    new: dict[str, str] = {}
    for name in (name for name, id_ in known.items() if id_ is None):
        new.setdefault(people.search_key(name), name)
    _check_numbers_are_members(known)
    persons = {name: id_ for name, id_ in known.items() if id_}
    return ResultsPlan(profile, planned, are_points, list(new.values()), persons)


def _ids_held(
    ledger: Ledger, past: Sequence[PastGame], bearers: Callable[[str], list[int]]
) -> list[str | None]:
    """Returns each game's id in the ledger, or None if it is new. The surest matches go first."""
    days = [game.day for game in past]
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


def _bearers(ledger: Ledger, name: str, written: str) -> list[Person]:
    """Returns whom a name or member number could mean. A number in brackets picks a namesake."""
    if found := re.fullmatch(r"(.+)\((.+)\)", unicodedata.normalize("NFKC", written).strip()):
        namesakes = people.named(ledger, found[1])
        for person in people.numbered(ledger, found[2]):
            if person in namesakes:
                return [person]
    return people.named(ledger, name) or people.numbered(ledger, name)


def _meant(name: str, bearers: Sequence[Person]) -> int | None:
    if len(bearers) > 1:
        raise Refusal(
            "Several people are called {name}. Add the member number, as in {name}({number}).",
            name=name,
            number=bearers[0].number or "0101",
        )
    return bearers[0].id if bearers else None


def _check_all_differ(ledger: Ledger, persons: Sequence[int | None]) -> None:
    """Refuses a game that has one person twice, as two names can be after a merge."""
    for person in filter(None, persons):
        if persons.count(person) > 1:
            raise Refusal("{name} appears twice.", name=people.name_of(ledger, person))


def _check_numbers_are_members(known: Mapping[str, int | None]) -> None:
    """Refuses an unknown number where most names are numbers. A lone 777 may be a nickname."""
    numbers = [name for name in known if not any(map(str.isalpha, name))]
    for number in numbers if 2 * len(numbers) > len(known) else ():
        if known[number] is None:
            raise Refusal("{value} is neither a name nor anyone's member number.", value=number)


def _check_are_result_points(past: Sequence[PastGame]) -> None:
    """Refuses figures that sum to 0 but look like yen, or like scores less the starting score."""
    figures = [figure for game in past for _name, figure in game.results]
    if max(figures) >= _BEYOND_RESULT_POINTS and not any(figure % 10 for figure in figures):
        raise Refusal(
            "The figures sum to 0, but {value} is too large for result points. "
            "Give each final score, or points such as +45.2.",
            value=f"{max(figures):,}",
        )


def _content(game: PastGame) -> str:
    """Returns a game's digest, which ignores the file's encoding and its rows' or seats' order."""
    results = sorted(
        f"{people.search_key(name)} {(figure + 0).normalize():f}" for name, figure in game.results
    )
    about = [str(game.day), *map(people.search_key, (game.mark, game.table)), str(game.clock)]
    return hashlib.sha256("\n".join([*about, *results]).encode()).hexdigest()[:32]


def _whole(figure: Decimal, places: int = 0) -> int:
    if (scaled := figure.scaleb(places)) != int(scaled):
        raise Refusal("{value} has too many decimals.", value=str(figure))
    return int(scaled)


def _final(game: PastGame, are_points: bool) -> dict[str, Any]:
    figures = [figure for _name, figure in game.results]
    if not are_points:
        return {"scores": list(map(_whole, figures)), "pot": _whole(game.pot)}
    order = sorted(range(len(figures)), key=lambda seat: -figures[seat])
    return {"order": order, "tenths": [_whole(figure, 1) for figure in figures]}


def _check_places(game: PastGame) -> None:
    placed = sorted(zip(game.places, game.results, strict=False))
    for (place, (name, score)), (next_place, (other, more)) in pairwise(placed):
        if place < next_place and score < more:
            raise Refusal(
                "{name} is placed above {other}, but has fewer points.", name=name, other=other
            )


def _record(
    game: PastGame, profile: Profile, are_points: bool, opening: timedelta, uid: str
) -> GameRecord:
    names = [name for name, _figure in game.results]
    if len(names) != profile.game.players:
        raise Refusal(
            "This game has {count} players, but these rules are for {players}. "
            "Three- and four-player games need a file each.",
            count=len(names),
            players=profile.game.players,
        )
    keys = list(map(people.search_key, names))
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refusal("{name} appears twice.", name=name[:60])
    starting_total = profile.game.start_score * profile.game.players
    if game.total if are_points else game.total + game.pot != starting_total:
        raise Refusal(
            "The figures sum to {total}. Points must sum to 0 in every game, "
            "or else scores to {due:,} with the pot.",
            total=f"{game.total + (0 if are_points else game.pot):,}",
            due=starting_total,
        )
    if not are_points:  # a penalty may leave result points out of order
        _check_places(game)
    clock = opening if game.clock is None else game.clock + ONE_DAY * (game.clock < opening)
    return GameRecord.parse(
        {
            "id": uid,
            "profile": profile.id or "unnamed",
            "players": names,
            "table": game.table,
            "day": game.day,
            "ended_at": datetime.combine(game.day, time(), JAPAN) + clock,
            "events": [{"type": "final", **_final(game, are_points)}],
        }
    )

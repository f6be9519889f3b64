"""Results from before mjcalc, as records that charge nothing."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from mjcalc.game.record import GameRecord
from mjcalc.game.replay import replay
from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.play import games
from mjcalc.ledger.settings import load_shop
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.till.days import JAPAN, ONE_DAY


@dataclass(frozen=True)
class PastGame:
    line: int
    day: date
    results: tuple[tuple[str, Decimal], ...]
    """By seat: a name, and their score or their result points."""
    pot: Decimal
    mark: str
    """What tells it from its day's other games."""
    table: str
    clock: timedelta | None

    @property
    def total(self) -> Decimal:
        return sum((figure for _name, figure in self.results), Decimal(0))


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
    """Whom each name that is already known means."""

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
    """Refuses whatever the import would. Where most games sum to 0, the rest are at fault."""
    are_points = 2 * sum(not game.total for game in past) > len(past)
    opening = timedelta(hours=load_shop(ledger).day_starts)
    alike: Counter[str] = Counter()
    planned = []
    known: dict[str, int | None] = {}
    for game in past:
        alike[content := _content(game)] += 1
        uid = f"past-{content}-{alike[content]}"
        is_new = games.find_game(ledger, uid) is None
        try:
            record = _record(game, profile, are_points, opening, uid)
            settlement = replay(profile, record.events).settlement or ()
            for name in filter(None, record.players or ()) if is_new else ():
                if name not in known:
                    known[name] = _meant(ledger, name, headings.get(name, name))
        except Refusal as refusal:
            refusal.event = refusal.field = None  # a record's keys mean nothing in a spreadsheet
            raise refusal.within(_("line {number}").format(number=game.line)) from None
        planned.append(PlannedGame(game.line, record, tuple(s.points for s in settlement), is_new))
        progress(1)
    new: dict[str, str] = {}
    for name in (name for name, id_ in known.items() if id_ is None):
        new.setdefault(people.search_key(name), name)
    persons = {name: id_ for name, id_ in known.items() if id_}
    return ResultsPlan(profile, planned, are_points, list(new.values()), persons)


def _meant(ledger: Ledger, name: str, written: str) -> int | None:
    """A member number in brackets tells namesakes apart."""
    if found := re.fullmatch(r"(.+)\((.+)\)", unicodedata.normalize("NFKC", written).strip()):
        namesakes = people.named(ledger, found[1])
        for person in people.numbered(ledger, found[2]):
            if person in namesakes:
                return person.id
    if len(matches := people.named(ledger, name)) > 1:
        raise Refusal(
            "Several people are called {name}. Add the member number, as in {name}({number}).",
            name=name,
            number=matches[0].number or "0101",
        )
    return matches[0].id if matches else None


def _content(game: PastGame) -> str:
    """The same however the file was saved, and wherever its rows and columns have moved."""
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

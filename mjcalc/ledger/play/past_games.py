"""A game from before mjcalc as a spreadsheet gives it, and the record that it makes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any

from mjcalc.game.record import GameRecord
from mjcalc.ledger.people import people
from mjcalc.refusal import Refusal
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import JAPAN, ONE_DAY

Results = tuple[tuple[str, Decimal], ...]
"""Each seat's name, with its score or its result points."""
_BEYOND_RESULT_POINTS = 1000
_UNITS = (1, 100, 1000)
_STAKE, _MOST_STAKES = 1000, 9


@dataclass(frozen=True, slots=True)
class PastGame:
    sheet: str
    line: int
    day: date
    results: Results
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

    def scaled(self, unit: int, starting_total: int) -> "PastGame":
        """The game in full scores, from figures in this unit. Its pot may be in full already."""
        if unit == 1:
            return self
        pot = self.pot if self.total * unit + self.pot == starting_total else self.pot * unit
        return replace(self, results=tuple((n, own * unit) for n, own in self.results), pot=pot)

    def stakes_short(self, starting_total: int) -> Decimal:
        """What the scores lack, if riichi stakes left on the table could explain it, or else 0."""
        short = starting_total - self.total - self.pot
        return short if short in range(_STAKE, _STAKE * _MOST_STAKES + 1, _STAKE) else Decimal(0)


def unit_of(games: Sequence[PastGame], starting_total: int) -> int:
    """Returns the unit, 1, 100 or 1,000, in which most games' scores near the starting total."""
    totals = [game.total for game in games]

    def near(unit: int) -> int:
        return sum(10 * abs(total * unit - starting_total) <= starting_total for total in totals)

    return max(_UNITS, key=near)


def check_are_result_points(past: Sequence[PastGame]) -> None:
    """Refuses figures that sum to 0 but look like yen, or like scores less the starting score."""
    figures = [figure for game in past for _name, figure in game.results]
    if max(figures) >= _BEYOND_RESULT_POINTS and not any(figure % 10 for figure in figures):
        raise Refusal(
            "The figures sum to 0, but {value} is too large for result points. "
            "Give each final score, or points such as +45.2.",
            value=f"{max(figures):,}",
        )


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


def record_of(
    game: PastGame, profile: Profile, are_points: bool, opening: timedelta, uid: str
) -> GameRecord:
    names = [name for name, _figure in game.results]
    if len(names) != profile.game.players:
        raise Refusal(
            "This game has {count} players, but these rules are for {players}. "
            "Import three- and four-player games in turn, each time leaving out the others.",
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


def likely_profile(games: Sequence[PastGame], profiles: Sequence[Profile]) -> Profile:
    """Returns the first of these rules with most games' number of players and starting total."""
    shapes = Counter((len(game.results), game.total + game.pot) for game in games)

    def fit(profile: Profile) -> tuple[int, int]:
        size, total = profile.game.players, profile.game.start_score * profile.game.players
        seated = sum(count for (players, _total), count in shapes.items() if players == size)
        return seated, sum(shapes[size, Decimal(total) / unit] for unit in _UNITS)

    return max(profiles, key=fit)

"""How people have played: one player's record, and a period's ranking."""

import json
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Literal

from mjcalc.competition.sums import Sums, Value
from mjcalc.game.rating import ratings
from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Person, person_from
from mjcalc.ledger.play.competitions import HAS_RULES, IS_ORDINARY
from mjcalc.shop.calendar import Period

Measure = Literal["total", "place", "top", "avoid-last", "best", "chips", "rating"]
_SUMMED = ("chips", "bust", "hands", "wins", "deal_ins", "riichis", "win_points", "yakuman")


@dataclass(frozen=True)
class PlayerRecord:
    """One player's record over all their three-player games, or all their four-player ones."""

    visits: int = 0
    ranks: list[int] = field(default_factory=list)
    running_points: list[int] = field(default_factory=list)
    """The running total of result points after each game that gave a result."""
    games_with_score: int = 0
    """The number of games whose final scores are known, so that a bust would show."""
    games_by_hand: int = 0
    sums: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_SUMMED, 0))

    @property
    def longest_run(self) -> int:
        return max((len(list(run)) for rank, run in groupby(self.ranks) if rank == 1), default=0)


@dataclass(frozen=True)
class Ranked(Sums):
    person: Person
    chips: int
    best_score: int | None
    rating: int | None = None

    def merit(self, by: Measure) -> Value | None:
        """Returns the player's figure for this measure, signed so that higher is better."""
        match by:
            case "best" | "chips" | "rating":
                return {"best": self.best_score, "chips": self.chips, "rating": self.rating}[by]
        return self.merit_by(by) if self.scored or by != "total" else None


def _record(games: list[Row]) -> PlayerRecord:
    return PlayerRecord(
        len({game["visit"] for game in games}),
        [game["rank"] for game in games],
        list(accumulate(game["points"] for game in games if game["points"] is not None)),
        sum(game["score"] is not None for game in games),
        sum(game["hands"] > 0 for game in games),
        {name: sum(game[name] for game in games) for name in _SUMMED},
    )


def _in_order(games: list[Row]) -> list[Row]:
    """Slots imported games in by their times. The rest keep their order, whatever the clock did."""
    so_far = accumulate(("" if game["source"] else game["ended_at"] for game in games), max)
    times = [
        game["ended_at"] if game["source"] else time
        for game, time in zip(games, so_far, strict=True)
    ]
    return [games[index] for index in sorted(range(len(games)), key=times.__getitem__)]


def player_records(ledger: Ledger, person: int) -> dict[int, PlayerRecord]:
    """Returns a person's records by number of players, from each game's latest settlement."""
    rows = ledger.stream(
        f"""SELECT game, sign, ended_at, source, players, visit, rank, score, points,
            {", ".join(_SUMMED)}
        FROM visit CROSS JOIN standing ON standing.visit = visit.id
        CROSS JOIN game ON game.id = standing.game
        WHERE person IN (SELECT value FROM json_each(?)) ORDER BY standing.id""",
        json.dumps(people.aliases(ledger, person)),
    )
    latest = {row["game"]: row for row in rows}
    games = _in_order([latest[game] for game in sorted(latest) if latest[game]["sign"] > 0])
    return {
        players: _record([game for game in games if game["players"] == players])
        for players in (4, 3)
    }


def _counted(period: Period, players: int, rule_set: str | None) -> tuple[str, list[object]]:
    """Returns the condition that a game counts in the shop's ranking, and its values."""
    condition = f"result.day BETWEEN ? AND ? AND players = ? AND {IS_ORDINARY}"
    values: list[object] = [period.first, period.last, players]
    return (
        (f"{condition} AND {HAS_RULES}", [*values, rule_set]) if rule_set else (condition, values)
    )


def _ratings(ledger: Ledger, counted: str, values: list[object]) -> dict[int, int]:
    """Returns ratings that start at 1500 each period. Staff and guests are rated as opponents."""
    rows = ledger.tuples(
        f"""SELECT result.game, person, rank FROM result CROSS JOIN standing USING (outcome)
        CROSS JOIN visitor USING (visit) WHERE {counted} ORDER BY day, ended_at, result.game""",
        *values,
    )
    return ratings([row[1:] for row in seats] for _game, seats in groupby(rows, itemgetter(0)))


def ranking(
    ledger: Ledger,
    period: Period,
    players: int,
    least_games: int,
    by: Measure = "total",
    rule_set: str | None = None,
) -> list[Ranked]:
    """Ranks named customers by their ordinary games, breaking ties by total result.

    In the ranking by total result, those who have none come last, in order of average place.
    """
    counted, values = _counted(period, players, rule_set)
    rated = _ratings(ledger, counted, values) if by == "rating" else {}
    rows = ledger.stream(
        f"""WITH sums AS (
            SELECT person, count(*) AS games, count(points) AS scored, sum(rank) AS rank_sum,
                sum(coalesce(points, 0)) AS points, sum(chips) AS chips, sum(rank = 1) AS firsts,
                sum(rank = players) AS lasts, max(score) AS best
            FROM result CROSS JOIN standing USING (outcome)
            CROSS JOIN attendance USING (visit) CROSS JOIN visitor USING (visit)
            WHERE {counted} AND NOT by_staff GROUP BY person
        )
        SELECT * FROM sums JOIN person ON person.id = person WHERE games >= ? AND name != ''
        ORDER BY scored = 0, points DESC, 1000 * rank_sum / games, games DESC, name""",
        *values,
        least_games,
    )
    found = [
        Ranked(
            row["games"],
            row["scored"],
            row["points"],
            row["rank_sum"],
            row["firsts"],
            row["lasts"],
            None,
            person_from(row),
            row["chips"],
            row["best"],
            rated.get(row["id"]),
        )
        for row in rows
    ]
    if by == "total":
        return found
    measured = (each for each in found if each.merit(by) is not None)
    return sorted(measured, key=lambda each: each.merit(by) or 0, reverse=True)

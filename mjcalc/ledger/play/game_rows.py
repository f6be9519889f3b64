"""A period's settled games with their standings, read in one pass."""

from datetime import date
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from mjcalc.game.record import rules_from_json
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.play.competitions import all_terms
from mjcalc.shop.calendar import Period


class GameRow(NamedTuple):
    id: int
    number: int
    day: date
    table: str
    rules: str
    competition: str
    seats: list[tuple[str, int | None, int | None, int]]
    """Each player's name, score, result and chips, from first place down."""


def game_rows(ledger: Ledger, period: Period) -> list[GameRow]:
    rows = ledger.tuples(
        """SELECT game.id, number, result.day, table_name, rulebook, (
            SELECT uid FROM competition_step JOIN competition ON competition.id = competition
            WHERE competition_step.game = game.id
        ), person, score, points, chips
        FROM result CROSS JOIN game ON game.id = result.game CROSS JOIN standing USING (outcome)
        CROSS JOIN visitor USING (visit) WHERE result.day BETWEEN ? AND ?
        ORDER BY result.day, game.id, rank""",
        period.first,
        period.last,
    )
    name_of = cache(partial(people.name_of, ledger))
    titles = {uid: terms.name for uid, terms in all_terms(ledger).items()}

    @cache
    def rules(rulebook: int) -> str:
        return rules_from_json(
            ledger.value("SELECT body FROM rulebook WHERE id = ?", rulebook)
        ).title

    return [
        GameRow(
            id_,
            number,
            date.fromisoformat(day),
            table,
            rules(rulebook),
            titles.get(uid, ""),
            [(name_of(who), score, points, chips) for *_game, who, score, points, chips in seats],
        )
        for (id_, number, day, table, rulebook, uid), seats in groupby(rows, lambda row: row[:6])
    ]

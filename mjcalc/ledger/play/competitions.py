"""Competitions as they are stored: their terms, their steps, and the games that count for them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import NamedTuple

from mjcalc.competition.course import Course, Kind, Step
from mjcalc.competition.standings import Results
from mjcalc.competition.sums import Played
from mjcalc.competition.terms import Terms
from mjcalc.ledger.file.store import Ledger, compact
from mjcalc.shop.calendar import Period, Stamp

IS_ORDINARY = (
    "NOT EXISTS (SELECT 1 FROM competition_step WHERE competition_step.game = result.game)"
)
"""The condition that a row of `result` is of no tournament's or league's game."""
HAS_RULES = """(SELECT rulebook FROM game WHERE game.id = result.game) IN (
    SELECT id FROM rulebook WHERE json_extract(body, '$.id') = ?)"""
"""The condition that a row of `result` is of a game under the given rule set."""


class Belonging(NamedTuple):
    competition: str
    in_round: bool


def book_terms(ledger: Ledger, stamp: Stamp, uid: str, terms: Terms) -> None:
    """Books a new competition, or new terms for the one with this id."""
    body = terms.model_dump(mode="json", exclude_defaults=True)
    ledger.book("competition", stamp, uid=uid, body=compact(body))


def book_step(
    ledger: Ledger,
    stamp: Stamp,
    course: Course,
    kind: Kind,
    body: Mapping[str, object] | None = None,
    person: int | None = None,
    game: int | None = None,
) -> int:
    about = {"competition": course.id, "person": person, "game": game}
    return ledger.book("competition_step", stamp, kind=kind, body=compact(body or {}), **about)


def all_terms(ledger: Ledger) -> dict[str, Terms]:
    """Returns each competition's terms by its id, the oldest first."""
    bodies = dict(ledger.tuples("SELECT uid, body FROM competition ORDER BY id"))
    return {uid: Terms.parse(json.loads(body)) for uid, body in bodies.items()}


def set_up_on(ledger: Ledger) -> dict[str, date]:
    days = ledger.tuples("SELECT uid, min(day) FROM competition GROUP BY uid")
    return {uid: date.fromisoformat(day) for uid, day in days}


def ended(ledger: Ledger) -> dict[str, date]:
    """Returns the business day on which each ended competition ended, by its id."""
    rows = ledger.tuples(
        """SELECT uid, own.day FROM competition
            JOIN competition_step AS own ON competition = competition.id
            WHERE kind = 'end' AND NOT EXISTS (
                SELECT 1 FROM competition_step WHERE competition = own.competition
                AND kind = 'take-back' AND json_extract(body, '$.step') = own.id)"""
    )
    return {uid: date.fromisoformat(day) for uid, day in rows}


def load_course(ledger: Ledger, uid: str) -> Course | None:
    rows = ledger.rows("SELECT id, body FROM competition WHERE uid = ? ORDER BY id", uid)
    if not rows:
        return None
    course = Course(rows[0][0], uid, Terms.parse(json.loads(rows[-1][1])))
    stored = ledger.tuples(
        """SELECT id, kind, person, game, body, at, day FROM competition_step
        WHERE competition = ? ORDER BY id""",
        course.id,
    )
    steps = (
        Step(
            id_,
            kind,
            person,
            game,
            json.loads(body),
            datetime.fromisoformat(at),
            date.fromisoformat(day),
        )
        for id_, kind, person, game, body, at, day in stored
    )
    merged = dict(ledger.tuples("SELECT id, merged_into FROM person WHERE merged_into IS NOT NULL"))
    course.follow(steps, lambda person: merged.get(person, person))
    return course


def has_checked_in(ledger: Ledger, course: Course, person: int) -> bool:
    """Whether a person has ever been entered as one who pays, and so has been charged."""
    return bool(
        ledger.one(
            """SELECT 1 FROM competition_step JOIN person ON person.id = person
            WHERE competition = ? AND kind = 'enter' AND coalesce(merged_into, person) = ?
            AND coalesce(json_extract(body, '$.filler'), json_extract(body, '$.ahead')) IS NULL""",
            course.id,
            person,
        )
    )


def of_games(ledger: Ledger, games: Iterable[int]) -> dict[int, Belonging]:
    """Returns the tournament or league that each of these games is of, if it is of one."""
    rows = ledger.tuples(
        """SELECT game, uid, json_extract(own.body, '$.table') NOT NULL
        FROM competition_step AS own JOIN competition ON competition.id = competition
        WHERE game IN (SELECT value FROM json_each(?))""",
        json.dumps([*games]),
    )
    return {game: Belonging(uid, bool(in_round)) for game, uid, in_round in rows}


def running_games(ledger: Ledger, course: Course) -> dict[int, int]:
    """Returns the number of each of a competition's games that has no result yet, by game."""
    rows = ledger.tuples(
        """SELECT game, number FROM open_game CROSS JOIN competition_step USING (game)
        CROSS JOIN game ON game.id = game WHERE competition = ?""",
        course.id,
    )
    return dict(rows)


def results(ledger: Ledger, course: Course) -> Results:
    found: dict[int, dict[int, Played]] = defaultdict(dict)
    for game, person, *played in ledger.tuples(
        """SELECT result.game, visitor.person, rank, players, points FROM competition_step
        CROSS JOIN result USING (game) CROSS JOIN standing USING (outcome)
        CROSS JOIN visitor USING (visit) WHERE competition = ?""",
        course.id,
    ):
        found[game][person] = Played(*played)
    return dict(found)


def ordinary_games(ledger: Ledger, period: Period, rule_set: str) -> dict[int, list[Played]]:
    """Returns each named customer's ordinary games under a rule set, in the order played."""
    found: dict[int, list[Played]] = defaultdict(list)
    for person, place, seats, points in ledger.tuples(
        f"""SELECT visitor.person, rank, players, points FROM result
        CROSS JOIN standing USING (outcome) CROSS JOIN attendance USING (visit)
        CROSS JOIN visitor USING (visit) CROSS JOIN person ON person.id = visitor.person
        WHERE result.day BETWEEN ? AND ? AND {HAS_RULES} AND {IS_ORDINARY}
        AND NOT by_staff AND name != '' ORDER BY result.day, ended_at, result.game""",
        period.first,
        period.last,
        rule_set,
    ):
        found[person].append(Played(place, seats, points))
    return dict(found)

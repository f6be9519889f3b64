"""Finding a competition, its standings and its tables, for its actions and its screens alike."""

from collections.abc import Sequence
from datetime import date
from itertools import combinations, groupby

from mjcalc.competition import standings
from mjcalc.competition.course import Course
from mjcalc.competition.seating import Field
from mjcalc.competition.standings import Standings
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.floor import seating
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.cautions import load_cautions
from mjcalc.ledger.play import competitions, games
from mjcalc.refusal import Refusal


def find_course(ledger: Ledger, uid: str) -> Course:
    if (course := competitions.load_course(ledger, uid)) is None:
        raise Refusal("There is no competition {id}.", id=uid)
    return course


def open_course(ledger: Ledger, uid: str, race_too: bool = False) -> Course:
    """Returns a competition that has not ended, and unless `race_too` one that has entrants."""
    course = find_course(ledger, uid)
    if course.end:
        raise Refusal("{name} has ended.", name=course.terms.name)
    if course.terms.is_race and not race_too:
        raise Refusal("A race counts ordinary games, so it has no entries and no clock.")
    return course


def check_none_running(ledger: Ledger, course: Course) -> None:
    if running := competitions.running_games(ledger, course):
        raise Refusal("Game No. {number} has no result yet.", number=min(running.values()))


def check_entered(ledger: Ledger, course: Course, person: int) -> None:
    if person not in course.stage.to_seat:
        name, own = people.name_of(ledger, person), course.stage.entrants.get(person)
        if own and not own.withdrawn:
            raise Refusal(
                "{name} has not checked in for {title}.", name=name, title=course.terms.name
            )
        raise Refusal("{name} is not playing in {title}.", name=name, title=course.terms.name)


def may_be_struck_off(ledger: Ledger, course: Course, person: int) -> bool:
    """Whether an entrant has had no seat, game or penalty, so that nothing would miss them."""
    if person not in course.stage.entrants or course.has_taken_part(person):
        return False
    played = games.load_games(ledger, course.stage.games if course.terms.league else ()).values()
    seated = visits.get_visits(ledger, {seat.visit for game in played for seat in game.seats})
    return all(visit.person.id != person for visit in seated.values())


def stage_count(course: Course, today: date) -> int:
    if not course.terms.is_race:
        return len(course.stages)
    return len(course.terms.periods(course.end.day if course.end else today))


def standings_of(
    ledger: Ledger, course: Course, today: date, stage: int | None = None
) -> Standings:
    """Returns the standings in a stage, by default the latest."""
    count = stage_count(course, today)
    if not 1 <= (stage := count if stage is None else stage) <= count:
        raise Refusal("{name} has stages 1 to {count}.", name=course.terms.name, count=count)
    if not course.terms.is_race:
        return standings.by_stage(course, competitions.results(ledger, course))[stage - 1]
    period = course.terms.periods(course.end.day if course.end else today)[stage - 1]
    played = competitions.ordinary_games(ledger, period, course.terms.profile)
    # A penalty counts in the month in which it was given, or else in the nearest.
    penalties = [
        step
        for step in course.stage.penalties
        if (step.day >= period.first or stage == 1) and (step.day <= period.last or stage == count)
    ]
    return standings.of_race(course, stage, played, penalties)


def usable_tables(ledger: Ledger, course: Course, names: Sequence[str]) -> list[str]:
    """Returns the tables that nobody but the competition's own people is using."""
    tables = seating.load_tables(ledger)
    own = {
        *course.everyone,
        *(by for r in course.started for by, _points in r.substitutes.values()),
    }
    ours = {game for stage in course.stages for game in stage.games}
    running = set(games.open_games(ledger)) - ours

    def is_usable(name: str) -> bool:
        table = tables.get(name, seating.Table())
        seated = visits.get_visits(ledger, filter(None, table.chairs)).values()
        is_theirs = table.game in ours or all(visit.person.id in own for visit in seated)
        return is_theirs and not table.rental and table.game not in running

    return list(filter(is_usable, names))


def field_of(ledger: Ledger, course: Course, seats: int, tables: Sequence[str]) -> Field:
    """Returns those to be seated next, in order of rank, with all that bears on their seats."""
    results, stage = competitions.results(ledger, course), course.stage
    ranked = [row.who for row in standings.by_stage(course, results)[-1].players]
    to_seat = stage.to_seat
    players = [person for person in dict.fromkeys([*ranked, *to_seat]) if person in to_seat]

    def team(person: int) -> str:
        return stage.entrants[person].team

    teams = groupby(sorted(filter(team, players), key=team), team)
    apart = [pair for _team, members in teams for pair in combinations(members, 2)]
    apart += [(min(pair), max(pair)) for pair in load_cautions(ledger).apart if len(pair) == 2]
    counted = standings.credited(course, results)
    last = course.started[-1].tables.items() if course.started else ()
    return Field(
        players,
        seats,
        [table for begun in course.started for table in begun.tables.values()],
        apart,
        {p: own.place for game in sorted(counted) for p, own in counted[game].items()},
        {p: tables.index(name) for name, table in last if name in tables for p in table},
    )

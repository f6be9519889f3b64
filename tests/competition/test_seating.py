"""Seating: everyone has one place, few meet twice, and winds and rests are shared evenly."""

from collections import Counter
from random import Random

import pytest

from mjcalc.competition.designs import _stored, design
from mjcalc.competition.seating import Field, repeats, seat
from mjcalc.refusal import Refusal


def tables_of(rounds):
    return [table for each in rounds for table in each.tables]


@pytest.mark.parametrize("size", _stored())
def test_a_stored_design_seats_everyone_and_repeats_no_meeting(size):
    players, seats = map(int, size.split("/"))
    rounds = design(players, seats)
    assert all(sorted(p for table in own for p in table) == [*range(players)] for own in rounds)
    assert len(rounds) >= 5 and repeats([table for own in rounds for table in own]) == 0


@pytest.mark.parametrize("seed", range(12))
def test_any_head_count_is_seated_evenly(seed):
    dice = Random(seed)
    seats, count = dice.choice((3, 4)), dice.randint(2, 5)
    people = dice.sample(range(1, 999), dice.randint(6 * seats, 70))
    rounds = seat(Field(people, seats), "fresh", count)
    assert all(sorted(each.order) == sorted(people) and len(each.out) < seats for each in rounds)
    winds = Counter((p, wind) for table in tables_of(rounds) for wind, p in enumerate(table))
    own = [[winds[p, wind] for wind in range(seats)] for p in people]
    assert all(max(each) - min(each) <= 1 for each in own)
    assert max(map(sum, own)) - min(map(sum, own)) <= 1 and repeats(tables_of(rounds)) == 0
    places = [{p: at for at, table in enumerate(each.tables) for p in table} for each in rounds]
    assert sum(places[0].get(p) == places[1].get(p) for p in people) <= 1


def test_team_mates_are_kept_apart_and_earlier_rounds_count():
    mates = [(p, p + 1) for p in range(0, 24, 2)]
    first = tables_of(seat(Field(range(24), 4, apart=mates), "fresh"))
    later = tables_of(seat(Field(range(24), 4, first, mates), "fresh", 3))
    assert repeats([*first, *later, *mates]) == 0


def test_the_other_ways_follow_the_ranks():
    def seated(by, **before):
        (only,) = seat(Field(range(1, 10), 4, **before), by)
        return [sorted(table) for table in only.tables], only.out

    assert seated("total") == ([[1, 2, 3, 4], [5, 6, 7, 8]], [9])
    played = [[1, 2, 3, 4], [5, 6, 7, 8]]
    assert seated("total", played=played) == ([[1, 2, 3, 4], [5, 6, 7, 9]], [8])
    places = {1: 1, 5: 1, 2: 2, 6: 2, 3: 3, 7: 3, 4: 4, 8: 4}
    assert seated("last-place", last_places=places) == ([[1, 2, 5, 6], [3, 4, 7, 8]], [9])


def test_swiss_seats_the_nearest_who_have_not_met():
    played = [[*range(at, at + 4)] for at in range(0, 32, 4)]
    (only,) = seat(Field(range(32), 4, played), "swiss")
    assert repeats([*played, *only.tables]) == 0
    assert max(max(table) - min(table) for table in only.tables) < 20


def test_a_search_reports_its_progress_and_can_be_stopped():
    def stop(percent):
        if percent > 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        seat(Field(range(12), 4), "fresh", 6, stop)


@pytest.mark.parametrize("players", [3, 241])
def test_the_limits_are_refused(players):
    with pytest.raises(Refusal, match="from 4 to 240"):
        seat(Field(range(players), 4), "fresh")

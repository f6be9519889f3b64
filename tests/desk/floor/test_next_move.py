"""What the board suggests."""

import pytest

from books import played
from mjcalc.desk.floor.next_move import Floor
from support import act, set_shop, start

SANMA = "sanma-flat30"


def suggested(desk):
    statuses = desk.tables.statuses()
    rule_sets = desk.management.rule_sets()
    move = Floor(statuses, desk.lobby.beside(statuses), rule_sets, desk.state.now()).next_move()
    return move and (move.words, [(chair, person.name) for chair, person in move.seating])


@pytest.fixture
def wait(desk, clock):
    def waits(names, profile=SANMA, **keys):
        for name in names:
            act(desk, "wait", person=name, profile=profile, confirmed=True, **keys)
            clock.advance(minutes=1)

    return waits


@pytest.fixture
def one_short(desk):
    played(desk)
    act(desk, "stand-up", person="B")


def test_a_full_floor_needs_no_move(desk):
    start(desk)
    assert suggested(desk) is None


def test_the_longest_waiter_for_these_rules_takes_the_free_chair(desk, one_short, wait):
    wait("X", "yonma-advanced")
    wait("Y", "yonma-advanced", or_profile=SANMA)
    wait("Z")
    assert suggested(desk) == ("Seat Y at 1卓.", [(1, "Y")])


def test_nobody_barred_or_kept_apart_is_suggested(desk, one_short, wait):
    act(desk, "person", name="X", barred=True)
    act(desk, "person", name="Y", not_with=["A"])
    wait("XYZ")
    assert suggested(desk)[1] == [(1, "Z")]


def test_a_reservation_goes_before_the_queue(desk, one_short, wait):
    act(desk, "reserve", person="Y", profile=SANMA, since="2026-12-24T20:10")
    wait("XY")
    assert suggested(desk)[1] == [(1, "Y")]


def test_enough_waiters_open_a_table_that_is_not_reserved(desk, wait):
    act(desk, "reserve", person="R", table="1卓", since="2026-12-24T20:30")
    wait("XY")
    assert suggested(desk) is None
    act(desk, "setup", staff=["S"])
    assert suggested(desk)[0].startswith("With one of the staff, X, Y can start")
    wait("Z")
    words, seating = suggested(desk)
    assert words.endswith("at 2卓.") and seating == [(0, "X"), (1, "Y"), (2, "Z")]


def test_a_staff_seat_is_relieved_only_early_in_a_game(desk, wait):
    set_shop(desk, tables=["1卓"])
    act(desk, "setup", staff=["S"])
    start(desk, "ASC")
    wait("X")
    assert suggested(desk) == ("X can take over the staff seat at 1卓.", [(1, "X")])
    act(desk, "progress", table="1卓", stage="south")
    assert suggested(desk) is None


def test_two_short_tables_make_one(desk, one_short):
    assert suggested(desk) == ("1卓 is 1 short. Nobody waits.", [])
    act(desk, "seat", table="2卓", person="D", profile=SANMA)
    assert suggested(desk) == ("Join the tables: D from 2卓 to 1卓.", [(1, "D")])


def test_the_table_that_ends_soonest_is_prepared_for(desk, wait):
    for names, table in ("ABC", "1卓"), ("DEF", "2卓"):
        start(desk, names, table=table)
        act(desk, "last-call", table=table, person=names[0])
    act(desk, "progress", table="2卓", stage="last")
    wait("X")
    assert suggested(desk) == ("2卓 will be 1 short. Next: X.", [])


def test_a_short_table_says_truly_why_nobody_is_suggested(desk, one_short, wait):
    wait("X", "yonma-advanced")
    assert suggested(desk) == ("1卓 is 1 short. Nobody waits for its rules.", [])
    act(desk, "person", name="Y", not_with=["A"])
    wait("Y")
    assert suggested(desk) == ("1卓 is 1 short. None of those waiting can be seated there.", [])

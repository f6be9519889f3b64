"""One chair at a time: seating, moving, calls, a game's progress and stand-ins."""

import pytest

from books import RON, chairs, look, played, refused, refuses, settle, words
from support import act, start, stored

pytestmark = pytest.mark.usefixtures("stocked")
SANMA = "sanma-flat30"


def seat(desk, name, table="1卓", **keys):
    act(desk, "seat", table=table, person=name, **keys)


def status(desk, table="1卓"):
    return desk.tables.statuses([table])[0]


def test_a_free_table_takes_the_rules_that_its_first_player_waits_for(desk):
    act(desk, "wait", person="A", profile="yonma-advanced", or_profile=SANMA)
    seat(desk, "A", chair=2)
    seat(desk, "B")
    assert (chairs(desk), desk.tables.get("1卓").rule_set) == ("B-A-", "yonma-advanced")
    assert (desk.visitors.waiting(), look(desk, "sales")) == ([], 0)


def test_a_table_filled_chair_by_chair_plays(desk):
    for name in "ABC":
        seat(desk, name, profile=SANMA)
    game = act(desk, "play-on", table="1卓")["game"]
    assert desk.games.names(stored(desk, game)) == ["A", "B", "C"]


def test_a_chair_that_cannot_be_had_is_refused(desk):
    played(desk)
    start(desk, "DEF", table="2卓")
    x = {"table": "1卓", "person": "X"}
    refuses(desk, "no free chair", "seat", **x)
    refuses(desk, "for 3 players", "seat", chair=3, **x)
    refuses(desk, "other rules", "seat", chair=0, profile="yonma-advanced", **x)
    refuses(desk, "2卓 is in use", "seat", table="2卓", person="X", chair=0)
    refuses(desk, "D is seated at 2卓", "seat", table="1卓", person="D", chair=0)


@pytest.mark.parametrize(
    ("person", "table", "chair", "expected"),
    [
        ("A", "1卓", 0, ("ABC", "DEF", "")),
        ("A", "1卓", 2, ("CBA", "DEF", "")),
        ("A", "2卓", 1, ("EBC", "DAF", "")),
        ("A", "3卓", 1, ("-BC", "DEF", "-A-")),
        ("X", "1卓", 1, ("AXC", "DEF", "")),
    ],
)
def test_moving_and_swapping(desk, person, table, chair, expected):
    played(desk)
    played(desk, "DEF", "2卓")
    seat(desk, person, table, chair=chair)
    assert tuple(chairs(desk, name) for name in ("1卓", "2卓", "3卓")) == expected
    assert len(look(desk, "present")) == 6 + (person == "X")


def test_a_swap_warns_for_either_of_the_two(desk):
    played(desk)
    played(desk, "DEF", "2卓")
    act(desk, "person", name="E", not_with=["B"])
    with refused(desk, "B", "confirm"):
        seat(desk, "A", "2卓", chair=1)
    with refused(desk, "B", "confirm"):
        seat(desk, "E", chair=0)


def test_only_a_sure_last_call_is_a_vacancy_and_a_change_of_players_remembers_both(desk):
    game = start(desk)
    act(desk, "last-call", table="1卓", person="A")
    act(desk, "last-call", table="1卓", person="B", maybe=True)
    settle(desk, game)
    act(desk, "change-players", table="1卓")
    table = desk.tables.get("1卓")
    assert ([*map(table.call_of, table.chairs)], status(desk).vacant) == (
        ["last", "maybe", None],
        [0],
    )
    act(desk, "play-on", table="1卓")
    assert desk.tables.get("1卓").finishing() == {}


def test_a_call_between_games_is_for_the_next_and_moves_with_its_caller(desk):
    played(desk)
    played(desk, "DEF", "2卓")
    act(desk, "last-call", table="1卓", person="A")
    assert status(desk).vacant == []
    seat(desk, "A", "2卓", chair=2)
    for table in ("1卓", "2卓"):
        act(desk, "play-on", table=table)
    assert (status(desk).vacant, status(desk, "2卓").vacant) == ([], [2])


def test_progress_is_said_by_the_clerk_until_the_hands_say_it(desk):
    refuses(desk, "no game running", "progress", table="1卓", stage="south")
    game = start(desk)
    act(desk, "progress", table="1卓", stage="last")
    assert status(desk).stage == "last"
    act(desk, "record", game=game, event=RON)
    assert status(desk).stage is None
    settle(desk, game)
    act(desk, "play-on", table="1卓")
    assert status(desk).stage is None


def test_a_stand_in_leaves_the_result_and_the_fees_with_the_customer(desk):
    act(desk, "setup", staff=["S"])
    game = start(desk)
    act(desk, "stand-in", table="1卓", person="A", staff="S")
    assert [each.name for each in status(desk).stand_ins.values()] == ["S"]
    act(desk, "stand-in", table="1卓", person="A", staff=None)
    assert status(desk).stand_ins == {}
    settle(desk, game)
    assert look(desk, "accounts") == {"A": 600, "B": 400, "C": 400}
    slip = words(desk.papers.slip_by_id(game))
    assert "1st A" in slip and "S stood in for A" in slip


def test_who_cannot_stand_in(desk):
    act(desk, "setup", staff=["S", "T"])
    start(desk)
    start(desk, "DET", table="2卓")
    a = {"table": "1卓", "person": "A"}
    refuses(desk, "Nobody is standing in", "stand-in", staff=None, **a)
    refuses(desk, "B is not on the staff", "stand-in", staff="B", **a)
    refuses(desk, "T is seated at 2卓", "stand-in", staff="T", **a)
    refuses(desk, "do not sit at 1卓", "stand-in", table="1卓", person="D", staff="S")
    act(desk, "stand-in", table="2卓", person="D", staff="S")
    refuses(desk, "S is seated at 2卓", "stand-in", staff="S", **a)

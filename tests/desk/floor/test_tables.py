"""Seating, moving, waiting and leaving."""

import pytest

from books import (
    RON,
    chairs,
    correct,
    due,
    look,
    names,
    played,
    refund,
    refuses,
    sell,
    settle,
    stock,
)
from support import DAY, act, faults, set_shop, start, stored, visit_of

START = {"table": "1卓", "profile": "sanma-flat30", "players": list("ABC")}


@pytest.fixture(autouse=True)
def sound(desk):
    yield
    assert faults(desk) == []


def present(desk):
    return "".join(each["name"] for each in look(desk, "present"))


def seated(desk, game):
    return "".join(desk.games.names(stored(desk, game)))


@pytest.mark.parametrize(
    ("cause", "keys"),
    [
        ("no table 9", {"table": 9}),
        ("2卓 is in use", {"table": "2卓"}),
        ("A appears twice", {"players": list("ABA")}),
        ("D is seated at 2卓", {"players": list("ABD")}),
        ("does not offer the rule set m-league", {"profile": "m-league"}),
        ("for 3 players", {"players": list("AB")}),
        ("for 3 players", {"first_dealer": 3}),
        ("already has a different game with the id g", {"game": "g"}),
    ],
)
def test_a_start_that_is_refused_seats_nobody(desk, cause, keys):
    act(desk, "start", **START | {"table": "2卓", "players": list("DEF"), "game": "g"})
    refuses(desk, cause, "start", **START | keys)


def test_someone_between_games_moves_to_the_new_table(desk):
    played(desk)
    start(desk, "ADE", table="2卓")
    assert (chairs(desk), chairs(desk, "2卓")) == ("-BC", "ADE")
    refuses(desk, "A chair is empty", "play-on", table="1卓")
    refuses(desk, "A chair is empty", "play-on", table="3卓")


def test_the_first_dealer_moves_on_only_after_a_game_that_was_played(desk):
    played(desk)
    second = act(desk, "play-on", table="1卓")["game"]
    act(desk, "cancel", game=second)
    third = act(desk, "play-on", table="1卓")["game"]
    assert (seated(desk, second), seated(desk, third)) == ("BCA", "BCA")


def test_a_reopened_game_does_not_hold_its_table_up(desk):
    game = played(desk)
    correct(desk, "reopen", game)
    refuses(desk, "has no game running", "play-on", table="1卓", later=True)
    act(desk, "play-on", table="1卓", game="next")
    assert [each["game"] for each in look(desk, "games")] == [game, "next"]


def test_only_a_game_without_entries_is_cancelled(desk):
    game = start(desk)
    act(desk, "record", game=game, event=RON)
    refuses(desk, "This game has entries", "cancel", game=game)
    act(desk, "undo", game=game)
    act(desk, "change-players", table="1卓", later=True)
    act(desk, "cancel", game=game)
    assert (look(desk, "games"), chairs(desk)) == ([], "ABC")


def test_a_table_moves_with_its_game_and_breaks_up_after_it(desk):
    game = start(desk)
    start(desk, "DEF", table="3卓")
    refuses(desk, "3卓 is in use", "move-table", table="1卓", to="3卓")
    refuses(desk, "1卓 is in use", "break-up", table="1卓")
    act(desk, "move-table", table="1卓", to="2卓")
    assert look(desk, "games")[0] == {"game": game, "table": "2卓", "step": 1}
    settle(desk, game)
    act(desk, "move-table", table="2卓", to="4卓")
    assert (chairs(desk), chairs(desk, "2卓"), chairs(desk, "4卓")) == ("", "", "ABC")
    act(desk, "break-up", table="4卓")
    assert (desk.tables.get("4卓").is_free, present(desk)) == (True, "ABCDEF")


def test_a_last_call_is_made_withdrawn_and_gone_with_its_player(desk):
    start(desk)
    act(desk, "arrive", person="D")
    refuses(desk, "do not sit at 1卓", "last-call", table="1卓", person="D")
    for name in "ABC":
        act(desk, "last-call", table="1卓", person=name)
    act(desk, "last-call", table="1卓", person="B", called=False)
    act(desk, "take-over", table="1卓", chair=2, person="D")
    assert names(desk, desk.tables.get("1卓").last_calls) == "A"


@pytest.mark.parametrize("collect", ["before", "after"])
@pytest.mark.parametrize("newcomer_pays", [True, False])
def test_a_seat_that_is_taken_over_is_charged_once(desk, collect, newcomer_pays):
    set_shop(desk, collect=collect)
    game = start(desk)
    act(desk, "take-over", table="1卓", chair=0, person="D", newcomer_pays=newcomer_pays)
    settle(desk, game, 1, 0, 2)
    if collect == "before" and newcomer_pays:
        assert refund(desk) == {"cash": 400}
    fees = {each.person.name: each.fees for each in desk.papers.day(DAY).players if each.fees}
    assert fees == {"D" if newcomer_pays else "A": 400, "B": 400, "C": 400}
    assert look(desk, "tenders", "accounts") == ({"cash": 1400}, {})


@pytest.mark.parametrize("refunded", [True, False])
def test_someone_who_takes_their_seat_back_pays_once(desk, refunded):
    set_shop(desk, collect="before")
    game = start(desk)
    assert act(desk, "take-over", table="1卓", chair=0, person="D")["accounts"] == {"A": -400}
    if refunded:
        refund(desk)
    act(desk, "take-over", table="1卓", chair=0, person="A")
    assert settle(desk, game)["collected"] == {"A": 200 + 400 * refunded}
    assert look(desk, "drawer", "accounts") == (1400, {})


def test_who_cannot_take_over(desk):
    start(desk)
    act(desk, "take-over", table="1卓", chair=0, person="D", newcomer_pays=False)
    refuses(desk, "for 3 players", "take-over", table="1卓", chair=3, person="E")
    refuses(desk, "B appears twice", "take-over", table="1卓", chair=2, person="B")
    refuses(desk, "A appears twice", "take-over", table="1卓", chair=2, person="A")


def test_nobody_leaves_a_running_game(desk):
    game = start(desk)
    for do in ("leave", "stand-up"):
        refuses(desk, "A is still in game No. 1", do, person="A")
    settle(desk, game)
    act(desk, "leave", person="A")
    act(desk, "stand-up", person="B")
    assert (chairs(desk), present(desk)) == ("--C", "BC")
    refuses(desk, "A is not in the shop", "leave", person="A")


def test_waiting_ends_with_a_seat_or_on_request(desk):
    refuses(desk, "does not offer", "wait", person="A", profile="m-league")
    for name in "ADEA":
        act(desk, "wait", person=name, profile="sanma-flat30")
    assert names(desk, (each.visit for each in desk.visitors.waiting())) == "ADE"
    start(desk)
    act(desk, "stop-waiting", person="D")
    assert names(desk, (each.visit for each in desk.visitors.waiting())) == "E"


def test_those_who_went_home_unseen_are_sent_home_with_their_debts(desk, clock):
    sell(stock(desk), "Cola")
    start(desk, "BCD")
    assert act(desk, "arrive", person="A")["visit"] == visit_of(desk, "A")
    clock.advance(days=1)
    act(desk, "send-home")
    assert (present(desk), due(desk)) == ("BCD", 150)

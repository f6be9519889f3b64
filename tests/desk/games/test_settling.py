"""Entering hands, ending a game, and correcting its end."""

import pytest

from books import RON, correct, due, look, played, refund, refuses, settle, stock
from support import DAY, act, faults, run, set_shop, start, stored

YAKUMAN = {"type": "ron", "loser": 2, "wins": [{"seat": 0, "yakuman": 2, "chips": 1}]}


@pytest.fixture(autouse=True)
def sound(desk):
    yield
    assert faults(desk) == []


def ranks(desk, game):
    return [seat.standing.rank for seat in desk.games.result(stored(desk, game)).seats]


@pytest.mark.parametrize(
    ("collect", "at_start", "at_end"),
    [("before", 1200, 1400), ("after", 0, 1400), ("checkout", 0, 0)],
)
def test_when_fees_reach_the_drawer(desk, collect, at_start, at_end):
    set_shop(desk, collect=collect)
    game = start(desk)
    assert look(desk, "drawer", "accounts") == (at_start, {})
    settle(desk, game)
    assert look(desk, "drawer") == at_end


@pytest.mark.parametrize("collect", ["before", "after"])
def test_a_staff_seat_is_no_sale_and_follows_a_correction(desk, collect):
    act(desk, "setup", shop={"collect": collect}, staff=["A"])
    game = played(desk)
    assert (look(desk, "sales", "drawer"), desk.papers.day(DAY).totals.staff_seats) == (
        (800, 800),
        600,
    )
    assert correct(desk, "amend", game, final={"order": [1, 0, 2]})["accounts"] == {"B": 200}
    assert desk.papers.day(DAY).totals.staff_seats == 400


def test_a_reopened_game_leaves_a_paid_account_paid(desk):
    game = played(stock(desk))
    act(desk, "pay", person="A")
    correct(desk, "reopen", game)
    assert due(desk) == 0
    answer = settle(desk, game, 1, 0, 2)
    assert (answer["accounts"], answer["collected"]) == ({"A": -200, "B": 600}, {})


def test_the_price_is_stored_with_the_seat(desk):
    set_shop(desk, price_classes=[{"name": "Student", "less": 100}])
    act(desk, "save-person", details={"name": "A", "price_class": "Student"})
    game = start(desk)
    set_shop(desk, price_classes=[])
    assert settle(desk, game, 1, 0, 2)["collected"] == {"A": 300, "B": 600, "C": 400}


@pytest.mark.parametrize(
    ("collect", "charge_fees", "accounts"),
    [("before", True, 0), ("before", False, -400), ("after", True, 400), ("after", False, 0)],
)
def test_abandoning_moves_no_money(desk, collect, charge_fees, accounts):
    set_shop(desk, collect=collect)
    game, drawer = start(desk), look(desk, "drawer")
    correct(desk, "abandon", game, charge_fees=charge_fees)
    assert (due(desk), look(desk, "drawer", "sales")) == (accounts, (drawer, 1200 * charge_fees))


def test_a_first_settlement_collects_an_advance_that_was_refunded(desk):
    set_shop(desk, collect="before")
    game = start(desk)
    correct(desk, "abandon", game)
    refund(desk, "B")
    correct(desk, "reopen", game)
    assert settle(desk, game)["collected"] == {"A": 200, "B": 400}


def test_what_a_games_state_refuses(desk):
    game = start(desk)
    refuses(desk, "has not ended", "settle", game=game)
    refuses(desk, "Only a settled game", "reopen", game=game, reason="x")
    refuses(desk, "no game with the id g9", "settle", game="g9")
    settle(desk, game)
    refuses(desk, "No. 1 is already closed", "record", game=game, event=RON)
    correct(desk, "void", game)
    refuses(desk, "No. 1 is already closed", "void", game=game, reason="x")
    refuses(desk, "Only a settled game", "amend", game=game, final={}, reason="x")


def test_entries_are_corrected_undone_and_redone(desk):
    game = start(desk)

    def after(do, **keys):
        step = act(desk, do, game=game, **keys)["step"]
        return step, [event.wins[0].han for event in stored(desk, game).events]

    refuses(desk, "nothing to undo", "undo", game=game)
    refuses(desk, "nothing to redo", "redo", game=game)
    refuses(desk, "no such entry", "correct", game=game, index=0)
    assert after("record", event=RON) == (1, [2])
    assert after("record", event=RON) == (2, [2, 2])
    assert after("correct", index=0, event=RON | {"wins": [{"seat": 0, "han": 1}]}) == (3, [1, 2])
    assert after("correct", index=1) == (4, [1])
    assert after("undo") == (5, [1, 2])
    assert after("redo") == (6, [1])


def test_amending_a_game_that_a_hand_ended_keeps_its_chips(desk):
    game = start(desk)
    act(desk, "record", game=game, event=YAKUMAN)
    act(desk, "settle", game=game)
    chips = stored(desk, game).game.state.chips
    assert ranks(desk, game) == [1, 2, 3] and any(chips)
    correct(desk, "amend", game, final={"order": [1, 0, 2]})
    assert (ranks(desk, game), stored(desk, game).game.state.chips) == ([2, 1, 3], chips)


def test_a_streak_waits_for_the_game_before(desk):
    first = start(desk, rules="sanma-kitanuki")
    second = act(desk, "play-on", table="1卓", later=True)["game"]
    final = {"order": [0, 1, 2]}
    refuses(desk, "Settle game No. 1 first", "settle", game=second, final=final)
    assert [settle(desk, game)["collected"]["A"] for game in (first, second)] == [600, 600]


def test_a_game_left_for_later_is_a_sale_of_the_day_it_was_left(desk, clock):
    game = start(desk)
    act(desk, "change-players", table="1卓", later=True)
    clock.advance(days=1)
    settle(desk, game)
    assert (desk.papers.day(DAY).totals.sales, look(desk, "sales", "drawer")) == (1400, (0, 1400))


def test_correcting_an_imported_game_touches_no_account(desk):
    final = {"type": "final", "order": [0, 1, 2]}
    record = {"id": "g", "profile": "sanma-flat30", "ended_at": "2026-12-24T19:00"}
    run("import", "-", "--db", desk.path, stdin=[record | {"events": [final]}])
    correct(desk, "reopen", "g")
    assert settle(desk, "g", 1, 0, 2)["collected"] == {}
    assert look(desk, "sales", "drawer", "accounts") == (1400, 0, {})
    correct(desk, "void", "g")
    assert look(desk, "sales", "tenders", "accounts") == (0, {}, {})


def test_a_deduction_after_the_last_hand_goes_in_before_it(desk):
    game = start(desk)
    act(desk, "record", game=game, event={"type": "final", "scores": [40000, 40000, 25000]})
    act(desk, "deduct", game=game, seat=0, points=5000)
    act(desk, "settle", game=game)
    result = desk.games.result(stored(desk, game))
    assert [seat.standing.points for seat in result.seats] == [300, 0, -350]


def test_result_points_cannot_be_typed_into_a_game_played_here(desk):
    game, cause = start(desk), "cannot be typed"
    final = {"type": "final", "order": [0, 1, 2], "tenths": [-9000, 0, 9000]}
    refuses(desk, cause, "settle", game=game, final=final)
    refuses(desk, cause, "record", game=game, event=final)
    act(desk, "record", game=game, event={"type": "final", "order": [0, 1, 2]})
    refuses(desk, cause, "correct", game=game, index=0, event=final)
    act(desk, "settle", game=game)
    refuses(desk, cause, "amend", game=game, final=final, reason="x")

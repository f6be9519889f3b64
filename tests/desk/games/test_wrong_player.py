"""Correcting who played a settled game."""

from datetime import timedelta

import pytest

from books import (
    PIN,
    buy,
    chairs,
    correct,
    last_entry,
    look,
    played,
    refused,
    refuses,
    settle,
    words,
)
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.shop.calendar import Period
from support import DAY, act, run, set_shop, start

pytestmark = pytest.mark.usefixtures("stocked")


@pytest.fixture
def collect():
    return "after"


def rename(desk, game, person="D", seat=0, **keys):
    return correct(desk, "correct-player", game, seat=seat, person=person, **keys)


def players(desk, day=DAY):
    return {p.person.shown: (p.games, p.fees + p.top_fees) for p in desk.papers.day(day).players}


@pytest.mark.parametrize("collect", ["before", "after"])
def test_the_result_the_fees_and_the_cash_move_and_the_drawer_stays(desk):
    game = played(desk)
    act(desk, "setup", new_pin=PIN)
    with refused(desk, "PIN", "pin"):
        rename(desk, game)
    assert rename(desk, game, pin=PIN)["accounts"] == {}
    assert players(desk) == {"D": (1, 600), "B": (1, 400), "C": (1, 400)}
    assert look(desk, "accounts", "drawer", "sales") == ({}, 1400, 1400)
    assert chairs(desk) == "DBC"
    (listed,) = Exceptions(desk.state, Period(DAY, DAY)).listed()
    assert (listed.noted.kind, listed.about) == ("correct-player", "No. 1 A")
    correct(desk, "void", game, pin=PIN)
    assert look(desk, "accounts") == {"D": -600, "B": -400, "C": -400}


@pytest.mark.parametrize("collect", ["checkout"])
def test_what_was_paid_at_the_till_stays_with_whoever_paid_it(desk):
    game = played(desk)
    act(desk, "pay", person="A")
    assert rename(desk, game)["accounts"] == {"A": -600, "D": 600}


def test_a_corrected_tender_moves_as_it_stands(desk):
    game = played(desk)
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender="Card", reason="x")
    rename(desk, game, seat=2)
    correct(desk, "void", game)
    assert act(desk, "refund", person="D")["refunded"] == {"Card": 400}


def test_only_what_the_shop_still_holds_moves(desk):
    game = played(desk)
    act(desk, "discount", person="B", yen=100, game=game, reason="x")
    act(desk, "refund", person="B")
    assert rename(desk, game, seat=1)["accounts"] == {"D": 100}
    act(desk, "close", counted=1300)
    report = words(desk.papers.count_report(desk.drawer.closing(DAY)))
    assert "Refund Refund Cash No. 1 B −¥100 Exceptions" in report


@pytest.mark.parametrize(
    ("holders", "accounts", "tickets"),
    [("A", {"D": 400}, {"A": 3}), ("AD", {}, {"A": 3, "D": 2}), ("D", {}, {"D": 3})],
)
def test_a_ticket_comes_back_and_the_real_players_pays_unless_cash_did(
    desk, holders, accounts, tickets
):
    for name in holders:
        buy(desk, "Tickets", name=name)
    rename(desk, played(desk))
    assert look(desk, "accounts", "tickets") == (accounts, tickets)


def test_the_real_player_pays_their_own_price(desk):
    set_shop(desk, price_classes=[{"name": "Student", "less": 100}])
    act(desk, "save-person", details={"name": "D", "price_class": "Student"})
    act(desk, "setup", staff=["S"])
    game = played(desk)
    assert rename(desk, game)["accounts"] == {"D": -100}
    assert rename(desk, game, "S", seat=1)["accounts"] == {"S": -400}
    assert look(desk, "sales", "drawer") == (900, 1400)


def test_an_old_games_player_gets_a_visit_on_its_day_and_closed_money_stays(desk, clock):
    game = played(desk)
    act(desk, "break-up", table="1卓")
    act(desk, "arrive", person="E")
    for name in "ABCE":
        act(desk, "leave", person=name)
    act(desk, "close", counted=1400)
    clock.advance(days=1)
    rename(desk, game)
    rename(desk, game, "E", seat=1)
    rename(desk, game, "", seat=2)
    assert {name for name, (games, _yen) in players(desk).items() if games} == {"D", "E", "Guest 1"}
    assert desk.papers.day(DAY).totals.sales == 1400
    assert look(desk, "sales", "drawer", "accounts", "present") == (0, 0, {}, [])
    assert desk.reports.summary(Period(DAY + timedelta(1), DAY + timedelta(1))).visitors == 0


def test_whoever_handed_the_seat_over_still_pays_for_it(desk):
    game = start(desk)
    act(desk, "take-over", table="1卓", chair=0, person="X", newcomer_pays=False)
    settle(desk, game)
    act(desk, "seat", table="1卓", chair=0, person="Y")
    refuses(desk, "A is already", "correct-player", game=game, seat=1, person="A", reason="x")
    rename(desk, game)
    assert players(desk) == {"A": (0, 600), "D": (1, 0), "B": (1, 400), "C": (1, 400)}


def test_a_chair_that_someone_else_has_taken_is_left_alone(desk):
    game = played(desk)
    act(desk, "stand-up", person="A")
    act(desk, "wait", person="D", profile="sanma-flat30")
    rename(desk, game)
    assert (chairs(desk), len(desk.visitors.waiting())) == ("-BC", 1)


def test_the_clerk_is_told_of_the_same_name_in_the_running_game(desk):
    game = played(desk)
    act(desk, "play-on", table="1卓")
    assert rename(desk, game)["notices"] == ["A is also in game No. 2. Check who is playing it."]


def test_an_imported_games_player_is_corrected_without_a_debt(desk):
    final = {"type": "final", "order": [0, 1, 2]}
    record = {"id": "g", "profile": "sanma-flat30", "ended_at": "2026-12-24T19:00"}
    run("import", "-", "--db", desk.path, stdin=[record | {"players": [*"ABC"], "events": [final]}])
    rename(desk, "g")
    assert (players(desk)["D"], look(desk, "accounts", "drawer")) == ((1, 600), ({}, 0))


def test_what_cannot_be_corrected_is_refused(desk):
    game = start(desk)
    keys = {"game": game, "seat": 0, "person": "D", "reason": "x"}
    refuses(desk, "Only a settled game", "correct-player", **keys)
    settle(desk, game)
    refuses(desk, "for 3 players", "correct-player", **keys | {"seat": 3})
    for name in "AB":
        refuses(desk, f"{name} is already in this", "correct-player", **keys | {"person": name})

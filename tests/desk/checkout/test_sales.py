"""Selling, discounts, free games, tickets, and taking each of them back."""

import pytest

from books import (
    buy,
    correct,
    due,
    last_entry,
    look,
    played,
    refund,
    refuses,
    sell,
    settle,
    take_back,
)
from support import act, set_shop, start, visit_of

pytestmark = pytest.mark.usefixtures("stocked")


def discount(desk, yen, **keys):
    return act(desk, "discount", person="A", yen=yen, reason="friend", **keys)["accounts"]


def undo(desk, kind):
    return act(desk, "take-back", entry=last_entry(desk, kind), reason="mistake")["accounts"]


def test_what_cannot_be_sold(desk):
    set_shop(desk, items=[{"name": "Party", "yen": 20_000}, {"name": "T", "yen": 1, "tickets": 2}])
    refuses(desk, "does not sell Beer", "sell", person="A", item="Beer")
    refuses(desk, "¥10,000,000", "sell", person="A", item="Party", quantity=501)
    refuses(desk, "kept under a name", "sell", person="", item="T")
    sell(desk, "Party", quantity=500)
    assert due(desk) == 10_000_000


def test_the_last_sale_is_taken_back_with_its_discount(desk):
    sell(desk, "Cola")
    sell(desk, "Cola", quantity=2)
    assert discount(desk, 100, item="Cola") == {"A": 350}
    assert take_back(desk, "Cola") == {"A": 150}
    take_back(desk, "Cola")
    assert look(desk, "sales", "accounts") == (0, {})
    refuses(desk, "A has not bought Cola", "take-back", person="A", item="Cola", reason="x")


def test_what_cannot_be_taken_back(desk):
    played(desk)
    buy(desk, "Cola")
    take_back(desk, "Cola")
    act(desk, "float", yen=100)
    for cause, keys in (
        ("Give either", {}),
        ("Give either", {"person": "A"}),
        ("Give either", {"person": "A", "item": "Cola", "entry": 1}),
        ("Give either", {"person": "B", "entry": last_entry(desk, "item")}),
        ("No. 99999 is on no account", {"entry": 99999}),
        ("is on no account", {"entry": last_entry(desk, "float")}),
        ("void the game", {"entry": last_entry(desk, "fee")}),
        ("not a sale or a reduction that stands", {"entry": last_entry(desk, "item")}),
        ("not a sale or a reduction that stands", {"entry": last_entry(desk, "tender")}),
    ):
        refuses(desk, cause, "take-back", reason="x", **keys)


def test_a_discount_takes_the_highest_rate_first_and_no_more_than_was_sold(desk):
    sell(desk, "Noodles")
    played(desk, "BAC")
    refuses(desk, "¥700", "discount", person="A", yen=701, reason="friend")
    discount(desk, 500)
    act(desk, "pay", person="A")
    (issued,) = act(desk, "receipt", person="A")["receipts"]
    assert desk.till.receipt(issued["number"]).body.by_rate == {10: 0, 8: 200}


def test_a_discount_takes_the_newest_charge_first(desk):
    game = played(desk, "BAC")
    sell(desk, "Cola")
    discount(desk, 200)
    assert correct(desk, "void", game)["accounts"] == {}
    assert look(desk, "sales", "accounts") == (0, {})


def test_a_discount_on_a_game_takes_its_fee_first(desk):
    game = played(desk)
    assert discount(desk, 450, game=game) == {"A": 150}
    correct(desk, "amend", game, final={"order": [1, 0, 2]})
    assert due(desk) == 0


def test_a_discount_reaches_an_earlier_visit_if_it_is_unpaid_or_named(desk):
    buy(desk, "Noodles", "Card")
    paid = visit_of(desk, "A")
    act(desk, "leave", person="A")
    sell(desk, "Cola")
    act(desk, "leave", person="A", unpaid=True)
    act(desk, "arrive", person="A")
    refuses(desk, "¥150", "discount", person="A", yen=151, reason="x")
    discount(desk, 150)
    discount(desk, 100, visit=paid)
    assert refund(desk) == {"Card": 100}


def test_what_cannot_be_discounted(desk):
    sell(desk, "Tickets")
    sell(desk, "Cola", "B")
    for cause, keys in (
        ("book of tickets cannot be discounted", {}),
        ("at most one of", {"item": "Tickets", "game": "g"}),
        ("A has no such visit", {"visit": visit_of(desk, "B")}),
        ("Please give an amount", {"yen": 0}),
        ("Please give a reason", {"reason": " "}),
    ):
        refuses(desk, cause, "discount", **{"person": "A", "yen": 10, "reason": "x"} | keys)


def test_a_discount_that_was_taken_back_is_not_taken_back_again_with_its_sale(desk):
    sell(desk, "Cola")
    discount(desk, 100)
    assert undo(desk, "discount") == {"A": 150}
    take_back(desk, "Cola")
    assert look(desk, "sales", "accounts") == (0, {})


def test_a_free_game_clears_what_is_left_of_the_fee_once(desk):
    game = played(desk)
    discount(desk, 100, game=game)
    assert act(desk, "free-game", person="A", game=game)["accounts"] == {"A": 200}
    refuses(desk, "No game fee is left", "free-game", person="A", game=game)
    assert undo(desk, "ticket") == {"A": 500}


def test_tickets_pay_the_game_fee_but_not_the_top_chip(desk):
    buy(desk, "Tickets")
    games = [played(desk) for _game in range(4)]
    assert due(desk) == 400 + 4 * 200
    refuses(desk, "have been used", "take-back", person="A", item="Tickets", reason="moving")
    act(desk, "free-game", person="A", game=games[-1])
    correct(desk, "void", games[0])
    assert (due(desk), look(desk, "tickets")) == (600, {"A": 1})


def test_each_ticket_is_a_sale_of_its_share_whatever_is_voided(desk):
    buy(desk, "Tickets")

    def share():
        before, game = look(desk, "sales"), played(desk, "BAC")
        return look(desk, "sales") - before - 1000, game

    shares, games = zip(*(share() for _game in range(3)), strict=True)
    correct(desk, "void", games[0])
    assert (*shares, share()[0]) == (333, 333, 334, 333)


def test_the_oldest_book_is_used_first_and_books_sold_at_once_go_back_at_once(desk):
    buy(desk, "Tickets")
    sell(desk, "Tickets", quantity=2)
    played(desk, "BAC")
    assert look(desk, "tickets") == {"A": 8}
    take_back(desk, "Tickets")
    assert (due(desk), look(desk, "tickets")) == (0, {"A": 2})


@pytest.mark.parametrize("collect", ["before", "after"])
def test_a_ticket_that_is_taken_back_returns_to_its_book(desk, collect):
    set_shop(desk, collect=collect)
    buy(desk, "Tickets")
    played(desk, "BAC")
    assert undo(desk, "ticket") == {"A": 400}
    assert look(desk, "sales", "tickets") == (1400, {"A": 3})


@pytest.mark.parametrize(
    ("do", "keys"),
    [
        ("cancel", {}),
        ("abandon", {"reason": "power cut"}),
        ("take-over", {"table": "1卓", "chair": 0, "person": "D"}),
    ],
)
def test_a_ticket_taken_at_the_start_comes_back_with_the_seat(desk, do, keys):
    set_shop(desk, collect="before")
    buy(desk, "Tickets")
    game = start(desk)
    assert look(desk, "tickets", "drawer") == ({"A": 2}, 1800)
    act(desk, do, **keys, **({} if "table" in keys else {"game": game}))
    assert (look(desk, "tickets"), due(desk)) == ({"A": 3}, 0)


def test_a_ticket_bought_after_the_fee_was_paid_is_kept(desk):
    set_shop(desk, collect="before")
    game = start(desk)
    buy(desk, "Tickets")
    assert settle(desk, game)["collected"] == {"A": 200}
    assert look(desk, "tickets", "accounts") == ({"A": 3}, {})


def test_a_fee_that_is_charged_again_takes_no_ticket(desk):
    game = played(desk)
    correct(desk, "reopen", game)
    correct(desk, "abandon", game)
    buy(desk, "Tickets")
    correct(desk, "amend", game, final={"order": [0, 1, 2]})
    assert (look(desk, "tickets"), due(desk)) == ({"A": 3}, 600)


def test_the_last_ticket_pays_one_seat_of_two_who_were_merged(desk):
    set_shop(desk, items=[{"name": "One", "yen": 350, "tickets": 1}])
    buy(desk, "One")
    game = start(desk)
    correct(desk, "abandon", game)
    act(desk, "leave", person="B")
    act(desk, "merge", person="A", duplicate="B")
    correct(desk, "amend", game, final={"order": [2, 0, 1]})
    assert (look(desk, "tickets"), due(desk)) == ({}, 400)

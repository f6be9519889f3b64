"""Passes and offers clear game fees by themselves. A game costs ¥400, and its top ¥200 more."""

from datetime import datetime

import pytest

from books import (
    ITEMS,
    PIN,
    buy,
    correct,
    due,
    dump,
    last_entry,
    look,
    played,
    refused,
    refuses,
    report_of,
    sell,
    settle,
    take_back,
    words,
)
from mjcalc.desk.checkout.actions.sales import Sell
from mjcalc.desk.core.who import Who
from mjcalc.desk.games.drafts.paying_draft import PayingDraft
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.refusal import Unconfirmed
from mjcalc.shop.calendar import JAPAN, Period
from mjcalc.shop.offers import Pass
from support import DAY, act, event, set_shop, start, stored

pytestmark = pytest.mark.usefixtures("stocked")
TODAY = Period(DAY, DAY)
FIRST = {"name": "First", "first_games": 1}
LONG = {"name": "Long", "after_games": 2}
STAMPS = {"name": "Stamps", "stamps": 2}


@pytest.fixture
def collect():
    return "after"


def offer_pass(desk, **terms):
    set_shop(desk, items=[*ITEMS, {"name": "Pack", "yen": 1500, "pass": terms}])


def fee(desk, name="A", rules="sanma-flat30"):
    """Plays a game that someone else wins, and returns the cash that it takes from `name`."""
    started = act(desk, "start", table="1卓", profile=rules, players=["Y", "Z", name])
    taken = (started, settle(desk, started["game"]))
    return sum(each["collected"].get(name, 0) for each in taken)


def fees(desk, count):
    return [fee(desk) for _game in range(count)]


@pytest.mark.parametrize(
    ("terms", "sold", "ends"),
    [
        ({"until": "16:00"}, (24, 13), (24, 16)),
        ({"until": "16:00"}, (24, 17), (24, 16)),
        ({"until": "24:00"}, (24, 20), (25, 0)),
        ({"until": "02:00"}, (24, 20), (25, 2)),
        ({"until": "02:00"}, (25, 3), (25, 2)),
        ({"until": "06:00"}, (24, 7), (25, 6)),
        ({"until": "09:00"}, (24, 23), (25, 9)),
        ({"minutes": 180}, (25, 5), (25, 8)),
        ({}, (25, 1), (25, 6)),
    ],
)
def test_when_a_pass_ends(terms, sold, ends):
    at, end = (datetime(2026, 12, *each, tzinfo=JAPAN) for each in (sold, ends))
    assert Pass.parse(terms).ends(at, 6) == end


@pytest.mark.parametrize("collect", ["before", "after"])
def test_a_pass_covers_the_games_begun_in_its_time_but_no_top_chip(desk, clock):
    offer_pass(desk, until="21:00")
    buy(desk, "Tickets")
    buy(desk, "Pack")
    clock.advance(minutes=59)
    started = act(desk, "start", table="1卓", profile="sanma-flat30", players=list("ABC"))
    clock.advance(minutes=1)
    assert "A" not in started["collected"]
    assert settle(desk, started["game"])["collected"]["A"] == 200
    assert look(desk, "sales", "tickets", "accounts") == (2500, {"A": 3}, {})
    assert (fee(desk), look(desk, "tickets")) == (0, {"A": 2})


def test_a_pass_keeps_the_terms_of_its_sale_and_goes_with_its_holder(desk):
    offer_pass(desk, profiles=["sanma-flat30"])
    buy(desk, "Pack")
    set_shop(desk, items=[])
    act(desk, "leave", person="A")
    assert (fee(desk), fee(desk, rules="sanma-kitanuki"), fee(desk, "B")) == (0, 600, 400)


def test_a_guest_gets_the_pass_that_they_paid_for_but_earns_nothing(desk):
    offer_pass(desk)
    set_shop(desk, offers=[FIRST, STAMPS])
    act(desk, "setup", staff=["S"])
    game = start(desk, ["", "S", "C"])
    assert [seat.perk and seat.perk.name for seat in stored(desk, game).seats] == [
        None,
        None,
        "First",
    ]
    guest = {"id": look(desk, "present")[0]["id"]}
    notices = act(desk, "sell", person=guest, item="Pack", paid="cash")["notices"]
    assert "from the next game" in notices[0]
    assert sum(settle(desk, game)["collected"].values()) == 600
    assert settle(desk, act(desk, "play-on", table="1卓")["game"])["collected"] == {"C": 400}


def test_a_pass_is_taken_back_only_while_no_game_has_used_it(desk):
    offer_pass(desk)
    refuses(desk, "one person", "sell", person="A", item="Pack", quantity=2)
    sell(desk, "Pack")
    game = start(desk)
    refuses(desk, "has covered a game", "take-back", person="A", item="Pack", reason="x")
    settle(desk, game, 1, 0, 2)
    refuses(desk, "has covered a game", "take-back", person="A", item="Pack", reason="x")
    correct(desk, "reopen", game)
    correct(desk, "abandon", game)
    take_back(desk, "Pack")
    correct(desk, "amend", game, final={"order": [1, 0, 2]})
    assert (due(desk), fee(desk)) == (400, 400)


@pytest.mark.parametrize(
    ("until", "doubt"), [("16:00", "ended at 16:00"), ("23:00", "already has")]
)
def test_a_pass_that_would_be_of_no_use_is_asked_about(desk, until, doubt):
    offer_pass(desk, until=until)
    sell(desk, "Pack")
    with pytest.raises(Unconfirmed, match=doubt):
        desk.do(Sell(person=Who(name="A"), item="Pack"))


@pytest.mark.parametrize("collect", ["before", "after"])
@pytest.mark.parametrize(
    ("offers", "paid"),
    [
        ([FIRST], [0, 400, 400, 400, 400, 400]),
        ([LONG], [400, 400, 0, 0, 0, 0]),
        ([STAMPS], [400, 400, 0, 400, 400, 0]),
        ([STAMPS, FIRST], [0, 400, 400, 0, 400, 400]),
    ],
)
def test_which_games_are_free(desk, offers, paid):
    set_shop(desk, offers=offers)
    assert fees(desk, 6) == paid


def test_stamps_last_across_visits_and_are_not_spent_on_a_game_that_is_free_anyway(desk):
    set_shop(desk, offers=[STAMPS, LONG])
    assert fees(desk, 3) == [400, 400, 0]
    act(desk, "leave", person="A")
    assert fees(desk, 3) == [0, 400, 0]


def test_a_void_gives_back_what_its_game_used_and_takes_back_its_stamp(desk):
    set_shop(desk, offers=[FIRST, STAMPS])
    for free in ("First", None, None, "Stamps"):
        game = played(desk, "YZA")
        assert getattr(stored(desk, game).seats[2].perk, "name", None) == free
        correct(desk, "void", game)
        assert fee(desk) == (0 if free else 400)


@pytest.mark.parametrize(("collect", "taken", "told"), [("after", 0, 0), ("before", 400, 1)])
@pytest.mark.parametrize("do", ["void", "abandon"])
def test_a_first_game_that_comes_to_nothing_passes_to_the_running_one(desk, do, taken, told):
    played(desk, "YZX")
    set_shop(desk, offers=[FIRST])
    first, second = start(desk, "YZA"), act(desk, "play-on", table="1卓", later=True)
    assert len(correct(desk, do, first).get("notices", ())) == told
    steps = (second, settle(desk, second["game"]))
    assert sum(step["collected"].get("A", 0) for step in steps) == taken


def test_a_second_game_that_follows_a_paid_one_stays_paid(desk):
    set_shop(desk, offers=[FIRST])
    first, _second, third = played(desk), played(desk), start(desk)
    assert len(correct(desk, "void", first)["notices"]) == 3
    assert sum(settle(desk, third)["collected"].values()) == 1400


def test_a_game_that_is_being_corrected_has_one_stamp(desk):
    set_shop(desk, offers=[STAMPS])
    correct(desk, "reopen", played(desk, "YZA"))
    assert fees(desk, 2) == [400, 0]


def test_games_whose_scores_are_still_to_come_count(desk):
    set_shop(desk, offers=[FIRST, STAMPS])
    games = [start(desk), *(act(desk, "play-on", table="1卓", later=True)["game"] for _ in "1234")]
    assert [sum(settle(desk, game)["collected"].values()) for game in games[::-1]] == [
        *(1400, 200, 1400, 1400, 200)
    ]


def test_a_ticket_earns_a_stamp_and_a_game_made_free_does_not(desk):
    set_shop(desk, offers=[STAMPS])
    act(desk, "free-game", person="A", game=played(desk, "YZA"))
    buy(desk, "Tickets")
    assert [(fee(desk), look(desk, "tickets").get("A", 0))[1] for _game in "1234"] == [2, 1, 1, 0]


def test_a_card_counts_from_its_start_and_keeps_its_stamps_when_its_size_changes(desk, clock):
    fees(desk, 2)
    act(desk, "setup", shop={"offers": [STAMPS]}, **{"from": "2026-12-24T21:00"})
    assert fees(desk, 2) == [400, 400]
    clock.advance(hours=1)
    assert fees(desk, 4) == [400, 400, 0, 400]
    set_shop(desk, offers=[STAMPS | {"stamps": 3}])
    assert fees(desk, 3) == [400, 400, 0]


def test_withdrawing_a_card_is_asked_about_and_listed_and_its_stamps_lapse(desk):
    set_shop(desk, offers=[STAMPS])
    fees(desk, 2)
    with pytest.raises(Unconfirmed, match="stamps collected on it lapse"):
        desk.do(Setup(shop={"offers": []}))
    set_shop(desk, offers=[])
    set_shop(desk, offers=[STAMPS])
    assert fee(desk) == 400
    assert words(report_of(desk, "exceptions", TODAY)).count("Offers Stamps") == 3


def test_a_plan_for_a_pass_survives_the_item_ceasing_to_be_one(desk, clock):
    offer_pass(desk, until="22:00")
    later = {"items": [*ITEMS, {"name": "Pack", "yen": 1500, "pass": {"until": "23:00"}}]}
    act(desk, "setup", shop=later, **{"from": "2026-12-25T06:00"})
    set_shop(desk, items=[{"name": "Pack", "yen": 1500}])
    clock.advance(days=1)
    assert desk.shop.items[0].pass_.until == "23:00"


def test_the_real_player_gets_their_own_offer_and_the_wrong_one_theirs_back(desk):
    fee(desk, "Old")
    set_shop(desk, offers=[FIRST])
    game = played(desk, "YZA")
    correct(desk, "correct-player", game, seat=2, person="Old")
    assert (due(desk, "Old"), fee(desk)) == (400, 0)
    correct(desk, "correct-player", played(desk, "YZA"), seat=2, person="New")
    assert (due(desk, "New"), due(desk)) == (-400, 0)


def test_a_late_takeover_by_a_pass_holder_lowers_the_fee(desk, clock):
    offer_pass(desk)
    game = start(desk)
    clock.advance(minutes=30)
    buy(desk, "Pack", name="D")
    act(desk, "setup", new_pin=PIN)
    keys = {"table": "1卓", "chair": 2, "person": "D"}
    with refused(desk, "PIN", "pin"):
        act(desk, "take-over", **keys)
    act(desk, "take-over", pin=PIN, **keys)
    assert settle(desk, game)["collected"] == {"A": 600, "B": 400}


def test_an_offer_can_be_taken_back_like_any_reduction(desk):
    set_shop(desk, offers=[FIRST])
    game = played(desk)
    act(desk, "take-back", entry=last_entry(desk, "offer"), reason="not new")
    correct(desk, "amend", game, final={"order": [0, 1, 2]})
    assert look(desk, "accounts") == {"C": 400}


@pytest.mark.parametrize("collect", ["before"])
def test_the_next_fee_is_shown_as_it_will_be_taken(desk):
    set_shop(desk, offers=[FIRST])
    assert desk.tables.to_collect("sanma-flat30", Who(name="New")).words("cash") == "New First"
    set_shop(desk, offers=[STAMPS])
    played(desk)
    paid = [None, None, None]
    own = stored(desk, act(desk, "play-on", table="1卓", paid=paid)["game"])
    draft = PayingDraft(desk)
    draft.free = {own.seats[1].payer}
    payers = draft.paying(own, own.game.then(event(type="final", order=[0, 1, 2]))).payers
    assert [payer.next_fee for payer in payers] == [0, 400, 0]
    act(desk, "settle", game=own.uid, final={"order": [0, 1, 2]}, free=[1], paid=paid)
    assert act(desk, "play-on", table="1卓", paid=["cash"] * 3)["collected"] == {"C": 400}


def test_they_are_named_on_the_papers_and_are_no_exceptions(desk):
    offer_pass(desk)
    set_shop(desk, offers=[FIRST, STAMPS, LONG])
    fee(desk, "B")
    buy(desk, "Pack")
    listed = dump(desk)["noted"]
    game = stored(desk, played(desk)).id
    slip = words(desk.papers.slip(game))
    assert "A（Pack） ¥400 ¥200 B ¥400 ¥0 C（First） ¥400" in slip
    assert "Covered by passes −¥400 Free by offers −¥400 Payment at the settlement ¥600" in slip
    assert "B Free after" not in slip and "B The next game is free B 1 more for a free game" in slip
    fees(desk, 1), fee(desk, "B")
    assert words(desk.papers.slip(game)) == slip
    assert "Pack 2 ¥800 First 4 ¥1,600" in words(report_of(desk, "items", TODAY))
    assert dump(desk)["noted"] == listed
    (receipt,) = act(desk, "receipt", person="A")["receipts"]
    assert receipt["total"] == 1700


@pytest.mark.parametrize(
    ("shop", "cause"),
    [
        ({"offers": [{"name": "X"}]}, "exactly one"),
        ({"offers": [FIRST | {"stamps": 5}]}, "exactly one"),
        ({"offers": [FIRST, FIRST]}, "twice"),
        ({"offers": [{"name": "X", "tops": 3}]}, "no such key"),
        ({"items": [ITEMS[2] | {"pass": {}}]}, "both a pass and a book"),
        ({"items": [ITEMS[1] | {"pass": {"until": "16:00", "minutes": 5}}]}, "not both"),
    ],
)
def test_terms_that_make_no_sense_are_refused(desk, shop, cause):
    refuses(desk, cause, "setup", shop=shop)

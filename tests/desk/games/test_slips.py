"""A slip asks only for money that is due. The expected values are model-labelled.

A game here costs 400 a seat, and 200 more for first place.
"""

import re

import pytest

from books import buy, correct, last_entry, played, refund, sell, settle, take_back, words
from support import act, run, set_shop, start

pytestmark = pytest.mark.usefixtures("stocked")
at_table = pytest.mark.parametrize("collect", ["before", "after"])
after = pytest.mark.parametrize("collect", ["after"])
SQUARE = "Already paid −¥1,400 To collect ¥0"
NEW_TOP = "The correction changed the fees: A −¥200, B +¥200"


def money(desk, game):
    """What the slip says below its list of fees."""
    return re.split(r"Total(?: ¥[\d,]+)+ ", words(desk.papers.slip_by_id(game)))[1]


def new_top(desk, game):
    correct(desk, "amend", game, final={"order": [1, 0, 2]})


@pytest.mark.parametrize(
    ("collect", "said"),
    [
        ("after", "Payment at the settlement ¥1,400"),
        ("before", "Paid in advance −¥1,200 Payment at the settlement ¥200"),
        ("checkout", "To pay at the till ¥1,400"),
    ],
)
def test_a_first_slip(desk, said):
    assert money(desk, played(desk)) == said


@at_table
def test_a_correction_that_keeps_the_top_asks_for_nothing(desk):
    game = played(desk)
    correct(desk, "amend", game, final={"order": [0, 2, 1]})
    assert money(desk, game) == SQUARE


@at_table
def test_a_new_top_shows_who_pays_and_who_is_paid_until_that_is_done(desk):
    game = played(desk)
    new_top(desk, game)
    to_a = "Back to A ¥200 To hand back ¥200"
    assert money(desk, game) == f"{NEW_TOP} Already paid −¥1,400 From B ¥200 To collect ¥200 {to_a}"
    act(desk, "pay", person="B")
    assert money(desk, game) == f"{NEW_TOP} Already paid −¥1,600 {to_a}"
    refund(desk)
    assert money(desk, game) == f"{NEW_TOP} {SQUARE}"


@at_table
def test_a_refund_that_waits_stays_on_its_own_games_slip(desk):
    game = played(desk)
    new_top(desk, game)
    later = act(desk, "play-on", table="1卓")["game"]
    assert money(desk, game).endswith("Back to A ¥200 To hand back ¥200")
    settle(desk, later)
    assert money(desk, game).endswith("Back to A ¥200 To hand back ¥200")
    assert "Payment at the settlement" in money(desk, later)


def test_at_checkout_it_follows_who_has_paid(desk):
    game = played(desk)
    sell(desk, "Cola", "B")
    act(desk, "pay", person="A", tender="Card")
    assert money(desk, game) == "Already paid −¥600 From B ¥400 From C ¥400 To pay at the till ¥800"
    new_top(desk, game)
    assert money(desk, game) == (
        f"{NEW_TOP} Already paid −¥600 From B ¥600 From C ¥400 To pay at the till ¥1,000 "
        "Back to A ¥200 To hand back ¥200"
    )


def test_nothing_goes_back_to_someone_who_has_paid_nothing(desk):
    game = played(desk)
    new_top(desk, game)
    owing = "From A ¥400 From B ¥600 From C ¥400"
    assert money(desk, game) == f"{NEW_TOP} {owing} To pay at the till ¥1,400"
    correct(desk, "void", game)
    assert money(desk, game) == "To collect ¥0"


def test_a_refund_that_was_made_does_not_return_with_another_games(desk):
    first = played(desk)
    act(desk, "pay", person="A")
    correct(desk, "void", first)
    refund(desk)
    second = act(desk, "play-on", table="1卓")["game"]
    settle(desk, second, 0, 1, 2)
    act(desk, "pay", person="A")
    correct(desk, "void", second)
    assert money(desk, first) == "To collect ¥0"
    assert money(desk, second) == "Already paid −¥600 Back to A ¥600 To hand back ¥600"


def test_a_credit_from_an_earlier_visit_is_counted_once(desk):
    sell(desk, "Cola")
    act(desk, "pay", person="A")
    take_back(desk, "Cola")
    act(desk, "leave", person="A", unpaid=True)
    games = played(desk), played(desk)
    assert ["From A ¥450" in money(desk, game) for game in games] == [True, False]
    assert money(desk, games[1]) == "To pay at the till ¥1,400"


@at_table
def test_a_void_hands_back_what_is_not_owed_for_something_else(desk):
    game = played(desk)
    sell(desk, "Cola")
    correct(desk, "void", game)
    assert money(desk, game).endswith("A ¥450 Back to B ¥400 Back to C ¥400 To hand back ¥1,250")


@pytest.mark.parametrize(
    ("collect", "charge_fees", "ending"),
    [
        ("before", True, "Paid in advance −¥1,200 To collect ¥0"),
        ("before", False, "Back to C ¥400 To hand back ¥1,200"),
        ("after", True, "To collect ¥1,200"),
        ("after", False, "To collect ¥0"),
    ],
)
def test_an_abandoned_game(desk, charge_fees, ending):
    game = start(desk)
    correct(desk, "abandon", game, charge_fees=charge_fees)
    assert money(desk, game).endswith(ending)


@at_table
def test_a_running_or_reopened_game_asks_for_nothing(desk):
    game = start(desk)
    assert money(desk, game) == "To collect ¥0"
    settle(desk, game)
    correct(desk, "reopen", game)
    assert money(desk, game) == SQUARE


@after
def test_a_ticket_and_a_later_discount(desk):
    buy(desk, "Tickets", name="B")
    game = played(desk)
    assert money(desk, game) == "Ticket −¥400 Payment at the settlement ¥1,000"
    correct(desk, "discount", game, person="C", yen=100)
    assert money(desk, game) == (
        "Ticket −¥400 Discounts −¥100 Already paid −¥1,000 Back to C ¥100 To hand back ¥100"
    )


@after
def test_a_fee_that_was_never_paid_is_due_until_it_is_written_off(desk):
    game = played(desk)
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender=None, reason="not paid")
    assert money(desk, game) == "Already paid −¥1,000 From C ¥400 To collect ¥400"
    act(desk, "write-off", person="C", reason="gone")
    assert money(desk, game) == "Debt written off −¥400 Payment at the settlement ¥1,000"


@pytest.mark.parametrize("collect", ["before"])
def test_a_takeover_hands_back_the_fee_of_whoever_left(desk):
    game = start(desk)
    act(desk, "take-over", table="1卓", chair=2, person="D")
    settle(desk, game)
    assert money(desk, game) == "Already paid −¥1,800 Back to C ¥400 To hand back ¥400"


@at_table
def test_a_corrected_name_moves_the_fee_and_asks_for_nothing(desk):
    game = played(desk)
    correct(desk, "correct-player", game, seat=0, person="D")
    assert money(desk, game) == SQUARE


@after
def test_streak_chips_that_follow_a_correction_are_named_and_ask_for_nothing(desk):
    final = {"scores": [58000, 31000, 16000], "chips": [2, 3, -5]}
    first = start(desk, rules="sanma-kitanuki")
    settle(desk, first, 1, 0, 2)
    second = start(desk, rules="sanma-kitanuki")
    act(desk, "settle", game=second, final=final)
    assert "Streak" not in words(desk.papers.slip_by_id(second))
    correct(desk, "amend", first, final={"order": [0, 1, 2]})
    slip = words(desk.papers.slip_by_id(second))
    assert "Chips 1st 2nd 3rd Entered +2 +3 −5 Streak +2 −1 −1 In all +4 +2 −6" in slip
    assert "Already paid −¥1,800 To collect ¥0" in slip


@pytest.mark.parametrize("way", ["after", "checkout"])
def test_an_imported_game_was_paid_elsewhere(desk, way):
    set_shop(desk, collect=way)
    events = [{"type": "final", "order": [0, 1, 2]}]
    record = {"id": "g", "profile": "sanma-flat30", "players": [*"ABC"], "events": events}
    assert run("import", "-", "--db", desk.path, stdin=[record]).exit_code == 0
    assert money(desk, "g") == SQUARE
    new_top(desk, "g")
    assert money(desk, "g") == f"{NEW_TOP} {SQUARE}"

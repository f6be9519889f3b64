"""`verify` finds each promise broken, even by rows that are sealed as they should be."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.pipeline import booking
from mjcalc.ledger.money import money_log, receipts
from mjcalc.shop.calendar import Stamp
from mjcalc.till.entries import Line
from support import DAY, act, faults, set_shop, settled, start, stored, visit_of

ITEMS = [{"name": "Tea", "yen": 200}, {"name": "Book", "yen": 1000, "tickets": 3}]


@pytest.fixture(autouse=True)
def shop(desk):
    set_shop(desk, items=ITEMS, tenders=["Card"])


@contextmanager
def forging(desk, action):
    assert faults(desk) == []
    with booking(desk.ledger, action, Actor(desk.state.now())) as work:
        yield work


def forge(desk, action, *lines):
    with forging(desk, action) as work:
        work.post(lines)


def last(desk, kind):
    return money_log.entries(desk.ledger, "kind = ?", kind)[-1]


def assert_found(desk, words):
    found = faults(desk)
    assert any(words in fault for fault in found), found
    assert not any("outside the app" in fault for fault in found), found


@pytest.mark.parametrize("action", ["void", "amend", "discount", "free-game", "import"])
@pytest.mark.parametrize("yen", [400, -400])
def test_a_correction_that_moves_money(desk, action, yen):
    game = stored(desk, settled(desk)).id
    forge(desk, action, Line("tender", yen, visit_of(desk, "A"), game, label="cash"))
    assert_found(desk, "nobody said had moved")


def test_cash_out_by_another_action(desk):
    forge(desk, "sell", Line("cash_move", -100))
    assert_found(desk, "nobody said had moved")


def test_an_entry_without_an_action(desk, clock):
    with desk.ledger.transaction():
        money_log.post(desk.ledger, [Line("float", 100)], Stamp(clock(), DAY))
    assert_found(desk, "nobody said had moved")


def test_a_desks_game_paid_as_if_imported(desk):
    game = stored(desk, settled(desk)).id
    forge(desk, "pay", Line("tender", 100, visit_of(desk, "A"), game, label="imported"))
    assert_found(desk, "nobody said had moved")


def test_a_second_settlement_that_collects(desk):
    set_shop(desk, collect="checkout")
    game = stored(desk, settled(desk)).id
    forge(desk, "settle", Line("tender", 400, visit_of(desk, "B"), game, label="cash"))
    assert_found(desk, "other than the first charges")


def test_a_reopening_that_takes_a_fee_back(desk):
    settled(desk)
    forge(desk, "reopen", last(desk, "fee").reversal(""))
    assert_found(desk, "was not to change")


def test_a_correction_that_rebooks_instead_of_booking_the_difference(desk):
    settled(desk)
    fee = last(desk, "fee")
    forge(desk, "amend", fee.reversal(""), fee.line)
    assert_found(desk, "was not to change")


def test_a_reversal_of_another_amount(desk):
    act(desk, "sell", person="A", item="Tea")
    forge(desk, "take-back", replace(last(desk, "item").reversal(""), yen=-100))
    assert_found(desk, "does not cancel")


@pytest.mark.parametrize(("yen", "named"), [(-300, True), (-100, False)])
def test_a_discount_beyond_its_charge_or_without_one(desk, yen, named):
    act(desk, "sell", person="A", item="Tea")
    tea = last(desk, "item")
    discount = replace(tea.line, kind="discount", yen=yen, charge=tea.id if named else None)
    forge(desk, "discount", discount)
    assert_found(desk, "does not fit")


def test_a_discount_that_outlives_its_charge(desk):
    act(desk, "sell", person="A", item="Tea")
    act(desk, "discount", person="A", yen=50, reason="regular")
    forge(desk, "take-back", last(desk, "item").reversal(""))
    assert_found(desk, "does not fit")


@pytest.mark.parametrize(("taken_back", "tender"), [(True, "cash"), (False, "Card")])
def test_a_refund_by_another_tender_or_of_what_is_not_owed(desk, taken_back, tender):
    act(desk, "sell", person="A", item="Tea")
    act(desk, "pay", person="A", tender="Card")
    paid = last(desk, "tender")
    if taken_back:
        act(desk, "take-back", person="A", item="Tea", reason="cold")
    forge(desk, "refund", replace(paid.line, yen=-200, label=tender, source=paid.id))
    assert_found(desk, "does not fit")


def test_a_staff_seat_that_is_charged(desk):
    act(desk, "setup", staff=["A"])
    game = stored(desk, settled(desk)).id
    forge(desk, "settle", Line("fee", 400, visit_of(desk, "A"), game, 10))
    assert_found(desk, "fees do not match")


def test_a_running_game_that_is_charged(desk):
    game = stored(desk, start(desk)).id
    forge(desk, "start", Line("fee", 400, visit_of(desk, "A"), game, 10))
    assert_found(desk, "fees do not match")


@pytest.mark.parametrize("change", [{"yen": 50, "quantity": 0}, {}, {"yen": 0, "tickets": -3}])
def test_a_book_that_sells_more_than_it_holds(desk, change):
    act(desk, "sell", person="A", item="Book")
    settled(desk)
    forge(desk, "settle", replace(last(desk, "redeemed").line, **change))
    assert_found(desk, "does not add up")


def test_a_ticket_that_pays_the_top_chip(desk):
    set_shop(desk, collect="checkout")
    settled(desk)
    chip = last(desk, "top_fee")
    forge(desk, "free-game", replace(chip.line, kind="ticket", yen=-200, charge=chip.id))
    assert_found(desk, "other than a game fee")


def test_an_entry_on_a_closed_day(desk):
    act(desk, "close", counted=0)
    with forging(desk, "cash") as work:
        money_log.post(desk.ledger, [Line("cash_move", 100)], replace(work.stamp(), day=DAY))
    assert_found(desk, "day that was closed")


@pytest.mark.parametrize(
    ("change", "number", "words"),
    [
        ({"change": 100}, 1, "does not match"),
        ({"entries": []}, 1, "does not match"),
        ({}, 2, "missing"),
    ],
)
def test_a_receipt_with_change_on_a_card_or_for_no_entries_or_out_of_turn(
    desk, change, number, words
):
    act(desk, "sell", person="A", item="Tea")
    act(desk, "pay", person="A", tender="Card")
    visit = desk.visitors.get(visit_of(desk, "A"))
    (body,) = receipts.next_bodies(desk.ledger, visit.person.id, [visit.id], desk.shop)
    with forging(desk, "receipt") as work:
        text = body.changed(**change).model_dump_json()
        desk.ledger.book("receipt", work.stamp(), number=number, visit=visit.id, yen=200, body=text)
    assert_found(desk, words)


@pytest.mark.parametrize(("expected", "pieces"), [(0, "{}"), (1400, '{"100":3}')])
def test_a_count_that_expects_or_adds_up_wrongly(desk, expected, pieces):
    settled(desk)
    with forging(desk, "count") as work:
        count = {"expected": expected, "counted": 1400, "pieces": pieces, "opening_float": 0}
        desk.ledger.book("cash_count", work.stamp(), kind="count", since=str(DAY), **count)
    assert_found(desk, "cash count")


def test_a_corrected_name_that_changes_the_takings(desk):
    game = stored(desk, settled(desk)).id
    forge(desk, "correct-player", Line("tender", 400, visit_of(desk, "A"), game, label="cash"))
    assert_found(desk, "though only a name was corrected")


def test_a_close_that_was_taken_back_after_a_sale(desk):
    close = act(desk, "close", counted=0)["number"]
    act(desk, "sell", person="A", item="Tea")
    with forging(desk, "reopen-day") as work:
        desk.ledger.book("reopening", work.stamp(), close=close, reason="x")
    assert_found(desk, "taken back on 2026-12-25 after more was booked")


def test_a_corrected_count_whose_coins_do_not_add_up(desk):
    close = act(desk, "close", counted=0)["number"]
    with forging(desk, "correct-count") as work:
        keys = {"cash_count": close, "counted": 500, "pieces": '{"100":4}', "reason": "x"}
        desk.ledger.book("recount", work.stamp(), **keys)
    assert_found(desk, "The cash count of")


def test_a_days_cash_that_was_edited_in_the_file(desk):
    settled(desk)
    with forging(desk, "look"):
        desk.ledger.write("UPDATE cash_day SET yen = yen - 400")
    assert faults(desk) == [
        "The cash book does not end with what the drawer should hold.",
        "The list cash_day does not match the books. It can be rebuilt.",
    ]

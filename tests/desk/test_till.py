from datetime import timedelta

import pytest

from mjcalc.desk.shift import PinNeeded
from mjcalc.desk.visitors import AccountOpen, Choice
from mjcalc.documents.model import StampBox
from mjcalc.documents.papers.receipt import receipt_document
from mjcalc.documents.plain import as_text
from mjcalc.game.events import Final
from mjcalc.ledger.people.people import Details
from mjcalc.till.shop import Item
from mjcalc.refusal import Refusal
from support import DAY, faults, set_shop, settled, start, visit_of

NOODLES = Item(name="Noodles", yen=300, reduced=True)
TICKETS = Item(name="Tickets", yen=700, tickets=2)


@pytest.fixture
def visit(desk):
    set_shop(desk, collect="checkout", tenders=["Card"])
    return desk.visitors.arrive(Choice("A"))


def entry(desk, visit, kind):
    return [
        each.entry.id for each in desk.till.account(visit).entries if each.entry.line.kind == kind
    ][-1]


def words(receipt):
    return " ".join(as_text(receipt_document(receipt, reprint=False)).split())


def test_tax_is_rounded_once_a_rate(desk, visit):
    for _game in range(3):
        desk.games.settle(start(desk, "ABCD", "yonma-advanced"), Final(order=(1, 0, 2, 3)))
    desk.till.pay(visit)
    assert "At 10% ¥1,500 tax included at 10% ¥136" in words(desk.till.issue_receipt(visit))


@pytest.mark.parametrize(
    ("yen", "tender", "stamped"),
    [(54_998, "cash", False), (55_000, "cash", True), (55_000, "Card", False)],
)
def test_room_for_a_revenue_stamp(desk, visit, yen, tender, stamped):
    desk.till.sell(visit, Item(name="Party", yen=yen))
    desk.till.pay(visit, tender)
    blocks = receipt_document(desk.till.issue_receipt(visit), reprint=False).blocks
    assert isinstance(blocks[-1], StampBox) is stamped


def test_receipts_run_without_gaps_and_cover_each_sale_once(desk, visit):
    desk.till.sell(visit, NOODLES)
    with pytest.raises(Refusal, match="payment first"):
        desk.till.issue_receipt(visit)
    desk.till.pay(visit)
    first = desk.till.issue_receipt(visit)
    with pytest.raises(Refusal, match="already"):
        desk.till.issue_receipt(visit)
    assert desk.till.take_back(entry(desk, visit, "item"), "cold") == 300
    refund = desk.till.issue_receipt(visit)
    assert (first.number, refund.number) == (1, 2)
    assert "Refund receipt" in words(refund) and "tax included at 8% −¥22" in words(refund)
    set_shop(desk, name="Renamed", reduced_tax_rate=5)
    assert (words(desk.till.account(visit).receipts[0]), faults(desk)) == (words(first), [])


def test_part_payment_change_and_tenders(desk, visit):
    desk.till.sell(visit, NOODLES)
    with pytest.raises(Refusal, match="Only cash"):
        desk.till.pay(visit, "Card", 500)
    assert desk.till.pay(visit, "Card", 100) == 0
    with pytest.raises(AccountOpen):
        desk.visitors.leave(visit)
    assert desk.till.pay(visit, "cash", 1000) == 800
    desk.till.change_tender(entry(desk, visit, "tender"), "Card", "mistake")
    assert +desk.papers.day(DAY).totals.tenders == {"Card": 300}


def test_a_discount_takes_the_highest_rate_first_and_no_more_than_was_sold(desk, visit):
    desk.till.sell(visit, NOODLES)
    settled(desk, "BAC")
    with pytest.raises(Refusal, match="¥700"):
        desk.till.discount(visit, 701, "friend")
    desk.till.discount(visit, 500, "friend")
    desk.till.pay(visit)
    assert desk.till.issue_receipt(visit).body.by_rate == {10: 0, 8: 200}


@pytest.mark.parametrize(
    ("collect", "at_start", "at_end"),
    [("before", 1200, 1400), ("after", 0, 1400), ("checkout", 0, 0)],
)
def test_when_fees_reach_the_drawer(desk, collect, at_start, at_end):
    set_shop(desk, collect=collect)
    game = start(desk)
    assert (desk.drawer.expected(DAY).total, desk.till.due(visit_of(desk, "A"))) == (at_start, 0)
    desk.games.settle(game, Final(order=(0, 1, 2)))
    assert desk.drawer.expected(DAY).total == at_end


def test_a_reopened_game_leaves_a_paid_account_paid(desk, visit):
    game = settled(desk)
    desk.till.pay(visit)
    desk.games.reopen(game, "mistake")
    assert desk.till.due(visit) == 0
    desk.games.settle(game, Final(order=(1, 0, 2)))
    assert desk.till.due(visit) == -200


def test_tickets_pay_the_game_fee_but_not_the_top_chip(desk, visit):
    desk.till.sell(visit, TICKETS)
    desk.till.pay(visit)
    games = [settled(desk) for _game in range(3)]
    assert desk.till.due(visit) == 400 + 3 * 200
    with pytest.raises(Refusal, match="have been used"):
        desk.till.take_back(entry(desk, visit, "item"), "moving away")
    desk.till.use_free_ticket(entry(desk, visit, "fee"))
    desk.games.void(games[0], "mistake")
    account = desk.till.account(visit)
    assert (account.due, account.tickets, faults(desk)) == (400, 1, [])


def test_the_price_is_stored_with_the_seat(desk):
    set_shop(desk, price_classes=[{"name": "Student", "less": 100}])
    desk.customers.save(None, Details(name="A", price_class="Student"))
    game = start(desk)
    set_shop(desk, price_classes=[])
    desk.games.settle(game, Final(order=(1, 0, 2)))
    assert [seat.fee for seat in desk.games.result(game).seats] == [300, 400, 400]


@pytest.mark.parametrize("collect", ["before", "after"])
@pytest.mark.parametrize("newcomer_pays", [True, False])
def test_a_seat_that_is_taken_over_is_charged_once(desk, collect, newcomer_pays):
    set_shop(desk, collect=collect)
    game = start(desk)
    desk.tables.take_over("1卓", 0, Choice("D"), newcomer_pays)
    desk.games.settle(game, Final(order=(1, 0, 2)))
    day = desk.papers.day(DAY)
    fees = {player.person.name: player.fees for player in day.players if player.fees}
    assert fees == {"D" if newcomer_pays else "A": 400, "B": 400, "C": 400}
    assert day.totals.tenders["cash"] == 1400


@pytest.mark.parametrize(("minutes", "yen"), [(0, 600), (30, 600), (31, 1200), (185, 4200)])
def test_table_time_rounds_up(desk, clock, minutes, yen):
    set_shop(desk, hourly_rate=1200)
    desk.rentals.start("1卓", Choice("A"))
    set_shop(desk, hourly_rate=9000)
    clock.advance(minutes=minutes)
    assert desk.till.due(desk.rentals.end("1卓")) == yen


def test_a_forgotten_close_blocks_nothing(desk, clock):
    desk.drawer.close(DAY, {})
    clock.advance(days=1)
    desk.drawer.set_float(5000)
    desk.drawer.set_float(10000)
    settled(desk)
    clock.advance(days=1)
    settled(desk, "DEF", "2卓")
    forgotten, today = DAY + timedelta(days=1), DAY + timedelta(days=2)
    assert (desk.drawer.forgotten_day(), desk.drawer.expected(today).total) == (forgotten, 12800)
    desk.drawer.set_float(10000)  # the forgotten takings were bagged, to be closed by themselves
    assert desk.drawer.close(today, {10000: 1, 100: 14}).difference == 0
    assert desk.drawer.close(forgotten, {10000: 1, 100: 14}).difference == 0
    for day, cause in ((today, "already closed"), (today + timedelta(days=1), "not begun")):
        with pytest.raises(Refusal, match=cause):
            desk.drawer.close(day, {})
    assert faults(desk) == []


def test_what_the_pin_guards(desk, visit):
    game = settled(desk)
    desk.till.sell(visit, NOODLES)
    desk.till.pay(visit)
    desk.shift.set_pin("2468", "2468")
    assert "2468" not in desk.ledger.setting("pin").values()
    rules = desk.management.rule_sets()["sanma-flat30"]
    for action in (
        lambda: desk.till.take_back(entry(desk, visit, "item"), "cold"),
        lambda: desk.games.reopen(game, "mistake"),
        lambda: desk.games.void(game, "mistake"),
        lambda: desk.till.pay(visit),
        lambda: set_shop(desk, hourly_rate=1),
        lambda: desk.management.save_rule_set(rules.with_values({"fees.game_fee": 1})),
        lambda: desk.customers.save(None, Details(name="S", role="staff")),
        lambda: desk.shift.set_pin("", ""),
    ):
        before = desk.revision
        with pytest.raises(PinNeeded):
            action()
        assert desk.revision == before
        with desk.shift.approved("２４６８"):
            action()

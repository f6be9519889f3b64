"""Whatever staff do, in whatever order, the books agree with an independent model.

MJCALC_SEEDS=200 plays more days.
"""

import csv
import os
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from books import look
from mjcalc.desk.core.action import ACTIONS
from mjcalc.desk.floor.overview import Overview
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.ledger.figures import balances, tally
from mjcalc.ledger.figures.cash_book import cash_book
from mjcalc.ledger.money import accounts
from mjcalc.shop.calendar import Period
from random_desk import MODES, MOVES, RandomDesk, Skipped
from support import DAY, faults

ALL_TIME = Period(DAY, DAY + timedelta(days=800))
STEPS = 250
MOVES_NO_MONEY = {
    *("anonymise", "arrive", "cancel-reservation", "change-players", "clerk-code", "correct"),
    *("deduct", "first-dealer", "import-customers", "last-call", "look", "on-duty", "pair-device"),
    *("person", "preferences", "progress", "record", "redo", "reserve", "revoke-device"),
    *("save-person", "send-home", "stand-in", "stand-up", "stop-waiting", "undo", "wait"),
    *("admit", "call-off", "call-off-reset", "export-customers", "read-news", "reset-pin"),
    *("competition", "enter", "withdraw", "seat-round", "swap-seats", "substitute", "start-round"),
    *("more-time", "penalise", "cut", "end-competition", "take-back-step", "strike-off"),
    "take-back-import",
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MJCALC_SEEDS", "3"))))
def test_the_books_agree_with_the_model(desk, clock, seed):
    desk.ledger.write("PRAGMA synchronous = OFF")
    dice = Random(seed)
    shop = RandomDesk(desk, clock, dice, MODES[seed % 3])
    model = shop.model
    for number, move in enumerate(dice.choices(list(MOVES), list(MOVES.values()), k=STEPS)):
        clock.advance(minutes=dice.randrange(15))
        with suppress(Skipped):
            move(shop)
            shop.number_new_entries()
        totals = tally.totals(desk.ledger, ALL_TIME)
        tenders = {tender: yen for tender, yen in totals.tenders.items() if yen}
        assert (*look(desk, "drawer", "accounts", "tickets"), totals.sales, tenders) == (
            model.drawer,
            model.accounts(),
            model.tickets(),
            model.sales(),
            model.tenders(),
        ), (number, move.__name__)
        whole = accounts.open_accounts(desk.ledger)
        assert desk.till.owed() == {person: own.due for person, own in whole.items()}
        assert desk.overview.read() == Overview(desk.state).read(), (number, move.__name__)
    assert {day: shop.report(day) for day in shop.closed} == shop.closed
    assert faults(desk) == []
    check_the_owners_books(desk)
    check_each_day(desk)
    check_each_sale_is_receipted_once(shop)


def test_the_model_plays_every_action_that_moves_money(desk, clock):
    desk.ledger.write("PRAGMA synchronous = OFF")
    dice = Random(0)
    shop = RandomDesk(desk, clock, dice, "checkout")
    for move in (move for _round in range(80) for move in dice.sample(list(MOVES), len(MOVES))):
        with suppress(Skipped):
            move(shop)
            shop.number_new_entries()
        if not (unplayed := ACTIONS.keys() - shop.sent - MOVES_NO_MONEY):
            break
    assert not unplayed


def check_each_sale_is_receipted_once(shop):
    """Once everyone is square, the receipts in hand add up to the sales, whoever paid."""
    desk, people = shop.desk, shop.names
    for person in people:
        if due := shop.model.due(person):
            shop.send("pay" if due > 0 else "refund", True, person=person)
    for person in people:
        with suppress(Skipped):
            issued = shop.send("receipt", person=person)["receipts"]
            shop.receipted[person] += sum(receipt["total"] for receipt in issued)
    assert shop.receipted.total() == sum(map(shop.model.to_be_receipted, people))
    assert faults(desk) == []


def check_each_day(desk):
    """The cash book's days join up, and agree with the report and the journal of each."""
    balance, today = 0, desk.state.today()
    for day in (DAY + timedelta(days=number) for number in range((today - DAY).days + 1)):
        period = Period(day, day)
        book, summary = cash_book(desk.ledger, period), desk.reports.summary(period)
        assert book.opening == balance
        balance, by_kind = book.closing, Counter()
        for line in book.lines:
            by_kind[line.what] += line.yen
        assert (by_kind["takings"], by_kind["move"], by_kind["difference"]) == (
            summary.totals.tenders["cash"],
            summary.totals.yen["cash_move"],
            summary.cash_difference,
        )
        in_journal = journal_sums(desk, period)
        assert in_journal["現金"] == book.closing - book.opening
        assert in_journal["売上高"] == -summary.totals.sales
    assert balance == look(desk, "drawer")
    later = Period(today + timedelta(days=1), ALL_TIME.last)
    assert (cash_book(desk.ledger, later).lines, journal_sums(desk, later)) == ([], {})


def journal_sums(desk, period):
    """Debits less credits, by account and by tax class. Each entry must balance."""
    held, entries = Counter(), Counter()
    text = journal_file(desk.state, period, "freee").decode("utf-8-sig")
    for row in csv.DictReader(text.splitlines()):
        for side, sign in (("借方", 1), ("貸方", -1)):
            if row[f"{side}勘定科目"]:
                yen = int(row[f"{side}金額"])
                assert yen > 0
                entries[row["日付"], row["伝票番号"]] += sign * yen
                held[row[f"{side}勘定科目"]] += sign * yen
                held[row[f"{side}税区分"]] += sign * yen
    assert not any(entries.values())
    return held


def check_the_owners_books(desk):
    """The journal balances, and it, the report, the lists and the cash book all agree."""
    summary, today = desk.reports.summary(ALL_TIME), desk.state.today()
    totals, held = summary.totals, journal_sums(desk, ALL_TIME)
    assert (held["売上高"], held["課税売上8%（軽）"]) == (-totals.sales, -totals.by_rate[8])
    cash = totals.tenders["cash"]
    assert held["現金"] == look(desk, "drawer")
    assert held["売掛金"] == totals.tenders.total() - cash
    assert held["未収入金"] == sum(balances.unpaid_on(desk.ledger, today).values())
    tickets = balances.tickets_on(desk.ledger, today).values()
    assert held["前受金"] == -sum(yen for _left, yen in tickets)
    assert sum(left for left, _yen in tickets) == sum(look(desk, "tickets").values())
    assert cash_book(desk.ledger, ALL_TIME).closing == look(desk, "drawer")
    first = tally.totals(desk.ledger, Period(DAY, DAY)).yen
    prepaid = sum(yen for _left, yen in balances.tickets_on(desk.ledger, DAY).values())
    assert prepaid == first["book"] - first["redeemed"]

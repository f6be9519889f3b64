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
from mjcalc.ledger.figures import books, tally
from mjcalc.ledger.money import accounts
from mjcalc.till.days import Period
from random_desk import MODES, MOVES, RandomDesk, Skipped
from support import DAY, faults

ALL_TIME = Period(DAY, DAY + timedelta(days=800))
STEPS = 250


@pytest.mark.parametrize("seed", range(int(os.environ.get("MJCALC_SEEDS", "3"))))
def test_the_books_agree_with_the_model(desk, clock, seed):
    desk.ledger.write("PRAGMA synchronous = OFF")
    dice, done = Random(seed), set()
    shop = RandomDesk(desk, clock, dice, MODES[seed % 3])
    model = shop.model
    for number, move in enumerate(dice.choices(list(MOVES), list(MOVES.values()), k=STEPS)):
        clock.advance(minutes=dice.randrange(15))
        with suppress(Skipped):
            move(shop)
            shop.number_new_entries()
            done.add(move)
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
    assert len(done) >= 0.7 * len(MOVES)
    assert {day: shop.report(day) for day in shop.closed} == shop.closed
    assert faults(desk) == []
    check_the_owners_books(desk)
    check_each_day(desk)


def check_each_day(desk):
    """The cash book's days join up, and agree with the report and the journal of each."""
    balance, today = 0, desk.shift.today()
    for day in (DAY + timedelta(days=number) for number in range((today - DAY).days + 1)):
        period = Period(day, day)
        book, summary = desk.books.cash_book(period), desk.reports.summary(period)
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
        assert in_journal["現金"] == by_kind["takings"] + by_kind["move"] + by_kind["difference"]
        assert in_journal["売上高"] == -summary.totals.sales
    assert balance == look(desk, "drawer")
    later = Period(today + timedelta(days=1), ALL_TIME.last)
    assert (desk.books.cash_book(later).lines, journal_sums(desk, later)) == ([], {})


def journal_sums(desk, period):
    """Debits less credits, by account and by tax class. Each entry must balance."""
    held, entries = Counter(), Counter()
    text = desk.books.journal(period, "freee").decode("utf-8-sig")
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
    summary, today = desk.reports.summary(ALL_TIME), desk.shift.today()
    totals, held = summary.totals, journal_sums(desk, ALL_TIME)
    assert (held["売上高"], held["課税売上8%（軽）"]) == (-totals.sales, -totals.by_rate[8])
    cash = totals.tenders["cash"]
    assert held["現金"] == cash + totals.yen["cash_move"] + summary.cash_difference
    assert held["売掛金"] == totals.tenders.total() - cash
    assert held["未収入金"] == sum(books.unpaid_on(desk.ledger, today).values())
    tickets = books.tickets_on(desk.ledger, today).values()
    assert held["前受金"] == -sum(yen for _left, yen in tickets)
    assert sum(left for left, _yen in tickets) == sum(look(desk, "tickets").values())
    assert desk.books.cash_book(ALL_TIME).closing == look(desk, "drawer")
    first = tally.totals(desk.ledger, Period(DAY, DAY)).yen
    prepaid = sum(yen for _left, yen in books.tickets_on(desk.ledger, DAY).values())
    assert prepaid == first["book"] - first["redeemed"]

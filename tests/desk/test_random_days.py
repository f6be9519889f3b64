"""Whatever staff do, in whatever order, the books balance."""

from contextlib import suppress
from random import Random

import pytest

from mjcalc.desk.visitors import Choice
from mjcalc.game.simulation import random_result
from mjcalc.ledger.figures import tally
from mjcalc.till.days import Period
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.play import games
from mjcalc.till.shop import Item
from mjcalc.refusal import Refusal
from support import DAY, faults, set_shop, start

ITEMS = [Item(name="Noodles", yen=300, reduced=True), Item(name="Tickets", yen=900, tickets=3)]
NAMES = [*"ABCDEFGHIJ", "Staff", ""]


def actions(desk, clock, dice):
    def pick(sql):
        if not (found := desk.ledger.column(f"{sql} ORDER BY 1 DESC LIMIT 12")):
            raise Refusal("nothing to pick")
        return dice.choice(found)

    def table():
        return dice.choice(desk.shop.tables)

    def visit():
        return pick("SELECT id FROM visit")

    def game():
        return pick("SELECT id FROM game")

    def settle():
        stored = desk.games.load(pick("SELECT game FROM open_game"))
        desk.games.settle(stored.id, random_result(stored.profile, dice))

    till = desk.till
    return {
        "start": (
            6,
            lambda: start(
                desk,
                dice.sample(NAMES, 3),
                dice.choice(["sanma-flat30", "sanma-kitanuki"]),
                table(),
            ),
        ),
        "settle": (8, settle),
        "play on": (3, lambda: desk.tables.play_on(table())),
        "later": (1, lambda: desk.tables.play_on_unsettled(table())),
        "break up": (3, lambda: desk.tables.break_up(table())),
        "take over": (
            2,
            lambda: desk.tables.take_over(
                table(), dice.randrange(3), Choice(dice.choice(NAMES)), dice.random() < 0.5
            ),
        ),
        "move": (1, lambda: desk.tables.move(table(), table())),
        "abandon": (
            1,
            lambda: desk.games.abandon(
                pick("SELECT game FROM open_game"), dice.random() < 0.5, "why"
            ),
        ),
        "reopen": (2, lambda: desk.games.reopen(game(), "why")),
        "void": (1, lambda: desk.games.void(game(), "why")),
        "rent": (1, lambda: desk.rentals.start(table(), Choice(dice.choice(NAMES)))),
        "end rental": (4, lambda: desk.rentals.end(table())),
        "sell": (3, lambda: till.sell(visit(), dice.choice(ITEMS))),
        "discount": (2, lambda: till.discount(visit(), dice.choice([100, 700]), "why")),
        "free ticket": (
            1,
            lambda: till.use_free_ticket(pick("SELECT id FROM journal WHERE kind = 'fee'")),
        ),
        "pay": (
            5,
            lambda: till.pay(
                visit(), dice.choice(["cash", "Card"]), dice.choice([None, 200, 5000])
            ),
        ),
        "take back": (
            3,
            lambda: till.take_back(
                pick("SELECT id FROM journal WHERE visit AND kind NOT LIKE 'staff%'"), "why"
            ),
        ),
        "receipt": (4, lambda: till.issue_receipt(visit())),
        "leave": (2, lambda: desk.visitors.leave(visit(), dice.random() < 0.3)),
        "collect": (
            0.5,
            lambda: set_shop(desk, collect=dice.choice(["before", "after", "checkout"])),
        ),
        "float": (0.5, lambda: desk.drawer.set_float(10000)),
        "close": (0.7, lambda: desk.drawer.close(desk.shift.business_day(clock()), {1000: 3})),
    }


@pytest.mark.parametrize("seed", range(6))
def test_sales_equal_tenders_plus_open_accounts(desk, clock, seed):
    dice, done, closed = Random(seed), set(), {}
    desk.ledger.write("PRAGMA synchronous = OFF")
    desk.customers.save(None, Details(name="Staff", role="staff"))
    set_shop(desk, hourly_rate=1200, collect=["before", "after", "checkout"][seed % 3])
    choices = actions(desk, clock, dice)
    for name in dice.choices(
        list(choices), [weight for weight, _action in choices.values()], k=700
    ):
        clock.advance(minutes=dice.randrange(15))
        with suppress(Refusal):
            outcome = choices[name][1]()
            done.add(name)
            if name == "close":
                closed[outcome.period] = tally.totals(desk.ledger, outcome.period)
            if name == "receipt":
                assert outcome.body.total == sum(outcome.body.tenders.values())
        totals = tally.totals(desk.ledger, Period(DAY, desk.shift.today()))
        assert totals.sales == totals.yen["tender"] + sum(
            accounts.open_balances(desk.ledger).values()
        ), name
    assert len(done) >= len(choices) - 2
    assert closed and all(
        tally.totals(desk.ledger, period) == totals for period, totals in closed.items()
    )
    assert all(desk.customers.tickets(person.id) >= 0 for person in desk.customers.everyone())

    for game in games.open_games(desk.ledger):
        desk.games.void(game, "closing down")
    for visit, due in desk.till.open_accounts():
        if due:
            desk.till.pay(visit.id)
    assert (accounts.open_balances(desk.ledger), faults(desk)) == ({}, [])

"""Whatever staff do, in whatever order, the books agree with an independent model.

MJCALC_SEEDS=200 plays more days.
"""

import os
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from books import look
from mjcalc.ledger.figures import tally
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
    assert len(done) >= 0.7 * len(MOVES)
    assert {day: shop.report(day) for day in shop.closed} == shop.closed
    assert faults(desk) == []

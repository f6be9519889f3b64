"""Whatever staff do, all the slips together name no more than each account is out by."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from mjcalc.ledger.money.game_money import game_money
from random_desk import MODES, MOVES, RandomDesk, Skipped


@pytest.mark.parametrize("seed", range(3))
def test_slips_stay_within_the_accounts(desk, clock, seed):
    desk.ledger.write("PRAGMA synchronous = OFF")
    dice, seen = Random(seed), Counter()
    shop = RandomDesk(desk, clock, dice, MODES[seed % 3])
    for number, move in enumerate(dice.choices(list(MOVES), list(MOVES.values()), k=200)):
        clock.advance(minutes=dice.randrange(15))
        with suppress(Skipped):
            move(shop)
            shop.number_new_entries()
        if number % 20:
            continue
        room = Counter()
        for person, due in desk.till.owed().items():
            room[desk.customers.get(person).shown, due > 0] += abs(due)
        for game in desk.ledger.column("SELECT id FROM game"):
            money = game_money(desk.ledger, desk.games.load(game))
            for is_debt, amounts in ((True, money.to_collect), (False, money.to_hand_back)):
                for name, yen in amounts:
                    room[name, is_debt] -= yen
                    seen[is_debt] += 1
                    assert yen > 0 and room[name, is_debt] >= 0, (number, game, name)
    assert seen

import pytest

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.pipeline import booking
from mjcalc.ledger.money import money_log
from mjcalc.ledger.play import outcomes
from support import act, start, stored


@pytest.mark.parametrize("has_result", [True, False])
def test_the_quick_way_books_the_lines_that_the_till_would(desk, clock, has_result):
    act(desk, "setup", staff=["B"])
    uid = start(desk)
    act(desk, "record", game=uid, event={"type": "final", "order": [2, 0, 1]})
    game = stored(desk, uid)
    settlement = game.game.settlement if has_result else None
    with booking(desk.ledger, "import", Actor(clock())) as work:
        outcomes.book_imported_fees(desk.ledger, game, settlement, work.stamp())
    charges = outcomes.charges(game, settlement)
    booked = [entry.line for entry in money_log.of_game(desk.ledger, game.id)]
    assert booked == [*charges, *outcomes.taken_elsewhere(charges)] != []

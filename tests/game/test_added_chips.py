"""Chips that the settlement adds by itself are named. The expected values are model-labelled."""

from dataclasses import replace

from mjcalc.documents.papers.slip import chip_causes
from mjcalc.game.settlement import added_chips
from support import event, play


def test_a_streak_is_named_beside_the_typed_chips():
    result = event(type="final", scores=[58000, 31000, 16000], chips=[2, 3, -5])
    game = play("sanma-kitanuki", result)
    assert chip_causes(game, "ABC") == []
    again = replace(game, previous_top=0)
    assert [seat.chips for seat in again.settlement] == [4, 2, -6]
    assert chip_causes(again, "ABC") == ["Streak chips (added automatically): A +2, B −1, C −1"]
    assert chip_causes(again.until(0), "ABC") == []


def test_each_cause_has_its_own_chips_and_together_they_make_the_total():
    result = event(
        type="final", scores=[61000, 25000, 15000, -1000], chips=[1, 0, 0, -1], busted_by=1
    )
    game = replace(play("yonma-tonpu-wareme", result, chips__streak=3), previous_top=0)
    assert added_chips(game.state, game.profile, 0) == {
        "streak": [9, -3, -3, -3],
        "bust": [0, 2, 0, -2],
        "cold": [3, -1, -1, -1],
        "sinking": [2, 0, -1, -1],
    }
    assert [seat.chips for seat in game.settlement] == [15, -2, -5, -8]
    assert chip_causes(game, "ABCD")[1] == "Bust chips (added automatically): B +2, D −2"

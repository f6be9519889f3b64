"""Where two of the rarer rules meet."""

import pytest

from mjcalc.refusal import Refusal
from support import event, play, ron, tsumo

TONPU = "yonma-tonpu-wareme"
TIME, DRAW = event(type="time"), event(type="draw")


def figures(game, part):
    return [getattr(seat, part) for seat in game.settlement]


def test_wareme_doubles_only_its_own_half_of_a_liability():
    win = ron(1, 2, yakuman=1, liable=3).changed(wareme=3)
    assert play(TONPU, win).steps[0].deltas == (0, 48000, -16000, -32000)


@pytest.mark.parametrize(
    ("nagashi", "yakitori"), [("win", [-50, 150, -50, -50]), ("draw", [0] * 4)]
)
def test_a_nagashi_is_doubled_and_ends_yakitori_only_as_a_win(nagashi, yakitori):
    game = play(TONPU, event(type="nagashi", seats=[1], wareme=0), TIME, draws__nagashi=nagashi)
    assert (game.steps[0].deltas, figures(game, "yakitori")) == (
        (-8000, 12000, -2000, -2000),
        yakitori,
    )


def test_a_bumped_ron_is_no_win():
    both = event(type="ron", loser=0, wins=[{"seat": 1, "han": 5}, {"seat": 2, "han": 5}])
    game = play("m-league", both, TIME, settlement__yakitori=1)
    assert figures(game, "yakitori") == [-10, 30, -10, -10]


def test_after_a_result_only_its_own_yakitori_counts():
    result = event(type="final", scores=[25000] * 4)
    assert figures(play(TONPU, ron(1, 2, han=5).changed(wareme=0), result), "yakitori") == [0] * 4
    with pytest.raises(Refusal, match="no yakitori"):
        play("yonma-basic", result.changed(yakitori=[1]))


def test_two_busts_at_a_draw_each_pay_the_next_tenpai_player():
    low = event(type="adjust", deltas=[24000, -24000, 24000, -24000])
    game = play("yonma-basic", low, event(type="draw", tenpai=[0, 2]), settlement__bust_prize=5)
    assert figures(game, "bust_prize") == [50, -50, 50, -50]


def test_places_alone_take_a_deduction_but_give_no_chips_by_score():
    late, places = (
        event(type="deduction", seat=2, points=500),
        event(type="final", order=[2, 0, 1, 3]),
    )
    game = play("yonma-places", late, places, chips__sinking=1, chips__sinking_below=30000)
    assert (figures(game, "points"), figures(game, "chips")) == ([10, -10, 25, -30], [0] * 4)
    assert figures(game, "score") == [None] * 4


def test_places_give_no_points_where_the_uma_depends_on_scores():
    game = play("jpml", event(type="final", order=[2, 0, 1, 3]), settlement__by_place_only=True)
    assert figures(game, "points") == [None] * 4


def test_east_again_is_east_for_yaku_and_draws_and_lasts_one_round():
    swaps = [ron(seat % 3, (seat + 1) % 3, han=1) for seat in range(1, 7)]
    game = play("sanma-kansai", *swaps)
    assert (game.state.round, game.state.is_east_again) == (0, True)
    east = {"tiles": "234p678s11p78p", "win": "9p", "melds": [{"kind": "pon", "tiles": "111z"}]}
    assert game.then(ron(1, 2, hand=east)).steps[-1].awards[0].claim.yaku == (("round-wind", 1),)
    assert [game.then(*[DRAW] * count).state.finished for count in (2, 3)] == [False, True]


def test_without_a_target_of_its_own_an_extra_round_leaves_the_last_dealer_free():
    leads = [DRAW] * 7 + [ron(3, 0, han=1, fu=30)]
    assert play("yonma-basic", *leads, game__extension=True).state.finished
    held = play("yonma-basic", *leads, game__extension=True, game__extension_target=30000)
    assert (held.state.finished, held.state.may_stop) == (False, False)


def test_no_tsumo_has_20_fu_without_pinfu():
    with pytest.raises(Refusal, match="No tsumo has 2 han and 20 fu"):
        play("yonma-basic", tsumo(0, han=2, fu=20), yaku__pinfu_tsumo=False)

"""Rules that other parlors and competitions use."""

import pytest

from mjcalc.refusal import Refusal
from support import event, play, ron, tsumo

DRAW = event(type="draw")


def final(*scores, **more):
    return event(type="final", scores=list(scores), **more)


def points(game):
    return [seat.points for seat in game.settlement]


def test_east_only():
    assert play("yonma-basic", *[DRAW] * 4, game__length="east").state.finished
    assert not play("yonma-basic", *[DRAW] * 3, game__length="east").state.finished


def test_head_bump_pays_only_the_nearest():
    both = event(type="ron", loser=1, wins=[{"seat": 0, "han": 8}, {"seat": 3, "han": 1, "fu": 30}])
    state = play("m-league", both).state
    assert (state.scores, state.dealer) == ((25000, 24000, 25000, 26000), 1)


@pytest.mark.parametrize(
    ("scores", "pot", "ranks", "expected"),
    [
        ((35000, 35000, 20000, 10000), 0, [1, 1, 3, 4], [350, 350, -200, -500]),
        ((40000, 20000, 20000, 20000), 0, [1, 2, 2, 2], [600, -200, -200, -200]),
        ((9000, 30000, 30000, 30000), 1000, [4, 1, 1, 1], [-510, 170, 170, 170]),
        ((10000, 30000, 30000, 30000), 0, [4, 1, 1, 1], [-500, 167, 167, 166]),
        ((25000, 25000, 25000, 25000), 0, [1, 1, 1, 1], [0, 0, 0, 0]),
    ],
)
def test_ties_share_uma_and_oka(scores, pot, ranks, expected):
    game = play("m-league", final(*scores, pot=pot))
    assert ([seat.rank for seat in game.settlement], points(game)) == (ranks, expected)
    assert [seat.top for seat in game.settlement].index(True) == ranks.index(1)


def test_results_by_place_only():
    assert points(
        play("yonma-basic", final(10000, 50000, 25000, 15000), settlement__by_place_only=True)
    ) == [-200, 200, 100, -100]


@pytest.mark.parametrize(
    ("rounding", "expected"),
    [
        ("up-from-600", [560, 100, -140, -520]),
        ("up-from-500", [560, 110, -140, -530]),
        ("truncate", [570, 100, -150, -520]),
    ],
)
def test_rounding(rounding, expected):
    assert (
        points(
            play("yonma-advanced", final(46400, 30500, 25600, -2500), settlement__rounding=rounding)
        )
        == expected
    )


def test_no_bust_no_counted_yakuman_and_7700_is_mangan():
    game = play("m-league", ron(1, 2, han=13), ron(3, 2, han=4, fu=30))
    assert (game.state.scores, game.state.finished) == ((25000, 49000, -7000, 33000), False)


@pytest.mark.parametrize(
    ("winner", "han", "deltas"),
    [(1, 5, (-5000, 8000, -3000)), (0, 5, (12000, -6000, -6000)), (1, 1, (-700, 1200, -500))],
)
def test_the_absent_share_split_in_half(winner, han, deltas):
    assert (
        play("tenhou-sanma", tsumo(winner, han=han, fu=30), payments__method="split-absent")
        .steps[0]
        .deltas
        == deltas
    )


def test_chombo_as_a_deduction():
    game = play("m-league", event(type="chombo", seat=0), final(40000, 30000, 20000, 10000))
    assert (game.steps[0].deltas, points(game)) == ((0, 0, 0, 0), [400, 100, -200, -500])


def test_a_bust_prize_in_chips():
    game = play("yonma-basic", ron(1, 2, yakuman=1), chips__bust=2)
    assert [seat.chips for seat in game.settlement] == [0, 2, -2, 0]


def test_no_stop_for_the_last_dealer():
    game = play("m-league", *[DRAW] * 7, tsumo(3, han=8))
    assert (game.state.finished, game.state.may_stop) == (False, False)
    with pytest.raises(Refusal, match="cannot stop"):
        game.then(event(type="stop"))


def test_no_abortive_draws():
    with pytest.raises(Refusal, match="not an abortive draw"):
        play("m-league", event(type="abort", reason="nine-terminals"))

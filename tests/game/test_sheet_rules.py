"""Settings that single houses' sheets need, in whole games. The values are model-labelled."""

import pytest

from mjcalc.points.units import pot_unit, score_unit
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped
from support import event, play, ron, tsumo

TO_THE_LAST_HAND = [event(type="draw")] * 7
STOP = event(type="stop")
CHOICE = {"game__leader_ends": "choice"}
FIVE = {"payments__yakuman_mangans": 5}
OPEN = {"riichi__open_stake": 1000, "riichi__open_ron_is_yakuman": True}


def moved(profile, entry, **changes):
    return play(profile, entry, **changes).steps[0].deltas


def chombo(seat, **keys):
    return event(type="chombo", seat=seat, **keys)


def test_a_leading_last_dealer_may_stop_or_play_on():
    game = play("yonma-basic", *TO_THE_LAST_HAND, ron(3, 0, han=5), **CHOICE)
    assert (game.state.finished, game.state.may_stop) == (False, True)
    assert game.then(STOP).settlement[3].rank == 1
    assert game.then(ron(1, 3, han=1, fu=30)).state.finished


def test_the_leaders_choice_gives_none_to_lower_places_and_yields_to_the_ending_score():
    behind = [ron(1, 0, han=5), *TO_THE_LAST_HAND[1:], ron(3, 0, han=1, fu=30)]
    assert not play("yonma-basic", *behind, game__stop_places=[], **CHOICE).state.may_stop
    far_ahead = [*TO_THE_LAST_HAND, tsumo(3, han=11)]
    assert play("yonma-basic", *far_ahead, **CHOICE).state.finished


@pytest.mark.parametrize("on_tenpai", [True, False])
def test_the_leader_chooses_after_a_draw_only_where_tenpai_allows_a_stop(on_tenpai):
    draws = [*TO_THE_LAST_HAND, event(type="draw", tenpai=[3])]
    state = play("yonma-basic", *draws, game__stop_on_tenpai=on_tenpai, **CHOICE).state
    assert (state.finished, state.may_stop) == (False, on_tenpai)


@pytest.mark.parametrize(
    ("profile", "entry", "deltas"),
    [
        ("sanma-flat30", ron(1, 2, yakuman=1), (0, 40000, -40000)),
        ("sanma-flat30", ron(1, 2, han=14), (0, 32000, -32000)),
        ("sanma-flat30", tsumo(1, yakuman=1), (-25000, 40000, -15000)),
        ("sanma-flat30", tsumo(1, han=14), (-20000, 32000, -12000)),
        ("sanma-flat30", tsumo(1, yakuman=2), (-50000, 80000, -30000)),
        ("sanma-flat30", tsumo(0, yakuman=1), (60000, -30000, -30000)),
        ("sanma-flat30", tsumo(1, yakuman=1, liable=2), (0, 40000, -40000)),
        ("sanma-flat30", event(type="nagashi", seats=[1]), (-25000, 40000, -15000)),
        ("sanma-gold", ron(1, 2, yakuman=2), (0, 40000, -40000)),
        ("sanma-gotou", tsumo(1, yakuman=1), (-21000, 32000, -11000)),
        ("sanma-gotou", ron(1, 2, han=11, summer=True), (0, 32000, -32000)),
        ("yonma-basic", tsumo(1, yakuman=1), (-20000, 40000, -10000, -10000)),
        ("yonma-basic", ron(0, 1, yakuman=1, liable=2), (60000, -30000, -30000, 0)),
    ],
)
def test_a_true_yakuman_pays_five_mangan_and_a_counted_one_four(profile, entry, deltas):
    assert moved(profile, entry, **FIVE) == deltas


def test_a_tsumo_tables_own_row_for_five_mangan_is_used_and_may_not_be_given_twice():
    rows = [*shipped("sanma-flat30").payments.tsumo_table, (40000, 16000, 24000)]
    win = tsumo(1, yakuman=1)
    assert moved("sanma-flat30", win, payments__tsumo_table=rows, **FIVE) == (-24000, 40000, -16000)
    with pytest.raises(Refusal, match="exactly one row for 40000"):
        play("sanma-flat30", payments__tsumo_table=[*rows, rows[-1]], **FIVE)
    assert moved("sanma-flat30", win, payments__yakuman_mangans=6) == (-30000, 48000, -18000)


def test_five_mangan_is_doubled_by_wareme_and_leaves_the_chips():
    win = event(type="ron", loser=2, wareme=2, wins=[{"seat": 1, "yakuman": 1}])
    (step,) = play("yonma-tonpu-wareme", win, **FIVE).steps
    assert (step.deltas, step.chip_deltas) == ((0, 80000, -80000, 0), (0, 10, -10, 0))


@pytest.mark.parametrize(
    ("profile", "entry", "paid"),
    [
        ("yonma-basic", ron(1, 2, [1], han=1, fu=40), 16000),
        ("yonma-basic", ron(1, 2, [2], han=1, fu=40), 1300),
        ("yonma-basic", ron(1, 2, [1], han=2, fu=40), 2600),
        ("sanma-gotou", ron(1, 2, [1], han=1, fu=40), 2000),
    ],
)
def test_a_typed_ron_of_one_han_in_riichi_is_riichi_alone(profile, entry, paid):
    assert play(profile, entry, yaku__riichi_alone_han=8).steps[0].awards[0].points == paid


@pytest.mark.parametrize(
    ("winners", "changes", "paid"),
    [
        ([1, 2], {}, 32000),
        ([1, 2], {"riichi__open_yakuman_in_multi_ron": False}, 2600),
        ([1], {"riichi__open_yakuman_in_multi_ron": False}, 32000),
        ([1, 2], {"riichi__open_yakuman_in_multi_ron": False, "wins__head_bump": True}, 32000),
        ([1], FIVE, 32000),
    ],
)
def test_what_dealing_into_an_open_riichi_costs(winners, changes, paid):
    wins = [{"seat": seat, "han": 2, "fu": 40} for seat in winners]
    entry = event(type="ron", loser=0, riichi=[1], open_riichi=[1], wins=wins)
    assert play("yonma-basic", entry, **OPEN, **changes).steps[0].awards[0].points == paid


def test_a_penalty_to_each_player_leaves_the_pot_and_the_hand():
    state = play("yonma-basic", event(type="penalty", seat=1), fouls__penalty_to="each").state
    assert (state.scores, state.pot, state.deals) == ((26000, 22000, 26000, 26000), 0, 0)
    rules = play("sanma-flat30", fouls__penalty_to="each", fouls__penalty=500).profile
    assert (score_unit(rules), pot_unit(rules)) == (100, 1000)


def test_a_non_dealers_chombo_passes_the_deal_and_keeps_the_honba():
    passes = {"fouls__other_chombo_passes": True}
    state = play("yonma-basic", event(type="draw", tenpai=[0]), chombo(2), **passes).state
    assert (state.dealer, state.honba) == (1, 1)
    assert play("yonma-basic", chombo(0), **passes).state.dealer == 0
    assert play("yonma-basic", *TO_THE_LAST_HAND, chombo(2), **passes).state.finished


@pytest.mark.parametrize(("leader", "finished"), [(1, False), (3, True)])
def test_the_last_hand_is_replayed_only_for_an_offender_who_still_leads(leader, finished):
    lead = event(type="adjust", deltas=[-5000 + 20000 * (seat == leader) for seat in range(4)])
    entries = [*TO_THE_LAST_HAND, lead, chombo(1)]
    game = play("yonma-open-riichi", *entries, fouls__other_chombo_passes=True)
    assert game.state.finished == finished


@pytest.mark.parametrize(("returns", "pot"), [(True, 0), (False, 1000)])
def test_a_chombo_returns_the_stakes_or_leaves_them(returns, pot):
    state = play("yonma-basic", chombo(2, riichi=[1]), fouls__chombo_returns_stakes=returns).state
    assert (state.pot, state.scores[1]) == (pot, 28000 - pot)


@pytest.mark.parametrize(("han", "paid"), [(0, 2000), (1, 4000), (2, 8000)])
def test_summer_adds_the_houses_han_below_mangan(han, paid):
    win = ron(1, 2, han=2, fu=30, summer=True)
    assert moved("sanma-gotou", win, payments__summer_han=han)[1] == paid


@pytest.mark.parametrize(
    ("profile", "han", "paid"),
    [
        ("wrc", 13, 24000),
        ("wrc-2025", 13, 32000),
        ("ema", 4, 7700),
        ("ema-2025", 4, 8000),
        ("ema-2025", 13, 24000),
    ],
)
def test_the_editions_of_2025(profile, han, paid):
    assert moved(profile, ron(1, 2, han=han, fu=30))[1] == paid

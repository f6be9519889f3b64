"""Yaku and chips that single houses' sheets need. The expected values are model-labelled."""

import pytest

from mjcalc.hand.record import Hand, Situation
from mjcalc.hand.scoring import score_hand
from mjcalc.rules.files import shipped

RIICHI = {"tiles": "123p456p789s24s99p", "win": "3s", "flags": ["riichi"]}
TERMINAL_PAIRS = {"tiles": "1199m1199p11s33z4z", "win": "4z"}
HALF_FLUSH_PAIRS = {"tiles": "1199p11223355z6z", "win": "6z"}


def value(profile, hand, tsumo=False, seat=1, **changes):
    values = {key.replace("__", "."): each for key, each in changes.items()}
    rules = shipped(profile).with_values(values)
    return score_hand(Hand.parse(hand), Situation(seat, 0, tsumo, 0), rules)


@pytest.mark.parametrize(
    ("more", "tsumo", "han"),
    [
        ({}, False, 8),
        ({}, True, 2),
        ({"dora": "1p"}, False, 2),
        ({"ura": "1p"}, False, 2),
        ({"dora": "1z"}, False, 8),
        ({"tiles": "123p406p789s24s99p"}, False, 2),
        ({"flags": ["riichi", "ippatsu"]}, False, 2),
        ({"flags": ["double-riichi"]}, False, 2),
    ],
)
def test_riichi_is_alone_only_on_a_ron_with_nothing_else(more, tsumo, han):
    assert value("yonma-basic", RIICHI | more, tsumo, yaku__riichi_alone_han=8).han == han


def test_riichi_alone_stays_a_yakuman_where_it_is_one():
    assert value("sanma-gotou", RIICHI, yaku__riichi_alone_han=8).worth.yakuman == 1


@pytest.mark.parametrize(
    ("profile", "hand", "han", "yaku"),
    [
        ("yonma-basic", TERMINAL_PAIRS, None, {"honroutou": 2, "chiitoitsu": 2}),
        ("yonma-basic", TERMINAL_PAIRS, 6, {"terminal-pairs": 6}),
        ("yonma-basic", TERMINAL_PAIRS | {"tiles": "1199m1199p22s33z4z"}, 6, {"chiitoitsu": 2}),
        ("yonma-basic", HALF_FLUSH_PAIRS, 6, {"terminal-pairs": 6, "honitsu": 3}),
        ("sanma-gold", HALF_FLUSH_PAIRS, 6, {"terminal-pairs": 6, "honitsu": 3}),
        ("sanma-gold", HALF_FLUSH_PAIRS, 4, {"shousharin": 6, "honroutou": 2}),
    ],
)
def test_seven_pairs_of_terminals_and_honours_replaces_both_yaku(profile, hand, han, yaku):
    assert dict(value(profile, hand, yaku__terminal_pairs=han).yaku) == yaku


@pytest.mark.parametrize(
    ("hand", "chips"),
    [
        ({"tiles": "123p678p789s23s99p", "win": "4s", "north": 2}, 2),
        ({"tiles": "123p678p789s23s44z", "win": "4s", "north": 1, "flags": ["riichi"]}, 1),
        ({"tiles": "222p666p777s333z9p", "win": "9p", "north": 2}, 0),
    ],
)
def test_each_extracted_north_earns_chips_but_not_beside_a_yakumans(hand, chips):
    assert value("sanma-kitanuki", hand, chips__north=1).chips == chips


@pytest.mark.parametrize(("pair", "yakuman"), [("88s", 0), ("66z", 1)])
def test_all_green_may_need_the_dragon(pair, yakuman):
    hand = {"tiles": f"234s234s666s23s{pair}", "win": "4s"}
    assert value("yonma-basic", hand).worth.yakuman == 1
    assert value("yonma-basic", hand, yaku__green_needs_dragon=True).worth.yakuman == yakuman


@pytest.mark.parametrize(("profile", "fu"), [("ema", 50), ("ema-2025", 40)])
def test_a_double_wind_pair_is_2_fu_in_the_ema_rules_of_2025(profile, fu):
    hand = {"tiles": "999p456p789s23s11z", "win": "4s", "flags": ["riichi"]}
    assert value(profile, hand, seat=0).fu == fu

import json

import pytest

from mjcalc.refusal import Refusal
from support import act, event, play, ron, start, stored, tsumo

PINFU = {"tiles": "234p234s78s11p678p", "win": "9s"}
BIG_DRAGONS = {"tiles": "666z777z11z33z", "win": "3z", "melds": [{"kind": "pon", "tiles": "555z"}]}


def test_riichi_comes_from_the_event():
    assert play("yonma-basic", ron(1, 2, hand=PINFU)).steps[0].deltas == (0, 1000, -1000, 0)
    assert play("yonma-basic", ron(1, 2, [1], hand=PINFU)).steps[0].deltas == (0, 2000, -2000, 0)


def test_a_riichi_that_the_event_lacks_is_refused():
    with pytest.raises(Refusal, match="did not declare"):
        play("yonma-basic", ron(1, 2, hand=PINFU | {"flags": ["riichi"]}))


def test_winds_follow_the_deal():
    east = {"tiles": "234p234s99s11z678p", "win": "1z"}
    game = play("yonma-basic", event(type="draw"), ron(1, 2, hand=east))
    assert dict(game.steps[1].awards[0].claim.yaku) == {"seat-wind": 1, "round-wind": 1}


def test_typed_chips_add_to_those_of_the_hand():
    hand = PINFU | {"flags": ["ippatsu"]}
    assert play("sanma-gotou", tsumo(1, [1], hand=hand, chips=3)).state.chips == (-4, 8, -4)


def test_summer_counts_once_however_it_is_given():
    once = play("sanma-gotou", ron(1, 2, [1], hand=PINFU | {"flowers": ["summer"]}))
    twice = play("sanma-gotou", ron(1, 2, [1], hand=PINFU | {"flowers": ["summer"]}, summer=True))
    assert once.state.scores == twice.state.scores == (35000, 39000, 31000)


def test_liability_can_cover_one_of_two_yakuman():
    game = play("yonma-basic", tsumo(1, hand=BIG_DRAGONS, liable=2, liable_yakuman=1))
    assert game.steps[0].deltas == (-16000, 64000, -40000, -8000)


@pytest.mark.parametrize(
    "win",
    [{"hand": {"tiles": "19m19p19s1234567z", "win": "1m"}}, {"yakuman": 1, "name": "国士無双"}],
)
def test_nobody_is_liable_for_thirteen_orphans(win):
    with pytest.raises(Refusal, match="Nobody is liable"):
        play("yonma-basic", tsumo(1, liable=2, **win))


def test_a_fed_kan_pays_only_for_its_rinshan():
    hand = {"tiles": "234s567p46s99p", "win": "5s", "melds": [{"kind": "kan", "tiles": "7777z"}]}
    fed = play("yonma-open-riichi", tsumo(1, hand=hand | {"flags": ["rinshan"]}, liable=2))
    assert fed.steps[0].deltas == (0, 2600, -2600, 0)
    with pytest.raises(Refusal, match="Nobody is liable"):
        play("yonma-open-riichi", tsumo(1, hand=hand, liable=2))


def test_the_ledger_keeps_tiles_and_yaku(desk):
    game = start(desk)
    act(desk, "record", game=game, event=ron(1, 2, [1], hand=PINFU))
    act(desk, "settle", game=game, final={"order": [1, 0, 2]})
    (outcome,) = stored(desk, game).outcomes
    assert json.loads(outcome["events"])[0]["wins"][0]["hand"] == PINFU
    assert json.loads(outcome["yaku"]) == [
        {"event": 0, "seat": 1, "yaku": {"riichi": 1, "pinfu": 1}}
    ]

"""In tenhou-sanma an extracted north ends ippatsu. The expected values are model-labelled."""

import pytest

from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ledger.shop.terms import own_rule_sets
from mjcalc.rules.files import shipped
from support import act, faults, format_2_ledger, play, start, stored, tsumo

HAND = {"tiles": "234p678p234s78s11p", "win": "9s", "north": 1, "flags": ["ippatsu", "rinshan"]}
WIN = {"type": "tsumo", "riichi": [1], "wins": [{"seat": 1, "hand": HAND}]}


def has_ippatsu(game):
    return "ippatsu" in dict(game.steps[0].awards[0].claim.yaku)


def as_released(id_="tenhou-sanma"):
    rules = shipped("tenhou-sanma")
    saved = {"format": rules.format, **rules.as_json(), "id": id_}
    del saved["tiles"]["extraction_ends_ippatsu"]
    return saved


def test_a_win_on_the_replacement_tile_is_not_ippatsu():
    assert not has_ippatsu(play("tenhou-sanma", tsumo(1, [1], hand=HAND)))
    assert has_ippatsu(play("tenhou-sanma", tsumo(1, [1], hand=HAND | {"flags": ["ippatsu"]})))


@pytest.mark.parametrize("key", ["rule_sets", "retired_rule_sets"])
def test_opening_a_format_2_ledger_corrects_its_copies_and_no_other_rule_set(tmp_path, clock, key):
    path = format_2_ledger(tmp_path / "old.sqlite", **{key: [as_released(), as_released("ours")]})
    with open_ledger(path) as ledger:
        saved = own_rule_sets(ledger, clock())
        assert saved["tenhou-sanma"].tiles.extraction_ends_ippatsu
        assert not saved["ours"].tiles.extraction_ends_ippatsu


def test_a_game_that_was_played_keeps_its_figures_and_the_next_has_the_clause(desk):
    def play_by(rules):
        act(desk, "setup", rule_sets=[{"rules": rules, "game_fee": 400}])
        game = start(desk, rules="tenhou-sanma")
        for event in (WIN, {"type": "time"}):
            act(desk, "record", game=game, event=event)
        act(desk, "settle", game=game)
        return game

    old = play_by(as_released())
    new = play_by(shipped("tenhou-sanma"))
    assert [has_ippatsu(stored(desk, game).game) for game in (old, new)] == [True, False]
    assert faults(desk) == []

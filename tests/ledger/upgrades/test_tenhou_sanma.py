"""In tenhou-sanma an extracted north ends ippatsu. The expected values are model-labelled."""

import gzip
import json
import sqlite3
from contextlib import closing

from sqlite_utils import Database

from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ledger.shop.rule_sets import load_retired, load_rule_sets
from mjcalc.ledger.upgrades import migrations
from mjcalc.rules.files import shipped
from support import ROOT, act, faults, open_desk, play, start, stored, tsumo

HAND = {"tiles": "234p678p234s78s11p", "win": "9s", "north": 1, "flags": ["ippatsu", "rinshan"]}
WIN = {"type": "tsumo", "riichi": [1], "wins": [{"seat": 1, "hand": HAND}]}


def has_ippatsu(game):
    return "ippatsu" in dict(game.steps[0].awards[0].claim.yaku)


def as_released(id_="tenhou-sanma"):
    rules = shipped("tenhou-sanma")
    saved = {"format": rules.format, **rules.as_json(), "id": id_}
    del saved["tiles"]["extraction_ends_ippatsu"]
    return saved


def save(path, key, rule_sets):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("REPLACE INTO setting VALUES (?, ?)", (key, json.dumps(rule_sets)))


def test_a_win_on_the_replacement_tile_is_not_ippatsu():
    assert not has_ippatsu(play("tenhou-sanma", tsumo(1, [1], hand=HAND)))
    assert has_ippatsu(play("tenhou-sanma", tsumo(1, [1], hand=HAND | {"flags": ["ippatsu"]})))


def test_opening_a_format_2_ledger_corrects_its_copies_and_no_other_rule_set(tmp_path):
    path = tmp_path / "old.sqlite"
    path.write_bytes(
        gzip.decompress((ROOT / "tests/fixtures/format-2/ledger.sqlite.gz").read_bytes())
    )
    for key in ("rule_sets", "retired_rule_sets"):
        save(path, key, [as_released(), as_released("our-own")])
    with open_ledger(path) as ledger:
        for saved in (load_rule_sets(ledger), load_retired(ledger)):
            ends = {id_: rules.tiles.extraction_ends_ippatsu for id_, rules in saved.items()}
            assert ends == {"tenhou-sanma": True, "our-own": False}


def test_a_game_that_was_played_keeps_its_figures_and_the_next_has_the_clause(desk, clock):
    def play_one(desk):
        game = start(desk, rules="tenhou-sanma")
        for event in (WIN, {"type": "time"}):
            act(desk, "record", game=game, event=event)
        act(desk, "settle", game=game)
        return stored(desk, game)

    save(desk.path, "rule_sets", [as_released() | {"fees": {"game_fee": 400, "top_fee": 0}}])
    old = play_one(desk)
    booked = desk.games.result(old).seats
    with closing(sqlite3.connect(desk.path)) as connection, connection:
        migrations._end_ippatsu_in_tenhou_sanma(Database(connection))
    upgraded = open_desk(desk.path, clock)
    with upgraded.ledger:
        again = stored(upgraded, old.uid)
        assert has_ippatsu(again.game)
        assert list(again.game.settlement) == [seat.standing for seat in booked]
        assert not has_ippatsu(play_one(upgraded).game)
        assert faults(upgraded) == []

"""Whatever comes in, the answer is a result or a refusal."""

import copy
import json
from contextlib import suppress
from random import Random

import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from mjcalc.desk.drafts.tile_draft import TileDraft
from mjcalc.documents.papers.rule_sheet import score_table, wall_sheet
from mjcalc.game.simulation import random_game
from mjcalc.hand.record import Situation
from mjcalc.hand.tile_set import tile_set
from mjcalc.hand.tiles import notation, parse_tiles
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import settings
from support import ROOT, run, settled

SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-3, 15)
    | st.integers()
    | st.floats()
    | st.text(max_size=12)
    | st.sampled_from(
        ["\ud800", "\0", "1m", "wild", "ron", "none", "9999-12-31T23:59", 1000, 25000]
    )
)
JSON = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=6), inner, max_size=3)
    ),
    max_leaves=6,
)
TILE_TEXT = st.text("0123456789mpsz ckadugbrn*東１", max_size=40) | st.text(max_size=20)


def records(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return st.sampled_from([json.loads(line)["input"] for line in lines])


def spoiled(data, record):
    """The record with one part, at any depth, replaced by anything."""
    record = holder = copy.deepcopy(record)
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (
            isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 4))
        ):
            holder[key] = data.draw(JSON)
            return record
        holder = holder[key]


def check_answered(command, text):
    result = run(command, "-", "--json", stdin=text)
    lines = [json.loads(line) for line in result.stdout.split("\n") if line]
    assert result.exit_code == any("error" in line for line in lines)


@given(TILE_TEXT)
def test_tile_notation(text):
    with suppress(Refusal):
        tiles = parse_tiles(text)
        assert parse_tiles(notation(tiles)) == tiles


@given(st.sampled_from(shipped_ids()), TILE_TEXT, st.integers(0, 9999).map(Random))
def test_typing_and_then_tapping_tiles(profile_id, text, dice):
    draft = TileDraft(shipped(profile_id), Situation(1, 0, True))
    with suppress(Refusal):
        draft.type(text)
    for _tap in range(20):
        draft.target = dice.choice(["hand", *draft.targets()])
        if draft.can_tap(tile := dice.choice(list(tile_set(draft.profile)))):
            draft.tap(tile)
    again = TileDraft(draft.profile, draft.situation)
    again.load(draft.hand())  # what the picker allows, the set holds
    assert sorted(again.holding.tiles) == sorted(draft.holding.tiles)


@given(st.sampled_from(["replay", "hand"]), st.binary(max_size=60) | JSON.map(json.dumps))
def test_any_bytes(command, text):
    check_answered(command, text)


@given(st.data(), records("house-games"))
def test_a_spoiled_game(data, record):
    check_answered("replay", json.dumps(spoiled(data, record)))


@given(st.data(), records("house-hands"))
def test_a_spoiled_hand(data, record):
    check_answered("hand", json.dumps(spoiled(data, record)))


def test_a_spoiled_export(desk, tmp_path):
    desk.games.void(settled(desk), "mistake")
    record, db = (
        json.loads(run("export", "--db", desk.ledger.path).stdout),
        tmp_path / "other.sqlite",
    )

    @given(st.data(), st.uuids())
    def imports_or_refuses(data, uid):
        text = json.dumps(spoiled(data, record | {"id": str(uid)}))
        assert run("import", "-", "--db", db, stdin=text).exit_code in (0, 1)

    imports_or_refuses()
    assert run("verify", "--db", db).exit_code == 0


def test_any_text_as_a_profile(tmp_path):
    path, profile = (
        tmp_path / "any.toml",
        tomlkit.parse(run("profile", "show", "sanma-gotou").stdout).unwrap(),
    )

    @given(st.data())
    def checks(data):
        try:
            content = tomlkit.dumps(spoiled(data, profile)).encode()
        except (TypeError, ValueError):  # TOML has no null
            content = data.draw(st.binary(max_size=60))
        path.write_bytes(content)
        assert run("profile", "check", path).exit_code in (0, 1)

    checks()


@given(st.data(), st.sampled_from(shipped_ids()), st.integers(0, 99).map(Random))
def test_any_rules_that_are_accepted_can_be_played_and_printed(data, profile_id, dice):
    profile = shipped(profile_id)
    for key in data.draw(st.lists(st.sampled_from(list(settings())), min_size=5, max_size=12)):
        choices = [*settings()[key].about.choices] or [True, False, None, 0, 1, 13, 1000, 30000]
        with suppress(Refusal):
            profile = profile.with_values({key: data.draw(st.sampled_from(choices))})
    assert wall_sheet("", profile).grids and score_table("", profile).grids
    assert sum(seat.points for seat in random_game(profile, dice).settlement) == 0

"""Stored rules leave out what is at its default, so format 1's defaults are part of the format."""

import hashlib
import json
from importlib.resources import files

import pytest

from mjcalc.rules.profile import Profile, section_model, settings
from support import ROOT

FROZEN = json.loads(files("mjcalc.resources").joinpath("format-1-defaults.json").read_bytes())
GAMES = (ROOT / "tests/fixtures/format-1/games.jsonl").read_bytes().splitlines()
STORED = [json.loads(line)["rules"] for line in GAMES]


def rebuild():
    section_model("fouls").model_rebuild(force=True)
    Profile.model_rebuild(force=True)


@pytest.fixture
def another_default():
    field = section_model("fouls").model_fields["penalty"]
    before = [Profile.of_played(rules) for rules in STORED]
    usual, field.default = field.default, 7700
    rebuild()
    yield before
    field.default = usual
    rebuild()


def test_the_frozen_file_is_never_edited():
    digest = hashlib.sha256(json.dumps(FROZEN, sort_keys=True).encode()).hexdigest()
    assert digest[:16] == "f96451c35825a0b6"


def test_each_frozen_value_is_of_a_setting():
    assert {f"{section}.{name}" for section in FROZEN for name in FROZEN[section]} <= set(
        settings()
    )


def test_changing_a_default_changes_no_stored_game(another_default):
    assert section_model("fouls")().penalty == 7700
    now = [Profile.of_played(rules) for rules in STORED]
    assert now == another_default
    assert [profile.played_rules() for profile in now] == STORED


@pytest.mark.usefixtures("another_default")
def test_a_value_at_the_new_default_is_stored():
    profile = Profile.parse(STORED[0]).with_values({"fouls.penalty": 7700})
    assert Profile.parse(profile.played_rules()).fouls.penalty == 7700

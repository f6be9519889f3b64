import re

import pytest
from write_reference import PAGE, reference

from mjcalc.documents.papers.rule_sheet import score_table, wall_sheet
from mjcalc.documents.plain import as_text
from mjcalc.rules import relevance
from mjcalc.rules.files import load_profile, shipped, shipped_ids
from mjcalc.rules.profile import settings
from support import answers, run


@pytest.mark.parametrize("key", settings())
def test_a_setting_has_both_languages_and_a_row_in_the_reference(key):
    setting = settings()[key]
    about = setting.about
    for words in (about.label, about.help, *about.choices.values(), *about.columns):
        assert re.search("[぀-鿿]", words.ja) and words.en and words.en != words.ja
    assert f"| `{setting.name}` | {about.label.ja}<br>{about.label.en} |" in PAGE.read_text("utf-8")


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run scripts/write_reference.py"


def test_relevance_speaks_of_real_settings():
    assert relevance._APPLIES.keys() <= settings().keys()


@pytest.mark.parametrize("profile_id", shipped_ids())
def test_a_profile_travels_as_one_file(profile_id, tmp_path):
    path = tmp_path / "copy.toml"
    path.write_text(run("profile", "show", profile_id).stdout, "utf-8")
    assert load_profile(str(path)) == shipped(profile_id)
    assert run("profile", "check", path).exit_code == 0


def test_the_profile_commands(desk, tmp_path):
    assert len(answers("profile", "list", "--json")[0]) == 12
    assert (
        answers("profile", "show", "sanma-flat30", "--json", "--db", desk.ledger.path)[0]["fees"][
            "game_fee"
        ]
        == 400
    )
    (tmp_path / "bad.toml").write_text("[settlement]\numa = [1, 0, 0, 0]")
    result = run("profile", "check", tmp_path / "bad.toml")
    assert (result.exit_code, "settlement.uma" in result.output) == (1, True)


def test_the_wall_follows_the_rules():
    rules = shipped("sanma-kitanuki").with_values({"payments.honba_ron": 2000})
    wall, scores = (
        " ".join(as_text(document("", rules)).split()) for document in (wall_sheet, score_table)
    )
    for words in ("Game fee 600yen", "Honba on a ron 2,000pts", "Noten total 2,000pts＊", "四槓子"):
        assert words in wall
    assert "Tsumo bonus" not in wall
    for words in (
        "adds 2000 to a ron",
        "40 fu 2000 (1000/1000) 3000 (1000/2000) 6000 (2000/4000)",
        "Haneman from 6 han 12000 4000/8000 18000 9000 all",
    ):
        assert words in scores

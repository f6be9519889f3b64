import pytest

from mjcalc.refusal import Refusal
from mjcalc.rules.files import load_profile


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "ours.toml").write_text(text, encoding)
    return load_profile("ours.toml", tmp_path)


def test_extending_confirms_what_it_states(tmp_path):
    profile = load(
        tmp_path,
        'extends = "sanma-gotou"\r\nname = "本店"\r\n'
        "[game]\r\nstart_score = 30000\r\n[fees.assumed]\r\ngame_fee = 300",
        "utf-8-sig",
    )
    assert (profile.id, profile.game.start_score, profile.payments.method) == (
        "ours",
        30000,
        "bonus",
    )
    assert "game.start_score" not in profile.assumed
    assert {"game.return_score", "fees.game_fee"} <= set(profile.assumed)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[game", "not valid TOML"),
        ("[game]\nplayer = 3", "game.player: There is no such key"),
        ("[game]\nstart_score = 25050", "game.start_score: 25050 is not a multiple of 100"),
        ("[game]\nreturn_score = 20000", "game.return_score: The return score is below"),
        ("[settlement]\numa = [10, 20, -10, -20]", "settlement.uma: A lower place"),
        ("scoring = 1", "scoring: There is no such key"),
        ('inherited = "yes"', "inherited: 'yes' is not one of"),
        ('[tiles]\nspecial = ["pink-3p"]', "'pink-3p' is not a coloured tile"),
        (
            'extends = "sanma-flat30"\n[payments]\ntsumo_table = [[1000, 1000, 1000]]',
            "exactly one row for 2000",
        ),
        ('extends = "ours.toml"', "in a circle"),
        ("format = 2", "newer mjcalc"),
        ("# nothing yet\n", "holds no settings"),
        pytest.param("#" * 300_000, "larger than", id="huge"),
    ],
)
def test_a_broken_profile_names_the_file_and_the_key(tmp_path, text, cause):
    with pytest.raises(Refusal, match=f"ours.toml: .*{cause}"):
        load(tmp_path, text)

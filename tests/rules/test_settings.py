import re

import pytest
from write_reference import PAGE, reference

from mjcalc.documents.papers.score_table import score_table
from mjcalc.documents.plain import as_text
from mjcalc.refusal import Refusal
from mjcalc.rules.files import load_profile, shipped, shipped_ids
from mjcalc.rules.profile import settings
from mjcalc.rules.questions import QUESTIONS
from mjcalc.rules.relevance import applies
from mjcalc.rules.search import find_settings
from mjcalc.rules.writing import as_toml
from support import ROOT, answers, run


@pytest.mark.parametrize("key", settings())
def test_a_setting_has_both_languages_trade_words_and_a_row_in_the_reference(key):
    setting = settings()[key]
    about = setting.about
    assert about.trade_words
    for words in (about.label, about.help, *about.choices.values(), *about.columns):
        assert re.search("[぀-鿿]", words.ja) and words.en and words.en != words.ja
    assert f"| `{setting.name}` | {about.label.ja}<br>{about.label.en} |" in PAGE.read_text("utf-8")


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run scripts/write_reference.py"


def test_needs_and_questions_name_real_settings():
    needed = {need.key for setting in settings().values() for need in setting.about.needs}
    asked = [key for question in QUESTIONS for key in question.keys]
    assert needed | set(asked) <= settings().keys()
    assert len(asked) == len(set(asked))


def test_the_guide_asks_about_what_tells_parlors_apart():
    asked = {key for question in QUESTIONS for key in question.keys}
    assert asked >= {"yaku.renhou", "yaku.sanrenkou", "riichi.open_ron_is_yakuman"}


def test_every_shipped_file_is_in_one_group():
    assert sorted(shipped_ids()) == sorted(path.stem for path in (ROOT / "profiles").glob("*.toml"))


@pytest.mark.parametrize(
    "profile_id", ["yonma-places", "yonma-tonpu-wareme", "sanma-kansai", "sanma-kafu"]
)
def test_a_profile_of_no_one_house_is_assumed_throughout(profile_id):
    assert settings().keys() - set(shipped(profile_id).assumed) == {"fees.game_fee", "fees.top_fee"}


@pytest.mark.parametrize(
    ("word", "keys"),
    [
        *(
            (word, "yaku.open_tanyao")
            for word in ("喰いタン", "クイタン", "食いタンあり", "ｸｲﾀﾝ", "くいたん")
        ),
        ("アリアリ", "yaku.open_tanyao yaku.luck_alone"),
        ("ありありルール", "yaku.open_tanyao yaku.luck_alone"),
        *((word, "yaku.luck_alone") for word in ("後づけ", "完先", "完全先付け")),
        *((word, "settlement.lowest_score") for word in ("ハコ下", "箱下なし", "はこした")),
        *((word, "game.bust") for word in ("ドボン", "飛び", "ハコ割れ")),
        *((word, "settlement.uma") for word in ("ワンツー", "ゴットー", "ゴットウ", "10-30")),
        *((word, "game.return_score") for word in ("3万点返し", "30000点返し")),
        ("25000点持ち", "game.start_score"),
        ("ダブル役満なし", "payments.yakuman_add_up yaku.double_yakuman"),
        ("アガリ止め", "game.leader_ends game.stop_places"),
        ("和了りやめ", "game.stop_places"),
        ("トビ賞", "settlement.bust_prize chips.bust"),
        ("2飜縛り", "wins.two_han_from"),
        ("リャンシバ", "wins.two_han_from"),
        ("ワレメ", "payments.wareme"),
        ("ヤキトリ", "settlement.yakitori"),
        ("シバ棒", "payments.honba_ron payments.honba_tsumo"),
        ("頭ハネ", "wins.head_bump"),
        ("3ペコ", "settlement.low_second_below settlement.low_second_uma"),
        ("沈み祝儀", "chips.sinking"),
        ("オールマィティ", "tiles.wild"),
        ("聴牌終了", "game.stop_on_tenpai"),
        ("5万5千点", "game.ends_at"),
        ("ハイテイのみ", "yaku.luck_alone"),
        ("5倍満", "payments.yakuman_mangans"),
        ("役満は五倍満", "payments.yakuman_mangans"),
        ("リーチのみ", "yaku.riichi_alone_han"),
        ("ホンローチートイ", "yaku.terminal_pairs"),
        ("トップ続行", "game.leader_ends"),
        ("役満払い", "riichi.open_ron_is_yakuman riichi.open_yakuman_in_multi_ron"),
        ("罰符1000点オール", "fouls.penalty_to"),
        ("子のチョンボ", "fouls.other_chombo_passes"),
        ("北祝儀", "chips.north"),
        ("レジェンド牌", "tiles.wild tiles.wild_name"),
        ("Head bump", "wins.head_bump"),
    ],
)
def test_a_trade_word_finds_its_settings_near_the_top(word, keys):
    assert set(keys.split()) <= set(find_settings(word)[:4])


def test_a_word_of_no_setting_finds_none():
    assert find_settings("フリテン") == find_settings("アガリ放棄") == []


@pytest.mark.parametrize(
    ("values", "other"),
    [
        ({"payments.baiman_from": 6}, "payments.haneman_from"),
        ({"payments.sanbaiman_from": 13}, "payments.sanbaiman_from"),
        ({"game.extension": True, "game.extension_target": 25000}, "game.start_score"),
        ({"riichi.least_score": 26000}, "game.start_score"),
        (
            {"settlement.floater_score": 30000, "settlement.floater_uma": [[5, 3, 1, -1, -3]]},
            "game.players",
        ),
        (
            {
                "settlement.floater_score": 30000,
                "settlement.low_second_below": 1000,
                "settlement.low_second_uma": [3, 1, -1, -3],
            },
            "settlement.low_second_below",
        ),
        (
            {"tiles.red_fives_by_suit": [1, 3, 1], "tiles.special": ["gold-5p x2"]},
            "tiles.red_fives_by_suit",
        ),
        ({"tiles.special": ["red-5p"]}, "tiles.red_fives"),
        ({"tiles.wild": "ippatsu", "yaku.ippatsu": False}, "yaku.ippatsu"),
        ({"payments.method": "split-absent"}, "game.players"),
    ],
)
def test_an_impossible_pair_is_refused_with_both_named(values, other):
    with pytest.raises(Refusal) as refused:
        shipped("yonma-basic").with_values(values)
    named = {key for key in settings() if re.search(rf"{key}\b", str(refused.value))}
    assert (len(named), other in named) == (2, True)


@pytest.mark.parametrize("profile_id", shipped_ids())
def test_a_profile_travels_as_one_file(profile_id, tmp_path):
    path = tmp_path / "copy.toml"
    path.write_text(run("profile", "show", profile_id).stdout, "utf-8")
    assert load_profile(str(path)) == shipped(profile_id)
    assert run("profile", "check", path).exit_code == 0


def test_the_profile_commands(desk, tmp_path):
    assert len(answers("profile", "list", "--json")[0]) == 22
    assert (
        answers("profile", "show", "sanma-flat30", "--json", "--db", desk.ledger.path)[0]["fees"][
            "game_fee"
        ]
        == 400
    )
    (tmp_path / "bad.toml").write_text("[settlement]\numa = [0, 1, 0, 0]")
    result = run("profile", "check", tmp_path / "bad.toml")
    assert (result.exit_code, "settlement.uma" in result.output) == (1, True)


def test_the_score_table_follows_the_rules():
    rules = shipped("sanma-kitanuki").with_values({"payments.honba_ron": 2000})
    scores = " ".join(as_text(score_table("", rules)).split())
    for words in (
        "adds 2000 to a ron",
        "40 fu 2000 (1000/1000) 3000 (1000/2000) 6000 (2000/4000)",
        "Haneman from 6 han 12000 4000/8000 18000 9000 all",
    ):
        assert words in scores


def test_red_chips_have_no_effect_once_each_suit_has_no_red_five():
    rules = shipped("yonma-advanced").with_values({"tiles.special": [], "tiles.red_fives": 1})
    assert applies("chips.red", rules)
    assert not applies("chips.red", rules.with_values({"tiles.red_fives_by_suit": [0, 0, 0]}))


def test_the_score_table_parts_a_counted_yakuman_from_a_dearer_true_one():
    rules = shipped("sanma-flat30").with_values({"payments.yakuman_mangans": 5})
    scores = " ".join(as_text(score_table("", rules)).split())
    assert "from 14 han 32000 12000/20000 48000 24000 all Yakuman 40000 15000/25000 60000" in scores


def test_notices_and_the_wild_tiles_name_travel_in_the_file_but_notices_not_with_a_game(tmp_path):
    rules = shipped("yonma-open-riichi").changed(notices=['私語は"禁止"です。', "禁煙です。"])
    (tmp_path / "ours.toml").write_text(as_toml(rules), "utf-8")
    assert load_profile("ours.toml", tmp_path) == rules
    assert "notices" not in rules.played_rules()
    with pytest.raises(Refusal, match=r"tiles\.wild_name: This is longer than 12 characters"):
        rules.with_values({"tiles.wild_name": "白" * 13})

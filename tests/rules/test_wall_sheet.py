import tomllib
from contextlib import suppress
from random import Random

import pytest

from any_rules import any_rules, values_of
from mjcalc.documents.plain import as_text
from mjcalc.documents.wall.sheet import GROUPS, wall_sheet
from mjcalc.i18n import set_language
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import settings
from mjcalc.rules.relevance import applies
from support import ROOT

ADVANCED = "箱下あり トリプルロン 形式テンパイ 二翻縛り カンドラ カン裏 ツモ番 リーチ可"
GOLD = "箱下あり ツモピンフ 抜きドラ 空気 白ポッチ 4枚使い七対子あり"
SEED_WORDS = {
    "yonma-basic": "箱下なし トリプルロン 流し満貫 形式テンパイ リーチ不可",
    "yonma-open-riichi": "箱下なし 回り親 3ペコ 送りカン レジェンド牌 緑一色 4人リーチ",
    "yonma-advanced": ADVANCED,
    "yonma-beginner": ADVANCED,
    "sanma-flat30": "箱下あり ツモピンフ 回り親 サドンデス ツモ損なし 4枚使い七対子あり "
    "オープンリーチなし",
    "sanma-gold": GOLD,
    "sanma-gold-37": GOLD,
    "sanma-gotou": "ツモピンフ 抜きドラ 空気 4枚使い七対子あり "
    "春 夏 秋 冬 祝儀 ランクアップ ダブドラ アリス",
    "sanma-kitanuki": "箱下あり ツモピンフ 回り親 緑一色 カンドラ 王牌 ツモ番 4枚使い七対子あり",
}
OTHER_WORDS = {
    "yonma-places": "完全順位制",
    "yonma-tonpu-wareme": "東風戦 割れ目 焼き鳥あり 5本場から二翻縛り 南入 東西場 "
    "1,100点未満はリーチ不可",
    "sanma-kansai": "喰いタンなし 完全先付け ツモピンフなし 返り東 サドンデス 2倍まで",
    "sanma-kafu": "七対子は40符 西入 三倍満は13翻 赤白×1",
    "m-league": "頭ハネ トビなし 同点なら分けます",
    "wrc": "非公式 誰にもつきません",
    "ema": "非公式 2016 自分のリーチ棒は戻り",
    "wrc-2025": "非公式 2025 数え役満は13翻から。 誰にもつきません。",
    "ema-2025": "非公式 2025 切り上げ満貫あり。 連風牌の雀頭は2符。 数え役満なし",
    "jpml": "非公式 一発なし 裏ドラなし 30,000点以上が1人",
    "kenko": "アガリ連荘 赤牌なし",
    "tenhou-yonma": "西入 三家和",
    "tenhou-sanma": "ツモ損あり 北は抜きドラ",
}


@pytest.fixture(autouse=True)
def japanese(english):
    set_language("ja")


def wall(profile, **changes):
    values = {key.replace("__", "."): value for key, value in changes.items()}
    return as_text(wall_sheet("", profile.with_values(values)))


@pytest.mark.parametrize("profile_id", shipped_ids())
def test_a_sheet_has_the_words_that_its_players_look_for(profile_id):
    words = (
        OTHER_WORDS.get(profile_id)
        or f"喰いタン 後付け アガリやめ ダブロンあり {SEED_WORDS[profile_id]}"
    )
    text = wall(shipped(profile_id))
    assert [word for word in words.split() if word not in text] == []


@pytest.mark.parametrize(
    ("changes", "reads", "never"),
    [
        ({"settlement__lowest_score": None}, "箱下あり。", "箱下なし"),
        ({"settlement__lowest_score": 0}, "箱下なし", "箱下あり"),
        ({"settlement__lowest_score": -10000}, "箱下あり（−10,000点まで）", "箱下なし"),
        ({"riichi__needs_stake": False}, "1,000点未満でもリーチ可", "リーチ不可"),
        ({"riichi__needs_stake": True}, "1,000点未満はリーチ不可", "リーチ可"),
        ({"yaku__four_alike_pairs": 0}, "4枚使い七対子あり。", "0翻"),
        ({"wins__head_bump": True}, "ダブロンなし", "ダブロンあり"),
        ({"payments__yakuman_add_up": False}, "ダブル役満なし", "役満の複合あり"),
        ({"payments__yakuman_add_up": True}, "役満の複合あり", "ダブル役満なし"),
        ({}, "オープンリーチなし", "割れ目"),
        ({"fees__top_fee": 500}, "500円をお支払いいただきます", "トップ賞 500円"),
        ({"game__leader_ends": "choice"}, "トップでも、アガリやめか続行", "その時点で終了"),
        (
            {"payments__yakuman_mangans": 5},
            "5倍満（子40,000点、親60,000点）。数え役満は4",
            "オープンリーチへ",
        ),
        ({"yaku__riichi_alone_han": 8}, "リーチのみのロン（ドラもなし）は8翻", "も役満"),
        ({"yaku__terminal_pairs": 6}, "混老頭七対子は合わせて6翻", "小車輪"),
        ({"fouls__penalty_to": "each"}, "1人ずつに払います（1,000点オール）", "場に供託"),
        ({"fouls__other_chombo_passes": True}, "子のチョンボなら親流れ", "誰のチョンボでも"),
        (
            {"tiles__wild": "riichi", "tiles__wild_name": "虹", "chips__wild": 2},
            "虹2枚",
            "白ポッチ",
        ),
    ],
)
def test_no_clause_reads_as_its_opposite(changes, reads, never):
    text = wall(shipped("yonma-basic"), **changes)
    assert (reads in text, never in text) == (True, False)


def test_only_what_is_unconfirmed_has_a_star():
    basic = shipped("yonma-basic")
    assert "3,000点＊" in wall(basic) and "3,000点。" in wall(basic, draws__noten_total=3000)
    assert "＊" not in wall(basic.changed(assumed=[]))


def test_a_clause_names_real_settings():
    dice = Random(1)
    topics = [clauses for group in GROUPS for clauses in group.topics.values()]
    profiles = [any_rules(dice) for _house in range(20)] + list(map(shipped, shipped_ids()))
    named = {
        key for p in profiles for clauses in topics for each in clauses(p) for key in each.keys
    }
    assert named == settings().keys() - {"chips.face_value"}  # no paper gives that


@pytest.mark.parametrize(
    "key", sorted(settings().keys() - {"game.players", "payments.tsumo_table", "chips.face_value"})
)
def test_no_setting_changes_the_game_but_not_the_wall(key):
    def changes_the_wall(profile, value):
        with suppress(Refusal):
            changed = profile.with_values({key: value}).changed(assumed=profile.assumed)
            return applies(key, changed) and wall(changed) != wall(profile)
        return False

    profiles = map(shipped, shipped_ids())
    assert any(changes_the_wall(p, value) for p in profiles for value in values_of(key))


@pytest.mark.parametrize(
    "profile_id", sorted(SEED_WORDS.keys() - {"yonma-beginner", "sanma-gold-37"})
)
def test_a_houses_file_says_of_each_printed_rule_whether_its_sheet_states_it(profile_id):
    profile = shipped(profile_id)
    written = tomllib.loads((ROOT / "profiles" / f"{profile_id}.toml").read_text("utf-8"))
    stated = {key for key in settings() if key.split(".")[1] in written.get(key.split(".")[0], ())}
    topics = [clauses for group in GROUPS for clauses in group.topics.values()]
    printed = {key for clauses in topics for each in clauses(profile) for key in each.keys}
    finer = {"riichi.least_score", "tiles.red_fives_by_suit"}  # each only refines another setting
    assert printed - finer - stated - set(profile.assumed) == set()
    assert all(each.keys for clauses in topics for each in clauses(profile))


@pytest.mark.parametrize(
    ("profile_id", "phrases"),
    [
        (
            "sanma-flat30",
            "供託はアガリ取り トビ賞も上家取り 鳴かれなかったとき、または 観戦や助言は禁止 "
            "見逃しは禁止 ツモ損なし。 四連刻はなし。 一発あり＊ 裏ドラあり＊ 供託はトップ取り＊",
        ),
        (
            "sanma-gotou",
            "純粋な役満 冬：アガるとアリス。 供託は2,000点。 祝儀1枚オール＊ 1翻追加＊",
        ),
        ("sanma-gold", "金7筒×1・金7索×1。 金は1枚1翻＊"),
        ("sanma-kitanuki", "先ヅモは禁止 ロン1,000点。 ツモは1,000点オール＊ 祝儀も2倍"),
        ("yonma-open-riichi", "オープンリーチあり。 供託は1,000点＊ 人和は6翻・跳満。 パオあり。"),
        ("yonma-advanced", "流し満貫あり。 アガリ扱い＊ テンパイやめなし＊"),
        ("yonma-basic", "観戦や助言は禁止 二翻縛りなし＊"),
    ],
)
def test_a_houses_sheet_keeps_what_it_states_and_stars_the_rest(profile_id, phrases):
    text = wall(shipped(profile_id))
    assert [phrase for phrase in phrases.split() if phrase not in text] == []


def test_a_copied_ruling_stays_off_the_sheet_until_it_is_confirmed():
    copied = shipped("yonma-places")
    first, second, *rest = copied.rulings
    text = wall(copied.changed(rulings=[first.changed(assumed=False), second, *rest]))
    assert (first.text in text, second.text in text) == (True, False)


def test_notices_get_a_page_that_starts_with_the_ban_on_minors():
    basic, ban = shipped("yonma-basic"), "18歳未満の方は入店できません。"
    page = wall_sheet("", basic.changed(notices=["禁煙です。", ban])).blocks[-1]
    assert (page.starts_page, page.rows) == (True, [(ban,), ("禁煙です。",)])
    assert ban not in wall(basic)

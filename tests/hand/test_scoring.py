"""A test is a typed hand and its whole result."""

import pytest

from mjcalc.desk.games.drafts.typed_hand import read_typed
from mjcalc.hand.record import Situation
from mjcalc.hand.scoring import score_hand
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped

PINFU = "234p234s78s11p678p9s"


def score(profile, typed, words="", **changes):
    """`words` are flags and flowers, and "tsumo" or "dealer"."""
    words = words.split()
    flowers = [word for word in words if word in ("plain", "gold", "spring", "summer", "autumn")]
    flags = [word for word in words if word not in (*flowers, "tsumo", "dealer")]
    rules = shipped(profile).with_values(
        {key.replace("__", "."): value for key, value in changes.items()}
    )
    hand = read_typed(typed).changed(flags=flags, flowers=flowers)
    return score_hand(hand, Situation(int("dealer" not in words), 0, "tsumo" in words), rules)


@pytest.mark.parametrize(
    ("profile", "typed", "words", "yaku", "chips"),
    [
        ("sanma-gold", "223344p667788p1z1z", "", {"shousharin": 6}, 0),
        ("sanma-gold", "1199p112233z556z6z", "", {"honroutou": 2, "shousharin": 6}, 0),
        ("sanma-gotou", "1111p3333p1122z6z6z", "", {"shousharin": 6, "four-alike": 8}, 0),
        ("sanma-flat30", "223344667788s9s9s", "", {"daisharin": 13}, 0),
        ("sanma-flat30", "111z222z333z66z77z7z", "", {"tsuuiisou": 13}, 0),
        ("sanma-gotou", "111z222z333z4z789p4z", "", {"shousuushii": 13}, 0),
        ("sanma-gotou", "888p999p234s9m9m p111s", "tsumo haitei", {"haitei": 1}, 0),
        (
            "sanma-gold",
            PINFU,
            "double-riichi open-riichi gold",
            {"double-riichi": 2, "open-riichi": 1, "pinfu": 1, "flowers": 1},
            1,
        ),
        (
            "sanma-kitanuki",
            PINFU + " n2 u3z",
            "riichi",
            {"riichi": 1, "pinfu": 1, "ura": 2, "north-dora": 2},
            2,
        ),
        ("sanma-kitanuki", PINFU + " u1p", "", {"pinfu": 1}, 0),
        (
            "sanma-kitanuki",
            PINFU + " n1",
            "tsumo rinshan",
            {"rinshan": 1, "tsumo": 1, "pinfu": 1, "north-dora": 1},
            0,
        ),
        ("sanma-gotou", "340p345s78s11p678p9s g5s", "autumn", {"pinfu": 1, "red": 2, "gold": 2}, 2),
        (
            "sanma-gold",
            "34p234s789s11p678p * u4p",
            "riichi tsumo",
            {"riichi": 1, "tsumo": 1, "pinfu": 1, "ura": 1},
            1,
        ),
        ("sanma-kitanuki", "19m19p19s1234567z *", "riichi ippatsu tsumo", {"kokushi-13": 13}, 2),
        (
            "yonma-advanced",
            "22334455667788m d1m4m",
            "renhou",
            {"tanyao": 1, "chinitsu": 6, "pinfu": 1, "ryanpeikou": 3, "dora": 4},
            0,
        ),
        ("yonma-advanced", "123m406p789s11z45s6s", "renhou", {"renhou": 8}, 1),
        ("yonma-basic", PINFU, "renhou", {"pinfu": 1}, 0),
        (
            "yonma-basic",
            "234s678p11p78s9s a2222m",
            "riichi ippatsu rinshan tsumo",
            {"riichi": 1, "rinshan": 1, "tsumo": 1},
            0,
        ),
        ("yonma-open-riichi", "1112345678999p1p", "", {"junsei-chuuren": 26}, 0),
    ],
)
def test_yaku_and_chips(profile, typed, words, yaku, chips):
    value = score(profile, typed, words)
    assert (dict(value.yaku), value.chips) == (yaku, chips)


@pytest.mark.parametrize(
    ("profile", "typed", "words", "cause"),
    [
        ("yonma-basic", "234p234s78s11p67p", "", "not 12 and 0"),
        ("yonma-basic", "234p234s78s11p678p1z", "", "not a complete hand"),
        ("yonma-basic", "234s78s11p678p9s a5555m", "riichi", "only 3 plain 5m"),
        ("yonma-basic", "340m234s78s11p678p9s d0m", "", "only 1 of red 5m"),
        ("yonma-basic", "234s78s11p678p9s c135m", "", "is not a Chi"),
        ("yonma-basic", "234s78s11p678p9s c123z", "", "is not a Chi"),
        ("yonma-basic", PINFU + " n1", "", "not extracted"),
        ("yonma-basic", PINFU, "plain", "no Flower"),
        ("yonma-basic", PINFU, "ippatsu", "needs riichi"),
        ("yonma-basic", PINFU, "open-riichi", "no open riichi"),
        ("yonma-basic", PINFU, "haitei", "needs a tsumo"),
        ("yonma-basic", PINFU, "houtei tsumo", "needs a ron"),
        ("yonma-basic", PINFU, "tenhou tsumo", "Only the dealer"),
        ("yonma-basic", PINFU, "chiihou tsumo riichi", "cannot go together"),
        ("sanma-flat30", PINFU, "renhou dealer", "dealer cannot"),
        ("sanma-flat30", PINFU + " d3m", "", "no 3m"),
        ("sanma-flat30", PINFU + " b5p", "", "no 5p left"),
        ("sanma-gold", PINFU, "plain plain plain plain", "only 3 of Flower"),
        ("sanma-gold", PINFU, "plain rinshan tsumo", "needs a kan"),
        ("sanma-gold", "234p234s78s11p678p *", "riichi", "only by tsumo"),
        ("sanma-gold", "1111z234p678s999s *", "riichi tsumo", "not a complete hand"),
        ("sanma-gotou", PINFU, "spring spring", "only 1 of Spring"),
        ("sanma-kitanuki", PINFU + " n4 d4z", "", "There are 5 of 4z"),
    ],
)
def test_an_impossible_hand_says_why(profile, typed, words, cause):
    with pytest.raises(Refusal, match=cause):
        score(profile, typed, words)


def test_the_fu_say_where_they_came_from():
    value = score("yonma-basic", "999m234s79s11z678p8s", "riichi dealer")
    assert dict(value.fu_parts) == {
        "base": 20,
        "closed_ron": 10,
        "kanchan": 2,
        "double_valued_pair": 4,
        "closed_terminal_pon": 8,
    }
    assert value.fu == 50


def test_a_double_wind_pair_can_be_2_fu():
    typed = "999m234s78s11z678p9s"
    assert score("yonma-basic", typed, "riichi dealer").fu == 50
    assert score("yonma-basic", typed, "riichi dealer", yaku__double_wind_fu=2).fu == 40


def yaku_of(value):
    return {yaku.id: yaku.han for yaku in value.yaku}


def test_without_pinfu_a_tsumo_gets_its_fu():
    value = score("yonma-basic", PINFU, "riichi tsumo", yaku__pinfu_tsumo=False)
    assert (yaku_of(value), value.fu) == ({"riichi": 1, "tsumo": 1}, 30)
    assert "pinfu" in yaku_of(score("yonma-basic", PINFU, "riichi", yaku__pinfu_tsumo=False))


def test_the_opposite_wind_is_a_round_wind_for_the_pair_too():
    west_pair = "234p234s78s33z678p9s"
    assert "pinfu" in yaku_of(score("yonma-basic", west_pair, "riichi"))
    value = score("yonma-tonpu-wareme", west_pair, "riichi")
    assert (yaku_of(value), value.fu) == ({"riichi": 1}, 40)
    both = score("yonma-tonpu-wareme", "234m78p11s9p p111z p333z")
    assert yaku_of(both) == {"round-wind": 1, "opposite-wind": 1}


def test_a_flower_as_the_ura_indicator_needs_riichi_and_earns_chips():
    def value(profile, *flags):
        hand = read_typed(PINFU).changed(flowers=["plain", "plain"], ura_flowers=1, flags=flags)
        return score_hand(hand, Situation(1, 0, False), shipped(profile))

    assert (yaku_of(value("sanma-kafu", "riichi"))["ura"], value("sanma-kafu", "riichi").chips) == (
        2,
        2,
    )
    assert "ura" not in yaku_of(value("sanma-kafu")) | yaku_of(value("sanma-flat30", "riichi"))


def test_each_colour_has_its_own_han_and_chips():
    house = {"tiles__special": ["gold-7s x4", "rainbow-2p"], "tiles__colour_han": (1, 1, 2, 3)}
    value = score("yonma-basic", f"{PINFU} w2p", **house, chips__gold=1, chips__rainbow=5)
    assert (yaku_of(value), value.chips) == ({"pinfu": 1, "gold": 2, "rainbow": 3}, 6)


def test_where_ippatsu_and_ura_are_off_they_are_not_even_checked():
    assert yaku_of(score("jpml", f"{PINFU} u1111p", "ippatsu")) == {"pinfu": 1}

"""A competition's slip that does not add up, entered on a phone."""

import pytest

from books import words
from support import act, start

CUP = {"competition": "c"}


@pytest.fixture
def game(desk):
    """A round of one table, whose scores should come to 100,000."""
    act(desk, "competition", name="冬季", profile="m-league", **CUP)
    for name in "ABCD":
        act(desk, "enter", person=name, **CUP)
    act(desk, "seat-round", by="total", **CUP)
    return act(desk, "start-round", **CUP)["games"]["1卓"]


@pytest.fixture(autouse=True)
def rules(desk):
    act(desk, "setup", rule_sets=[{"profile": "m-league"}, {"profile": "sanma-flat30"}])


def final(desk, game):
    booked = desk.games.by_uid(game).events[-1]
    return sorted(booked.scores, reverse=True), booked.surplus, booked.short


def test_a_surplus_comes_off_the_top(desk, phone, game):
    phone.tap("1卓", *"300次410次200")
    phone.sees("記録用紙の合計を確かめます")
    phone.tap(*"次100")
    phone.sees("1,000")
    phone.shot("slip-over")
    assert phone.button("精算する").is_disabled()
    phone.tap("トップから引く")
    phone.sees("超過の1,000点をBさんから引きました")
    phone.shot("slip-mended")
    phone.tap("精算する")
    phone.sees("次の回戦はフロントで")
    assert final(desk, game) == ([40000, 30000, 20000, 10000], 1000, 0)
    assert "超過の1,000点" in words(desk.papers.slip_by_id(game))


def test_a_shortfall_stands_also_through_a_correction(desk, phone, game):
    phone.tap("1卓", *"390次300次200次100", "不足のまま", "精算する")
    phone.sees("次の回戦はフロントで")
    assert final(desk, game) == ([39000, 30000, 20000, 10000], 0, 1000)
    phone.tap("精算を訂正")
    phone.sees("1,000点不足のまま")
    phone.tap(*"400", "訂正する")
    phone.sees("精算の訂正：済み")
    assert final(desk, game) == ([40000, 30000, 20000, 10000], 0, 0)


@pytest.mark.parametrize(
    ("keys", "booked"),
    [
        ([*"次次次90"], ([42000, 30000, 19000, 9000], 0, 0)),
        ([*"次次100次190", "トップから引く"], ([41000, 30000, 19000, 10000], 1000, 0)),
        (["祝儀を入れる", "祝儀 A ＋", "祝儀 B −"], ([41000, 30000, 19000, 10000], 1000, 0)),
    ],
)
def test_a_correction_starts_from_the_paper(desk, phone, game, keys, booked):
    phone.tap("1卓", *"420次300次190次100", "トップから引く", "精算する", "精算を訂正")
    phone.sees("42000")
    phone.tap(*keys, "訂正する")
    phone.sees("精算の訂正：済み")
    assert final(desk, game) == booked


def test_a_changed_score_is_checked_afresh_and_a_changed_winner_is_warned_of(phone, game):
    phone.tap("1卓", *"350次345次200次100", "不足のまま", *"115", "トップから引く")
    phone.sees("トップが変わります")
    phone.shot("slip-changes-top")


def test_a_slip_that_was_saved_offline_is_mended_once_it_is_refused(desk, phone, game):
    phone.tap("1卓")
    phone.go_offline()
    phone.tap(*"410次300次200次100")
    phone.sees("合計が 101,000 点です")
    phone.tap("精算する")
    phone.go_online()
    phone.tap("トップから引く", "精算する")
    phone.sees("次の回戦はフロントで")
    assert (final(desk, game)[1], phone.kept()) == (1000, [])


def test_an_ordinary_game_has_to_add_up(desk, phone):
    start(desk)
    phone.tap("1卓", "点数", *"58次31次17")
    phone.sees("1,000")
    assert "トップから引く" not in phone.text and phone.button("精算する").is_disabled()

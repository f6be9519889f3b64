"""連勝 chips and marks follow whatever changes who won the game before."""

from itertools import pairwise
from random import Random

import pytest

from books import correct, dump
from support import DAY, act, start, stored

pytestmark = pytest.mark.usefixtures("stocked")


def won_by(desk, game, name):
    seated = desk.games.names(stored(desk, game))
    return {"order": sorted(range(3), key=lambda seat: seated[seat] != name)}


def play(desk, tops, rules="sanma-kitanuki"):
    games = []
    for name in tops:
        games.append(
            act(desk, "play-on", table="1卓")["game"] if games else start(desk, rules=rules)
        )
        act(desk, "settle", game=games[-1], final=won_by(desk, games[-1], name))
    return games


def chips(desk):
    return {each.person.name: each.chips for each in desk.papers.day(DAY).players if each.chips}


def test_the_next_game_loses_its_streak_and_gets_it_back(desk):
    first, second = play(desk, "AA")
    assert chips(desk) == {"A": 2, "B": -1, "C": -1}
    journal = dump(desk)["journal"]
    answer = correct(desk, "amend", first, final=won_by(desk, first, "B"))
    assert answer["notices"] == ["The streak chips of game No. 2 have changed: B +1, C +1, A −2."]
    assert (chips(desk), dump(desk)["journal"], stored(desk, second).step) == ({}, journal, 2)
    correct(desk, "reopen", first)
    act(desk, "settle", game=first, final=won_by(desk, first, "A"))
    assert chips(desk) == {"A": 2, "B": -1, "C": -1}


def test_a_streak_runs_past_a_game_that_no_longer_counts(desk):
    _first, second, _third = play(desk, "ABA")
    correct(desk, "reopen", second)
    correct(desk, "abandon", second)
    assert chips(desk) == {"A": 2, "B": -1, "C": -1}


def test_a_streak_follows_the_real_player(desk):
    first, second = play(desk, "AA")
    correct(desk, "correct-player", first, seat=0, person="D")
    assert chips(desk) == {}
    correct(desk, "correct-player", second, seat=2, person="D")
    assert chips(desk) == {"D": 2, "B": -1, "C": -1}


def test_a_streak_waits_while_the_game_before_it_is_reopened(desk):
    first, second, _third = play(desk, "ABB")
    correct(desk, "reopen", first)
    assert "notices" not in correct(desk, "void", second)
    act(desk, "settle", game=first)
    assert chips(desk) == {}


@pytest.mark.parametrize("seed", range(4))
def test_any_corrections_give_the_chips_of_entering_it_rightly(desk, seed):
    dice = Random(seed)
    tops = dice.choices("AAB", k=7)
    standing = dict(zip(play(desk, tops), tops, strict=True))
    for _correction in range(6):
        game = dice.choice([*standing])
        if dice.random() < 0.3:
            correct(desk, "void", game)
            del standing[game]
        else:
            standing[game] = dice.choice("AB")
            correct(desk, "amend", game, final=won_by(desk, game, standing[game]))
        tops = [*standing.values()]
        streaks = [top for before, top in pairwise(tops) if before == top]
        wanted = {name: 3 * streaks.count(name) - len(streaks) for name in "ABC"}
        assert chips(desk) == {name: count for name, count in wanted.items() if count}


@pytest.mark.parametrize("rules", ["sanma-kitanuki", "sanma-flat30"])
def test_the_sheets_mark_follows_with_or_without_streak_chips(desk, rules):
    def marks():
        return [row.is_streak for row in desk.games.sheet(DAY)]

    first, second, _third = play(desk, "AAB", rules)
    assert marks() == [False, True, False]
    correct(desk, "amend", first, final=won_by(desk, first, "B"))
    assert marks() == [False, False, False]
    correct(desk, "void", second)
    assert marks() == [False, False, True]
    correct(desk, "correct-player", first, seat=1, person="D")
    assert marks() == [False, False, False]

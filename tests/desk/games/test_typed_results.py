"""How typed scores are read, and what a result starts from. Expected values are model-labelled."""

from random import Random

import pytest

from mjcalc.desk.core import doubts
from mjcalc.desk.games.drafts.added_chips import chips_to_leave_out
from mjcalc.desk.games.drafts.result_draft import ResultDraft
from mjcalc.desk.management.rule_trial import sample_result
from mjcalc.game.events import Chombo, Draw, Final, Penalty, Ron, Win
from mjcalc.game.replay import Game
from mjcalc.game.simulation import random_game
from mjcalc.points.units import score_unit
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from support import act, start, stored

KITANUKI, WAREME = "sanma-kitanuki", "yonma-tonpu-wareme"
TWO_STAKES = Draw(riichi=(0, 1), tenpai=(0, 1))


def won_by(seat, **keys):
    return Ron(loser=3, wareme=3, wins=(Win(seat=seat, han=1, fu=30, **keys),))


def typed_in(game, *texts):
    """A blank takes the remainder, if one is offered."""
    draft = ResultDraft(game)
    draft.scores = [str(text) for text in texts]
    for seat in game.profile.seats:
        if (hint := draft.score_hint(seat)) is not None:
            draft.scores[seat] = str(hint)
    draft.busted_by = next(iter(draft.possible_busters()), None)
    return draft.event()


@pytest.fixture(scope="module")
def games():
    dice = Random(1)
    return [random_game(shipped(id_), dice) for id_ in shipped_ids() for _game in range(40)]


def test_the_unit_is_the_one_by_which_played_games_move(games):
    for id_ in shipped_ids():
        own = [game for game in games if game.profile.id == id_]
        fouled = Game(shipped(id_)).then(Penalty(seat=0), Chombo(seat=1))
        scores = [
            score for game in (*own, fouled) for step in game.steps for score in step.after.scores
        ]
        assert score_unit(shipped(id_)) == (100 if any(s % 1000 for s in scores) else 1000), id_


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        (KITANUKI, {"game.start_score": 34500}),
        (KITANUKI, {"payments.honba_ron": 1500}),
        (KITANUKI, {"payments.honba_tsumo": 500}),
        (KITANUKI, {"payments.method": "split-absent"}),
        (KITANUKI, {"draws.noten_total": 3000}),
        (KITANUKI, {"riichi.open_stake": 1500}),
        (KITANUKI, {"fouls.penalty": 500}),
        (KITANUKI, {"fouls.other_pays_other": 2500}),
        ("sanma-gotou", {"payments.tsumo_bonus": 500}),
    ],
)
def test_any_way_to_move_hundreds_makes_the_unit_hundreds(rules, changes):
    assert score_unit(shipped(rules)) == 1000
    assert score_unit(shipped(rules).with_values(changes)) == 100


@pytest.mark.parametrize(
    ("typed", "scores"),
    [
        ((58, 31, ""), (58000, 31000, 16000)),
        ((58000, 31000, ""), (58000, 31000, 16000)),
        ((580, 310, ""), (58000, 31000, 16000)),
        ((58000, 31, ""), (58000, 31000, 16000)),
        ((8000, 1000, ""), (8000, 1000, 96000)),
        ((100, 10, ""), (100000, 10000, -5000)),
        ((-25, -30, ""), (-25000, -30000, 160000)),
        ((58500, 46000, ""), (58500, 46000, 500)),
        ((580, 30, 440), (58000, 3000, 44000)),
        ((580, 30, 17), (58000, 30000, 17000)),
    ],
)
def test_scores_under_rules_of_thousands(typed, scores):
    assert typed_in(Game(shipped(KITANUKI)), *typed).scores == scores


def test_a_score_that_could_be_either_gets_no_remainder_and_no_guess():
    game = Game(shipped(KITANUKI))
    assert typed_in(game, 580, 30, "") is None
    with pytest.raises(Refusal, match="45,000 too many"):
        typed_in(game, 60, 40, 50)


def test_every_played_game_reads_back_when_typed_or_corrected(games):
    for game in games:
        profile, (scores, pot) = game.profile, (game.state.scores, game.state.pot)
        correcting = ResultDraft(Game(profile))
        correcting.take(Final(scores=scores, pot=pot))
        correcting.busted_by = next(iter(correcting.possible_busters()), None)
        assert (correcting.event().scores, correcting.event().pot) == (scores, pot)
        if not pot:
            short = [score // score_unit(profile) for score in scores]
            for texts in (scores, short, (*short[:-1], "")):
                assert typed_in(Game(profile), *texts).scores == scores


def is_asked(scores, profile):
    total = profile.game.start_score * profile.game.players
    return any(doubts.of_event(Final(scores=(*scores, total - sum(scores))), profile))


def test_played_games_are_seldom_asked_about_and_thousands_for_hundreds_nearly_always(games):
    asked = [
        any(doubts.of_event(Final(scores=game.state.scores, pot=game.state.pot), game.profile))
        for game in games
    ]
    caught = [
        is_asked([score // 1000 * 100 for score in game.state.scores[:-1]], game.profile)
        for game in games
        if score_unit(game.profile) == 100
    ]
    assert sum(asked) < len(asked) * 0.02 and sum(caught) > len(caught) * 0.97


def test_a_result_starts_from_the_pot_the_yakitori_and_the_chips_of_the_hands():
    game = Game(shipped(WAREME)).then(won_by(2, chips=1), TWO_STAKES)
    assert not ResultDraft(game).is_begun
    result = typed_in(game, 300, 250, 230, "")
    assert (result.scores[3], result.pot) == (20000, 2000)
    assert (result.yakitori, result.chips) == ((0, 1, 3), (0, 0, 1, -1))
    assert typed_in(Game(shipped(WAREME)), 300, 250, 230, "").yakitori == ()


def test_a_draft_follows_later_hands_but_keeps_what_was_typed_from_another_persons():
    game = Game(shipped(WAREME)).then(TWO_STAKES)
    following, edited = ResultDraft(game), ResultDraft(game)
    edited.pot, edited.yakitori = "30", {1, 2}
    for draft in (following, edited):
        draft.rebase(game.then(won_by(1)), by_another=True)
    assert (following.pot, following.yakitori) == ("", {0, 2, 3})
    assert (edited.pot, edited.yakitori) == ("30", {2})


def test_a_correction_starts_from_its_own_pot_and_not_from_the_hands():
    draft = ResultDraft(game := Game(shipped(WAREME)).then(TWO_STAKES))
    draft.take(result := Final(scores=(30000, 25000, 23000, 22000)))
    draft.rebase(game)
    assert draft.event() == result


def test_a_program_states_the_pot_and_the_yakitori_and_keeps_the_running_chips(desk):
    act(desk, "setup", rule_sets=[{"profile": WAREME}])
    game = start(desk, "ABCD", WAREME)
    for event in (won_by(2, chips=1), TWO_STAKES):
        act(desk, "record", game=game, event={"type": event.type, **event.as_json()})
    with pytest.raises(Refusal, match="2,000 too few"):
        act(desk, "settle", game=game, final={"scores": [30000, 25000, 23000, 20000]})
    act(desk, "settle", game=game, final={"scores": [30000, 25000, 23000, 22000]})
    state = stored(desk, game).game.state
    assert (state.pot, state.winless, state.chips) == (0, frozenset(), (0, 0, 1, -1))


def test_the_try_out_reads_scores_as_a_result_does():
    for typed in ((58, 31), (58000, 31000)):
        scores = [score for score, _result in sample_result(shipped(KITANUKI), typed)]
        assert scores == [58000, 31000, 16000]


def test_only_chips_that_this_game_may_add_are_warned_of():
    assert chips_to_leave_out(Game(shipped(KITANUKI))) == ""
    warning = chips_to_leave_out(Game(shipped(KITANUKI), previous_top=0))
    assert warning.startswith("Streak chips are added automatically")

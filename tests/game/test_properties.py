"""Random games under every profile, with every kind of event, legal or not."""

from random import Random

import pytest

from mjcalc.game.events import events_json, parse_events
from mjcalc.game.replay import Game, corrected, replay
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from support import act, event, faults, start, stored


def any_event(profile, dice):
    seats = list(profile.seats)

    def some():
        return [seat for seat in seats if dice.random() < 0.25]

    def win(seat):
        value = {
            "han": dice.choice([1, 2, 3, 4, 5, 8, 13]),
            "fu": dice.choice([20, 25, 30, 40, 70]),
        }
        if dice.random() < 0.08:
            value = {"yakuman": dice.choice([1, 1, 2]), "liable": dice.choice([None, *seats])}
        return {"seat": seat, "chips": dice.randint(0, 3), **value}

    first, *others = dice.sample(seats, len(seats))
    riichi = some()
    stakes = {"riichi": riichi, "open_riichi": riichi[: dice.random() < 0.1]}
    return event(
        **dice.choice(
            [
                {"type": "ron", "loser": first, "wins": [win(others[0])], **stakes},
                {
                    "type": "ron",
                    "loser": first,
                    "wins": [win(seat) for seat in others[: dice.randint(1, 3)]],
                    **stakes,
                },
                {"type": "tsumo", "wins": [win(first)], **stakes},
                {"type": "draw", "tenpai": sorted({*riichi, *some()}), **stakes},
                {"type": "nagashi", "seats": some() or [first], "tenpai": riichi, **stakes},
                {"type": "abort", "reason": dice.choice(["nine-terminals", "four-kans"]), **stakes},
                {"type": "chombo", "seat": first, **stakes},
                {"type": "penalty", "seat": first},
                {"type": "adjust", "deltas": [1500, -1500, 0, 0][: len(seats)]},
                {"type": "chips", "seat": first, "count": 2},
                {"type": "stop"},
            ]
        )
    )


def any_game(profile, dice):
    game = Game(profile, dice.choice([None, 0, 1]))
    while not game.state.finished:
        try:
            game = game.then(any_event(profile, dice))
        except Refusal:
            continue
    return game


@pytest.mark.parametrize("profile_id", shipped_ids())
def test_points_chips_and_results_are_conserved(profile_id):
    profile, dice = shipped(profile_id), Random(profile_id)
    total = profile.game.start_score * profile.game.players
    for _game in range(60):
        game = any_game(profile, dice)
        for step in game.steps:
            assert sum(step.after.scores) + step.after.pot == total
            assert sum(step.after.chips) == 0
            assert all(score % 100 == 0 for score in step.after.scores)
        settlement = game.settlement
        assert sum(seat.score for seat in settlement) == total
        assert sum(seat.points - seat.deduction for seat in settlement) == 0
        assert sum(seat.chips for seat in settlement) == 0
        assert sum(seat.top for seat in settlement) == 1
        assert replay(profile, parse_events(events_json(game.events)), game.previous_top) == game


@pytest.mark.parametrize("profile_id", shipped_ids())
def test_undo_restores_each_earlier_state_and_redo_each_later(profile_id, desk):
    profile = shipped(profile_id)
    act(desk, "setup", rule_sets=[{"profile": profile_id}])
    played = any_game(profile, Random(profile_id))
    game = start(desk, "ABCD"[: profile.game.players], profile_id)
    for each in played.events:
        act(desk, "record", game=game, event=each)
    for step in reversed(played.steps):
        act(desk, "undo", game=game)
        assert stored(desk, game).game.state == step.before
    for step in played.steps:
        act(desk, "redo", game=game)
        assert stored(desk, game).game.state == step.after
    act(desk, "settle", game=game)
    assert faults(desk) == []


def test_a_correction_is_the_same_as_having_entered_it():
    profile, dice, compared = shipped("yonma-basic"), Random(1), 0
    for _game in range(100):
        game = any_game(profile, dice)
        index, replacement = dice.randrange(len(game.steps)), any_event(profile, dice)
        try:
            result = corrected(game, index, replacement)
        except Refusal:
            continue
        compared += 1
        assert result == replay(
            profile,
            (*game.events[:index], replacement, *game.events[index + 1 :]),
            game.previous_top,
        )
    assert compared > 20

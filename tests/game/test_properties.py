"""Random games under every profile and random rules, with every kind of event, legal or not."""

from random import Random

import pytest

from any_rules import any_rules
from mjcalc.desk.management.actions.setup import Offer, Setup
from mjcalc.game.events import events_json, parse_events
from mjcalc.game.replay import Game, corrected, replay
from mjcalc.game.simulation import random_result
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import Profile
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
    if profile.payments.wareme:
        stakes["wareme"] = dice.choice(seats)
    if dice.random() < 0.03:
        ends = [{"type": "time"}, {"type": "final", "order": [first, *others]}]
        result = random_result(profile, dice).as_json() | {"type": "final", "yakitori": some()}
        return event(**dice.choice([*ends, result]))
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
                {"type": "deduction", "seat": first, "points": 1500},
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


HOUSES = [*shipped_ids(), *range(25)]


def house(name):
    return shipped(name) if isinstance(name, str) else any_rules(Random(name))


def check_settlement(game):
    profile, settlement, state = game.profile, game.settlement, game.state
    assert sum(seat.chips for seat in settlement) == 0
    assert sum(seat.top for seat in settlement) == 1
    if settlement[0].points is None:
        assert state.order
        return
    rules, total = profile.settlement, profile.game.start_score * profile.game.players
    lost = state.pot * (rules.leftover_pot == "nobody")
    assert state.order or sum(seat.score for seat in settlement) == total - lost
    umas = [rules.uma, rules.low_second_uma, *(row[1:] for row in rules.floater_uma)]
    lost = 0 if rules.by_place_only else lost // 100
    given = sum(seat.points - seat.deduction for seat in settlement) + lost
    assert given in {10 * sum(uma) for uma in umas if len(uma) == profile.game.players}
    deducted = sum(each.points // 100 for each in game.events if each.type == "deduction")
    chombos = 10 * (profile.fouls.result_deduction or 0) * len(state.chombos)
    assert sum(seat.deduction for seat in settlement) == -deducted - chombos


@pytest.mark.parametrize("name", HOUSES)
def test_points_chips_and_results_are_conserved(name):
    profile, dice = house(name), Random(name)
    total = profile.game.start_score * profile.game.players
    for _game in range(30):
        game = any_game(profile, dice)
        for step in game.steps:
            assert sum(step.after.scores) + step.after.pot == total
            assert sum(step.after.chips) == 0
            assert all(score % 100 == 0 for score in step.after.scores)
        check_settlement(game)
        saved = Profile.of_played(profile.played_rules())
        again = replay(saved, parse_events(events_json(game.events)), game.previous_top)
        assert (again.steps, again.settlement) == (game.steps, game.settlement)


@pytest.mark.parametrize("name", HOUSES[:30])
def test_undo_restores_each_earlier_state_and_redo_each_later(name, desk):
    profile = house(name)
    desk.do(
        Setup(
            rule_sets=Offer.each_of(
                [profile.with_values({"fees.game_fee": 400, "fees.top_fee": 0})]
            )
        )
    )
    played = any_game(profile, Random(name))
    game = start(desk, "ABCD"[: profile.game.players], profile.id)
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

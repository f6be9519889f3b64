"""Made-up games that look like real ones, for the demo shop and the benchmarks."""

from random import Random

from mjcalc.game.events import Draw, Event, Final, Ron, Stop, Tsumo, Win
from mjcalc.game.replay import Game
from mjcalc.hand.values import least_han
from mjcalc.rules.profile import Profile


def random_hand(game: Game, dice: Random) -> Event:
    profile, state = game.profile, game.state
    if state.may_stop and dice.random() < 0.5:
        return Stop()
    riichi = tuple(
        seat
        for seat in profile.seats
        if state.scores[seat] > (profile.riichi.least_score or 1000) and dice.random() < 0.2
    )
    if dice.random() < 0.15:
        return Draw(
            riichi=riichi,
            tenpai=tuple(seat for seat in profile.seats if seat in riichi or dice.random() < 0.3),
        )
    winner, loser = dice.sample(profile.seats, 2)
    chips = dice.choice((0, 0, 1, 1, 2)) if profile.chips.ippatsu else 0
    wareme = dice.choice(profile.seats) if profile.payments.wareme else None
    win = Win(
        seat=winner,
        han=max(dice.choice((1, 2, 2, 3, 3, 4, 4, 5, 6, 8)), least_han(state.honba, profile)),
        fu=dice.choice((30, 30, 40)),
        chips=chips,
    )
    if dice.random() < 0.004:
        win = Win(seat=winner, yakuman=1)
    return (
        Tsumo(riichi=riichi, wins=(win,), wareme=wareme)
        if dice.random() < 0.4
        else Ron(riichi=riichi, loser=loser, wins=(win,), wareme=wareme)
    )


def random_game(profile: Profile, dice: Random) -> Game:
    game = Game(profile)
    while not game.state.finished:
        game = game.then(random_hand(game, dice))
    return game


def random_result(profile: Profile, dice: Random) -> Final:
    """A game that is entered by its final scores alone."""

    def balanced(spread: int) -> list[int]:
        draws = [dice.randint(-spread, spread) for _seat in profile.seats]
        return [draw - draws[seat - 1] for seat, draw in enumerate(draws)]

    unit = 100 if profile.payments.method == "standard" else 1000
    scores = tuple(
        profile.game.start_score + unit * change
        for change in balanced(profile.game.start_score * 3 // 5 // unit)
    )
    return Final(scores=scores, chips=tuple(balanced(3)) if profile.chips.ippatsu else None)

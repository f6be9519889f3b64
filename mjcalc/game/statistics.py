"""What each seat did in the hands that were entered one by one."""

from dataclasses import dataclass

from mjcalc.game.events import Chombo, HandEnd, Ron
from mjcalc.game.replay import Game


@dataclass
class HandCounts:
    hands: int = 0
    wins: int = 0
    deal_ins: int = 0
    riichis: int = 0
    win_points: int = 0
    yakuman: int = 0


def hand_counts(game: Game) -> list[HandCounts]:
    """Each seat's counts for a game. A hand that ends in a chombo is void, and is not counted."""
    counts = [HandCounts() for _seat in game.profile.seats]
    for step in game.steps:
        event = step.event
        if not isinstance(event, HandEnd) or isinstance(event, Chombo):
            continue
        for seat, own in enumerate(counts):
            own.hands += 1
            own.riichis += seat in event.riichi
        if isinstance(event, Ron) and step.awards:
            counts[event.loser].deal_ins += 1
        if event.type == "nagashi" and game.profile.draws.nagashi == "draw":
            continue
        for award in step.awards:
            winner = counts[award.claim.seat]
            winner.wins += 1
            winner.win_points += award.points
            winner.yakuman += award.claim.worth.yakuman > 0
    return counts

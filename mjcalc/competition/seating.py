"""Seating a competition's rounds, for any head count."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple

from mjcalc.competition.designs import design
from mjcalc.competition.mixing import Mixer, Progress, Tables
from mjcalc.competition.places import moved_about, with_even_winds, with_rarest_winds
from mjcalc.refusal import Refusal

By = Literal["fresh", "total", "last-place", "swiss"]
MAX_SEATED, MAX_ROUNDS = 240, 30


class Round(NamedTuple):
    tables: Tables
    """Each table's players, from East."""
    out: list[int]

    @property
    def order(self) -> list[int]:
        return [*(player for table in self.tables for player in table), *self.out]

    @classmethod
    def of(cls, order: Sequence[int], seats: int) -> "Round":
        """Returns the round that seats people in this order. The remainder sits out."""
        seated = len(order) - len(order) % seats
        return cls(_cut(order[:seated], seats), list(order[seated:]))


@dataclass(frozen=True)
class Field:
    """The people to be seated, each known by any number, and the rounds that they have played."""

    players: Sequence[int]
    """In order of rank, with the fillers last."""
    seats: int
    played: Sequence[Sequence[int]] = ()
    """The tables of the games so far, each from East."""
    apart: Collection[tuple[int, int]] = ()
    last_places: Mapping[int, int] = field(default_factory=dict)
    last_tables: Mapping[int, int] = field(default_factory=dict)


def repeats(tables: Sequence[Sequence[int]]) -> int:
    """Returns how many meetings at these tables are not the pair's first."""
    met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    return met.total() - len(met)


def seat(entrants: Field, by: By, rounds: int = 1, progress: Progress = int) -> list[Round]:
    players, seats = entrants.players, entrants.seats
    if not seats <= len(players) <= MAX_SEATED:
        raise Refusal("A round seats from {least} to {most} people.", least=seats, most=MAX_SEATED)
    # The search knows people by their position in `players`.
    number = {person: index for index, person in enumerate(players)}
    played = [[number.get(person) for person in table] for table in entrants.played]
    mates = [[player for player in table if player is not None] for table in played]
    apart = [(number[a], number[b]) for a, b in entrants.apart if a in number and b in number]
    outs = _sitting_out(len(players), seats, rounds, mates)
    playing = [player for player in range(len(players)) if player not in outs[0]]
    if by == "fresh":
        mixer = Mixer(len(players), mates, apart, by_rank=False)
        found = mixer.mixed(_first_try(mixer, len(players), seats, outs), progress)
        last = {number[p]: table for p, table in entrants.last_tables.items() if p in number}
        found = moved_about(found, last)
    elif by == "swiss":
        (tables,) = Mixer(len(players), mates, apart, True).mixed([_cut(playing, seats)], progress)
        found = [sorted(Mixer(len(players), mates, apart, True).settled(tables), key=min)]
    else:
        places = entrants.last_places if by == "last-place" else {}
        found = [_cut(sorted(playing, key=lambda p: places.get(players[p], seats + 1)), seats)]
    found = with_even_winds(found) if rounds > 1 else [with_rarest_winds(found[0], played)]
    return [
        Round([[players[p] for p in table] for table in tables], [players[p] for p in out])
        for tables, out in zip(found, outs, strict=True)
    ]


def _cut(players: Sequence[int], seats: int) -> Tables:
    return [list(players[at : at + seats]) for at in range(0, len(players), seats)]


def _sitting_out(players: int, seats: int, rounds: int, played: Tables) -> list[list[int]]:
    """Returns who sits out of each round: those who have played most, from the foot of the list."""
    games, outs = Counter(player for table in played for player in table), []
    for _round in range(rounds):
        out = sorted(range(players), key=lambda p: (-games[p], -p))[: players % seats]
        games.subtract(out)
        outs.append(sorted(out))
    return outs


def _first_try(mixer: Mixer, players: int, seats: int, outs: Sequence[list[int]]) -> list[Tables]:
    """Returns rounds for the search to start from: a design's if there is one, and then random."""
    dice, seated = Random(players), players - players % seats
    rounds = mixer.relabelled(design(seated, seats)[: len(outs)], range(seated))
    rounds += (_cut(dice.sample(range(seated), seated), seats) for _out in outs[len(rounds) :])
    for tables, out in zip(rounds, outs, strict=True):
        others = iter(player for player in range(seated, players) if player not in out)
        for table in tables:
            table[:] = [next(others) if player in out else player for player in table]
    return rounds

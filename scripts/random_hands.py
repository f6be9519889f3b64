"""Seeded random winning hands, in our record format and in the `mahjong` package's."""

from collections import Counter
from random import Random
from typing import Any

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.hand_calculating.hand_response import HandResponse
from mahjong.meld import Meld

from mjcalc.hand.record import Situation

RED_FIVES = (16, 52, 88)
ORPHANS = [0, 8, 9, 17, 18, 26, *range(27, 34)]
# Narrow pools make the flushes, triplets and yakuman that a fair draw seldom does.
POOLS = [list(range(34))] * 3 + [
    list(range(9)),
    [*range(9, 18), *range(27, 34)],
    ORPHANS,
    list(range(27, 34)),
    [1, 2, 3, 10, 11, 12, 19, 20, 21],
    [19, 20, 21, 23, 25, 32],
]


def _notation(tiles: list[int]) -> str:
    return "".join(
        f"{0 if tile in RED_FIVES else tile // 4 % 9 + 1}{'mpsz'[tile // 36]}" for tile in tiles
    )


def _groups(dice: Random) -> list[list[int]]:
    pool, shape = dice.choice(POOLS), dice.random()
    if shape < 0.01:
        return [[*ORPHANS, dice.choice(ORPHANS)]]
    if shape < 0.08 and len(pool) >= 7:
        return [[kind, kind] for kind in dice.sample(pool, 7)]
    groups = [[dice.choice(pool)] * 2]
    for kind in dice.choices(pool, k=4):
        runs = kind < 27 and kind % 9 < 7 and kind + 2 in pool and dice.random() < 0.7
        groups.append([kind, kind + 1, kind + 2] if runs else [kind] * dice.choice([3, 3, 3, 3, 4]))
    return groups


class RandomHand:
    def __init__(self, dice: Random) -> None:
        groups = _groups(dice)
        while max(Counter(kind for group in groups for kind in group).values()) > 4:
            groups = _groups(dice)
        wall = {kind: dice.sample(range(4 * kind, 4 * kind + 4), 4) for kind in range(34)}
        calls = dice.choice([0, 0, 0.3, 0.8])
        self.concealed: list[int] = []
        self.melds: list[tuple[str, list[int]]] = []
        for group in groups:
            tiles = [wall[kind].pop() for kind in group]
            if len(group) == 4:
                self.melds.append(("kan" if dice.random() < calls else "closed-kan", tiles))
            elif len(group) == 3 and dice.random() < calls:
                self.melds.append(("pon" if group[0] == group[1] else "chi", tiles))
            else:
                self.concealed += tiles
        self.win = self.concealed.pop(dice.randrange(len(self.concealed)))
        self.dora, self.ura = (
            [tile] for tile in dice.sample([tile for left in wall.values() for tile in left], 2)
        )
        self.situation = Situation(dice.randrange(4), dice.randrange(2), dice.random() < 0.5)
        self.flags = []
        if all(kind == "closed-kan" for kind, _tiles in self.melds) and dice.random() < 0.6:
            self.flags.append(dice.choice(["riichi", "riichi", "double-riichi"]))
        luck = [
            "haitei" if self.situation.tsumo else "houtei",
            *(["ippatsu"] if self.flags else []),
        ]
        if self.situation.tsumo and any(len(tiles) == 4 for _kind, tiles in self.melds):
            luck.append("rinshan")
        if dice.random() < 0.3:
            self.flags.append(dice.choice(luck))

    def record(self) -> dict[str, Any]:
        return {
            "tiles": _notation(self.concealed),
            "win": _notation([self.win]),
            "melds": [{"kind": kind, "tiles": _notation(tiles)} for kind, tiles in self.melds],
            "dora": _notation(self.dora),
            "ura": _notation(self.ura),
            "flags": self.flags,
        }

    def by_package(self) -> HandResponse:
        flags = self.flags
        config = HandConfig(
            is_tsumo=self.situation.tsumo,
            is_riichi="riichi" in flags,
            is_daburu_riichi="double-riichi" in flags,
            is_ippatsu="ippatsu" in flags,
            is_rinshan="rinshan" in flags,
            is_haitei="haitei" in flags,
            is_houtei="houtei" in flags,
            player_wind=27 + self.situation.seat_wind,
            round_wind=27 + self.situation.round_wind,
            options=OptionalRules(
                has_open_tanyao=True, has_aka_dora=True, has_double_yakuman=False
            ),
        )
        return HandCalculator.estimate_hand_value(
            [*self.concealed, self.win, *(tile for _kind, tiles in self.melds for tile in tiles)],
            self.win,
            [
                Meld(kind.removeprefix("closed-"), tiles, kind != "closed-kan")
                for kind, tiles in self.melds
            ],
            self.dora,
            config,
            ura_dora_indicators=self.ura,
        )

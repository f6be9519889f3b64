"""Years of a made-up parlor, booked through the ledger's own functions, for the benchmarks."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple
from uuid import UUID

from mjcalc.desk.desk import Desk
from mjcalc.desk.management import table_names
from mjcalc.game.replay import Game
from mjcalc.game.simulation import random_game, random_result
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.till.days import Stamp
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.play import games, outcomes
from mjcalc.till.fees import Seat
from mjcalc.till.kinds import CASH
from mjcalc.till.days import JAPAN
from mjcalc.till.shop import Shop
from mjcalc.rules.files import shipped
from mjcalc.rules.profile import Profile

CUSTOMERS = 20_000
DAYS = 3_650
GAMES_A_DAY = 137
LAST_DAY = date(2026, 11, 30)
REGULAR = 0
"""The customer who comes most often."""

_RULES = ("sanma-flat30", "yonma-advanced", "sanma-gotou", "sanma-kitanuki")
_TABLES = 12
_SYLLABLES = (
    "佐:さ 藤:とう 田:た 中:なか 山:やま 川:かわ 木:き 村:むら 井:い 野:の 松:まつ "
    "本:もと 高:たか 橋:はし 小:こ 林:ばやし"
)
_HOW_OFTEN = list(accumulate(1 / (rank + 20) for rank in range(CUSTOMERS)))


class Sitting(NamedTuple):
    table: int
    customers: list[int]
    games: int


@cache
def rule_sets() -> list[Profile]:
    return [shipped(id_).with_values({"fees.game_fee": 500, "fees.top_fee": 200}) for id_ in _RULES]


def customer(number: int) -> Details:
    parts = [part.split(":") for part in Random(number).choices(_SYLLABLES.split(), k=4)]
    name, reading = ("".join(column) for column in zip(*parts, strict=True))
    return Details(name=name, reading=reading, number=f"{number + 1:05}")


def _sittings(day: date) -> Iterator[Sitting]:
    dice = Random(day.toordinal())
    crowd = list(dict.fromkeys(dice.choices(range(CUSTOMERS), cum_weights=_HOW_OFTEN, k=160)))
    for index, first in enumerate(range(0, GAMES_A_DAY, 6)):
        table = index % _TABLES
        players = rule_sets()[table % len(_RULES)].game.players
        yield Sitting(table, [crowd.pop() for _seat in range(players)], min(6, GAMES_A_DAY - first))


class _Writer:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.ledger = desk, desk.ledger
        self.people: dict[int, int] = {}

    def person(self, number: int) -> int:
        if number not in self.people:
            self.people[number] = people.add_person(self.ledger, customer(number))
        return self.people[number]

    def sitting(self, day: date, index: int, sitting: Sitting) -> None:
        ledger, dice = self.ledger, Random(f"{day} {index}")
        profile, table = (
            rule_sets()[sitting.table % len(_RULES)],
            self.desk.shop.tables[sitting.table],
        )
        stamp = Stamp(datetime.combine(day, time(11), JAPAN) + timedelta(minutes=30 * index), day)
        seated = [visits.arrive(ledger, self.person(number), stamp) for number in sitting.customers]
        seats = [Seat(chair, visit, visit, False, 500, 200) for chair, visit in enumerate(seated)]
        session = str(UUID(int=dice.getrandbits(128)))
        for _game in range(sitting.games):
            uid = str(UUID(int=dice.getrandbits(128)))
            game = games.start_game(
                ledger, stamp, profile, seats, uid=uid, table=table, session=session, tax_rate=10
            )
            stored = games.load_game(ledger, game)
            by_hand = dice.random() < 0.1
            events = (
                random_game(profile, dice).events if by_hand else (random_result(profile, dice),)
            )
            stamp = Stamp(stamp.at + timedelta(minutes=dice.randint(28, 44)), day)
            for count in range(len(events)):
                games.log_edit(ledger, game, events[:count], events[: count + 1], stamp)
            outcomes.book_end(
                ledger, stored, Game(profile, stored.previous_top).then(*events), stamp, stamp.at
            )
            outcomes.square_game(ledger, stored, stamp, CASH)
        for visit in seated:
            visits.depart(ledger, visit, stamp)


def make_ledger(path: Path, days: int, only_regular: bool = False) -> None:
    """The last `days` of the same ten years; a whole one also has the customers who never came."""
    partial = path.with_suffix(".partial")
    for leftover in path.parent.glob(f"{partial.name}*"):
        leftover.unlink()
    with open_ledger(partial, create=True) as ledger:
        writer = _Writer(Desk(ledger))
        writer.desk.management.set_up(
            Shop(name="架空雀荘", tables=tuple(table_names(_TABLES))), rule_sets()
        )
        with ledger.transaction():
            for number in range(CUSTOMERS if days == DAYS and not only_regular else 1):
                writer.person(number)
        for back in reversed(range(days)):
            day = LAST_DAY - timedelta(days=back)
            with ledger.transaction():
                for index, sitting in enumerate(_sittings(day)):
                    if not only_regular or REGULAR in sitting.customers:
                        writer.sitting(day, index, sitting)
                writer.desk.drawer.close(day, {100: writer.desk.drawer.expected(day).total // 100})
    partial.replace(path)

"""Years of a made-up parlor, booked through the ledger's own functions, for the benchmarks."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple
from uuid import UUID

from mjcalc.desk.cash.actions.drawer import Close
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.pipeline import perform
from mjcalc.desk.management.actions.setup import Offer, Setup
from mjcalc.desk.management.queries import table_names
from mjcalc.game.replay import Game
from mjcalc.game.simulation import random_game, random_result
from mjcalc.ledger.action_log import log_action
from mjcalc.ledger.file.opening import open_ledger
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.money import cash, days, money_log
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.play import games, outcomes
from mjcalc.ledger.play.games import StoredGame
from mjcalc.rules.files import shipped
from mjcalc.rules.profile import Profile
from mjcalc.shop.calendar import JAPAN, Stamp
from mjcalc.shop.tenders import CASH
from mjcalc.till import fees
from mjcalc.till.entries import Line
from mjcalc.till.fees import Seat
from mjcalc.till.tabs import Tab

CUSTOMERS = 20_000
DAYS = 3_650
GAMES_A_DAY = 137
LAST_DAY = date(2026, 11, 30)
REGULAR = 0
"""The customer who comes most often."""

_RULES = ("sanma-flat30", "yonma-advanced", "sanma-gotou", "sanma-kitanuki")
_TABLES = table_names(12)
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
        table = index % len(_TABLES)
        players = rule_sets()[table % len(_RULES)].game.players
        yield Sitting(table, [crowd.pop() for _seat in range(players)], min(6, GAMES_A_DAY - first))


def _at(day: date, hour: int) -> datetime:
    return datetime.combine(day, time(), JAPAN) + timedelta(hours=hour)


class _Writer:
    """Books the rows that the desk's actions would, without their checks and the floor's state."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.people: dict[int, int] = {}

    def person(self, number: int) -> int:
        if number not in self.people:
            self.people[number] = people.add_person(self.ledger, customer(number))
        return self.people[number]

    def _action(self, kind: str, stamp: Stamp) -> Stamp:
        return log_action(self.ledger, kind, stamp, approved=False, confirmed=False)

    def sitting(self, day: date, index: int, sitting: Sitting) -> None:
        ledger, dice = self.ledger, Random(f"{day} {index}")
        profile, table = rule_sets()[sitting.table % len(_RULES)], _TABLES[sitting.table]
        stamp = self._action("start", Stamp(_at(day, 11) + timedelta(minutes=30 * index), day))
        seated = [visits.arrive(ledger, self.person(number), stamp) for number in sitting.customers]
        seats = [Seat(chair, visit, visit, False, 500, 200) for chair, visit in enumerate(seated)]
        session = str(UUID(int=dice.getrandbits(128)))
        for played in range(sitting.games):
            if played:
                stamp = self._action("play-on", stamp)
            uid = str(UUID(int=dice.getrandbits(128)))
            stored = games.start_game(
                ledger, stamp, profile, seats, uid=uid, table=table, session=session, tax_rate=10
            )
            stamp = self._play(stored, dice)
        self._action("break-up", stamp)
        for visit in seated:
            visits.depart(ledger, visit, self._action("leave", stamp))
        days.note_business(ledger, day)

    def _play(self, stored: StoredGame, dice: Random) -> Stamp:
        ledger, profile, started = self.ledger, stored.profile, stored.started
        by_hand = dice.random() < 0.1
        events = random_game(profile, dice).events if by_hand else (random_result(profile, dice),)
        stamp = Stamp(started.at + timedelta(minutes=dice.randint(28, 44)), started.day)
        for count in range(len(events)):
            stamp = self._action("record" if by_hand else "settle", stamp)
            games.log_edit(ledger, stored.id, events[:count], events[: count + 1], stamp)
            games.count_step(ledger, stored.id)
        if by_hand:
            stamp = self._action("settle", stamp)
            games.count_step(ledger, stored.id)
        top = games.previous_top_seat(ledger, stored.id, stored.session, stored.seats)
        result = outcomes.book_end(
            ledger, stored, Game(profile, top).then(*events), stamp, stamp.at
        )
        charges = outcomes.charges(stored, result)
        unpaid = fees.gap(charges, [], lambda visit: Tab(visit, []), lambda _visit: (), {}).unpaid
        taken = [
            Line("tender", yen, visit, stored.id, label=CASH, table_name=stored.table)
            for visit, yen in unpaid.items()
        ]
        money_log.post(ledger, [*charges, *taken], stamp)
        return stamp


def make_ledger(path: Path, days: int, only_regular: bool = False) -> None:
    """The last `days` of the same ten years; a whole one also has the customers who never came."""
    partial = path.with_suffix(".partial")
    for leftover in path.parent.glob(f"{partial.name}*"):
        leftover.unlink()
    with open_ledger(partial, create=True) as ledger:
        writer = _Writer(ledger)
        setup = Setup(
            shop={"name": "架空雀荘", "tables": _TABLES}, rule_sets=Offer.each_of(rule_sets())
        )
        perform(ledger, setup, Actor(_at(LAST_DAY - timedelta(days=days - 1), 10)))
        with ledger.transaction():
            for number in range(CUSTOMERS if days == DAYS and not only_regular else 1):
                writer.person(number)
        for back in reversed(range(days)):
            day = LAST_DAY - timedelta(days=back)
            with ledger.transaction():
                for index, sitting in enumerate(_sittings(day)):
                    if not only_regular or REGULAR in sitting.customers:
                        writer.sitting(day, index, sitting)
                close = Close(day=day, pieces={100: cash.drawer(ledger).total // 100})
                perform(ledger, close, Actor(_at(day, 27)))
    partial.replace(path)

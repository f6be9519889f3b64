"""Time seating, a large tournament's standings, and a year's race on a copy of a large ledger."""

import argparse
import shutil
from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat
from typing import Any

from made_up_ledger import LAST_DAY, customer, rule_sets

from mjcalc.competition.seating import MAX_ROUNDS, MAX_SEATED, Field, seat
from mjcalc.desk.competitions.actions.organising import Enter, SetUp
from mjcalc.desk.competitions.actions.rounds import SeatRound, StartRound
from mjcalc.desk.core.who import Who
from mjcalc.desk.desk import Desk, open_desk
from mjcalc.desk.games.actions.settling import Settle
from mjcalc.desk.management.actions.setup import Setup
from mjcalc.desk.management.queries import table_names
from mjcalc.game.simulation import random_result
from mjcalc.shop.calendar import JAPAN

SEATINGS = (
    (100, 12),
    (MAX_SEATED, 12),
    (MAX_SEATED, MAX_ROUNDS),
    (99, MAX_ROUNDS),
    (12, MAX_ROUNDS),
)


def report(what: str, work: Callable[[], object], times: int) -> None:
    print(f"{what}: {1000 * median(repeat(work, number=1, repeat=times)):.0f} ms", flush=True)


def play_a_tournament(desk: Desk) -> None:
    profile, dice = next(each for each in rule_sets() if each.game.players == 4), Random(1)
    desk.do(Setup(shop={"tables": table_names(MAX_SEATED // 4)}))
    desk.do(SetUp(competition="cup", name="Cup", profile=profile.id))
    for number in range(MAX_SEATED):
        desk.do(Enter(competition="cup", person=Who(name=customer(number).number)))
    desk.do(SeatRound(competition="cup", by="fresh", rounds=12))
    for _round in range(12):
        for game in desk.do(StartRound(competition="cup")).games.values():
            desk.do(Settle(game=game, final=random_result(profile, dice)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ledger", type=Path, help="ten-years.sqlite, as bench_ledger.py makes it")
    ledger = parser.parse_args().ledger
    for players, rounds in SEATINGS:
        seating = partial(seat, Field(range(players), 4), "fresh", rounds)
        report(f"seating {players} for {rounds} rounds", seating, 1)
    now = datetime.combine(LAST_DAY + timedelta(days=1), time(12), JAPAN)
    with (
        TemporaryDirectory(dir=ledger.parent) as folder,
        open_desk(Path(shutil.copy(ledger, folder)), lambda: now) as desk,
    ):
        play_a_tournament(desk)
        year: dict[str, Any] = {"from": LAST_DAY - timedelta(days=364), "to": LAST_DAY}
        desk.do(SetUp(competition="race", name="Race", profile=rule_sets()[0].id, **year))
        view = desk.competitions

        def standings(uid: str) -> None:
            view.standings(view.course(uid))

        for uid in ("cup", "race"):
            report(f"standings of the {uid}, median of 5", partial(standings, uid), 5)


if __name__ == "__main__":
    main()

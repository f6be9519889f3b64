"""Kill a process at random moments while it writes a ledger, and see what is left.

A run without kills notes what the ledger holds after each action. After a kill it must hold
exactly what it did after the last acknowledged action, or after the one in flight.
"""

import argparse
import hashlib
import re
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from multiprocessing import Pipe, Process
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from sqlite_utils import Database, Migrations

from mjcalc.desk.desk import Desk
from mjcalc.desk.visitors import Choice
from mjcalc.game.events import events_json
from mjcalc.game.record import GameRecord
from mjcalc.game.simulation import random_game, random_hand, random_result
from mjcalc.ledger.file import migrations, schema
from mjcalc.ledger.file.backups import check_backup
from mjcalc.ledger.file.opening import backup_folder, open_ledger
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.file.verify import verify
from mjcalc.ledger.play.importing import Importer
from mjcalc.till.days import JAPAN
from mjcalc.till.shop import Shop
from mjcalc.rules.files import shipped

RULES, TABLE = "m-league", "1"
A_DAY = ("seating", "hand", "hand", "hand", "settlement", "checkout", "import", "close")
SCRIPT = ("creation", "set-up", *A_DAY * 3, "migration")
_OPENING = datetime(2026, 1, 1, 12, tzinfo=JAPAN)
_UUID = re.compile(r"[0-9a-f-]{36}")
_DIFFER_EACH_RUN = {"uid", "session", "seal", "head", "applied_at"}

_upgraded = Migrations("mjcalc")
for _migration in migrations.migrations._migrations:
    _upgraded(name=_migration.name)(_migration.fn)


@_upgraded()
def m999_rehearsal(db: Database) -> None:
    db.execute("CREATE TABLE rehearsal AS SELECT id, yen FROM journal")
    db.execute("ALTER TABLE person ADD COLUMN phone TEXT")
    db.execute("UPDATE person SET phone = name")


def _open(path: Path, upgraded: bool) -> Ledger:
    if not upgraded:
        return open_ledger(path, create=True)
    with (
        patch.object(migrations, "migrations", _upgraded),
        patch.object(schema, "VERSION", schema.VERSION + 1),
    ):
        return open_ledger(path)


def _act(desk: Desk, kind: str, dice: Random) -> None:
    profile = shipped(RULES).with_values({"fees.game_fee": 500, "fees.top_fee": 200})
    table = desk.tables.get(TABLE) if desk.shop.tables else None
    game = table.game if table and table.game else 0
    match kind:
        case "set-up":
            desk.management.set_up(
                Shop(name="架空雀荘", tables=(TABLE,), collect="checkout"), [profile]
            )
        case "seating":
            desk.tables.start(TABLE, RULES, [Choice(name) for name in dice.sample("ABCDEF", 4)])
        case "hand":
            desk.games.record(game, random_hand(desk.games.load(game).game, dice))
        case "settlement":
            desk.games.settle(game, random_result(profile, dice))
        case "checkout":
            desk.till.pay(next(visit.id for visit, due in desk.till.open_accounts() if due))
        case "import":
            with desk.ledger.transaction():
                importer = Importer(desk.ledger, desk.shift.now())
                for _game in range(3):
                    events = events_json(random_game(profile, dice).events)
                    importer.add(
                        GameRecord.parse(
                            {"profile": RULES, "players": list("WXYZ"), "events": events}
                        )
                    )
        case "close":
            desk.drawer.close(desk.shift.today(), {100: 5})


def _perform(path: Path, index: int, say: Callable[[str], object]) -> None:
    kind, now = SCRIPT[index], _OPENING + timedelta(days=SCRIPT[:index].count("close"))
    if kind in ("creation", "migration"):
        say("begun")
    with _open(path, kind == "migration") as ledger:
        if kind not in ("creation", "migration"):
            say("begun")
            _act(Desk(ledger, lambda: now), kind, Random(index))
        say("done")


def _child(path: Path, index: int, pipe: Any) -> None:
    _perform(path, index, pipe.send)
    time.sleep(60)


def _contents(path: Path) -> str:
    digest = hashlib.sha256()
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1"
        ).fetchall()
        for (table,) in tables:
            cursor = db.execute(f"SELECT * FROM {table}")
            kept = [column[0] not in _DIFFER_EACH_RUN for column in cursor.description]
            rows = [[cell for cell, keep in zip(row, kept, strict=True) if keep] for row in cursor]
            if rows:
                digest.update(_UUID.sub("", f"{table}{sorted(map(repr, rows))}").encode())
    return digest.hexdigest()


def _run_child(path: Path, index: int, kill_after: float | None) -> tuple[bool, float]:
    """Whether the action was acknowledged, and how long it ran."""
    ours, theirs = Pipe()
    child = Process(target=_child, args=(path, index, theirs))
    child.start()
    theirs.close()
    ours.recv()
    begun = time.perf_counter()
    ours.poll(None) if kill_after is None else time.sleep(kill_after)
    ran = time.perf_counter() - begun
    child.kill()
    child.join()
    try:
        return ours.recv() == "done", ran
    except (EOFError, OSError):
        return False, ran


def run(kills: int, seed: int, folder: Path) -> tuple[Counter[tuple[str, str]], list[str]]:
    """How the kills fell, by action, and what was wrong."""
    reference = folder / "reference.sqlite"
    expected, seconds = [_contents(folder / "empty.sqlite")], []
    for index in range(len(SCRIPT)):
        seconds.append(_run_child(reference, index, None)[1])
        expected.append(_contents(reference))

    dice, index, path = Random(seed), len(SCRIPT), reference
    fell: Counter[tuple[str, str]] = Counter()
    wrong = []
    for kill in range(kills):
        if index == len(SCRIPT):
            index, path = 0, folder / f"{kill}.sqlite"
        acknowledged, _ran = _run_child(path, index, dice.uniform(0, 1.5 * seconds[index]))
        found, kind = _contents(path), SCRIPT[index]
        is_there = found == expected[index + 1]
        if not is_there and (acknowledged or found != expected[index]):
            wrong.append(
                f"kill {kill}: the {kind} is {'lost' if found == expected[index] else 'half there'}"
            )
            index = len(SCRIPT)
            continue
        fell[
            kind,
            "acknowledged" if acknowledged else "stored, unacknowledged" if is_there else "undone",
        ] += 1
        if is_there or kind != "creation":
            with _open(path, is_there and kind == "migration") as ledger:
                wrong += [f"kill {kill}: {finding.message}" for finding in verify(ledger)]
        for backup in backup_folder(path).glob("*.sqlite"):
            check_backup(backup)
        index += is_there
    return fell, wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        fell, wrong = run(options.kills, options.seed, Path(folder))
    for (kind, outcome), count in sorted(fell.items()):
        print(f"{kind:12}{outcome:24}{count:5}")
    print(*wrong, f"{options.kills} kills, {len(wrong)} faults", sep="\n")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()

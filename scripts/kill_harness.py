"""Kill a process at random moments while it writes a ledger, and see what is left.

A run without kills notes what the ledger holds after each action. After a kill it must hold
exactly what it did after the last acknowledged action, or after the one in flight.
"""

import argparse
import gzip
import hashlib
import re
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from multiprocessing import Pipe, Process
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from kill_script import (
    CREATION,
    GAMES,
    IMPORT,
    LAST_ACTION,
    LAST_PAYMENT,
    LAST_STEP,
    MIGRATION,
    SCRIPT,
)

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.pipeline import booking
from mjcalc.desk.core.wire import Sender
from mjcalc.desk.desk import Desk
from mjcalc.desk.management.files import check_backup
from mjcalc.game.record import GameRecord
from mjcalc.ledger.file.opening import backup_folder, open_ledger
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.file.verify import verify
from mjcalc.ledger.play.importing import Importer
from mjcalc.shop.calendar import aware

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
_UUID = re.compile(r"[0-9a-f-]{36}")
_DIFFER_EACH_RUN = {"uid", "session", "seal", "head", "applied_at", "hash", "recovery"}


def _act(ledger: Ledger, index: int) -> None:
    step = dict(SCRIPT[index])
    at = next(earlier["at"] for earlier in SCRIPT[index::-1] if "at" in earlier)
    now = aware(datetime.fromisoformat(at))
    if step["do"] == IMPORT:
        with booking(ledger, IMPORT, Actor(now)) as work:
            importer = Importer(ledger, work.stamp())
            for game in GAMES:
                importer.add(GameRecord.parse(game))
        return
    if step.get("entry") == LAST_PAYMENT:
        step["entry"] = ledger.value("SELECT max(id) FROM journal WHERE kind = 'tender'")
    if step.get("entry") == LAST_STEP:
        step["entry"] = ledger.value("SELECT max(id) FROM competition_step")
    last_action = ledger.value("SELECT max(id) FROM action")
    step = {key: last_action if value == LAST_ACTION else value for key, value in step.items()}
    Sender(Desk(ledger, lambda: now)).send(step)


def _perform(path: Path, index: int, say: Callable[[str], object]) -> None:
    is_opening = SCRIPT[index]["do"] in (CREATION, MIGRATION)
    if is_opening:
        say("begun")
    with open_ledger(path, create=True) as ledger:
        if not is_opening:
            say("begun")
            _act(ledger, index)
        say("done")


def _child(path: Path, index: int, pipe: Any) -> None:
    _perform(path, index, pipe.send)
    time.sleep(60)


def _ledger_for(path: Path, index: int) -> Path:
    if SCRIPT[index]["do"] != MIGRATION:
        return path
    released = f"format-{SCRIPT[index]['format']}"
    if not (old := path.with_stem(f"{path.stem}-{released}")).exists():
        (saved,) = (FIXTURES / released).glob("ledger.sqlite*")
        content = saved.read_bytes()
        old.write_bytes(gzip.decompress(content) if saved.suffix == ".gz" else content)
    return old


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
        if len(tables) > 1:  # an unfinished creation may leave the empty list of migrations
            digest.update(repr((tables, db.execute("PRAGMA user_version").fetchone())).encode())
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
    for index in range(len(SCRIPT)):  # so that forked children spend their time on writing
        _perform(_ledger_for(folder / "warm.sqlite", index), index, len)
    before, after, seconds = [], [], []
    for index in range(len(SCRIPT)):
        ledger_file = _ledger_for(reference, index)
        before.append(_contents(ledger_file))
        seconds.append(_run_child(ledger_file, index, None)[1])
        after.append(_contents(ledger_file))

    dice, index, path = Random(seed), len(SCRIPT), reference
    fell: Counter[tuple[str, str]] = Counter()
    wrong: list[str] = []
    for kill in range(kills):
        if index == len(SCRIPT):
            index, path = 0, folder / f"{kill}.sqlite"
        ledger_file, kind = _ledger_for(path, index), SCRIPT[index]["do"]
        acknowledged, _ran = _run_child(ledger_file, index, dice.uniform(0, 1.5 * seconds[index]))
        found = _contents(ledger_file)
        is_there = found == after[index]
        if not is_there and (acknowledged or found != before[index]):
            wrong.append(
                f"kill {kill}: the {kind} is {'lost' if found == before[index] else 'half there'}"
            )
            index = len(SCRIPT)
            continue
        fell[
            kind,
            "acknowledged" if acknowledged else "stored, unacknowledged" if is_there else "undone",
        ] += 1
        if is_there or kind not in (CREATION, MIGRATION):  # opening it would finish those
            with open_ledger(ledger_file) as ledger:
                wrong += [f"kill {kill}: {finding.message}" for finding in verify(ledger)]
        for backup in backup_folder(ledger_file).glob("*.sqlite"):
            check_backup(backup)
        if not is_there:
            _perform(ledger_file, index, len)
            if _contents(ledger_file) != after[index]:
                wrong.append(f"kill {kill}: the {kind} came out otherwise when done again")
        index += 1
    return fell, wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        fell, wrong = run(options.kills, options.seed, Path(folder))
    for (kind, outcome), count in sorted(fell.items()):
        print(f"{kind:20}{outcome:24}{count:5}")
    print(*wrong, f"{options.kills} kills, {len(wrong)} faults", sep="\n")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()

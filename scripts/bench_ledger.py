"""Time the desk on ten years of made-up business, each figure beside its baseline."""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory, mkdtemp
from timeit import repeat
from typing import NamedTuple

import psutil
from bench_floor import Floor
from bench_phones import BOARDS, PHONES, Crowd
from bench_window import Parlor, start_qt
from made_up_ledger import DAYS, GAMES_A_DAY, LAST_DAY, make_ledger

import mjcalc.ui
from mjcalc.desk.desk import open_desk
from mjcalc.desk.reports.accountant import journal_file
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.desk.reports.books.tallies import PeriodTally
from mjcalc.desk.reports.report import BOOKS, Report
from mjcalc.phones.pairing import Invitation
from mjcalc.shop.calendar import Period
from mjcalc.ui.garbage import collected_on_this_thread

PARTS = ("desk", "floor", "phones", "reports", "books", "start", "memory", "bulk", "against")
_AT_THE_DESK = (
    *("confirm a hand", "settle, and play on", "settle", "start the next game"),
    *("find a customer", "show a day", "show a sheet"),
)
_LEDGERS = {
    "ten-years": (DAYS, False),
    "one-year": (DAYS // 10, False),
    "two-months": (61, False),
    "one-week": (7, False),
    "regular": (DAYS, True),
}
# Each program ends once its window has been painted.
_ENDS_WHEN_SHOWN = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
QApplication.exec = lambda *_: (QApplication.processEvents(), os._exit(0))
"""
_EMPTY_WINDOW = f"{_ENDS_WHEN_SHOWN}a = QApplication([]); w = QMainWindow(); w.show(); a.exec()"
_OUR_WINDOW = f"from mjcalc.ui.launch import load; run = load(){_ENDS_WHEN_SHOWN}run()"
_CLI = (sys.executable, "-c", "from mjcalc.cli import main; main()")


def _report(what: str, ours: float, baseline: float, unit: str = "ms") -> None:
    scale = 1000 if unit == "ms" else 1
    figures = f"{ours * scale:9.1f} {unit}  baseline{baseline * scale:9.1f} {unit}"
    print(f"{what:44}{figures}  ×{ours / baseline:.2f}", flush=True)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(
    *arguments: str | Path, out: Path | None = None, cli: Sequence[str | Path] = _CLI
) -> Cost:
    started, before, most = time.perf_counter(), os.times(), 0
    with (
        out.open("wb") if out else nullcontext(subprocess.DEVNULL) as output,
        psutil.Popen([*map(str, (*cli, *arguments))], stdout=output) as process,
    ):
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(most, process.memory_info().rss)
            time.sleep(0.02)
    assert process.returncode == 0, arguments
    after = os.times()  # Windows does not count its children's time, and gives 0
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return Cost(time.perf_counter() - started, cpu, most / 1e6)


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def _compare(what: str, ours: Cost, theirs: Cost) -> None:
    _report(f"{what}, time", ours.seconds, theirs.seconds, "s")
    if theirs.cpu_seconds:
        _report(f"{what}, CPU", ours.cpu_seconds, theirs.cpu_seconds, "s")
    _report(f"{what}, most memory", ours.megabytes, theirs.megabytes, "MB")


class Bench:
    def __init__(self, folder: Path, scratch: Path, options: argparse.Namespace) -> None:
        self._folder, self._scratch, self._options = folder, scratch, options

    def ledger(self, name: str) -> Path:
        path = self._folder / f"{name}.sqlite"
        if not path.exists():
            days, only_regular = _LEDGERS[name]
            print(f"Making {path.name} ({days:,} days of {GAMES_A_DAY} games)", flush=True)
            make_ledger(path, days, only_regular)
        return path

    def copy(self, name: str) -> Path:
        target = Path(mkdtemp(dir=self._scratch)) / "ledger.sqlite"
        shutil.copy(self.ledger(name), target)
        with target.open("r+b") as file:  # or the first commit would pay for the whole copy
            os.fsync(file.fileno())
        return target

    @collected_on_this_thread()
    def desk(self) -> None:
        parlors = [Parlor(self.copy(name)) for name in ("ten-years", "one-week")]
        for parlor in parlors:
            parlor.begin_backup()
        self._time_desk(parlors, "while the day's backup is made")
        for parlor in parlors:
            parlor.await_backup()
        self._time_desk(parlors, "for the rest of the day")
        for parlor in parlors:
            parlor.close()

    def _time_desk(self, parlors: list[Parlor], when: str) -> None:
        print(when)
        samples = [[parlor.do_each_job() for parlor in parlors] for _round in range(100)]
        for index, what in enumerate(_AT_THE_DESK):
            big, small = (
                quantiles([sample[side][index] for sample in samples], n=20)[-1] for side in (0, 1)
            )
            _report(f"{what}, 95th percentile of 100", big, small)

    @collected_on_this_thread()
    def floor(self) -> None:
        floors = [Floor(self.copy(name)) for name in ("ten-years", "one-week")]
        rounds = [[floor.turn_tables() for floor in floors] for _round in range(100)]
        for what in rounds[0][0]:
            big, small = (quantiles([r[side][what] for r in rounds], n=20)[-1] for side in (0, 1))
            _report(f"{what}, 95th percentile of 100", big, small)
        for floor in floors:
            floor.close()

    @collected_on_this_thread()
    def phones(self) -> None:
        """The crowd comes and goes in turns, so that both figures meet the same machine."""
        parlor = Parlor(self.copy("ten-years"))
        server, parlor.pause = parlor.serve_phones(), 0.03
        invited = [Invitation("phone", None)] * PHONES + [Invitation("board", None)] * BOARDS
        crowd = Crowd(server.port, [server.invite(each)[0] for each in invited])
        samples: dict[bool, list[tuple[float, ...]]] = {True: [], False: []}
        for is_crowded in (True, False) * 15:
            crowd.active.set() if is_crowded else crowd.active.clear()
            parlor.idle(1)
            for _round in range(10):
                samples[is_crowded].append(parlor.do_each_job())
        answers = crowd.stop()
        slowest = quantiles(answers, n=20)[-1] * 1000
        print(f"a phone's action, 95th percentile of {len(answers)}: {slowest:.1f} ms")
        for index, what in enumerate(_AT_THE_DESK):
            busy, alone = (
                quantiles([each[index] for each in samples[side]], n=20)[-1]
                for side in (True, False)
            )
            _report(f"{what}, 95th percentile of {len(samples[True])}", busy, alone)
        parlor.close()

    def reports(self) -> None:
        big = Parlor(self.copy("ten-years"))
        pages: dict[str, tuple[str, Callable[[Parlor], float]]] = {
            "a month's report": ("two-months", Parlor.show_a_month),
            "a regular's page": ("regular", Parlor.show_the_regular),
        }
        for what, (name, show) in pages.items():
            small = Parlor(self.copy(name))
            pairs = [(show(big), show(small)) for _round in range(11)]
            _report(f"{what}, median of 11", *map(median, zip(*pairs, strict=True)))
            small.close()
        big.close()

    def books(self) -> None:
        with open_desk(self.ledger("ten-years")) as desk:
            month = Period.month_of(LAST_DAY)

            def document(book: type[Report]) -> object:
                return book(desk.state, month).document()

            works: dict[str, Callable[[], object]] = {
                **{name: partial(document, book) for name, book in BOOKS.items()},
                "journal": partial(journal_file, desk.state, month, "yayoi"),
                "ranking by rating": Ranking(desk.state, month, by="rating").document,
                "the report, without its window": partial(PeriodTally.of, desk.state, month),
            }
            for what, work in works.items():
                seconds = median(repeat(work, number=1, repeat=11))
                print(f"{what}, median of 11: {1000 * seconds:.0f} ms", flush=True)

    def start(self) -> None:
        path = self.copy("ten-years")
        Parlor(path).close()
        for package in (mjcalc, mjcalc.ui):  # as after any first start
            compileall.compile_dir(package.__path__[0], quiet=1)

        def seconds(program: str) -> float:
            started = time.perf_counter()
            subprocess.run(
                [sys.executable, "-c", program, "--db", path],
                check=True,
                stderr=subprocess.DEVNULL,
            )
            return time.perf_counter() - started

        pairs = [(seconds(_OUR_WINDOW), seconds(_EMPTY_WINDOW)) for _round in range(21)]
        _report("start, median of 21", *map(median, zip(*pairs, strict=True)))

    def memory(self) -> None:
        script = Path(__file__).with_name("bench_window.py")
        output = subprocess.check_output(
            [sys.executable, script, self.copy("ten-years")], stderr=subprocess.DEVNULL
        )
        after_100, after_1000 = map(float, output.split())
        _report("memory after 1,000 games, against 100", after_1000, after_100, "MB")

    def bulk(self) -> None:
        runs = []
        for name in ("ten-years", "one-year"):
            games, imported = (
                self._scratch / f"{name}.jsonl",
                self._scratch / f"{name}-imported.sqlite",
            )
            runs.append(
                [
                    cost_of("export", "--db", self.ledger(name), out=games),
                    cost_of("import", games, "--db", imported),
                    cost_of("verify", "--db", self.ledger(name)),
                ]
            )
        for what, big, small in zip(("export", "import", "verify"), *runs, strict=True):
            _compare(f"{what}, ten years against one", big, small)

    def against(self) -> None:
        """Another installation is the baseline. The two take turns, so both meet the same noise."""
        other, name = (self._options.other_cli,), self._options.size
        games, own = self._scratch / "games.jsonl", self.ledger(name)
        cost_of("export", "--db", own, out=games)
        # Neither side should pay for compiling its modules at each start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(self._scratch / "bytecode")
        for cli in (_CLI, other):
            warm = Path(mkdtemp(dir=self._scratch)) / "warm.sqlite"
            cost_of("import", os.devnull, "--db", warm, cli=cli)
            cost_of("verify", "--db", warm, cli=cli)
        costs: dict[str, list[Cost]] = defaultdict(list)
        for _round in range(self._options.rounds):
            with TemporaryDirectory(dir=self._scratch) as folder:
                ours, theirs, migrated = (Path(folder, f"{each}.sqlite") for each in "abc")
                costs["their import"].append(cost_of("import", games, "--db", theirs, cli=other))
                costs["import"].append(cost_of("import", games, "--db", ours))
                if self._options.other_ledger:
                    shutil.copy(self._options.other_ledger, theirs)
                shutil.copy(theirs, migrated)
                for what in ("migration", "opening"):
                    costs[what].append(cost_of("tally", "--db", migrated))
                costs["verify, migrated"].append(cost_of("verify", "--db", migrated))
                costs["their verify"].append(cost_of("verify", "--db", theirs, cli=other))
                costs["verify, made now"].append(cost_of("verify", "--db", own))
        cost = {what: _median(each) for what, each in costs.items()}
        print(f"{name}, medians of {self._options.rounds}")
        _compare("import", cost["import"], cost["their import"])
        for what in ("verify, migrated", "verify, made now"):
            _compare(what, cost[what], cost["their verify"])
        _compare("tally that migrates, against next", cost["migration"], cost["opening"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="where the made-up ledgers are made, and kept for next time"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    against = parser.add_argument_group("the part `against`")
    against.add_argument("--other-cli", type=Path, help="another installation's mjcalc-cli")
    against.add_argument(
        "--other-ledger",
        type=Path,
        help="the same days, made by its made_up_ledger.py; by default, what it imports",
    )
    against.add_argument("--size", choices=_LEDGERS, default="one-year")
    against.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    _app = start_qt()
    for part in options.only:
        if part == "against" and not options.other_cli:
            print("against: left out, as there is no --other-cli")
            continue
        with TemporaryDirectory(dir=options.folder) as scratch:
            getattr(Bench(options.folder, Path(scratch), options), part)()


if __name__ == "__main__":
    main()

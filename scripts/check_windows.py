"""Under Wine: run the tests, then install, upgrade and uninstall mjcalc."""

import argparse
import shutil
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from build_installer import build
from environment import ROOT
from windows.parlor_pc import ParlorPC
from windows.promises import check_installer
from windows.wine import Wine


def run_tests(wine: Wine, arguments: list[str]) -> int:
    """On a copy of the tree in the user's folder, against the wheel."""
    wine.install_test_libraries()
    tree = wine.user / "mjcalc-tree"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "dist"))
    # The tree's own mjcalc folder lacks ui, and must not hide the wheel's.
    paths = {"PYTHONSAFEPATH": "1", "PYTHONPATH": wine.named(tree / "scripts")}
    return wine.show(wine.python, "-m", "pytest", "-rsfE", *arguments, cwd=tree, **paths)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", choices=["tests", "installer"])
    add("--keep", type=Path, metavar="FOLDER", help="keep Wine here, or use the one kept here")
    add("--installer", type=Path, metavar="EXE", help="check this one, instead of building one")
    add("--pytest", nargs=argparse.REMAINDER, default=[], help="the rest goes to pytest")
    add("--run", nargs=argparse.REMAINDER, help="only run this Windows program, on $DISPLAY")
    return parser.parse_args()


def main() -> int:
    options = parse()
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(TemporaryDirectory(prefix="mjcalc-wine-")))
        wine = Wine((options.keep or scratch).resolve())
        if not options.keep:
            cleanup.callback(wine.shut_down)
        wine.set_up()
        if options.run:
            wine.boot()
            return wine.show(*options.run, cwd=Path.cwd())
        cleanup.enter_context(wine.on_own_screen())
        status = 0
        if options.only != "installer":
            wine.boot()
            status = run_tests(wine, options.pytest)
        if options.only != "tests":
            installer = options.installer or build(scratch)
            wine.boot()
            check_installer(ParlorPC(wine, installer.resolve()))
        return status


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that Wine is shut down then too
    sys.exit(main())

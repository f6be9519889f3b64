"""Build the wheel, compare it with the tree, and check the source in its installed layout.

mypy and import-linter do not follow `package-dir`, so they run on the unpacked wheel.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from environment import ROOT, program, run

FOLDERS = {
    "mjcalc": "mjcalc",
    "ui": "mjcalc/ui",
    "resources": "mjcalc/resources",
    "profiles": "mjcalc/profiles",
}
GAME = '{"id": "g", "profile": "yonma-beginner", "events": [{"type": "final", "order": [0,1,2,3]}]}'


def copy_source(source: Path) -> Path:
    """A build in the tree itself would pick up what earlier builds left there."""
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    return source


def build(work: Path) -> Path:
    source = copy_source(work / "source")
    run(
        program("python"),
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--disable-pip-version-check",
        "--no-deps",
        "-w",
        work,
        source,
    )
    with zipfile.ZipFile(next(work.glob("*.whl"))) as wheel:
        wheel.extractall(work / "installed")
    return work / "installed"


def missing_files(installed: Path) -> list[Path]:
    return [
        path
        for folder, target in FOLDERS.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file()
        and "__pycache__" not in path.parts
        and not (installed / target / path.relative_to(ROOT / folder)).exists()
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        installed = build(Path(folder))
        if missing := missing_files(installed):
            sys.exit(f"Left out of the wheel: {', '.join(map(str, missing))}")
        config = ROOT / "pyproject.toml"
        cli: list[str | Path] = [program("python"), "-c", "from mjcalc.cli import main; main()"]
        (installed / "game.json").write_text(GAME)
        commands: list[list[str | Path]] = [
            [*cli, "import", "game.json", "--db", "shop.sqlite"],
            [*cli, "receipt", "g", "--pdf", "slip.pdf", "--db", "shop.sqlite"],
            [
                program("mypy"),
                "--config-file",
                config,
                "--cache-dir",
                ROOT / ".mypy_cache",
                "mjcalc",
                ROOT / "scripts",
                ROOT / "installer",
            ],
            [program("lint-imports"), "--config", config, "--no-cache"],
        ]
        for command in commands:
            if status := subprocess.call(
                command, cwd=installed, env=os.environ | {"PYTHONPATH": str(installed)}
            ):
                sys.exit(status)
    print("The wheel matches the tree, and works outside it.")


if __name__ == "__main__":
    main()

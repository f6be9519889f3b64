"""The programs and packages that the build fetches."""

import shutil
import subprocess
import sys
from pathlib import Path

from check_wheel import copy_source
from environment import ROOT, apt_install, run

SOURCES = ROOT / "installer"
MINGW = "x86_64-w64-mingw32-"
COMPILER = {f"/usr/bin/{MINGW}gcc": "gcc-mingw-w64-x86-64-win32"}
RUNTIME_PINS = [
    line for line in (SOURCES / "runtime.txt").read_text().splitlines() if not line.startswith("#")
]
PYTHON_SERIES = RUNTIME_PINS[0].removeprefix("python=").rpartition(".")[0]


def require(packages_by_file: dict[str, str]) -> None:
    if not shutil.which("micromamba"):
        sys.exit(
            "micromamba is needed, to fetch Python for Windows from conda-forge. It is a single "
            "program: install it as its manual says, put it on the PATH, and run this again."
        )
    missing = {file: name for file, name in packages_by_file.items() if not Path(file).exists()}
    if missing and shutil.which("apt-get"):
        apt_install(sorted(set(missing.values())))
    if absent := [f"{file} ({name})" for file, name in missing.items() if not Path(file).exists()]:
        sys.exit(f"Missing, with the Debian 12 package that holds each: {', '.join(absent)}")


def _create_environment(work: Path, name: str, *request: str) -> Path:
    shutil.rmtree(work / name, ignore_errors=True)
    create = [
        "micromamba",
        "create",
        "--quiet",
        "--yes",
        "--override-channels",
        "-c",
        "conda-forge",
    ]
    run(*create, "--root-prefix", work / "packages", "--prefix", work / name, *request)
    return work / name


def fetch_windows_python(work: Path) -> Path:
    return _create_environment(work, "python", "--platform", "win-64", "--no-deps", *RUNTIME_PINS)


def fetch_host_python(work: Path) -> Path:
    """Of the shipped series, so that its bytecode and its choice of wheels fit."""
    return _create_environment(work, "host", f"python={PYTHON_SERIES}", "pip") / "bin" / "python"


def install_wheels(host: Path, target: Path, *more: str) -> None:
    """mjcalc and its libraries, as Windows would have them."""
    source = target.with_name("mjcalc-source")
    shutil.rmtree(source, ignore_errors=True)
    copy_source(source)
    pip = ["-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    choice = ["--platform=win_amd64", "--only-binary=:all:", "--constraint=constraints.txt"]
    run(host, *pip, *choice, "--root-user-action=ignore", "--target", target, source, *more)
    shutil.rmtree(source)


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True, env={"LC_ALL": "C", "PATH": "/usr/bin"})

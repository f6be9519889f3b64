"""Sets up everything that mjcalc needs, using nothing but Python. Safe to run again."""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"

# The libraries that Qt loads, and the Debian or Ubuntu package that holds each.
SYSTEM_LIBRARIES = {
    "EGL": "libegl1",
    "GL": "libgl1",
    "cups": "libcups2",
    "dbus-1": "libdbus-1-3",
    "fontconfig": "libfontconfig1",
    "glib-2.0": "libglib2.0-0",
    "X11-xcb": "libx11-xcb1",
    "xcb-cursor": "libxcb-cursor0",
    "xcb-icccm": "libxcb-icccm4",
    "xcb-image": "libxcb-image0",
    "xcb-keysyms": "libxcb-keysyms1",
    "xcb-randr": "libxcb-randr0",
    "xcb-render-util": "libxcb-render-util0",
    "xcb-shape": "libxcb-shape0",
    "xcb-sync": "libxcb-sync1",
    "xcb-xfixes": "libxcb-xfixes0",
    "xcb-xkb": "libxcb-xkb1",
    "xkbcommon": "libxkbcommon0",
    "xkbcommon-x11": "libxkbcommon-x11-0",
}


def program(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if WINDOWS else VENV / "bin" / name


def run(*command: str | Path) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(f"Set-up stopped: `{' '.join(map(str, command))}` ended with status {status}.")


def apt_install(packages: list[str]) -> None:
    print("Installing system packages:", *packages, flush=True)
    as_root = ["sudo"] if os.geteuid() else []
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    run(*apt, "install", "-y", "--no-install-recommends", *packages)


def has_japanese_font() -> bool:
    return bool(shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ja"]))


def install_system_packages(for_tests: bool) -> None:
    if not shutil.which("apt-get"):
        return
    missing = [
        package for name, package in SYSTEM_LIBRARIES.items() if not ctypes.util.find_library(name)
    ]
    if not importlib.util.find_spec("ensurepip"):
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if for_tests and not shutil.which("chromium"):  # for the phone page
        missing.append("chromium")
    if for_tests and not has_japanese_font():  # or that page's words would be too narrow
        missing.append("fonts-ipafont-gothic")
    if missing:
        apt_install(missing)


def prepare(for_tests: bool = False) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may meet any Python
        sys.exit("mjcalc needs Python 3.11 or later.")
    install_system_packages(for_tests)
    if not program("pip").exists():
        run(sys.executable, "-m", "venv", VENV)
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    installed = VENV / ("installed-for-tests" if for_tests else "installed")
    if not installed.exists() or installed.read_text() != digest:
        print("Installing mjcalc and its libraries into .venv", flush=True)
        project = ".[dev]" if for_tests else "."
        run(
            program("python"),
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "-c",
            "constraints.txt",
            "-e",
            project,
        )
        installed.write_text(digest)

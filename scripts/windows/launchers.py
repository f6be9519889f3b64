"""Compiling mjcalc.exe and mjcalc-cli.exe."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import ROOT, run

from windows.layout import FILES_FOLDER, PYTHON_NAME
from windows.tools import MINGW, SOURCES


def version_numbers(version: str) -> list[str]:
    """Windows wants exactly four, and has no place for the rc1 of 1.2rc1."""
    release = re.split(r"[^\d.]", version)[0].rstrip(".")
    return [*release.split("."), "0", "0", "0"][:4]


def compile_launcher(program: Path, version: str, windowed: bool) -> None:
    entry = "window" if windowed else "console"
    defines = {
        "PROGRAM": f'"{program.stem}"',
        "VERSION": f'"{version}"',
        "VERSION_NUMBERS": ",".join(version_numbers(version)),
        "FILES_FOLDER": f'"{FILES_FOLDER}"',
        "PYTHON_DLL": f'"{PYTHON_NAME}.dll"',
        "START_CODE": f'"import mjcalc_start; mjcalc_start.{entry}()"',
        "WINDOWED": int(windowed),
    }
    with TemporaryDirectory() as work:
        header = "".join(f"#define {name} {value}\n" for name, value in defines.items())
        Path(work, "build.h").write_text(header)
        resources = Path(work, "resources.o")
        folders = [f"-I{folder}" for folder in (work, SOURCES, ROOT / "resources")]
        run(f"{MINGW}windres", *folders, SOURCES / "launcher.rc", resources)
        flags = ["-Os", "-s", "-Wall", "-Werror", "-municode", "-D_WIN32_WINNT=0x0A00"]
        flags.append("-mwindows" if windowed else "-mconsole")
        flags.append("-Wl,--stack,4000000")  # deep recursion must end in Python's own error
        run(f"{MINGW}gcc", *flags, *folders, SOURCES / "launcher.c", resources, "-o", program)

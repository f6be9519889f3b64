"""Packing the assembled folder into one installer."""

from pathlib import Path, PureWindowsPath

from environment import ROOT, run

from windows.launchers import version_numbers
from windows.layout import FILE_LIST, FILES_FOLDER
from windows.tools import SOURCES


def _named(path: Path) -> str:
    return str(PureWindowsPath(path))


def removal_order(payload: Path) -> list[str]:
    """The programs first, so that none can be started half removed. Folders end in a backslash."""
    paths = sorted(path.relative_to(payload) for path in payload.rglob("*"))
    files = sorted((path for path in paths if (payload / path).is_file()), key=lambda p: p.parent)
    folders = [path for path in reversed(paths) if (payload / path).is_dir()]
    return [*(_named(file) for file in files), *(_named(folder) + "\\" for folder in folders)]


def pack(payload: Path, version: str, installer: Path) -> None:
    listed = "".join(f"{name}\n" for name in removal_order(payload))
    (payload / FILES_FOLDER / FILE_LIST).write_text(listed, "utf-16-le", newline="\r\n")
    defines = {
        "VERSION": version,
        "VERSION_NUMBERS": ".".join(version_numbers(version)),
        "ICON": ROOT / "resources" / "icon.ico",
        "PAYLOAD": payload,
        "FILES_FOLDER": FILES_FOLDER,
        "FILE_LIST": FILE_LIST,
        "SIZE_KB": sum(path.stat().st_size for path in payload.rglob("*")) // 1024,
        "OUT_FILE": installer,
    }
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]
    options += [f"-D{name}={value}" for name, value in defines.items()]
    run("env", "LC_ALL=C.UTF-8", "makensis", *options, SOURCES / "mjcalc.nsi")

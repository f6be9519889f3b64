"""Doing and seeing, on the PC under Wine, what its user could."""

import json
import re
import time
from collections.abc import Callable
from pathlib import Path

from windows.tools import SOURCES
from windows.wine import Process, Wine

ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\mjcalc"
OK, CANCEL, RETRY = 1, 2, 4
Snapshot = dict[Path, tuple[int, int]]


def wait_until(happened: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 120
    while not happened():
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.3)


def snapshot(folder: Path) -> Snapshot:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in files}


def names_under(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*")}


class ParlorPC:
    def __init__(self, wine: Wine, installer: Path) -> None:
        self.wine, self.installer = wine, installer
        self.data = wine.user / "AppData/Local/mjcalc"
        self.program = wine.user / "AppData/Local/Programs/mjcalc"
        self.documents = wine.user / "Documents/店の 書類"
        self.shortcuts = [
            wine.user / "Desktop/mjcalc.lnk",
            wine.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/mjcalc.lnk",
        ]

    def _unquoted(self, option: str, folder: Path) -> list[str]:
        """NSIS takes the rest of its command line as the folder, and Wine would quote a space."""
        return f"{option}={self.wine.named(folder)}".split(" ")

    def install(self, folder: Path | None = None) -> int:
        return self.wine.call(
            self.installer, "/S", *(self._unquoted("/D", folder) if folder else ())
        )[0]

    @property
    def uninstaller(self) -> str:
        return self.wine.named(self.program / "mjcalc-uninstall.exe")

    def uninstall_in_place(self) -> int:
        """Only so does NSIS wait for the end, and give its exit status."""
        return self.wine.call(self.uninstaller, "/S", *self._unquoted("_?", self.program))[0]

    def cli(self, *arguments: str | Path, stdin: str = "", **more: str) -> tuple[int, str]:
        named = [self.wine.named(each) if isinstance(each, Path) else each for each in arguments]
        program = self.wine.named(self.program / "mjcalc-cli.exe")
        status, output = self.wine.call(program, *named, stdin=stdin.encode(), WINEPATH="", **more)
        return status, output.decode()

    def succeed(self, *arguments: str | Path, stdin: str = "", **more: str) -> str:
        status, output = self.cli(*arguments, stdin=stdin, **more)
        assert status == 0, output
        return output

    def start_app(self, *arguments: str, **more: str) -> Process:
        program = self.wine.named(self.program / "mjcalc.exe")
        return self.wine.start(program, *arguments, stdin=b"", cwd=None, WINEPATH="", **more)

    def entry(self, hive: str = "HKCU") -> dict[str, str]:
        export = self.wine.drive / "entry.reg"
        export.unlink(missing_ok=True)
        self.wine.call("reg", "export", f"{hive}\\{ENTRY}", self.wine.named(export))
        text = export.read_text("utf-16") if export.exists() else ""
        return {name: json.loads(value) for name, value in re.findall(r'"(\w+)"=(".*")', text)}

    def _at_desktop(self, *arguments: str) -> bytes:
        status, output = self.wine.call(self.wine.python, SOURCES / "wine/desktop.py", *arguments)
        assert status == 0, output
        return output

    def shows(self, text: str) -> bool:
        return any(text in window for window in json.loads(self._at_desktop("read")))

    def wait_for(self, text: str) -> None:
        wait_until(lambda: self.shows(text), f"a window that says {text}")

    def press(self, text: str, button: int) -> None:
        self.wait_for(text)
        self._at_desktop("press", text, str(button))

    def close(self, text: str) -> None:
        self._at_desktop("close", text)

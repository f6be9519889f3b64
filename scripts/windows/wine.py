"""A stand-in for a parlor's PC: Wine in Japanese, with kanji and a space in the user's name."""

import math
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from select import select

from environment import run

from windows.tools import (
    COMPILER,
    MINGW,
    SOURCES,
    fetch_host_python,
    fetch_windows_python,
    install_wheels,
    require,
)

USER = "麻雀 太郎"
_PACKAGES = {
    "/usr/bin/wine": "wine",
    "/usr/lib/wine/wine64": "wine64",
    "/usr/bin/Xvfb": "xvfb",
    "/usr/share/i18n/locales/ja_JP": "locales",
    **COMPILER,
}
_TEST_LIBRARIES = ["Babel", "colorama", "hypothesis", "psutil", "pypdf", "pytest", "pytest-qt"]
_DLL_CHOICES = [
    "mscms=n",
    "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1=n",  # a new PC has none
    "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",  # each would show a dialog or touch the host
]
_JAPANESE_FONTS = ["ＭＳ Ｐゴシック", "MS PGothic", "MS UI Gothic", "MS Shell Dlg", "Tahoma"]

Process = subprocess.Popen[bytes]


def _output(process: Process, seconds: float) -> Iterator[bytes]:
    """Ends with the process, since Wine's desktop can inherit the pipe and outlive it."""
    assert process.stdout
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        ended = process.poll() is not None
        if select([process.stdout], [], [], 0.05)[0]:
            if not (output := os.read(process.stdout.fileno(), 65536)):
                return
            yield output
        elif ended:
            return
    raise TimeoutError(process.args)


def finish(process: Process, seconds: float = 180) -> tuple[int, bytes]:
    output = b"".join(_output(process, seconds))
    return process.wait(seconds), output


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.user = self.drive / "users" / USER
        self.python = folder / "python" / "python.exe"
        self.environment = {
            **{name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ},
            "PATH": os.environ["PATH"],
            "HOME": str(folder / "home"),
            "USER": USER,
            "TZ": "JST-9",
            "LC_ALL": "ja_JP.UTF-8",
            "LOCPATH": str(folder / "locales"),
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_DLL_CHOICES),
            "WINEPATH": self.named(folder / "python" / "Library" / "bin"),
        }

    def named(self, path: Path) -> str:
        """As Windows programs name it."""
        if path.is_relative_to(self.drive):
            return str(PureWindowsPath("C:/", path.relative_to(self.drive)))
        return str(PureWindowsPath("Z:", path))

    def start(
        self, *command: str | Path, stdin: bytes = b"", cwd: Path | None = None, **more: str
    ) -> Process:
        """Every stream is a pipe: Python cannot start on a Linux file under Wine 8."""
        process = subprocess.Popen(
            ["wine", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=cwd or self.drive,
            env=self.environment | more,
        )
        assert process.stdin
        with process.stdin:
            process.stdin.write(stdin)
        return process

    def call(self, *command: str | Path, stdin: bytes = b"", **more: str) -> tuple[int, bytes]:
        return finish(self.start(*command, stdin=stdin, cwd=None, **more))

    def show(self, *command: str | Path, cwd: Path, **more: str) -> int:
        process = self.start(*command, stdin=b"", cwd=cwd, **more)
        for output in _output(process, seconds=math.inf):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
        return process.wait()

    def _quietly(self, *command: str, check: bool = True) -> None:
        nothing = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdout=nothing, stderr=nothing, check=check)

    def boot(self) -> None:
        """Wine would otherwise start its services anew for each program."""
        self._quietly("wineserver", "--persistent=60", check=False)  # it may be up already
        self._quietly("wine", "wineboot")

    def shut_down(self) -> None:
        self._quietly("wineserver", "--kill", check=False)
        self._quietly("wineserver", "--wait")

    def set_up(self) -> None:
        require(_PACKAGES)
        if (ready := self.folder / "ready").exists():
            return
        if any(self.folder.glob("*")) and not (self.folder / "locales").exists():
            sys.exit(f"{self.folder} holds other files. Name a new or empty folder for Wine.")
        print("Setting Wine up in", self.folder, flush=True)
        for name in ("prefix", "locales", "home"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
        run("localedef", "-f", "UTF-8", "-i", "ja_JP", self.folder / "locales" / "ja_JP.UTF-8")
        fetch_windows_python(self.folder)
        fetch_host_python(self.folder)
        self.install_test_libraries()
        self.boot()
        self._quietly("wine", "winecfg", "-v", "win10")
        for name in ("bcryptprimitives", "icuuc", "mscms"):
            library = self.drive / "windows" / "system32" / f"{name}.dll"
            run(f"{MINGW}gcc", "-shared", SOURCES / "wine" / "gaps.c", "-lbcrypt", "-o", library)
        self._add_japanese_font()
        self.shut_down()
        ready.touch()

    def install_test_libraries(self) -> None:
        site = self.python.parent / "Lib" / "site-packages"
        shutil.rmtree(site)
        install_wheels(self.folder / "host" / "bin" / "python", site, *_TEST_LIBRARIES)

    def _add_japanese_font(self) -> None:
        font = next(self.python.parent.rglob("NotoSansJP-Regular.otf"))
        shutil.copy(font, self.drive / "windows" / "Fonts")
        key = r"HKCU\Software\Wine\Fonts\Replacements"
        for name in _JAPANESE_FONTS:
            self._quietly("wine", "reg", "add", key, "/v", name, "/d", "Noto Sans JP", "/f")

    @contextmanager
    def on_own_screen(self) -> Iterator[None]:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
            assert screen.stdout
            self.environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            try:
                yield
            finally:
                self.shut_down()
                screen.terminate()

"""Gathering the license texts of everything that is shipped."""

import json
import re
import shutil
import sys
from dataclasses import dataclass
from importlib.metadata import Distribution
from pathlib import Path
from string import Template

from windows.selection import normal_name
from windows.tools import RUNTIME_PINS, SOURCES

# Texts that the wheels and conda-forge's packages lack: each one's source, and its Debian package.
FROM_DEBIAN = {
    "Qt/LGPL-3.txt": ("/usr/share/common-licenses/LGPL-3", "base-files"),
    "Qt/GPL-3.txt": ("/usr/share/common-licenses/GPL-3", "base-files"),
    "Qt/third-party.txt": ("/usr/share/doc/libqt6core6/copyright", "libqt6core6"),
    "python/incorporated.txt": (
        "/usr/share/doc/python3.11-minimal/copyright",
        "python3.11-minimal",
    ),
    "NSIS/copyright.txt": ("/usr/share/doc/nsis-common/copyright", "nsis-common"),
    "MinGW-w64/copyright.txt": ("/usr/share/doc/mingw-w64-common/copyright", "mingw-w64-common"),
}
_COVERED_BY_THE_NOTICE = {"libsqlite", "pyside6-essentials", "shiboken6"}
_LICENSE_FILE = re.compile(
    r"[^/]+\.dist-info/(licenses/(?!LicenseRef-Qt-Commercial)|LICEN[CS]E|COPYING|NOTICE|AUTHORS)"
)


@dataclass(frozen=True)
class _Part:
    name: str
    version: str
    texts: list[Path]


def _runtime_part(record_file: Path) -> _Part:
    record = json.loads(record_file.read_bytes())
    licenses = Path(record["extracted_package_dir"], "info", "licenses")
    texts = [path for path in licenses.rglob("*") if path.suffix not in (".DOCX", ".RTF")]
    return _Part(record["name"], record["version"], [path for path in texts if path.is_file()])


def _wheel_part(wheel: Distribution) -> _Part:
    texts = [Path(path.locate()) for path in wheel.files or () if _LICENSE_FILE.match(str(path))]
    return _Part(normal_name(wheel.name), wheel.version, texts)


def write_notices(folder: Path, python: Path, wheels: list[Distribution]) -> None:
    records = (f"conda-meta/{pin.replace('=', '-')}-*.json" for pin in RUNTIME_PINS)
    parts = [_runtime_part(next(python.glob(record))) for record in records]
    parts += map(_wheel_part, wheels)
    texts = {name: Path(source) for name, (source, _package) in FROM_DEBIAN.items()}
    for part in parts:
        if not part.texts and part.name not in _COVERED_BY_THE_NOTICE:
            sys.exit(f"{part.name} comes with no license text.")
        for text in part.texts:  # as .txt, so that a double click opens it
            name = f"{part.name}/{re.sub(r'(?i)[.]txt$', '', text.name)}.txt"
            if texts.setdefault(name, text) != text:
                sys.exit(f"{part.name} has two license texts named {text.name}.")
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text, folder / name)
    versions = {part.name: part.version for part in parts}
    notice = Template((SOURCES / "NOTICE.txt").read_text("utf-8")).substitute(
        version=versions["mjcalc"],
        qt_version=versions["pyside6-essentials"],
        qt_series=versions["pyside6-essentials"].rpartition(".")[0],
        parts="\n".join(f"  {name} {version}" for name, version in sorted(versions.items())),
    )
    (folder / "NOTICE.txt").write_text(notice, "utf-8-sig", newline="\r\n")

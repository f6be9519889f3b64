"""Putting together the folder that the installer unpacks."""

import shutil
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path, PurePath

from environment import ROOT, run

from windows import linkage, selection
from windows.launchers import compile_launcher
from windows.layout import FILES_FOLDER, PYTHON_NAME, SITE_PACKAGES
from windows.notices import write_notices
from windows.tools import SOURCES, fetch_host_python, fetch_windows_python, install_wheels


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _add_python(python: Path, files: Path) -> None:
    for path in python.rglob("*"):
        if selection.python_file_is_shipped(name := path.relative_to(python).as_posix()):
            _copy(path, files / name.removeprefix("DLLs/"))
    # With this file, Python looks for modules nowhere else: not in the registry either.
    (files / f"{PYTHON_NAME}._pth").write_text(f".\nLib\n{SITE_PACKAGES}\n")


def _add_wheels(installed: Path, site: Path) -> list[Distribution]:
    wheels = [
        wheel
        for wheel in distributions(path=[str(installed)])
        if wheel.name not in selection.UNUSED_WHEELS
    ]
    versions = {wheel.name: wheel.version for wheel in wheels if wheel.name != "mjcalc"}
    if loose := selection.unpinned(versions, (ROOT / "constraints.txt").read_text()):
        sys.exit(f"Add these to constraints.txt: {', '.join(loose)}")
    names = {str(path) for wheel in wheels for path in wheel.files or ()}
    if gone := selection.missing_from_qt(names):
        sys.exit(f"Qt's wheels no longer hold {', '.join(gone)}")
    for name in filter(selection.wheel_file_is_shipped, names):
        _copy(installed / name, site / name)
    _copy(SOURCES / "mjcalc_start.py", site / "mjcalc_start.py")
    return wheels


def _add_imported_dlls(python: Path, payload: Path) -> None:
    files = payload / FILES_FOLDER
    site = files / SITE_PACKAGES
    searched: list[PurePath] = [files, site / "PySide6", site / "shiboken6"]
    at_hand = {
        path.name.lower(): path
        for folder in (python, python / "Library" / "bin")
        for path in folder.glob("*.dll")
    }
    imports = linkage.imports_under(payload)
    while unmet := linkage.unmet_imports(imports, searched):
        for name, user in unmet.items():
            if name not in at_hand:
                sys.exit(f"{user.name} needs {name}, which is not shipped or part of Windows 10.")
            _copy(at_hand[name], added := files / at_hand[name].name)
            imports[added] = linkage.imports_of(added)


def assemble(work: Path, payload: Path) -> str:
    """Returns mjcalc's version."""
    files = payload / FILES_FOLDER
    host, python = fetch_host_python(work), fetch_windows_python(work)
    install_wheels(host, work / "wheels")
    _add_python(python, files)
    wheels = _add_wheels(work / "wheels", files / SITE_PACKAGES)
    version = next(wheel.version for wheel in wheels if wheel.name == "mjcalc")
    compile_launcher(payload / "mjcalc.exe", version, windowed=True)
    compile_launcher(payload / "mjcalc-cli.exe", version, windowed=False)
    _add_imported_dlls(python, payload)
    write_notices(files / "licenses", python, wheels)
    # Unchecked, because unpacking may shift the files' times and so void ordinary bytecode.
    compiling = ["-I", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash"]
    run(host, *compiling, "-s", files, files / "Lib")
    return version

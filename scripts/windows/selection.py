"""Which files of Python and of the wheels are shipped."""

import re
from fnmatch import fnmatchcase

# Others ask for these, but only for their own command lines.
UNUSED_WHEELS = {"argcomplete", "pip", "setuptools"}

# Qt is listed by what goes in, so that no module under the GPL alone can slip through.
_QT = [
    "PySide6/__init__.py",
    "PySide6/_config.py",
    "PySide6/support/__init__.py",
    "PySide6/support/deprecated.py",
    "PySide6/pyside6.abi3.dll",
    *(f"PySide6/Qt{module}.pyd" for module in ("Core", "Gui", "Widgets", "PrintSupport")),
    *(f"PySide6/Qt6{module}.dll" for module in ("Core", "Gui", "Widgets", "PrintSupport", "Svg")),
    "PySide6/plugins/iconengines/qsvgicon.dll",
    "PySide6/plugins/imageformats/qico.dll",
    "PySide6/plugins/imageformats/qsvg.dll",
    "PySide6/plugins/platforms/qoffscreen.dll",
    "PySide6/plugins/platforms/qwindows.dll",
    "PySide6/translations/qtbase_ja.qm",
    "shiboken6/__init__.py",
    "shiboken6/_config.py",
    "shiboken6/Shiboken.pyd",
    "shiboken6/shiboken6.abi3.dll",
]
_UNUSED_IN_WHEELS = [
    "../*",
    "bin/*",
    "docs/*",
    "tests/*",
    "*/tests/*",
    "*.pyi",
    "*.dist-info/RECORD",
    "*.dist-info/direct_url.json",
    "*.dist-info/licenses/LicenseRef-Qt-Commercial.txt",
    "PIL/_avif.*",
    "PIL/_webp.*",
    "PIL/_imagingcms.*",
    "PIL/_imagingft.*",
    "PIL/_imagingtk.*",
    "barcode/fonts/*",
    "pylopdf_fonts_jp/NotoSerifJP-*",
]
_UNUSED_IN_PYTHON = re.compile(
    r"Lib/(curses|distutils|ensurepip|idlelib|lib2to3|msilib|pydoc_data|site-packages|test"
    r"|tkinter|turtledemo|venv)/|Lib/turtle\.py"
    r"|DLLs/(_msi|_ssl|_tkinter|winsound|xx|.*_test)"
)


def wheel_file_is_shipped(path: str) -> bool:
    if path.startswith(("PySide6/", "shiboken6/")):
        return path in _QT
    return not any(fnmatchcase(path, pattern) for pattern in _UNUSED_IN_WHEELS)


def missing_from_qt(shipped: set[str]) -> list[str]:
    return [path for path in _QT if path not in shipped]


def python_file_is_shipped(path: str) -> bool:
    """Other DLLs are shipped if something imports them."""
    is_module = re.fullmatch(r"Lib/.*\.py|DLLs/.*\.pyd|python\d+\.dll", path)
    return bool(is_module) and not _UNUSED_IN_PYTHON.match(path)


def normal_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def unpinned(versions: dict[str, str], constraints: str) -> list[str]:
    pins = {normal_name(line) for line in constraints.split()}
    wanted = (f"{name}=={version}" for name, version in versions.items())
    return [pin for pin in wanted if normal_name(pin) not in pins]

"""The installer's build, as far as it needs no Wine and no network."""

from pathlib import PurePath

import pytest
from windows.launchers import version_numbers
from windows.linkage import unmet_imports
from windows.packing import removal_order
from windows.selection import python_file_is_shipped, unpinned, wheel_file_is_shipped


def test_a_dll_must_be_windows_own_or_lie_where_it_is_looked_for():
    user = PurePath("app/qt/Qt6Core.dll")
    imports = {
        user: ["KERNEL32.dll", "Beside.dll", "ZLIB.dll", "elsewhere.dll", "MSVCP140.dll"],
        PurePath("app/qt/beside.dll"): ["api-ms-win-crt-heap-l1-1-0.dll"],
        PurePath("app/zlib.dll"): [],
        PurePath("app/other/elsewhere.dll"): [],
    }
    assert unmet_imports(imports, [PurePath("app")]) == {
        "elsewhere.dll": user,
        "msvcp140.dll": user,
    }


def test_only_the_listed_parts_of_qt_are_shipped():
    assert wheel_file_is_shipped("PySide6/Qt6Widgets.dll")
    assert wheel_file_is_shipped("escpos/capabilities.json")
    assert not wheel_file_is_shipped("PySide6/Qt6QuickTimeline.dll")
    assert not wheel_file_is_shipped("PySide6/plugins/platforminputcontexts/qtvirtualkeyboard.dll")


def test_python_is_shipped_without_its_tests_and_tools():
    names = ["Lib/unittest/mock.py", "DLLs/_sqlite3.pyd", "python3.dll"]
    unused = ["Lib/test/test_os.py", "DLLs/_ctypes_test.pyd", "DLLs/_testcapi.pyd", "python.exe"]
    assert list(filter(python_file_is_shipped, names + unused)) == names


def test_a_library_without_its_pin_is_named():
    versions = {"PySide6_Essentials": "6.1", "six": "1.2", "new": "3"}
    assert unpinned(versions, "pyside6-essentials==6.1\nsix==1.1\n") == ["six==1.2", "new==3"]


def test_programs_are_removed_first_and_each_folder_after_what_it_holds(tmp_path):
    (tmp_path / "a" / "b").mkdir(parents=True)
    for name in ("a/b/c.py", "z.exe"):
        (tmp_path / name).touch()
    assert removal_order(tmp_path) == ["z.exe", "a\\b\\c.py", "a\\b\\", "a\\"]


@pytest.mark.parametrize(
    ("version", "numbers"), [("0.2.0", "0200"), ("1.2rc1", "1200"), ("1.2.3.dev4", "1230")]
)
def test_a_version_becomes_four_numbers(version, numbers):
    assert version_numbers(version) == list(numbers)

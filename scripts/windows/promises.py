"""The installer's promises, in the order of a shop's life. Each step builds on the one before."""

import json
import shutil
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from check_wheel import GAME

from windows.layout import FILE_LIST, FILES_FOLDER, SITE_PACKAGES
from windows.parlor_pc import CANCEL, ENTRY, OK, RETRY, ParlorPC, names_under, snapshot, wait_until
from windows.tools import MINGW, SOURCES, output_of
from windows.wine import Process, finish

SHOP = "試験雀荘"
SETUP = {
    "do": "setup",
    "shop": {"name": SHOP, "tables": ["1卓"]},
    "rule_sets": [{"profile": "yonma-beginner", "game_fee": 400, "top_fee": 0}],
}
ASKS_TO_CLOSE = "ウィンドウを閉じてから"
STILL_RUNNING = 3


@contextmanager
def _window_open(pc: ParlorPC) -> Iterator[None]:
    """Closes it as a clerk would, and so fails if anything else has ended it."""
    window = pc.start_app()
    pc.wait_for(SHOP)
    yield
    pc.close(SHOP)
    status, output = finish(window)
    assert status == 0, output


def _other_python(pc: ParlorPC) -> dict[str, str]:
    """Variables that would each derail an ordinary Python."""
    other = pc.wine.drive / "other-python"
    other.mkdir(exist_ok=True)
    for module in ("click", "sitecustomize", "json"):
        (other / f"{module}.py").write_text("raise SystemExit(99)")
    named = pc.wine.named(other)
    return {
        "PYTHONHOME": named,
        "PYTHONPATH": named,
        "PYTHONEXECUTABLE": f"{named}\\python.exe",
        "PYTHONIOENCODING": "no-such-encoding",
        "PYTHONINSPECT": "1",
    }


def _leave_files_of_an_older_version(pc: ParlorPC) -> None:
    old = pc.program / FILES_FOLDER / "old"
    old.mkdir()
    (old / "gone.dll").touch()
    with (old.parent / FILE_LIST).open("a", encoding="utf-16-le", newline="\r\n") as listed:
        listed.write(f"{FILES_FOLDER}\\old\\gone.dll\n{FILES_FOLDER}\\old\\\n")


def _assert_uninstalled(pc: ParlorPC) -> None:
    wait_until(lambda: not pc.entry(), "the uninstaller's entry to go")
    assert not any(shortcut.exists() for shortcut in pc.shortcuts)


def installs_silently_for_the_user_alone(pc: ParlorPC) -> None:
    assert pc.install() == 0
    entry = pc.entry()
    assert entry["InstallLocation"] == pc.wine.named(pc.program)
    assert entry["UninstallString"] == f'"{pc.uninstaller}"'
    assert entry["DisplayVersion"] in pc.succeed("--version")
    assert not pc.entry("HKLM")
    target = pc.wine.named(pc.program / "mjcalc.exe").encode("cp932")
    assert all(target in shortcut.read_bytes() for shortcut in pc.shortcuts)


def programs_have_icon_and_version_and_ask_for_no_administrator(pc: ParlorPC) -> None:
    version = pc.entry()["DisplayVersion"].encode("utf-16-le")
    kinds = {pc.installer: "GUI", pc.program / "mjcalc.exe": "GUI"}
    for program, kind in (kinds | {pc.program / "mjcalc-cli.exe": "CUI"}).items():
        assert f"(Windows {kind})" in output_of(f"{MINGW}objdump", "-p", program)
        content = program.read_bytes()
        assert b'level="asInvoker"' in content
        assert version in content
        assert (SOURCES.parent / "resources/icon.ico").read_bytes()[-500:] in content


def ships_bytecode_notices_and_only_lgpl_parts_of_qt(pc: ParlorPC) -> None:
    files = pc.program / FILES_FOLDER
    assert len(list(files.rglob("*.pyc"))) == len(list(files.rglob("*.py"))) > 0
    assert {path.stem for path in files.rglob("Qt6*.dll")} == {
        f"Qt6{module}" for module in ("Core", "Gui", "PrintSupport", "Svg", "Widgets")
    }
    for text, words in {
        "NOTICE.txt": "You may replace the DLLs",
        "Qt/LGPL-3.txt": "GNU LESSER GENERAL PUBLIC LICENSE",
        "Qt/GPL-3.txt": "GNU GENERAL PUBLIC LICENSE",
        "mjcalc/LICENSE.txt": "The mjcalc authors",
        "openssl/LICENSE.txt": "Apache License",
        "pylopdf-fonts-jp/LICENSE.txt": "SIL OPEN FONT LICENSE",
        "python/LICENSE.txt": "PYTHON SOFTWARE FOUNDATION",
    }.items():
        assert words in (files / "licenses" / text).read_text("utf-8"), text


def the_command_line_passes_everything_through(pc: ParlorPC) -> None:
    installed = snapshot(pc.program)
    pc.succeed("act", "-", stdin=json.dumps(SETUP, ensure_ascii=False))
    pc.documents.mkdir()
    game, pdf, sheet = (pc.documents / f"𠮷田 の卓.{kind}" for kind in ("json", "pdf", "xlsx"))
    game.write_text(GAME)
    pc.succeed("import", game)
    assert "精算票" in pc.succeed("receipt", "g")
    assert pc.succeed("receipt", "g", "--pdf", pdf, QT_FORCE_STDERR_LOGGING="1") == ""
    assert b"NotoSansJP" in pdf.read_bytes()
    pc.succeed("report", "--xlsx", sheet)
    assert "xl/workbook.xml" in zipfile.ZipFile(sheet).namelist()
    pc.succeed("backup")
    status, refusal = pc.cli("receipt", odd := 'ない "対局" \\')
    assert status == 1 and odd in refusal, refusal
    assert pc.cli("-c")[0] == 2
    assert (pc.data / "ledger.sqlite").exists()
    assert snapshot(pc.program) == installed


def other_pythons_are_ignored(pc: ParlorPC) -> None:
    assert pc.succeed("receipt", "g", **_other_python(pc)) == pc.succeed("receipt", "g")


def the_windows_own_work_needs_nothing_that_was_trimmed(pc: ParlorPC) -> None:
    launch = pc.program / FILES_FOLDER / SITE_PACKAGES / "mjcalc/ui/launch.py"
    shutil.copy(SOURCES / "wine/probe.py", launch)  # the upgrade that follows puts it back
    next(launch.parent.glob("__pycache__/launch.*.pyc")).write_bytes(b"")
    report = pc.documents / "probe.json"
    _status, output = finish(pc.start_app(pc.wine.named(report), **_other_python(pc)))
    assert report.exists(), output
    seen = json.loads(report.read_text())
    assert "error" not in seen, seen["error"]
    assert all(seen["works"].values()), seen
    assert seen["spawns"] == pc.wine.named(pc.program / "mjcalc.exe")  # which has no console
    assert all(path.startswith(pc.wine.named(pc.program)) for path in seen["module_path"]), seen


def an_upgrade_keeps_the_ledger_and_no_stale_file(pc: ParlorPC) -> None:
    fresh, data = names_under(pc.program), snapshot(pc.data)
    _leave_files_of_an_older_version(pc)
    assert pc.install() == 0
    assert names_under(pc.program) == fresh
    assert snapshot(pc.data) == data


def with_a_window_open_silent_runs_fail_and_change_nothing(pc: ParlorPC) -> None:
    before = snapshot(pc.program), pc.entry()
    with _window_open(pc):
        assert pc.install() == STILL_RUNNING
        assert pc.install(pc.documents / "別の場所") == STILL_RUNNING
        assert pc.uninstall_in_place() == STILL_RUNNING
    assert (snapshot(pc.program), pc.entry()) == before
    assert not (pc.documents / "別の場所").exists()


def an_upgrade_asks_for_the_window_to_be_closed(pc: ParlorPC) -> None:
    def start_installing() -> Process:
        installer = pc.wine.start(pc.installer)
        pc.press("セットアップへようこそ", OK)
        pc.press("インストール先の選択", OK)
        return installer

    _leave_files_of_an_older_version(pc)
    before = snapshot(pc.program)
    with _window_open(pc):
        installer = start_installing()
        pc.press(ASKS_TO_CLOSE, CANCEL)
        assert installer.wait(60) == STILL_RUNNING
        installer = start_installing()
        pc.press(ASKS_TO_CLOSE, RETRY)
        pc.wait_for(ASKS_TO_CLOSE)
        assert snapshot(pc.program) == before
    pc.press(ASKS_TO_CLOSE, RETRY)
    pc.press("インストールしました", OK)
    assert installer.wait(60) == 0
    assert not (pc.program / FILES_FOLDER / "old").exists()
    pc.wait_for(SHOP)  # the last page starts the app
    pc.close(SHOP)
    wait_until(lambda: not pc.shows(SHOP), "the window to close")


def uninstalling_asks_too_and_keeps_the_ledger(pc: ParlorPC) -> None:
    with _window_open(pc):
        pc.wine.start(pc.uninstaller)
        pc.press("台帳とバックアップは削除しません", OK)
        pc.wait_for(ASKS_TO_CLOSE)
    data = snapshot(pc.data)
    pc.press(ASKS_TO_CLOSE, RETRY)
    pc.press("アンインストールの完了", OK)
    _assert_uninstalled(pc)
    assert not pc.program.exists()
    assert snapshot(pc.data) == data


def a_folder_that_cannot_be_written_leaves_the_old_version(pc: ParlorPC) -> None:
    assert pc.install() == 0
    before = snapshot(pc.program), pc.entry()
    assert pc.install(pc.documents / "probe.json" / "mjcalc") == 2
    assert (snapshot(pc.program), pc.entry()) == before


def moving_into_the_data_folder_and_out_again_takes_only_its_own(pc: ParlorPC) -> None:
    own = [pc.data / name for name in ("メモ.txt", f"{FILES_FOLDER}/Lib/メモ.txt", "Lib/os.py")]
    for path in own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("the user's")
    before = snapshot(pc.data), names_under(pc.data)
    earlier, pc.program = pc.program, pc.data
    for folder in (pc.data, None):  # the second time, it finds the folder itself
        assert pc.install(folder) == 0
        assert not earlier.exists()
        assert before[0].items() < snapshot(pc.data).items()
    pc.wine.call(pc.uninstaller, "/S")
    _assert_uninstalled(pc)
    assert (snapshot(pc.data), names_under(pc.data)) == before


def a_new_installation_finds_the_same_books(pc: ParlorPC) -> None:
    pc.program = pc.documents
    before = names_under(pc.documents)
    assert pc.wine.call(pc.installer, "/S", f"/D={pc.wine.named(pc.documents)}")[0] == 0  # quoted
    assert "精算票" in pc.succeed("receipt", "g")
    pc.succeed("verify")
    pc.wine.call(pc.uninstaller, "/S")
    _assert_uninstalled(pc)
    assert names_under(pc.documents) == before


STEPS = [
    installs_silently_for_the_user_alone,
    programs_have_icon_and_version_and_ask_for_no_administrator,
    ships_bytecode_notices_and_only_lgpl_parts_of_qt,
    the_command_line_passes_everything_through,
    other_pythons_are_ignored,
    the_windows_own_work_needs_nothing_that_was_trimmed,
    an_upgrade_keeps_the_ledger_and_no_stale_file,
    with_a_window_open_silent_runs_fail_and_change_nothing,
    an_upgrade_asks_for_the_window_to_be_closed,
    uninstalling_asks_too_and_keeps_the_ledger,
    a_folder_that_cannot_be_written_leaves_the_old_version,
    moving_into_the_data_folder_and_out_again_takes_only_its_own,
    a_new_installation_finds_the_same_books,
]


def check_installer(pc: ParlorPC) -> None:
    for leftover in (pc.program, pc.data, pc.documents):  # of an earlier run in a kept folder
        shutil.rmtree(leftover, ignore_errors=True)
    for shortcut in pc.shortcuts:
        shortcut.unlink(missing_ok=True)
    pc.wine.call("reg", "delete", f"HKCU\\{ENTRY}", "/f")
    for step in STEPS:
        began = time.monotonic()
        step(pc)
        print(
            f"ok: {step.__name__.replace('_', ' ')} ({time.monotonic() - began:.0f} s)", flush=True
        )

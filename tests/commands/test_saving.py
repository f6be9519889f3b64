"""An export takes any text, and on a full disk is refused with nothing left behind."""

import io
import os
import subprocess
import sys

import pytest
from openpyxl import load_workbook

from mjcalc.documents.files.saving import suggested_file_name
from mjcalc.documents.files.spreadsheet import as_xlsx
from mjcalc.documents.model import Document, Grid
from support import act, run, settled

# Files stop growing at the size in the first argument, as they do when the disk fills up.
ON_A_SMALL_DISK = """
import resource, sys
from mjcalc.commands import exchange, output
from mjcalc.cli import main

size = int(sys.argv.pop(1))

def filling_the_disk(function):
    def call(*arguments):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        return function(*arguments)
    return call

output.progress_bar = filling_the_disk(output.progress_bar)
exchange.progress_bar = filling_the_disk(exchange.progress_bar)
main()
"""
needs_size_limits = pytest.mark.skipif(os.name == "nt", reason="Windows limits no file's size")


def test_any_text_makes_a_sheet_title_that_excel_takes():
    titles = ["佐藤/夜番", "a[1]:*?\\", "'q'", "History", "𠮷" * 40, "𠮷" * 41, "x", "X", "x", "\n"]
    grids = [Grid([("a\x0bb",)], ("head",), title) for title in titles]
    book = load_workbook(io.BytesIO(as_xlsx(Document("title", "shop", grids))))
    assert book.sheetnames == [
        *("佐藤／夜番", "a［1］：＊？＼", "＇q＇", "History (2)", "𠮷" * 15, "𠮷" * 13 + " (2)"),
        *("x", "X (2)", "x (3)", "Summary"),
    ]


def test_a_staff_statement_is_saved_under_any_name(desk, tmp_path):
    act(desk, "setup", staff=["佐藤/夜番"])
    settled(desk, ["佐藤/夜番", "B", "C"])
    options = ("--month", "2026-12", "--staff", "佐藤/夜番", "--xlsx", tmp_path / "out.xlsx")
    assert run("book", "staff", *options, "--db", desk.path).exit_code == 0
    assert any("佐藤／夜番" in title for title in load_workbook(tmp_path / "out.xlsx").sheetnames)


@pytest.mark.parametrize(
    ("wanted", "offered"),
    [
        ("staff-../夜番?.xlsx", "staff-..／夜番？.xlsx"),
        ("con.toml", "_con.toml"),
        (".toml", "mjcalc.toml"),
        ("長" * 200 + ".pdf", "長" * 60 + ".pdf"),
    ],
)
def test_a_suggested_file_name_is_one_that_windows_takes(wanted, offered):
    assert suggested_file_name(wanted) == offered


def on_a_small_disk(size, folder, *words, stdout=subprocess.PIPE):
    return subprocess.run(
        [sys.executable, "-B", "-c", ON_A_SMALL_DISK, str(size), "--lang", "en", *map(str, words)],
        env=os.environ | {"TMPDIR": str(folder), "PYTHONUNBUFFERED": ""},
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        check=False,
    )


@needs_size_limits
@pytest.mark.parametrize(
    ("kind", "size", "customers"),
    [("xlsx", 0, 1), ("xlsx", 100, 1), ("xlsx", 9000, 400), ("xlsx", 3000, 1), ("csv", 100, 400)],
)
def test_a_full_disk_is_refused_and_the_older_file_stays(desk, tmp_path, kind, size, customers):
    act(desk, "import-customers", rows=[[n, {"name": f"客{n}"}] for n in range(customers)])
    (folder := tmp_path / "out").mkdir()
    (older := folder / f"list.{kind}").write_text("older")
    done = on_a_small_disk(size, folder, "customers", f"--{kind}", older, "--db", desk.path)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert "saved" in done.stderr
    assert {path: path.read_text() for path in folder.iterdir()} == {older: "older"}


@needs_size_limits
def test_games_exported_to_a_full_disk_are_said_to_be_incomplete(desk, tmp_path):
    settled(desk)
    with (tmp_path / "games.jsonl").open("wb") as out:
        done = on_a_small_disk(100, tmp_path, "export", "--db", desk.path, stdout=out)
    assert (done.returncode, done.stderr) == (1, "The export is incomplete: File too large\n")


def test_a_cancelled_workbook_leaves_no_temporary_file(tmp_path, monkeypatch):
    def cancel(_rows):
        raise KeyboardInterrupt

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        as_xlsx(Document("title", "shop", [Grid([("a",)], ("head",))]), cancel)
    assert list(tmp_path.iterdir()) == []

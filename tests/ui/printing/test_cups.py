"""Real queues, on a CUPS server of this test's own. It is skipped where CUPS is not installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from pypdf import PdfReader

ROLL_DRIVER = """*PPD-Adobe: "4.3"
*ModelName: "Roll"
*NickName: "Roll"
*cupsFilter: "application/pdf 0 -"
*OpenUI *PageSize: PickOne
*DefaultPageSize: Roll
*PageSize Roll: "<</PageSize[204 842]>>setpagedevice"
*CloseUI: *PageSize
*ImageableArea Roll: "0 0 204 842"
*PaperDimension Roll: "204 842"
"""
PRINT_ON_EACH = """
from PySide6.QtWidgets import QApplication
from mjcalc.documents.papers.sample import print_sample
from mjcalc.refusal import Refusal
from mjcalc.ui.printing.system import send_raw, send_to_spooler
app, sample = QApplication([]), print_sample("shop", "today")
pulse = lambda name: callable(send_raw(b"!", name))
for send in (lambda name: send_to_spooler(sample, "80mm", name), pulse):
    for name in ("ready", "rejecting", "stopped"):
        try:
            print(send(name))
        except Refusal:
            print("refused")
"""
WITHDRAW_THE_SECOND = """
from mjcalc.ui.printing.queues import put_raw, withdraw
put_raw("off", b"1")
withdraw("off", put_raw("off", b"2"))
"""


@pytest.fixture
def cups(qtbot):
    if not (shutil.which("cupsd") and shutil.which("lpadmin")):
        pytest.skip("CUPS is not installed")
    with TemporaryDirectory() as name:  # a socket's path has to be short
        folder = Path(name)
        keys = ("ServerRoot", "RequestRoot", "CacheDir", "StateDir")
        files = [f"{key} {folder}" for key in keys]
        files += [f"{log}Log {folder}/log" for log in ("Error", "Access", "Page")]
        (folder / "files").write_text("\n".join([*files, "FileDevice Yes\n"]))
        policy = "<Policy default>\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>\n"
        (folder / "conf").write_text(f"Listen {folder}/socket\nBrowsing No\n{policy}")
        (folder / "roll.ppd").write_text(ROLL_DRIVER)
        env = os.environ | {"CUPS_SERVER": f"{folder}/socket"}

        def run(*command):
            return subprocess.run(
                command, env=env, check=True, capture_output=True, timeout=60
            ).stdout

        with subprocess.Popen(
            ["cupsd", "-f", "-c", folder / "conf", "-s", folder / "files"]
        ) as server:
            try:
                qtbot.waitUntil((folder / "socket").exists, timeout=60_000)
                yield folder, run
            finally:
                server.terminate()


def test_each_queue_is_reported_as_it_answered(cups):
    folder, run = cups
    for name in ("ready", "rejecting", "stopped"):
        run("lpadmin", "-p", name, "-E", "-v", "file:///dev/null", "-P", folder / "roll.ppd")
    run("cupsreject", "rejecting")
    run("cupsdisable", "stopped")
    said = run(sys.executable, "-c", PRINT_ON_EACH).decode().split()
    assert said == ["True", "refused", "False", "True", "refused", "refused"]
    printed, _held, raw = sorted(folder.glob("d0*"))
    assert (PdfReader(printed).pages[0].mediabox.width, raw.read_bytes()) == (204, b"!")


def test_a_pulse_that_waits_can_be_withdrawn(cups):
    folder, run = cups
    run("lpadmin", "-p", "off", "-E", "-v", "file:///dev/null", "-P", folder / "roll.ppd")
    run("cupsdisable", "off")
    run(sys.executable, "-c", WITHDRAW_THE_SECOND)
    assert [line.split()[0] for line in run("lpstat", "-o").splitlines()] == [b"off-1"]

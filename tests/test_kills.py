import subprocess
import sys

from kill_script import SCRIPT

from support import ROOT


def test_a_seeded_kill_in_each_action_loses_nothing():
    command = [sys.executable, ROOT / "scripts" / "kill_harness.py", "--kills", str(len(SCRIPT))]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, f"{len(SCRIPT)} kills, 0 faults" in done.stdout) == (0, True), (
        done.stdout + done.stderr
    )

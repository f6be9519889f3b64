import subprocess
import sys

from support import ROOT


def test_a_seeded_few_kills_lose_nothing():
    command = [sys.executable, ROOT / "scripts" / "kill_harness.py", "--kills", "70"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "70 kills, 0 faults" in done.stdout) == (0, True), (
        done.stdout + done.stderr
    )

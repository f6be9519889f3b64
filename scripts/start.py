"""Set mjcalc up and open it. Arguments, such as --demo, go to the app."""

import os
import subprocess
import sys

from environment import ROOT, WINDOWS, prepare, program

# Paths arrive through the environment, so that no folder's name needs quoting.
SHORTCUT = """
$desktop = [Environment]::GetFolderPath('Desktop')
$link = (New-Object -ComObject WScript.Shell).CreateShortcut((Join-Path $desktop 'mjcalc.lnk'))
$link.TargetPath = $env:MJCALC_PROGRAM
$link.IconLocation = $env:MJCALC_ICON
$link.Save()
"""


def leave_desktop_shortcut() -> None:
    paths = {
        "MJCALC_PROGRAM": str(program("mjcalc")),
        "MJCALC_ICON": str(ROOT / "resources" / "icon.ico"),
    }
    command = ["powershell", "-NoProfile", "-Command", "; ".join(SHORTCUT.strip().splitlines())]
    if subprocess.call(command, env=os.environ | paths):
        print(f"No desktop shortcut could be made. Make one to {program('mjcalc')}.")


if __name__ == "__main__":
    prepare()
    if WINDOWS:
        leave_desktop_shortcut()
    sys.exit(subprocess.call([program("mjcalc"), *sys.argv[1:]]))

"""Set mjcalc up and run its tests. Arguments go to pytest."""

import subprocess
import sys

from environment import ROOT, prepare, program

if __name__ == "__main__":
    prepare(for_tests=True)
    sys.exit(subprocess.call([program("pytest"), *sys.argv[1:]], cwd=ROOT))

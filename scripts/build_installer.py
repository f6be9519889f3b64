"""Build the Windows installer, on Linux."""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from windows.notices import FROM_DEBIAN
from windows.packing import pack
from windows.payload import assemble
from windows.tools import COMPILER, require

MOST_MEGABYTES = 80


def build(out: Path) -> Path:
    require({"/usr/bin/makensis": "nsis", **COMPILER, **dict(FROM_DEBIAN.values())})
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="mjcalc-installer-") as folder:
        work = Path(folder)
        print("Gathering Python, Qt and mjcalc for Windows", flush=True)
        version = assemble(work, work / "payload")
        print("Packing", flush=True)
        packed = work / f"mjcalc-{version}-setup.exe"
        pack(work / "payload", version, packed)
        if (megabytes := packed.stat().st_size / 1e6) > MOST_MEGABYTES:
            sys.exit(f"The installer would be {megabytes:.1f} MB, above {MOST_MEGABYTES} MB.")
        installer = Path(shutil.copy(packed, out))
    print(f"Wrote {installer} ({megabytes:.1f} MB)")
    return installer


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out_dir", type=Path, help="where the installer is written")
    build(parser.parse_args().out_dir)

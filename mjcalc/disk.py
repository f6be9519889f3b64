"""File steps that need care on a shop's PC: renaming past a virus scanner, and reading back."""

import hashlib
import mmap
import os
import sys
import time
from io import FileIO
from pathlib import Path

from mjcalc.refusal import StorageRefusal

RENAME_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2)
_BLOCK_BYTES = 1024 * 1024


def put_in_place(finished: Path, target: Path) -> None:
    """Renames a finished file, waiting while another program holds either name."""
    for pause in (0, *RENAME_PAUSES):
        time.sleep(pause)
        try:
            finished.replace(target)
        except PermissionError:  # its folder has just been written to, so this is a lock
            continue
        return
    raise StorageRefusal(
        "Another program, such as a virus scanner or Excel, is holding {path}. Try again.",
        path=target,
    )


if sys.platform == "win32":
    import _winapi
    import msvcrt

    _SHARE_ALL, _NO_BUFFERING = 7, 0x20000000

    def _open_uncached(path: Path) -> int:
        handle = _winapi.CreateFile(
            str(path), _winapi.GENERIC_READ, _SHARE_ALL, 0, _winapi.OPEN_EXISTING, _NO_BUFFERING, 0
        )
        return msvcrt.open_osfhandle(handle, os.O_RDONLY)

else:

    def _open_uncached(path: Path) -> int:
        descriptor = os.open(path, os.O_RDONLY)
        if sys.platform == "linux":
            os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)
        return descriptor


def digest_on_device(path: Path) -> bytes:
    """Returns a flushed file's SHA-256, read from its device and not from the system's cache."""
    digest, size = hashlib.sha256(), _BLOCK_BYTES
    # Windows reads past its cache only into page-aligned memory, which a mapping is.
    with FileIO(_open_uncached(path)) as file, mmap.mmap(-1, _BLOCK_BYTES) as block:
        while size == _BLOCK_BYTES:
            size = file.readinto(block) or 0
            digest.update(block[:size])
    return digest.digest()

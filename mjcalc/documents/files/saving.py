"""Saving an exported file safely, and making names that a file or a sheet may have."""

import errno
import os
import re
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from mjcalc.disk import put_in_place
from mjcalc.documents.model import Document
from mjcalc.i18n import _
from mjcalc.refusal import Refusal

# Neither Windows nor Excel takes these in a name, but both take their full-width forms.
_FULL_WIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in "\\/:*?\"'<>|[]"}
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)
_LONGEST_STEM = 60


def plain_name(text: str, longest: int) -> str:
    """The text as a valid name for a file or a sheet, of at most `longest` UTF-16 units."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    units = printable.translate(_FULL_WIDTH).strip().encode("utf-16-le")
    return units[: 2 * longest].decode("utf-16-le", "ignore").strip()


def suggested_file_name(name: str) -> str:
    """A file name that Windows accepts, made from one whose stem may hold users' text."""
    stem, dot, suffix = name.rpartition(".")
    stem = plain_name(stem, _LONGEST_STEM).strip(". ") or "mjcalc"
    return f"{'_' if _WINDOWS_DEVICE.fullmatch(stem) else ''}{stem}{dot}{suffix}"


def save_file(path: Path, content: bytes) -> None:
    """Writes a file atomically: an older one of that name is replaced whole, or left as it was."""
    partial = path.parent / f"mjcalc-{uuid4().hex[:8]}.partial"
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # some disks say that they are full only now
        put_in_place(partial, path)
    except OSError as error:
        raise Refusal("{path} cannot be saved: {error}", path=path, error=cause_of(error)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def cause_of(error: OSError) -> str:
    """An error's cause in the system's words, or in ours for a full disk, which a clerk can fix."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _("The disk is full. Free some space and try again.")
    if error.errno == errno.ENOENT:
        return _("Its folder is not there.")
    return error.strerror or str(error)


def report_path(folder: str, report: Document) -> Path:
    """Where a day report goes in the owner's folder, which several shops may share."""
    return Path(
        folder, suggested_file_name(f"{plain_name(report.shop, 30)}-{report.file_name}.pdf")
    )

"""Turning SQLite's and the system's errors into refusals that staff can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import Timeout

from mjcalc.i18n import N_
from mjcalc.refusal import StorageRefusal

STORAGE_ERRORS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError)

_FULL = N_("The disk is full, so nothing was saved. Free some space and try again.")
_READ_ONLY = N_("{path} cannot be written. Check that it and its folder are not read-only.")
_LOCKED = N_("Another program is using the ledger, so nothing was saved. Try again.")
_DAMAGED = N_("{path} is damaged or is not a ledger. It was left as it is; restore a backup.")
_FAILED = N_("{path} cannot be read or written: {error}")
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_BY_ERRNO: dict[int | None, str] = {
    errno.ENOSPC: _FULL,
    errno.EACCES: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
}


def damaged(path: Path) -> StorageRefusal:
    return StorageRefusal(_DAMAGED, path=path)


def storage_refusal(error: Exception, path: Path) -> Exception:
    if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
        return error  # our own mistake, not the disk's
    if isinstance(error, Timeout):
        return StorageRefusal(_LOCKED)
    if isinstance(error, OSError):
        template = _BY_ERRNO.get(error.errno, _FAILED)
        return StorageRefusal(template, path=path, error=error.strerror or error)
    if isinstance(error, UnicodeDecodeError):  # SQLite's own message quotes the damaged bytes
        return damaged(path)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return StorageRefusal(_BY_SQLITE_CODE.get(code, _FAILED), path=path, error=error)


@contextmanager
def storage_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except STORAGE_ERRORS as error:
        raise storage_refusal(error, path) from error

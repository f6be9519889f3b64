"""The system's print queues where Qt falls short: noticing refused jobs, and sending raw bytes."""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import byref, c_ulong, c_void_p, c_wchar_p
from ctypes.util import find_library
from functools import cache
from tempfile import NamedTemporaryFile

_TITLE = "mjcalc"

# Paused, error, being deleted, jam, no paper, paper problem, offline, not available, no toner,
# needs a person and door open. Low toner, warming up and the like stop nothing.
_STOPPING = 0x1 | 0x2 | 0x4 | 0x8 | 0x10 | 0x40 | 0x80 | 0x1000 | 0x40000 | 0x100000 | 0x400000
_WORKS_OFFLINE = 0x400


def stops_printing(status: int, attributes: int) -> bool:
    """Whether a Windows printer with this status and these attributes holds its jobs back."""
    return bool(status & _STOPPING or attributes & _WORKS_OFFLINE)


def raw_type(driver_version: int) -> str:
    """Return the data type under which a Windows driver passes bytes on unchanged."""
    return "XPS_PASS" if driver_version == 4 else "RAW"


if sys.platform == "win32":

    def refused_last_job() -> bool:
        """Return False: Windows refuses a job at its start, which Qt does report."""
        return False

    _JOB_CONTROL_DELETE = 5

    @cache
    def _spooler() -> ctypes.WinDLL:
        return ctypes.WinDLL("winspool.drv")

    def _number_in(printer: str, function: str, *level: int | None, offset: int = 0) -> int:
        """Return a 32-bit field of the record that a spooler function gives, or 0 if it fails."""
        if not _spooler().OpenPrinterW(printer, byref(handle := c_void_p()), None):
            return 0
        query, size = getattr(_spooler(), function), c_ulong()
        query(handle, *level, None, 0, byref(size))
        record = ctypes.create_string_buffer(max(size.value, offset + 4))
        query(handle, *level, record, size, byref(size))
        _spooler().ClosePrinter(handle)
        return c_ulong.from_buffer(record, offset).value

    def is_stopped(printer: str, _qt_says: bool) -> bool:
        """Whether jobs only wait. Qt takes low toner for an error, and misses "work offline"."""
        attributes = _number_in(printer, "GetPrinterW", 5, offset=2 * ctypes.sizeof(c_void_p))
        return stops_printing(_number_in(printer, "GetPrinterW", 6), attributes)

    def driver_version(printer: str) -> int:
        return _number_in(printer, "GetPrinterDriverW", None, 2)

    def put_raw(printer: str, data: bytes) -> int:
        """Queue bytes as they are. Return the job's number, or 0 if it was refused."""
        about = (c_wchar_p * 3)(_TITLE, None, raw_type(driver_version(printer)))
        spooler, handle, written = _spooler(), c_void_p(), c_ulong()
        with ExitStack() as opened:
            if not spooler.OpenPrinterW(printer, byref(handle), None):
                return 0
            opened.callback(spooler.ClosePrinter, handle)
            job: int = spooler.StartDocPrinterW(handle, 1, about)
            if not job:
                return 0
            opened.callback(spooler.EndDocPrinter, handle)
            spooler.StartPagePrinter(handle)
            opened.callback(spooler.EndPagePrinter, handle)
            spooler.WritePrinter(handle, data, len(data), byref(written))
            return job if written.value == len(data) else 0

    def withdraw(printer: str, job: int) -> None:
        if _spooler().OpenPrinterW(printer, byref(handle := c_void_p()), None):
            _spooler().SetJobW(handle, job, 0, None, _JOB_CONTROL_DELETE)
            _spooler().ClosePrinter(handle)

else:
    _FIRST_IPP_ERROR = 0x400

    @cache
    def _cups() -> ctypes.CDLL:
        return ctypes.CDLL(find_library("cups"))

    def is_stopped(_printer: str, qt_says: bool) -> bool:
        return qt_says

    def refused_last_job() -> bool:
        """Whether CUPS refused this thread's last job. Qt itself ignores the answer."""
        return bool(_cups().cupsLastError() >= _FIRST_IPP_ERROR)

    def put_raw(printer: str, data: bytes) -> int:
        """Queue bytes as they are. Return the job's number, or 0 if it was refused."""
        as_it_is = (ctypes.c_char_p * 2)(b"raw", b"true")
        with NamedTemporaryFile(buffering=0) as file:
            file.write(data)
            names = (text.encode() for text in (printer, file.name, _TITLE))
            return int(_cups().cupsPrintFile(*names, 1, as_it_is))

    def withdraw(printer: str, job: int) -> None:
        _cups().cupsCancelJob(printer.encode(), job)

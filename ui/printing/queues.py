"""The system's print queues where Qt falls short: noticing refused jobs, and sending raw bytes."""

import ctypes
import sys
from contextlib import ExitStack
from ctypes import byref, c_ulong, c_void_p, c_wchar_p
from ctypes.util import find_library
from functools import cache
from tempfile import NamedTemporaryFile

_TITLE = "mjcalc"

if sys.platform == "win32":

    def refused_last_job() -> bool:
        """Return False: Windows refuses a job at its start, which Qt does report."""
        return False

    _JOB_CONTROL_DELETE = 5

    @cache
    def _spooler() -> ctypes.WinDLL:
        return ctypes.WinDLL("winspool.drv")

    def put_raw(printer: str, data: bytes) -> int:
        """Queue bytes as they are. Return the job's number, or 0 if it was refused."""
        spooler, handle, written = _spooler(), c_void_p(), c_ulong()
        with ExitStack() as opened:
            if not spooler.OpenPrinterW(printer, byref(handle), None):
                return 0
            opened.callback(spooler.ClosePrinter, handle)
            job: int = spooler.StartDocPrinterW(handle, 1, (c_wchar_p * 3)(_TITLE, None, "RAW"))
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

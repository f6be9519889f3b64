"""What is asked of Windows. The calls themselves run under Wine, by scripts/check_windows.py."""

import sys

import pytest

from mjcalc import power
from mjcalc.ui.printing import queues

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="calls Windows")
LOW_TONER, WARMING_UP, NO_PAPER, WORKS_OFFLINE = 0x20000, 0x10000, 0x10, 0x400


def test_only_a_real_stop_refuses_the_drawers_pulse():
    assert not queues.stops_printing(LOW_TONER | WARMING_UP, 0x40)
    assert queues.stops_printing(LOW_TONER | NO_PAPER, 0) and queues.stops_printing(
        0, WORKS_OFFLINE
    )


def test_a_v4_driver_gets_raw_bytes_as_xps_pass():
    assert [queues.raw_type(version) for version in (0, 3, 4)] == ["RAW", "RAW", "XPS_PASS"]


@on_windows
def test_windows_keeps_the_pc_awake_until_told_otherwise():
    power.keep_awake(True, screen=True)
    before = power.keep_awake(False) & 0xFFFFFFFF
    assert before == power.CONTINUOUS | power.SYSTEM_REQUIRED | power.DISPLAY_REQUIRED


@on_windows
def test_windows_agrees_to_reopen_the_app():
    assert power.reopen_after_restart(["--db", "C:\\雀荘 の\\ledger.sqlite"]) == 0


@on_windows
def test_a_printer_that_is_not_there_has_no_status_and_takes_no_job():
    assert not queues.is_stopped("none", True) and queues.put_raw("none", b"x") == 0

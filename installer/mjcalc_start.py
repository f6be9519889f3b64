"""What the installed mjcalc.exe and mjcalc-cli.exe run."""

import os
import sys

_FOR_OTHER_PROGRAMS = ("PYTHON", "QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH")


def _prepare() -> None:
    for name in [name for name in os.environ if name.startswith(_FOR_OTHER_PROGRAMS)]:
        del os.environ[name]
    if sys.platform == "win32":
        from _winapi import GetModuleFileName

        # Even an isolated Python takes its own name from PYTHONEXECUTABLE.
        sys.executable = sys.argv[0] = GetModuleFileName(0)
    # So multiprocessing starts this same .exe, which for the window has no console.
    vars(sys).update(frozen=True, _base_executable=sys.executable)
    if sys.argv[1:2] == ["--multiprocessing-fork"]:
        from multiprocessing import freeze_support

        freeze_support()


def _show_failure() -> None:
    """Without a console, a start that fails would otherwise show nothing."""
    if sys.platform == "win32":
        from ctypes import windll
        from traceback import format_exc

        words = f"mjcalc はエラーのため終了します。\n\n{format_exc(limit=-3)}"
        windll.user32.MessageBoxW(None, words, "mjcalc", 0x10)  # MB_ICONERROR


def window() -> None:
    _prepare()
    try:
        from mjcalc.ui.launch import main

        main()
    except Exception:
        _show_failure()
        raise


def console() -> None:
    _prepare()
    from mjcalc.cli import main

    main()

"""Run inside Wine, to do what a clerk would: `read` the windows, or `press` a button in one.

`press TEXT BUTTON_ID` and `close TEXT` act on the window that shows TEXT.
"""

import ctypes
import json
import sys
from ctypes import c_void_p

WM_CLOSE, WM_COMMAND = 0x10, 0x111
user32 = ctypes.CDLL("user32")


def visible_windows(parent: c_void_p | None = None) -> list[c_void_p]:
    found: list[c_void_p] = []

    def note(window: int, _unused: int) -> bool:
        found.append(c_void_p(window))
        return True

    each = ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, c_void_p)(note)
    if parent:
        user32.EnumChildWindows(parent, each, None)
    else:
        user32.EnumWindows(each, None)
    return [window for window in found if user32.IsWindowVisible(window)]


def words_in(window: c_void_p) -> str:
    lines, buffer = [], ctypes.create_unicode_buffer(2000)
    for part in (window, *visible_windows(window)):
        user32.GetWindowTextW(part, buffer, len(buffer))
        lines.append(buffer.value)
    return "\n".join(lines)


def main(action: str, text: str = "", button: str = "0") -> None:
    windows = visible_windows()
    if action == "read":
        print(json.dumps([words_in(window) for window in windows]))
    else:
        window = next(window for window in windows if text in words_in(window))
        message = WM_COMMAND if action == "press" else WM_CLOSE
        user32.PostMessageW(window, message, c_void_p(int(button)), None)


if __name__ == "__main__":
    main(*sys.argv[1:])

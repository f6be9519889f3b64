"""Which buttons and menu items exist, and which of them a test has pressed.

One is known by the line that made it, its caption if that is ours, and the function that it runs.
"""

import ast
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu
from update_catalogue import translations

from mjcalc.i18n import language
from mjcalc.ui.widgets import button as buttons
from support import ROOT

UI = ROOT / "ui"
MAKERS = {
    "Button",
    "SeatCard",
    "IconButton",
    "ItemTile",
    "NameButton",
    "RailButton",
    "StepButton",
    "Head",
    "TileButton",
    "Plate",
    "Dialog",
    "pop_menu",
}
ASKERS = {"ask", "ask_reason", "ask_who", "ask_to_confirm", "usual_reasons"}
WIDGETS = str(Path(buttons.__file__).parent.parent)


def _function(handler):
    while True:
        if isinstance(handler, partial):
            handler = handler.func
        elif getattr(handler, "__qualname__", "").startswith("Dialog.closing"):
            handler = handler.__closure__[
                handler.__code__.co_freevars.index("handler")
            ].cell_contents
        else:
            code = getattr(handler, "__code__", None)
            return f"{getattr(handler, '__qualname__', '')}:{code.co_firstlineno}" if code else ""


class Census:
    def __init__(self):
        self.made, self.pressed, self.lines = set(), set(), set()
        self.counts = True
        self._captions = set(translations().values())

    def _note(self, caption, handler):
        frame, sites = sys._getframe(2), []
        while frame:
            if frame.f_code.co_filename.startswith(WIDGETS):
                name = Path(frame.f_code.co_filename[len(WIDGETS) + 1 :]).as_posix()
                sites.append((name, frame.f_lineno))
            frame = frame.f_back
        sites = [site for site in sites if site[0] != "widgets/button.py"]
        if not (sites and self.counts and language() == "ja"):
            return None
        self.lines.update(sites)
        known = "{}:{}".format(*sites[0]), caption * (caption in self._captions), _function(handler)
        self.made.add(known)
        return known

    def watch(self, patch):
        make_button, fill_menu = buttons.Button.__init__, buttons.add_choice

        def button(made, text, handler, *rest, **named):
            make_button(made, text, handler, *rest, **named)
            made.clicked.connect(partial(self._press, self._note(text, handler)))

        def choice(menu: QMenu, text, handler):
            fill_menu(menu, text, handler)
            menu.actions()[-1].triggered.connect(partial(self._press, self._note(text, handler)))

        patch.setattr(buttons.Button, "__init__", button)
        patch.setattr(buttons, "add_choice", choice)

    def _press(self, known, _checked=False):
        self.pressed.add(known)

    @contextmanager
    def paused(self):
        """What a monkey happens to press is no test of it."""
        self.counts = False
        try:
            yield
        finally:
            self.counts = True

    def never_made(self):
        for path in sorted(UI.rglob("*.py")):
            name = path.relative_to(UI).as_posix()
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and (
                    getattr(node.func, "id", "") in MAKERS | ASKERS
                    or any(keyword.arg == "confirm" for keyword in node.keywords)
                ):
                    span = range(node.lineno, node.end_lineno + 1)
                    if not any((name, line) in self.lines for line in span):
                        yield f"never shown: ui/{name}:{node.lineno}"

    def gaps(self):
        unpressed = sorted(self.made - self.pressed)
        return [*self.never_made(), *("never pressed: ui/" + " ".join(each) for each in unpressed)]

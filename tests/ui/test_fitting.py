"""The driver checks the fit after every press. These tests take it to the tightest places."""

import ast

import pytest
from misfits import misfits
from PySide6.QtCore import QSize
from PySide6.QtGui import QRawFont
from update_catalogue import translations

from books import per_hour
from mjcalc.i18n import _, set_language
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.ui import theme
from mjcalc.ui.management.settings.screen import PAGES
from mjcalc.ui.widgets.button import Button
from support import ROOT, act, set_shop, start

SIZES = {
    "smallest": (1024, 540),
    "at 125%": (1093, 560),
    "square": (1024, 700),
    "wide": (1366, 680),
}


@pytest.mark.parametrize(
    ("size", "language"), [*((size, "ja") for size in SIZES), ("smallest", "en"), ("square", "en")]
)
def test_every_screen_fits(open_window, desk, size, language):
    set_language(language)
    set_shop(
        desk,
        tenders=["クレジットカード"],
        printing={"drawer": "escpos"},
        rental_plans=per_hour(1200),
    )
    act(desk, "setup", staff=["とても長い名前の店員"])
    act(desk, "open-day")
    start(desk, ["勅使河原 三郎左衛門", "長谷川", "佐々木", "五十嵐"], "yonma-advanced")
    clerk = open_window(desk, QSize(*SIZES[size]))
    clerk.shot(f"fit-floor-{size}-{language}")
    clerk.keys("Ctrl+1 s a 3 3 t")
    clerk.type("234m067p11s55z5z k9999m d3p")
    clerk.shot(f"fit-tiles-{size}-{language}")
    clerk.keys("Esc")
    clerk.shot(f"fit-play-{size}-{language}")
    clerk.keys("Return g 6 0 0 Return 3 0 0 Return - 5 0 Return Return")
    clerk.shot(f"fit-result-{size}-{language}")
    clerk.keys("s b")
    assert clerk.view.stored.status == "settled"
    clerk.keys("F1 n Esc F2 Down F3 c 0 Down Return F4 c")
    clerk.shot(f"fit-close-{size}-{language}")
    clerk.keys("Esc Ctrl+0 F5 b r f F6 Return F7 F8 F9")
    clerk.click(*map(_, PAGES))
    assert clerk.window.size().toTuple() == SIZES[size]


@pytest.mark.parametrize("size", ["smallest", "square"])
def test_the_tiles_of_every_shipped_rule_set_fit(open_window, desk, size):
    act(desk, "setup", rule_sets=[{"profile": id_} for id_ in shipped_ids()])
    clerk = open_window(desk, QSize(*SIZES[size]))
    for id_ in shipped_ids():
        game = start(desk, "ABCD"[: shipped(id_).game.players], id_)
        clerk.window.tick()
        clerk.keys("Ctrl+1 w s s t")
        assert clerk.offers("この手で入力")
        act(desk, "cancel", game=game)


def test_targets_are_a_fingers_size_where_the_screen_is_not_scaled(open_window, desk):
    start(desk, "ABCD", "yonma-advanced")
    clerk = open_window(desk, QSize(1366, 700))
    for key in ("Ctrl+1", "j", "g", "Ctrl+2", "Ctrl+0", *(f"F{n}" for n in range(1, 10))):
        clerk.keys(key)
        small = [each for each in clerk.visible(Button) if min(each.size().toTuple()) < 42]
        assert [each.text() or each.accessibleName() for each in small] == [], key


def test_a_misfit_is_noticed(clerk):
    clerk.open_table("1卓")
    clerk.button("ゲーム開始").resize(40, 900)
    found = " ".join(misfits(clerk.window))
    assert "is cut off" in found and "sticks out" in found


def test_the_font_has_every_character_that_we_write():
    sources = [path for folder in ("mjcalc", "ui") for path in (ROOT / folder).rglob("*.py")]
    texts = [
        *(text for pair in translations().items() for text in pair),
        *(path.read_text("utf-8") for path in (ROOT / "profiles").glob("*.toml")),
        *(
            node.value
            for path in sources
            for node in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ),
    ]
    font = QRawFont.fromFont(theme.font(15))
    shown = {character for character in "".join(texts) if character.isprintable()}
    shown.remove("\ufffd")  # looked for in a file, to tell that its encoding is another
    assert [each for each in shown if not font.supportsCharacter(ord(each))] == []
    assert not font.supportsCharacter(ord("▾"))

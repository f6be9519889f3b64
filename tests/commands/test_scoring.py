import json
import subprocess
import sys

import pytest

from support import answers, run

GAME = {
    "id": "g1",
    "profile": "sanma-flat30",
    "events": [{"type": "tsumo", "riichi": [1], "wins": [{"seat": 1, "han": 6}]}],
}
HAND = {
    "profile": "yonma-basic",
    "seat_wind": "S",
    "round_wind": "E",
    "tsumo": False,
    "hand": {"tiles": "234m234s78s11p678p", "win": "9s"},
}
LINE = json.dumps(GAME)


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        json.dumps(GAME, indent=2),
        f"\ufeff{LINE}\r\n\r\n",
        json.dumps([GAME], indent=1),
        json.dumps(GAME | {"source": "my app"}),
    ],
)
def test_a_record_however_it_was_saved(text):
    (answer,) = answers("replay", "-", "--json", stdin=text.encode())
    assert answer["scores_after"] == [[27000, 47000, 31000]]


@pytest.mark.parametrize(
    ("text", "event", "cause"),
    [
        (LINE[:-5], None, "not valid JSON"),
        (LINE.replace('"han"', '"hann"'), 0, "events[0].wins[0].hann: There is no such key"),
        (LINE.replace("6}", "6.5}"), 0, "whole number"),
        (LINE.replace('"seat": 1', '"seat": 3'), 0, "no seat 3"),
        (LINE.replace('"id"', '"previous_tpo"'), None, "previous_tpo"),
        (LINE.replace('"id"', '"profile"'), None, "appears twice"),
        ('{"a": ' + "[" * 5000 + "]" * 5000 + "}", None, "nested"),
        (
            json.dumps(GAME | {"events": [{"type": "penalty", "seat": 0}] * 1001}),
            None,
            "more than 1000",
        ),
    ],
)
def test_a_broken_record_is_named_and_the_next_is_scored(text, event, cause):
    result = run("replay", "-", "--json", stdin=f"{LINE}\n{text}\n{LINE}\n")
    _first, broken, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, broken["error"]["event"], last["id"]) == (1, event, "g1")
    assert "line 2" in broken["error"]["message"] and cause in broken["error"]["message"]


def test_another_encoding_is_named():
    text = json.dumps(GAME | {"table": "一卓"}, ensure_ascii=False).encode("cp932")
    assert "not UTF-8" in run("replay", "-", stdin=text).output


def test_an_oversized_record_is_refused():
    assert "larger than" in run("replay", "-", stdin='{"id": "' + "x" * 5_000_000).output


def test_tables_for_people():
    assert "Haneman 4000/8000" in run("replay", "-", stdin=[GAME]).output
    assert (
        "平和  1翻\n副底 20 + 門前ロン 10 → 30符\n30符1翻　1000"
        in run("--lang", "ja", "hand", "-", stdin=[HAND]).output
    )


@pytest.mark.parametrize(("command", "record"), [("replay", GAME), ("hand", HAND)])
def test_scoring_never_imports_qt(command, record):
    program = (
        "import sys; from mjcalc.cli import cli; cli(standalone_mode=False);"
        "sys.exit('PySide6' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, command, "-", "--json"],
        input=json.dumps(record).encode(),
        capture_output=True,
    )
    assert (done.returncode, b"error" in done.stdout, bool(done.stdout)) == (0, False, True)

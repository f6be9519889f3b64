import json
import subprocess
import sys

import pytest

from support import run

SETUP = {"do": "setup", "shop": {"name": "X", "items": [{"name": "Cola", "yen": 150}]}}
SELL = {"do": "sell", "person": "A", "item": "Cola"}
PAY = {"do": "pay", "person": "A", "given": 200}


@pytest.fixture
def db(tmp_path):
    return tmp_path / "new.sqlite"


def test_a_run_goes_on_after_a_refusal_and_exits_with_1(db):
    lines = [json.dumps(SETUP), '{"do": ', json.dumps(PAY), json.dumps(SELL), json.dumps(PAY)]
    result = run("act", "-", "--json", "--db", db, stdin="\n".join(lines))
    _setup, broken, early, _sold, paid = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, paid) == (1, {"ok": True, "change": 50})
    assert broken["error"]["message"].startswith("line 2: This is not valid JSON")
    assert early == {"error": {"code": "refused", "message": "line 3: Nobody is called “A”."}}


def test_answers_for_people(db):
    result = run("act", "-", "--db", db, stdin=[SETUP, SELL, {"do": "look"}, PAY, PAY])
    assert "accounts: (A 150)" in result.stdout and "line 4: OK  change: 50" in result.stdout
    assert result.stderr == "line 5: Nothing is due.\n"


def test_an_empty_file_says_so(db):
    result = run("act", "-", "--db", db, stdin="")
    assert (result.exit_code, result.stderr) == (0, "The file holds no record.\n")


def test_acting_never_imports_qt(db):
    program = (
        "import sys; from mjcalc.cli import cli; cli(standalone_mode=False);"
        "sys.exit('PySide6' in sys.modules)"
    )
    actions = [SETUP, SELL, PAY, {"do": "receipt", "person": "A"}, {"do": "close", "counted": 0}]
    done = subprocess.run(
        [sys.executable, "-c", program, "act", "-", "--json", "--db", db],
        input=json.dumps(actions).encode(),
        capture_output=True,
    )
    assert (done.returncode, done.stdout.count(b'"ok": true')) == (0, 5)

"""Whole shop days, through the command line. The expected values are model-labelled."""

import json
from itertools import groupby

import pytest

from support import ROOT, answers, run

# A debt or a tender that is not expected is as wrong as a missing one.
COMPLETE = {"accounts", "collected", "rates", "refunded", "tenders", "tickets"}
CASES = [
    json.loads(line)
    for path in sorted((ROOT / "tests" / "cases").glob("*-days.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]


def only(expected, actual):
    """`actual`, cut down to the keys that `expected` speaks of."""
    if isinstance(expected, list) and len(expected) == len(actual):
        return list(map(only, expected, actual))
    if not isinstance(expected, dict):
        return actual
    return {
        key: value if key in COMPLETE or key not in expected else only(expected[key], value)
        for key, value in actual.items()
        if key in expected or key == "error"
    }


def answered(steps, db):
    for is_command, group in groupby(steps, lambda step: "run" in step):
        if not is_command:
            actions = [{key: step[key] for key in step.keys() - {"expect"}} for step in group]
            yield from answers("act", "-", "--json", "--db", db, stdin=actions)
            continue
        for step in group:
            result = run(*step["run"], "--db", db)
            yield json.loads(result.stdout) if "expect" in step else {"ok": not result.exit_code}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_day(case, tmp_path):
    steps = [*case["steps"], {"run": ["verify"]}]
    for step, answer in zip(steps, answered(steps, tmp_path / "day.sqlite"), strict=True):
        expected = step.get("expect", {"ok": True})
        assert only(expected, answer) == expected, step

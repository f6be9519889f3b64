"""One house rule a case, through the command line. The expected values are model-labelled."""

import json

import pytest

from support import ROOT, answers


def cases(name, command):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [pytest.param(command, case, id=case["id"]) for case in map(json.loads, lines)]


def only(expected, actual):
    """`actual`, cut down to the keys that `expected` speaks of."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: only(value, actual.get(key, "missing")) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize(
    ("command", "case"),
    [
        *cases("house-games", "replay"),
        *cases("more-games", "replay"),
        *cases("house-hands", "hand"),
        *cases("more-hands", "hand"),
        *cases("reported-hands", "hand"),
    ],
)
def test_case(command, case):
    (answer,) = answers(command, "-", "--json", stdin=[case["input"]])
    assert only(case["expect"], answer) == case["expect"], case["why"]

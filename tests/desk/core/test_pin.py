"""What the manager's PIN guards, and that it goes nowhere else."""

import json

import pytest

from books import PIN, buy, last_entry, per_hour, played, refused, refuses, sell, stock, take_back
from mjcalc.desk.cash.actions.drawer import SetFloat
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.management.actions.setup import Setup
from support import act, run, start

WHY = {"reason": "why"}
GUARDED = [
    ("amend", {"game": "settled", "final": {"order": [1, 0, 2]}, **WHY}),
    ("reopen", {"game": "settled", **WHY}),
    ("void", {"game": "settled", **WHY}),
    ("abandon", {"game": "running", **WHY}),
    ("cancel", {"game": "running", "at": "2026-12-24T20:11"}),
    ("cancel", {"game": "running", "at": "2026-12-24T19:49"}),
    ("refund", {"person": "Owed"}),
    ("write-off", {"person": "A", **WHY}),
    ("correct-payment", {"entry": "tender", "tender": None, **WHY}),
    ("take-back", {"entry": "table_time", **WHY}),
    ("take-back", {"entry": "write_off", **WHY}),
    ("end-rental", {"table": "3卓", "since": "2026-12-24T20:30", "at": "2026-12-24T21:00"}),
    ("cancel-rental", {"table": "3卓", "at": "2026-12-24T20:06"}),
    ("correct-rental", {"table": "3卓", "since": "2026-12-24T20:30", "at": "2026-12-24T21:00"}),
    ("float", {"yen": 9999}),
    ("open-day", {"yen": 9999}),
    ("correct-date", {"at": "2026-12-22T20:00", **WHY}),
    ("setup", {"shop": {"rental_plans": per_hour(1)}}),
    ("setup", {"rule_sets": [{"profile": "sanma-flat30", "game_fee": 1}]}),
    ("setup", {"new_pin": ""}),
    ("save-person", {"details": {"name": "S", "role": "staff"}}),
    ("save-person", {"person": "A", "details": {"price_class": "Student"}}),
    ("import-customers", {"rows": [[1, {"name": "S", "role": "staff"}]]}),
    ("import-customers", {"rows": [[1, {"name": "S", "price_class": "Student"}]]}),
    ("merge", {"person": "A", "duplicate": "Gone"}),
    ("anonymise", {"person": "Gone"}),
]
FREE = [
    ("abandon", {"game": "running", "charge_fees": True, **WHY}),
    ("cancel", {"game": "running", "at": "2026-12-24T20:10"}),
    ("cancel-rental", {"table": "3卓", "at": "2026-12-24T20:05"}),
    ("end-rental", {"table": "3卓", "since": "2026-12-24T19:30"}),
    ("float", {"yen": 10000}),
    ("open-day", {"yen": 10000}),
    ("correct-payment", {"entry": "tender", "tender": "Card", **WHY}),
    ("discount", {"person": "A", "yen": 100, **WHY}),
    ("free-game", {"person": "A", "game": "settled"}),
    ("take-back", {"person": "Gone", "item": "Cola", **WHY}),
    ("save-person", {"person": "A", "details": {"note": "tea"}}),
    ("preferences", {"language": "en"}),
]


@pytest.fixture
def resolved(desk):
    """Fills a busy shop's ids into an action's keys."""
    desk.ledger.write("PRAGMA synchronous = OFF")
    act(stock(desk), "float", yen=10000)
    ids = {"settled": played(desk), "running": start(desk, "DEF", table="2卓")}
    act(desk, "rent", table="3卓", person="A")
    act(desk, "end-rental", table="3卓")
    act(desk, "rent", table="3卓", person="B")
    buy(desk, "Cola", name="Owed")
    take_back(desk, "Cola", "Owed")
    sell(desk, "Cola", "Gone")
    act(desk, "write-off", person="Gone", **WHY)
    act(desk, "leave", person="Gone")
    act(desk, "setup", new_pin=PIN)
    ids |= {kind: last_entry(desk, kind) for kind in ("tender", "table_time", "write_off")}
    return lambda keys: keys | {key: ids[keys[key]] for key in keys.keys() & {"game", "entry"}}


def approved(desk):
    return desk.ledger.value("SELECT approved FROM action ORDER BY id DESC")


@pytest.mark.parametrize(("do", "keys"), GUARDED)
def test_what_the_pin_guards(desk, resolved, do, keys):
    with refused(desk, "needs the manager's PIN", "pin"):
        act(desk, do, **resolved(keys))
    with refused(desk, "not the PIN", "pin"):
        act(desk, do, pin="1111", **resolved(keys))
    act(desk, do, pin="２４６８１３５７", **resolved(keys))
    assert approved(desk)


@pytest.mark.parametrize(("do", "keys"), FREE)
def test_what_a_clerk_may_do_alone(desk, resolved, do, keys):
    act(desk, do, **resolved(keys))
    assert not approved(desk)


def test_a_pin_that_was_shown_vouches_until_it_is_changed(desk, clock):
    act(desk, "float", yen=300)
    act(desk, "setup", new_pin=PIN)
    with desk.vouching(desk.with_pin(desk.vouched, PIN)):
        desk.do(SetFloat(yen=200))
        desk.do(Setup(new_pin="9999"))
        with refused(desk, "needs the manager's PIN", "pin"):
            desk.do(SetFloat(yen=100))
    act(desk, "setup", new_pin="", pin="9999")
    desk.do(SetFloat(yen=100))
    assert desk.drawer.current_float() == 100


def test_a_pin_is_4_to_12_digits(desk):
    for typed in ("123", "1" * 13, "12a4"):
        refuses(desk, "4 to 12 digits", "setup", new_pin=typed)


def test_the_pin_is_never_stored_or_echoed(desk, clock):
    actions = [
        {"do": "setup", "id": "a", "new_pin": PIN},
        {"do": "setup", "id": "b", "pin": PIN},
        {"do": "setup", "pin": int(PIN)},
        {"do": "setup", "pin": [PIN]},
        {"do": "setup", "pin": PIN * 9},
        {"do": "setup", "pin": PIN + "\ud800"},
        {"do": "setup", "pin": PIN, "new_pin": int(PIN)},
        {"do": "setup", "pni": PIN},
        [[{"do": "setup", "pin": PIN}]],
    ]
    said = run("act", "-", "--json", "--db", desk.path, stdin=actions).output
    assert ["ok" in json.loads(line) for line in said.splitlines()] == [True] * 2 + [False] * 7
    assert PIN not in said + repr(Setup(new_pin=PIN)) + repr(Actor(clock(), pin=PIN))
    assert not any(PIN.encode() in file.read_bytes() for file in desk.path.parent.glob("shop.sq*"))
    assert Setup(new_pin=PIN).content() == Setup(new_pin="9999").content()

"""Whatever comes in, the answer is a result or a refusal."""

import copy
import json
from contextlib import suppress
from random import Random

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st
from kill_script import sample

from books import RON, buy, correct, dump, last_entry, stock, take_back
from mjcalc.desk.core.action import ACTIONS
from mjcalc.desk.core.wire import Sender
from mjcalc.desk.games.drafts.tile_draft import TileDraft
from mjcalc.documents.papers.score_table import score_table
from mjcalc.documents.wall.sheet import wall_sheet
from mjcalc.game.simulation import random_game
from mjcalc.hand.record import Situation
from mjcalc.hand.tile_set import tile_set
from mjcalc.hand.tiles import notation
from mjcalc.hand.written import parse_tiles
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped, shipped_ids
from mjcalc.rules.profile import settings
from support import ROOT, act, faults, run, settled

SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-3, 15)
    | st.integers()
    | st.floats()
    | st.text(max_size=12)
    | st.sampled_from(
        ["\ud800", "\0", "1m", "wild", "ron", "none", "9999-12-31T23:59", 1000, 25000]
    )
)
JSON = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=6), inner, max_size=3)
    ),
    max_leaves=6,
)
TILE_TEXT = st.text("0123456789mpsz ckadugbrwxn*東１赤五二⑤②筒P\U0001f00b", max_size=40) | st.text(
    max_size=20
)


def records(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return st.sampled_from([json.loads(line)["input"] for line in lines])


def spoiled(data, record):
    """The record with one part, at any depth, replaced by anything."""
    record = holder = copy.deepcopy(record)
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (
            isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 4))
        ):
            holder[key] = data.draw(JSON)
            return record
        holder = holder[key]


def check_answered(command, text, *options):
    result = run(command, "-", "--json", *options, stdin=text)
    lines = [json.loads(line) for line in result.stdout.split("\n") if line]
    assert result.exit_code == any("error" in line for line in lines)


@given(TILE_TEXT)
def test_tile_notation(text):
    with suppress(Refusal):
        tiles = parse_tiles(text)
        assert parse_tiles(notation(tiles)) == tiles


@given(st.sampled_from(shipped_ids()), TILE_TEXT, st.integers(0, 9999).map(Random))
def test_typing_and_then_tapping_tiles(profile_id, text, dice):
    draft = TileDraft(shipped(profile_id), Situation(1, 0, True))
    with suppress(Refusal):
        draft.type(text)
    for _tap in range(20):
        draft.target = dice.choice(["hand", *draft.targets()])
        if draft.can_tap(tile := dice.choice(list(tile_set(draft.profile)))):
            draft.tap(tile)
    again = TileDraft(draft.profile, draft.situation)
    again.load(draft.hand())  # what the picker allows, the set holds
    assert sorted(again.holding.tiles) == sorted(draft.holding.tiles)


@given(st.sampled_from(["replay", "hand"]), st.binary(max_size=60) | JSON.map(json.dumps))
def test_any_bytes(command, text):
    check_answered(command, text)


@given(st.data(), records("house-games"))
def test_a_spoiled_game(data, record):
    check_answered("replay", json.dumps(spoiled(data, record)))


@given(st.data(), records("house-hands"))
def test_a_spoiled_hand(data, record):
    check_answered("hand", json.dumps(spoiled(data, record)))


def test_a_spoiled_export(desk, tmp_path):
    correct(desk, "void", settled(desk))
    record, db = (
        json.loads(run("export", "--db", desk.ledger.path).stdout),
        tmp_path / "other.sqlite",
    )

    @given(st.data(), st.uuids())
    def imports_or_refuses(data, uid):
        text = json.dumps(spoiled(data, record | {"id": str(uid)}))
        assert run("import", "-", "--db", db, stdin=text).exit_code in (0, 1)

    imports_or_refuses()
    assert run("verify", "--db", db).exit_code == 0


def test_any_bytes_as_actions(desk):
    @given(st.binary(max_size=60) | JSON.map(json.dumps))
    def answered(text):
        check_answered("act", text, "--db", desk.path)

    answered()


def valid_actions(desk):
    """Fills the shop, and returns the keys of each action."""
    buy(stock(desk), "Cola", name="Owed")
    take_back(desk, "Cola", "Owed")
    act(desk, "leave", person="Owed", unpaid=True)
    act(desk, "setup", staff=["S"])
    act(desk, "pair-device", name="old", sha256="1" * 64)
    act(desk, "rent", table="3卓", person="Owed")
    act(desk, "save-person", details={"name": "Gone"})
    act(desk, "cash", yen=1, reason="x", at="2026-12-28T20:00")
    done = {"game": settled(desk)}
    act(desk, "pay", person="B")
    seating = {"profile": "sanma-flat30", "players": ["D", {"name": "E"}, ""], "first_dealer": 0}
    running = {"game": act(desk, "start", table="2卓", **seating)["game"]}
    for do, keys in (("record", {"event": RON}), ("record", {"event": RON}), ("undo", {})):
        act(desk, do, **running, **keys)
    later = {"since": "2026-12-25T19:00", "minutes": 60, "people": 2, "note": "x"}
    booked = act(desk, "reserve", person="A", table="4卓", **later)["reservation"]
    final, a = {"final": {"scores": [45000, 35000, 25000], "chips": [1, 0, -1]}}, {"person": "A"}
    offers = [{"profile": "sanma-flat30", "game_fee": 1}, {"rules": shipped("m-league").as_json()}]
    cup = {"competition": "cup"}
    terms = {"name": "Cup", "profile": "sanma-flat30", "minutes": 50, "ties": ["tops"], **cup}
    act(desk, "competition", **terms)
    for name in "ABC":
        act(desk, "enter", person=name, **cup)
    act(desk, "seat-round", by="fresh", **cup)
    brought = {"born": "H2.4.1", "phone": "1", "barred": True, "tickets": 1}
    penalty = {"points": 1.5, "reason": "x", **a, **cup}
    return {
        "competition": terms | {"entry_fee": 1, "measure": "best-run", "run": 2},
        "enter": {"team": "T", "filler": False, "ahead": False, "paid": "cash", **a, **cup},
        "withdraw": a | cup,
        "strike-off": a | cup,
        "seat-round": {"by": "fresh", "rounds": 1, "order": [["A", "B", "C"]], **cup},
        "swap-seats": {"other": "B", "round": 1, **a, **cup},
        "substitute": {"by": "S", "points": -30, **a, **cup},
        "start-round": cup,
        "more-time": {"minutes": 5, "table": "1卓", **cup},
        "penalise": penalty,
        "cut": {"keep": 1, "carry": "half", "bonus": [1], "going_on": ["B"], **cup},
        "end-competition": cup,
        "take-back-step": {"entry": act(desk, "penalise", **penalty)["entry"], **cup},
        "setup": {"shop": desk.shop.as_json(), "rule_sets": offers, "staff": ["T"], "new_pin": ""},
        "preferences": {"language": "en", "printing": {"paper": "a4"}},
        "on-duty": {"person": "S"},
        "start": seating | {"table": "4卓", "game": "g", "players": ["A", {"name": "X"}, ""]},
        "play-on": {"table": "2卓", "game": "g", "later": True},
        "change-players": {"table": "2卓", "later": True},
        "break-up": {"table": "1卓"},
        "move-table": {"table": "2卓", "to": "4卓"},
        "last-call": a | {"table": "1卓", "called": True, "maybe": True},
        "seat": a | {"table": "4卓", "chair": 1, "profile": "sanma-flat30"},
        "progress": {"table": "2卓", "stage": "south"},
        "stand-in": {"table": "2卓", "person": "D", "staff": "S"},
        "reserve": a | later | {"profile": "sanma-flat30", "replaces": booked},
        "cancel-reservation": {"reservation": booked},
        "take-over": a | {"table": "2卓", "chair": 0, "newcomer_pays": True},
        "record": running | {"event": RON, "step": 3},
        "correct": running | {"index": 0, "event": RON, "drop_later": True},
        **dict.fromkeys(["undo", "redo", "cancel"], running),
        "pair-device": {"name": "new", "kind": "phone", "staff": "S", "sha256": "0" * 64},
        "revoke-device": {"name": "old"},
        "deduct": running | {"seat": 0, "points": 8000, "reason": "late"},
        "settle": running | final,
        "abandon": running | {"charge_fees": True},
        "amend": done | final,
        **dict.fromkeys(["reopen", "void"], done),
        **dict.fromkeys(["arrive", "stand-up", "stop-waiting", "write-off", "keep-on-account"], a),
        "leave": a | {"unpaid": True},
        "wait": a | {"profile": "sanma-flat30", "or_profile": "sanma-gotou"},
        "sell": a | {"item": "Cola", "quantity": 2, "yen": None},
        "take-back": {"entry": last_entry(desk, "item")},
        "discount": a | done | {"yen": 100, "visit": None},
        "free-game": a | done,
        "pay": a | {"tender": "cash", "given": 1000, "ending": {"3卓": 600}},
        "pay-bill": a | {"others": ["C"], "shares": [{"yen": 1, "given": 5}, {"tender": "Card"}]},
        "formal-receipt": {"person": "B", "addressee": "x", "purpose": "x", "replaces": None},
        "refund": {"person": "Owed"},
        "correct-payment": {"entry": last_entry(desk, "tender"), "tender": "Card"},
        "receipt": {"person": "B", "visit": None},
        "rent": a | {"table": "4卓", "plan": "セット", "people": 4},
        "correct-rental": {
            "table": "3卓",
            "since": "2026-12-24T19:00",
            "plan": "セット",
            "people": 3,
        },
        "person": {
            "name": "A",
            "barred": True,
            "not_with": ["B"],
            "id_checked": True,
            "briefed": True,
        },
        "first-dealer": {"table": "1卓", "chair": 1},
        "end-rental": {"table": "3卓", "since": "2026-12-24T19:00"},
        "cancel-rental": {"table": "3卓"},
        "float": {"yen": 100},
        "open-day": {"person": "S", "yen": 100},
        "hand-over": {"counted": 100, "to": "S", "note": "x"},
        "clerk-code": {"person": "S", "new_code": ""},
        "open-drawer": {"reason": "x"},
        "cash": {"yen": -100},
        "count": {"counted": 100, "pieces": {"100": 1}},
        "close": {"counted": 100, "pieces": {"100": 1}, "day": "2026-12-24"},
        "call-off": {"plan": 1},
        "correct-count": {"day": "2026-12-24", "counted": 100},
        "correct-player": done | {"seat": 0, "person": "Z"},
        "correct-date": {"day": "2026-12-28"},
        "save-person": a | {"details": {"name": "Z", "number": "1", "role": "staff"}},
        "merge": a | {"duplicate": "Gone"},
        "anonymise": {"person": "Gone"},
        "import-customers": {"rows": [[1, {"name": "Z", "number": "1", **brought}]]},
        "take-back-import": {"number": 1},
        "send-home": {},
        "look": {},
    }


class Rehearsed(Exception):
    """Rolls an action back, so that the next meets the same shop."""


def variants(value, odd):
    """`value` with each part in turn replaced by `odd`, or with `odd` as one more key."""
    yield odd
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: each} for each in variants(part, odd))
        yield from [value | {odd: 1}] if isinstance(odd, str) else []
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from ([*value[:index], each, *value[index + 1 :]] for each in variants(part, odd))


@pytest.mark.parametrize(
    "odd",
    [None, True, 0, -1, 10**30, 0.5, float("nan"), "", "\0", "\ud800", "x" * 5000, [], [[]], {}],
    ids=lambda odd: ascii(odd)[:12],
)
def test_any_action_with_any_part_spoiled(desk, odd):
    envelope = {"id": "a", "clerk": "S", "pin": "1", "at": "2026-12-24T20:01", "reason": "x"}
    actions, before = valid_actions(desk), dump(desk)
    actions |= {do: sample(do) for do in ACTIONS.keys() - actions.keys()}
    for do, keys in actions.items():
        action = {"do": do, **envelope, **keys}
        for each in variants(action, odd):
            with suppress(Refusal, Rehearsed), desk.ledger.transaction():
                assert Sender(desk).send(each)["ok"]
                raise Rehearsed
    assert dump(desk) == before


def test_spoiled_actions_leave_sound_books(desk):
    desk.ledger.write("PRAGMA synchronous = OFF")
    actions = [{"do": do, "reason": "x", **keys} for do, keys in valid_actions(desk).items()]

    @given(st.data(), st.sampled_from(actions))
    def answered(data, action):
        check_answered("act", json.dumps(spoiled(data, action)), "--db", desk.path)

    answered()
    assert faults(desk) == []


def test_any_text_as_a_profile(tmp_path):
    path, profile = (
        tmp_path / "any.toml",
        tomlkit.parse(run("profile", "show", "sanma-gotou").stdout).unwrap(),
    )

    @given(st.data())
    def checks(data):
        try:
            content = tomlkit.dumps(spoiled(data, profile)).encode()
        except (TypeError, ValueError):  # TOML has no null
            content = data.draw(st.binary(max_size=60))
        path.write_bytes(content)
        assert run("profile", "check", path).exit_code in (0, 1)

    checks()


@given(st.data(), st.sampled_from(shipped_ids()), st.integers(0, 99).map(Random))
def test_any_rules_that_are_accepted_can_be_played_and_printed(data, profile_id, dice):
    profile = shipped(profile_id)
    for key in data.draw(st.lists(st.sampled_from(list(settings())), min_size=5, max_size=12)):
        choices = [*settings()[key].about.choices] or [True, False, None, 0, 1, 13, 1000, 30000]
        with suppress(Refusal):
            profile = profile.with_values({key: data.draw(st.sampled_from(choices))})
    assert wall_sheet("", profile).grids and score_table("", profile).grids
    assert sum(seat.chips for seat in random_game(profile, dice).settlement) == 0

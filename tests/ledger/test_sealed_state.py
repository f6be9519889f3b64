"""Settings, reservations and the log are sealed rows without names, and lists can be rebuilt."""

import json

import pytest

from books import PIN, RON, buy, dump, look, played, report_of, stock, words
from mjcalc.shop.calendar import Period
from support import DAY, act, faults, open_desk, start, tamper

NAME = "髙橋消去"


@pytest.fixture
def busy(desk):
    stock(desk)
    act(desk, "setup", staff=["S"], new_pin=PIN)
    act(desk, "on-duty", person="S")
    played(desk)
    start(desk, "DEF", table="2卓")
    act(desk, "rent", table="3卓", person="G")
    act(desk, "reserve", person="H", table="4卓", since="2026-12-25T20:00")
    act(desk, "person", name="I", barred=True)
    act(desk, "pair-device", name="phone", sha256="0" * 64, pin=PIN)
    act(desk, "pay", person="A")
    return desk


def logged(desk):
    rows = desk.ledger.tuples("SELECT kind, body FROM arguments JOIN action ON action.id = action")
    return {kind: json.loads(body) for kind, body in rows}


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("term", "SET body = json_set(body, '$[0].fees.game_fee', 1) WHERE key = 'rule_sets'"),
        ("secret", "SET hash = NULL"),
        ("duty", "SET person = NULL"),
        ("device", "SET sha256 = NULL"),
        ("caution", "SET holds = 0"),
        ("rental", "SET people = 1"),
        ("reservation", "SET since = 'never'"),
        ("arguments", "SET body = '{}'"),
    ],
)
def test_an_edit_outside_the_app_is_found_and_the_desk_still_opens(busy, clock, table, change):
    tamper(busy.path, table, change)
    again = open_desk(busy.path, clock)
    with again.ledger:
        assert {fault.split()[0] for fault in faults(again)} == {table}
        assert len(again.lobby.promised()) == (table != "reservation")


@pytest.mark.parametrize(
    "damage",
    [
        *(f"DELETE FROM {each}" for each in ("open_visit", "open_game", "open_account")),
        *(f"DELETE FROM {each}" for each in ("result", "attendance", "cash_day")),
        "UPDATE floor_table SET rental = NULL",
        "UPDATE open_account SET balance = 1",
    ],
)
def test_a_damaged_list_is_found_and_rebuilt(busy, damage):
    before = look(busy, "drawer", "accounts", "games", "present"), busy.tables.get("3卓")
    with busy.ledger.transaction():
        busy.ledger.write(damage)
    assert any("can be rebuilt" in fault for fault in faults(busy))
    act(busy, "rebuild", pin=PIN)
    assert (look(busy, "drawer", "accounts", "games", "present"), busy.tables.get("3卓")) == before
    assert faults(busy) == []


def test_the_log_holds_arguments_with_people_by_id(busy):
    def id_of(name):
        return busy.customers.meant_by(name)[0].id

    act(busy, "start", table="1卓", profile="sanma-flat30", players=["A", "", "New"], game="g")
    act(busy, "record", game="g", event=RON)
    guest = busy.visitors.get(busy.tables.get("1卓").chairs[1]).person.id
    log = logged(busy)
    assert log["start"]["players"] == [id_of("A"), guest, id_of("New")]
    assert log["person"] == {"name": id_of("I"), "barred": True}
    assert (log["record"]["event"], log["setup"]) == (RON, {"staff": [id_of("S")]})


def test_anonymising_leaves_no_name_in_the_file(desk):
    stock(desk)
    act(desk, "save-person", details={"name": NAME + "旧", "role": "staff", "note": NAME})
    act(desk, "save-person", person=NAME + "旧", details={"name": NAME})
    act(desk, "import-customers", rows=[[1, {"name": NAME}]])
    act(desk, "reserve", person=NAME, table="4卓", since="2026-12-25T20:00", note=f"{NAME}の連れ")
    buy(desk, "Cola", name=NAME)
    act(desk, "formal-receipt", person=NAME, addressee=NAME)
    act(desk, "leave", person=NAME)
    assert desk.till.receipt(1).body.formal.addressee == NAME
    assert f"(was {NAME}旧)" in words(report_of(desk, "exceptions", Period(DAY, DAY)))
    act(desk, "anonymise", person=NAME)
    assert NAME not in str(dump(desk)) and NAME.encode() not in desk.path.read_bytes()
    assert faults(desk) == []

"""A newcomer's arrival in one step, the usual rule set, and a game without a fee."""

import pytest

from books import PIN, chairs, played, refused, refuses, words
from mjcalc.desk.floor.actions.tables import PlayOn, Start
from mjcalc.desk.games.actions.settling import Settle
from mjcalc.ledger.owners_list import exceptions
from mjcalc.refusal import Unconfirmed
from mjcalc.shop.calendar import Period
from support import DAY, act, start

STUDENT = {"name": "N", "reading": "えぬ", "number": "7", "price_class": "Student"}


@pytest.fixture(autouse=True)
def priced(desk):
    act(desk, "setup", shop={"price_classes": [{"name": "Student", "less": 100}]}, new_pin=PIN)


def test_a_student_is_registered_and_seated_without_the_pin_but_listed(desk):
    act(desk, "admit", details=STUDENT | {"role": "staff"}, table="1卓", chair=1)
    (person,) = desk.customers.meant_by("7")
    assert chairs(desk) == "-N-" and (person.price_class, person.role) == ("Student", "customer")
    assert [(e.kind, e.reason) for e in exceptions(desk.ledger, Period(DAY, DAY))] == [
        ("admit", "Student")
    ]


def test_a_newcomer_waits_or_only_comes_in_or_is_only_registered(desk):
    act(desk, "admit", details={"name": "A"}, profile="sanma-flat30", or_profile="sanma-gotou")
    act(desk, "admit", details={"name": "B"})
    act(desk, "admit", details={"name": "C"}, arrives=False)
    assert len(desk.visitors.waiting()) == 2 and len(desk.customers.everyone()) == 3
    assert [visit.person.name for visit in desk.visitors.present()] == ["A", "B"]


def test_a_refused_arrival_leaves_no_customer_behind(desk):
    start(desk)
    refuses(desk, "in use", "admit", details=STUDENT, table="1卓")
    refuses(desk, "give a name", "admit", details={})
    act(desk, "setup", shop={"controls": {"pin_for": ["newcomer-price"]}}, pin=PIN)
    with refused(desk, "PIN", "pin"):
        act(desk, "admit", details=STUDENT)


def test_a_new_price_class_in_mid_game_says_which_fee_holds(desk):
    start(desk)
    changed = act(desk, "save-person", person="B", details={"price_class": "Student"}, pin=PIN)
    assert changed["notices"] == [
        "Game No. 1 keeps its fee of ¥400. The new price holds from the next."
    ]


def offer(desk, **fees):
    offers = [{"profile": id_.replace("_", "-"), "game_fee": yen} for id_, yen in fees.items()]
    act(desk, "setup", rule_sets=offers, pin=PIN)


def test_a_free_table_takes_the_most_played_rules_that_have_a_fee(desk):
    offer(desk, sanma_kitanuki=0, sanma_gotou=500, sanma_flat30=400)
    assert desk.tables.usual_rule_set() == "sanma-gotou"
    for rules in ("sanma-flat30", "sanma-kitanuki", "sanma-kitanuki"):
        act(desk, "settle", game=start(desk, rules=rules), final={"order": [0, 1, 2]})
    act(desk, "break-up", table="1卓")
    act(desk, "seat", table="1卓", person="A")
    assert desk.tables.get("1卓").rule_set == "sanma-flat30"


def test_a_game_without_a_fee_is_asked_about_once_unless_no_game_has_one(desk):
    free = Start(table="1卓", profile="sanma-kitanuki", players=("A", "B", "C"))
    offer(desk, sanma_kitanuki=0, sanma_flat30=400)
    with pytest.raises(Unconfirmed, match="the game fee is ¥0"):
        desk.do(free)
    offer(desk, sanma_kitanuki=0)
    desk.do(Settle(game=desk.do(free).game, final={"order": [0, 1, 2]}))
    offer(desk, sanma_kitanuki=0, sanma_flat30=400)
    assert desk.do(PlayOn(table="1卓")).game


def test_the_close_says_what_to_bank_who_is_here_and_can_carry_the_sheet(desk, clock):
    act(desk, "preferences", printing={"day_report_with_sheet": True})
    act(desk, "float", yen=5000)
    played(desk)
    close = act(desk, "close", counted=6400)
    report = words(desk.papers.count_report(desk.drawer.count(close["number"])))
    for part in (
        "Take out, to bank ¥1,400",
        "Leave in the drawer ¥5,000",
        "Still in the shop: A, B, C",
        "① A",
    ):
        assert part in report
    clock.advance(days=1)
    act(desk, "cash", yen=-2000, reason="x")
    close = act(desk, "close", counted=3000)
    assert "Add to the drawer ¥2,000" in words(
        desk.papers.count_report(desk.drawer.count(close["number"]))
    )


def test_a_name_of_digits_is_refused(desk):
    refuses(desk, "only digits", "admit", details={"name": "７７７"})


def test_a_careful_seating_takes_an_empty_chair_then_a_leavers_then_the_staffs(desk):
    act(desk, "setup", staff=["S"], pin=PIN)
    game = start(desk, "SABC", "yonma-advanced")
    act(desk, "last-call", table="1卓", person="B")
    act(desk, "settle", game=game, final={"order": [0, 1, 2, 3]})
    act(desk, "stand-up", person="C", table="1卓")
    careful = {"table": "1卓", "if_vacant": True}
    refuses(desk, "taken that chair", "seat", person="X", chair=1, **careful)
    refuses(desk, "A is seated at 1卓", "seat", person="A", **careful)
    refuses(desk, "do not sit at 2卓", "stand-up", person="A", table="2卓")
    for name in "XYZ":
        act(desk, "seat", person=name, **careful)
    assert [visit.person.name for visit in desk.tables.statuses()[0].players] == [*"ZAYX"]
    refuses(desk, "no free chair", "seat", person="W", **careful)


def test_a_table_that_everyone_has_left_is_free(desk):
    act(desk, "settle", game=start(desk), final={"order": [0, 1, 2]})
    for name in "ABC":
        assert not desk.tables.get("1卓").is_free
        act(desk, "leave", person=name)
    assert desk.tables.get("1卓").is_free

"""What a shop that keeps every default guards and lists."""

import re

import pytest

from books import PIN, buy, last_entry, played, refused, refuses, sell, words
from mjcalc.desk.cash.actions.drawer import Close, HandOver, MoveCash
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.refusal import Unconfirmed
from mjcalc.shop.calendar import ONE_DAY, Period
from support import DAY, act, run

pytestmark = pytest.mark.usefixtures("stocked")


@pytest.fixture(autouse=True)
def guarded(desk, stocked):
    act(desk, "setup", new_pin=PIN)


def listed(desk):
    found = Exceptions(desk.state, Period(DAY, DAY + 9 * ONE_DAY)).listed()
    return [(each.noted.kind, each.noted.yen, each.details) for each in found]


def needs_pin(desk, do, **keys):
    with refused(desk, "needs the manager's PIN", "pin"):
        act(desk, do, **keys)
    return act(desk, do, pin=PIN, **keys)


def test_a_program_needs_the_pin_to_discount_an_old_paid_game(desk, clock):
    played(desk)
    act(desk, "pay", person="C")
    clock.advance(days=3)
    needs_pin(desk, "discount", person="C", yen=400, reason="x")


def test_payouts_need_the_pin_from_ten_thousand_a_day_even_across_an_early_close(desk, clock):
    act(desk, "cash", yen=20_000, reason="in")
    act(desk, "cash", yen=-6000, reason="x")
    act(desk, "close", counted=14_000)
    act(desk, "cash", yen=-3999, reason="x")
    needs_pin(desk, "cash", yen=-1, reason="x")
    clock.advance(days=2)
    act(desk, "cash", yen=-9999, reason="x")


def test_leaving_unpaid_is_listed_once_even_if_the_visit_was_forgotten(desk, clock):
    for name in "AB":
        sell(desk, "Cola", name)
    act(desk, "leave", person="A", unpaid=True)
    act(desk, "arrive", person="A")
    act(desk, "leave", person="A", unpaid=True)
    clock.advance(days=2)
    act(desk, "send-home")
    assert listed(desk) == [("leave", 150, "A"), ("leave", 150, "B")]


def test_a_debtor_keeps_their_name_and_number(desk):
    sell(desk, "Cola")
    act(desk, "save-person", person="A", details={"note": "tall", "nickname": "Ace"})
    needs_pin(desk, "save-person", person="A", details={"number": "7"})
    needs_pin(desk, "save-person", person="A", details={"name": "Z"})
    act(desk, "pay", person="Z")
    act(desk, "save-person", person="Z", details={"name": "Y"})
    assert [details for *_kind, details in listed(desk)] == ["Y Member number", "Y Renamed (was A)"]


def test_a_guest_who_owes_is_named_without_the_pin(desk):
    sell(desk, "Cola", "")
    act(desk, "save-person", person="Guest 1", details={"name": "A", "number": "7"})
    assert listed(desk) == []


@pytest.mark.parametrize(
    ("caution", "lifted", "words"),
    [
        ({"barred": True}, {"barred": False}, "A Barred"),
        ({"not_with": ["B"]}, {"not_with": []}, "A Kept apart"),
    ],
)
def test_a_caution_is_neither_lifted_nor_renamed_away_without_the_pin(desk, caution, lifted, words):
    act(desk, "person", name="A", **caution)
    with refused(desk, "needs the manager's PIN", "pin"):
        act(desk, "save-person", person="A", details={"name": "Z"})
    needs_pin(desk, "person", name="A", **lifted)
    assert listed(desk) == [("person", 0, words)]


def test_an_export_of_customers_is_guarded_and_listed(desk, tmp_path):
    needs_pin(desk, "export-customers")
    run("customers", "--db", desk.path)
    run("customers", "--db", desk.path, "--csv", tmp_path / "list.csv")
    run("book", "customers", "--db", desk.path, "--csv", tmp_path / "book.csv")
    assert desk.ledger.value("SELECT count(*) FROM noted WHERE kind = 'export-customers'") == 3


def ask(desk, action):
    with pytest.raises(Unconfirmed) as asked:
        desk.do(action)
    return str(asked.value)


def test_each_try_at_a_count_is_listed_unless_it_was_booked_as_it_stood(desk):
    buy(desk, "Noodles")
    assert "should hold ¥300, and is off by" in ask(desk, Close(counted=100))
    ask(desk, Close(counted=200))
    with desk.vouching(Actor(desk.state.now(), confirmed=True)):
        desk.do(Close(counted=200))
    assert listed(desk) == [
        ("count-try", 200, "¥100 (Expected ¥300)"),
        ("close", 100, "Cash short ¥300 → ¥200"),
    ]


def test_a_look_at_the_sum_and_then_a_perfect_count_is_listed(desk):
    act(desk, "setup", staff=["S"], pin=PIN)
    buy(desk, "Noodles")
    ask(desk, HandOver(counted=0, to="S"))
    desk.do(HandOver(counted=300, to="S"))
    assert listed(desk) == [("count-try", 300, "¥0 (Expected ¥300)")]


def test_a_payouts_warning_does_not_give_the_drawer_away(desk):
    buy(desk, "Noodles")
    assert "300" not in ask(desk, MoveCash(yen=-9000, reason="x"))


def test_cash_changed_to_a_card_shows_against_the_terminal(desk, clock):
    buy(desk, "Cola", "Card")
    act(desk, "close", counted=0, terminals={"Card": 150})
    clock.advance(days=1)
    buy(desk, "Cola", "QR")
    buy(desk, "Noodles")
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender="Card", reason="x")
    refuses(desk, "cash is not one of Card, QR", "close", counted=0, terminals={"cash": 0})
    close = act(desk, "close", counted=0, terminals={"Card": 0, "QR": 150})
    assert listed(desk)[1:] == [
        ("terminal-gap", 300, "Card: the books have ¥300, and the terminal ¥0.")
    ]
    report = words(desk.papers.count_report(desk.drawer.count(close["number"])))
    assert re.search(r"Card ¥0 \S*300 QR ¥150 \S*0 ", report)

"""Nothing can be hidden: what needs the PIN, and what the owner's list says."""

from datetime import date

import pytest

from books import (
    PIN,
    RON,
    correct,
    dump,
    last_entry,
    per_hour,
    played,
    refused,
    report_of,
    sell,
    stock,
    words,
)
from mjcalc.desk.cash.actions.drawer import Close, MoveCash
from mjcalc.desk.checkout.actions.sales import Discount
from mjcalc.desk.reports.books.exceptions import Exceptions
from mjcalc.refusal import PinNeeded
from mjcalc.shop.calendar import Period
from support import act, answers, faults, set_shop, start

DECEMBER = Period(date(2026, 12, 1), date(2026, 12, 31))


@pytest.fixture
def guarded(desk):
    stock(desk, "after")
    act(desk, "setup", staff=["S", "T"], new_pin=PIN)
    act(desk, "on-duty", person="S")
    return desk


def listed(desk, *keys):
    (found,) = answers("exceptions", "--month", "2026-12", "--json", "--db", desk.path)
    return [tuple(each[key] for key in keys or ("kind", "yen")) for each in found]


def needs_pin(desk, do, **keys):
    with refused(desk, "PIN", "pin"):
        act(desk, do, **keys)
    return act(desk, do, pin=PIN, **keys)


def test_the_start_of_a_game_that_was_played_is_not_taken_back_unseen(guarded, clock):
    act(guarded, "cancel", game=start(guarded))
    game = start(guarded)
    act(guarded, "record", game=game, event=RON)
    act(guarded, "undo", game=game)
    needs_pin(guarded, "cancel", game=game)
    game = start(guarded)
    clock.advance(minutes=11)
    needs_pin(guarded, "cancel", game=game, reason="left")
    assert listed(guarded)[:2] == [("cancel", 1200)] * 2
    assert listed(guarded, "at", "clerk", "reason")[2] == ("2026-12-24T20:11:00+09:00", "S", "left")
    assert "11" in Exceptions(guarded.state, DECEMBER).listed()[2].about


def test_an_old_game_is_not_made_free_unseen(guarded, clock):
    game = played(guarded)
    act(guarded, "free-game", person="A", game=game)
    act(guarded, "leave", person="C")
    needs_pin(guarded, "free-game", person="C", game=game)
    clock.advance(hours=2)
    needs_pin(guarded, "discount", person="B", game=game, yen=100, reason="x")
    needs_pin(guarded, "free-game", person="B", game=game)
    assert [yen for _kind, yen in listed(guarded)] == [400, 400, 100, 300]


def test_a_plain_discount_in_the_window_does_not_reach_an_old_game_unseen(guarded, clock):
    played(guarded)
    clock.advance(hours=2)
    played(guarded)
    guarded.do(Discount(person="B", yen=400, reason="today's"))
    with pytest.raises(PinNeeded) as needed:
        guarded.do(Discount(person="C", yen=500, reason="and the old one"))
    assert needed.value.about == "Clearing the fee of an old game"
    act(guarded, "discount", person="C", yen=500, reason="allowed", pin=PIN)
    assert [each.about for each in Exceptions(guarded.state, DECEMBER).listed()] == ["No. 2 B", "C"]


def test_clerks_are_compared_by_each_loss_once(guarded):
    game, *_others = (played(guarded) for _game in range(10))
    act(guarded, "void", game=game, reason="x", pin=PIN)
    for name in "ABC":
        act(guarded, "refund", person=name, pin=PIN)
    act(guarded, "count", counted=12_500)
    act(guarded, "hand-over", to="T", counted=12_500)
    act(guarded, "open-drawer", reason="change")
    act(guarded, "close", counted=12_540, confirmed=True)
    clerks = report_of(guarded, "exceptions", DECEMBER).grids[0]
    assert {row[0]: (*row[1:3], row[4], row[6]) for row in (*clerks.rows, clerks.total)} == {
        "S": (9, 1, 1400, -100),
        "T": (0, 1, 0, 40),
        "Total": (9, 2, 1400, -60),
    }
    assert str(clerks.rows[0][-1]) == "+¥40"


def test_a_cash_book_without_entries_still_has_its_balance(guarded, clock):
    act(guarded, "float", yen=30_000)
    clock.advance(days=3)
    played(guarded)

    def rows(day):
        return report_of(guarded, "cash", Period(*[date(2026, 12, day)] * 2)).grids[0].rows

    assert (rows(23), rows(25)[0][-1], rows(28)[0][-1]) == ([], 30_000, 31_400)


def test_a_seat_is_not_handed_to_staff_at_the_end_unseen(guarded, clock):
    start(guarded)
    act(guarded, "take-over", table="1卓", chair=0, person="S")
    clock.advance(minutes=40)
    act(guarded, "take-over", table="1卓", chair=1, person="D")
    needs_pin(guarded, "take-over", table="1卓", chair=2, person="T")
    assert listed(guarded) == [("take-over", 0), ("take-over", 400)]
    late = Exceptions(guarded.state, DECEMBER).listed()[1]
    assert (late.about, late.noted.reason) == ("No. 1 C", "Handed to staff")


def test_staff_are_not_renamed_unseen(guarded):
    act(guarded, "save-person", person="S", details={"note": "nights"})
    needs_pin(guarded, "save-person", person="S", details={"name": "U"})
    assert listed(guarded, "clerk", "reason") == [("U", "Renamed (was S)")]
    assert listed(guarded, "kind", "clerk") == [("save-person", "U")]


def test_the_float_is_not_lowered_unseen(guarded):
    act(guarded, "float", yen=30000)
    needs_pin(guarded, "open-day", yen=20000)
    assert listed(guarded, "kind", "yen", "reason") == [("float", 10000, "¥30,000 → ¥20,000")]


def test_a_blind_count_gives_nothing_away_before_it_is_booked(guarded):
    act(guarded, "setup", shop={"controls": {"blind_counts": True}}, pin=PIN)
    played(guarded)
    assert needs_pin(guarded, "look")["drawer"] == 1400
    guarded.do(MoveCash(yen=-1500, reason="ice"))
    assert guarded.do(Close(counted=0)).difference == 100
    assert listed(guarded) == [("setup", 0), ("cash", 1500), ("close", 100)]


def test_the_manager_chooses_what_needs_the_pin(guarded):
    act(guarded, "setup", shop={"controls": {"pin_for": ["payout", "discount"]}}, pin=PIN)
    game = played(guarded)
    needs_pin(guarded, "discount", person="A", yen=50, reason="x")
    needs_pin(guarded, "cash", yen=-50, reason="x")
    act(guarded, "cash", yen=50, reason="x")
    correct(guarded, "void", game)
    assert listed(guarded)[-3:] == [("discount", 50), ("cash", 50), ("void", 1350)]


def test_every_kind_is_listed_with_what_was_at_stake(desk, clock):
    stock(desk)
    game = played(desk)
    correct(desk, "amend", game, final={"order": [1, 0, 2]})
    correct(desk, "reopen", game)
    act(desk, "settle", game=game, final={"order": [2, 0, 1]})
    correct(desk, "abandon", start(desk))
    sell(desk, "Cola")
    act(desk, "pay", person="A")
    act(desk, "correct-payment", entry=last_entry(desk, "tender"), tender="Card", reason="x")
    act(desk, "take-back", person="A", item="Cola", reason="x")
    act(desk, "refund", person="A")
    act(desk, "write-off", person="B", reason="x")
    act(desk, "open-drawer", reason="x")
    act(desk, "count", counted=7)
    set_shop(desk, items=[{"name": "Cola", "yen": 100}], rental_plans=per_hour(1000))
    act(desk, "setup", rule_sets=[{"profile": "sanma-flat30", "game_fee": 450}])
    act(desk, "rent", table="2卓", person="R")
    clock.advance(hours=3)
    act(desk, "correct-rental", table="2卓", since="2026-12-24T21:00")
    act(desk, "cancel-rental", table="2卓")
    assert listed(desk) == [
        *(("amend", 200), ("reopen", 0), ("settle", 200), ("abandon", 1200)),
        *(("correct-payment", 550), ("take-back", 150), ("refund", 150), ("write-off", 400)),
        *(("open-drawer", 0), ("count", 7), ("setup", 50), ("setup", 200), ("setup", 50)),
        *(("correct-rental", 1000), ("cancel-rental", 2000)),
    ]
    close = desk.drawer.count(act(desk, "close", counted=0)["number"])
    assert "Account written off B x ¥400" in words(desk.papers.count_report(close))
    assert faults(desk) == []


def test_clerks_are_compared_by_their_rate_per_100_games(guarded):
    for _game in range(4):
        played(guarded)
    act(guarded, "cancel", game=start(guarded))
    act(guarded, "on-duty", person="T")
    act(guarded, "discount", person="A", yen=100, game=played(guarded), reason="x")
    shown = words(report_of(guarded, "exceptions", Period.month_of(guarded.state.today())))
    assert "T 1 1 100.00 ¥100 ¥10,000 ¥0 S 4 1 25.00 ¥1,200 ¥30,000" in shown


def test_nobody_acts_under_another_clerks_name(desk):
    act(desk, "setup", staff=["S", "T"])
    with refused(desk, "PIN first"):
        act(desk, "clerk-code", person="S", new_code="1111")
    act(desk, "setup", new_pin=PIN)
    needs_pin(desk, "clerk-code", person="S", new_code="1111", id="once")
    for do, keys in {
        "on-duty": {"person": "S"},
        "hand-over": {"to": "S", "counted": 0},
        "open-drawer": {"clerk": "S", "reason": "x"},
    }.items():
        for wrong in (None, "2222"):
            with refused(desk, "code of S", "pin"):
                act(desk, do, code=wrong, **keys)
        act(desk, do, code="1111", **keys)
    act(desk, "on-duty", person="S", code=PIN)
    needs_pin(desk, "on-duty", person="T")
    needs_pin(desk, "on-duty")
    assert '"1111"' not in str(dump(desk))
    act(desk, "clerk-code", person="S", new_code="", pin=PIN)
    act(desk, "on-duty", person="S")
    assert desk.state.staff == desk.customers.meant_by("S")[0].id
